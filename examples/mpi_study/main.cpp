// A large risk study, spread over machines. Every rank makes the same study and runs its share of
// the futures. The tallies are integers, so one MPI_SUM merges them, and the output is the same to
// the last bit for any number of ranks and threads. See study.sbatch for Slurm.

#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <vector>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "plenum/planning/risk_study.hpp"
#include "study.hpp"

namespace {

using namespace plenum;

/// Cheapest first, with every digit, so that runs can be compared.
void print_csv(std::vector<plan_risk> risks) {
  std::ranges::stable_sort(risks, {}, [](const plan_risk& risk) { return risk.cost.mean.base; });
  fmt::print("plan,cost_usd,standard_error_usd,tail_cost_usd,idle_spend_usd,shortfall_chance\n");
  for (const plan_risk& risk : risks) {
    fmt::print("{},{},{},{},{},{}\n", risk.plan, risk.cost.mean.base, risk.cost.standard_error.base,
               risk.tail_cost.mean.base, risk.idle_spend.mean.base,
               risk.shortfall_chance.mean.base);
  }
}

int run(int argc, char** argv) {
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::int64_t futures = 10'000;
  risk_options options;
  CLI::App app{"The risks of 100 expansion plans, over futures that MPI ranks share."};
  app.add_option("--futures", futures, "In all")->capture_default_str();
  app.add_option("--threads", options.threads, "For each rank")->capture_default_str();
  app.add_option("--seed", options.seed, "Of the futures")->capture_default_str();
  // Bad input fails alike on every rank, so none is left waiting, and one message is enough.
  try {
    app.parse(argc, argv);
    options.futures = futures;
    const risk_study study(mpi_study::problem(), mpi_study::plans(), options);
    const risk_tally own = study.tally(rank, ranks);
    risk_tally all = own;
    MPI_Reduce(own.words.data(), all.words.data(), static_cast<int>(own.words.size()), MPI_INT64_T,
               MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) print_csv(study.risks(all));
    return 0;
  } catch (const CLI::ParseError& error) {
    if (rank == 0) app.exit(error);
    return error.get_exit_code() == 0 ? 0 : 2;
  } catch (const input_error& error) {
    if (rank == 0) fmt::print(stderr, "mpi_study: {}\n", error.what());
    return 2;
  }
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  int status = 1;
  try {
    status = run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mpi_study: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
  return status;
}

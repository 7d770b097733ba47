// 100 plans over futures of 60 months, and one whole decision. risk_numpy.py sets the first beside
// NumPy, and checks its counters.

#include <vector>

#include <benchmark/benchmark.h>

#include "../../examples/mpi_study/study.hpp"
#include "plenum/planning/expansion.hpp"
#include "plenum/planning/risk_study.hpp"
#include "support/sample_expansion.hpp"

namespace expansion_benchmark {

using namespace plenum;

void plan_risks(benchmark::State& state) {
  const expansion_problem problem = mpi_study::problem();
  const std::vector<expansion_plan> plans = mpi_study::plans();
  std::vector<plan_risk> risks;
  for ([[maybe_unused]] auto run : state) {
    risks = plan_risks_of(problem, plans, {.futures = state.range(0), .threads = state.range(1)});
  }
  for (const plan_risk& risk : risks) {
    state.counters["cost"].value += risk.cost.mean.base;
    state.counters["error"].value += risk.cost.standard_error.base;
    state.counters["tail"].value += risk.tail_cost.mean.base;
    state.counters["idle"].value += risk.idle_spend.mean.base;
    state.counters["chance"].value += risk.shortfall_chance.mean;
    state.counters["peak"].value += risk.peak_shortfall.mean;
    state.counters["last_chance"].value += risk.shortfall_chance_by_period.back();
  }
}
BENCHMARK(plan_risks)
    ->Args({10'000, 1})
    ->Args({10'000, 2})
    ->Args({200'000, 1})
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void whole_decision(benchmark::State& state) {
  const expansion_problem problem = test::sample_expansion(200, state.range(0));
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(expansion_decision_of(problem));
}
BENCHMARK(whole_decision)->Arg(36)->Arg(60)->Unit(benchmark::kMillisecond);

}  // namespace expansion_benchmark

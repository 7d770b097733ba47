// How many GPUs does it take to train a model by a deadline, and what else must be there?

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "options.hpp"
#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/workloads/training_calibration.hpp"
#include "size_training/report.hpp"

namespace {

using namespace plenum;
using options::add_choice;
using options::add_quantity;

struct question {
  training work{.job = {.model = catalog::llama_3_1_70b, .sequence = 8192, .global_batch = 1024},
                .tokens = 1e12_tok,
                .deadline = 30_day};
  platform machine{.node = catalog::dgx_h100};
  std::optional<std::int64_t> lora_rank{};
  std::optional<std::int64_t> measured_gpus{};
  double measured_tokens_per_s = 0;
};

void add_options(CLI::App& app, question& asked) {
  training& work = asked.work;
  const std::map<std::string, precision> formats{
      {"bf16", precision::bf16}, {"fp8", precision::fp8}, {"fp4", precision::fp4}};
  add_choice(app, "--model", work.job.model, options::by_name(catalog::models), "To train")
      ->default_str("Llama-3.1-70B");
  options::add_node(app, asked.machine.node);
  app.add_option("--tokens", work.tokens.base, "Tokens in the run")->capture_default_str();
  add_quantity<duration>(app, "--deadline", work.deadline, "Time for the run")
      ->default_str("30 days");
  app.add_option("--gpus", work.gpus, "Use this many, not the fewest that meet the deadline");
  app.add_option("--sequence", work.job.sequence, "Tokens in a sequence")->capture_default_str();
  app.add_option("--batch", work.job.global_batch, "Sequences in a step")->capture_default_str();
  add_choice(app, "--precision", work.job.precision, formats, "Of the matrix products")
      ->default_str("bf16");
  app.add_option("--lora", asked.lora_rank, "Fine-tune adapters of this rank");
  add_quantity<bandwidth>(app, "--storage-write", asked.machine.storage_write,
                          "Such as \"40 GB/s\"");
  add_quantity<bandwidth>(app, "--storage-read", asked.machine.storage_read, "Such as \"80 GB/s\"");
  app.add_option("--pod", asked.machine.pod_gpus, "GPUs within two tiers of switches");
  auto* speed = app.add_option("--measured", asked.measured_tokens_per_s,
                               "Tokens/s per GPU that your stack reaches on this job");
  auto* size = app.add_option("--measured-gpus", asked.measured_gpus, "The GPUs it ran on");
  speed->needs(size);
  size->needs(speed);
}

/// Takes the measured run to have used the best layout for its size.
training_constants calibrate(const question& asked) {
  training measured = asked.work;
  measured.gpus = asked.measured_gpus;
  return recalibrated({.job = measured.job,
                       .platform = asked.machine,
                       .layout = run_of(measured, asked.machine).estimate.layout,
                       .per_gpu = asked.measured_tokens_per_s * 1_tok_s});
}

}  // namespace

int main(int argc, char** argv) {
  question asked;
  CLI::App app{"Sizes a training run. Ends with 0 if it fits and meets the deadline, else with 3."};
  add_options(app, asked);
  CLI11_PARSE(app, argc, argv);
  try {
    if (asked.lora_rank) asked.work.job.lora = lora_adapters{.rank = *asked.lora_rank};
    if (asked.measured_gpus) asked.work.constants = calibrate(asked);
    return size_training::report(asked.work, asked.machine) ? 0 : 3;
  } catch (const input_error& error) {
    fmt::print(stderr, "size_training: {}\n", error.what());
    return 1;
  }
}

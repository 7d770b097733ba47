// Estimates a second, and the time of a layout search.

#include <benchmark/benchmark.h>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/workloads/training.hpp"

namespace training_benchmark {

using namespace plenum;

constexpr training_job llama_405b{
    .model = catalog::llama_3_1_405b, .sequence = 8192, .global_batch = 2048};
constexpr training_job deepseek{.model = catalog::deepseek_v3,
                                .sequence = 4096,
                                .global_batch = 15'360,
                                .precision = precision::fp8,
                                .mtp_layers = 1};

/// The whole public call, checks included, on inputs that the compiler cannot see through.
void training_estimates(benchmark::State& state, training_job job, parallel_layout layout) {
  platform machine{.node = catalog::dgx_h100};
  training_constants constants;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(job);
    benchmark::DoNotOptimize(layout);
    benchmark::DoNotOptimize(machine);
    benchmark::DoNotOptimize(constants);
    benchmark::DoNotOptimize(estimate_of(job, machine, layout, constants));
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(training_estimates, llama_405b, llama_405b,
                  {.data = 64, .tensor = 8, .pipeline = 16, .context = 2, .virtual_stages = 8});
BENCHMARK_CAPTURE(training_estimates, deepseek_v3, deepseek,
                  {.data = 128, .pipeline = 16, .expert = 64});

void training_search(benchmark::State& state, training_job job) {
  const platform machine{.node = catalog::dgx_h100};
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(job);
    benchmark::DoNotOptimize(best_layout_of(job, machine, 16'384));
  }
}
BENCHMARK_CAPTURE(training_search, llama_405b, llama_405b)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(training_search, deepseek_v3, deepseek)->Unit(benchmark::kMillisecond);

void training_sizing(benchmark::State& state) {
  training work{.job = llama_405b, .tokens = 15e12_tok, .deadline = 90_day};
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(work);
    benchmark::DoNotOptimize(work.needs({.node = catalog::dgx_h100}));
  }
}
BENCHMARK(training_sizing)->Unit(benchmark::kMillisecond);

}  // namespace training_benchmark

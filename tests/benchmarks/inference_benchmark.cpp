// The time of a sizing, and of a million simulated requests.

#include <benchmark/benchmark.h>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/simulate/serving.hpp"

namespace inference_benchmark {

using namespace plenum;

constexpr platform machine{.node = catalog::dgx_h100};

constexpr inference service_of(const transformer& model, bool separate_pools = false) {
  return {.model = model,
          .volume = 100_req_s,
          .requests = {.prompt = {1500_tok, 0.8}, .output = {300_tok, 0.7}},
          .promise = {.first_token = 1_s, .per_token = 50_ms},
          .quantization = {.weights = precision::fp8, .kv_cache = precision::fp8},
          .separate_pools = separate_pools};
}

/// With the search for a layout, the latencies and both ends of the range.
void inference_sizing_time(benchmark::State& state, inference service) {
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(service);
    benchmark::DoNotOptimize(sizing_of(service, machine));
  }
}
BENCHMARK_CAPTURE(inference_sizing_time, llama_70b, service_of(catalog::llama_3_1_70b))
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(inference_sizing_time, qwen3_30b, service_of(catalog::qwen3_30b_a3b))
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(inference_sizing_time, separate_pools, service_of(catalog::llama_3_1_70b, true))
    ->Unit(benchmark::kMicrosecond);

/// With drawing the requests and ranking their latencies.
void inference_million_requests(benchmark::State& state, const inference& service) {
  const serving_setup setup{.replicas =
                                sizing_of(service, machine).serving.fleet.expected.for_load};
  for ([[maybe_unused]] auto iteration : state) {
    const auto trace = trace_of({service.requests, service.volume, {}, 1'000'000}, 1);
    benchmark::DoNotOptimize(serving_run_of(service, machine, trace, setup));
  }
}
BENCHMARK_CAPTURE(inference_million_requests, llama_70b, service_of(catalog::llama_3_1_70b))
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(inference_million_requests, qwen3_30b, service_of(catalog::qwen3_30b_a3b))
    ->Unit(benchmark::kMillisecond);

}  // namespace inference_benchmark

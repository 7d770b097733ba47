// The measures on synthetic logs of two sizes, to show how their time grows.

#include <cstdint>
#include <string>

#include <benchmark/benchmark.h>

#include "plenum/math/random.hpp"
#include "plenum/planning/measured_supply.hpp"
#include "plenum/telemetry/job_classes.hpp"
#include "plenum/telemetry/load_profile.hpp"

namespace measures_benchmark {

using namespace plenum;

/// A job a minute, from 500 users on 1,000 nodes.
evidence synthetic_jobs(std::int64_t count) {
  random_stream random(1);
  job_log log;
  for (std::int64_t i = 0; i < count; ++i) {
    log.attempts.push_back({.submit = i * 1_min,
                            .start = i * 1_min + random.below(3600) * 1_s,
                            .run_time = (1 + random.below(36'000)) * 1_s,
                            .gpus = (1 + random.below(8)) * 1_gpu,
                            .gpu_type = log.names.add(i % 4 == 0 ? "a100" : "h100"),
                            .user = log.names.add(std::to_string(random.below(500))),
                            .state = job_state::completed,
                            .started = true,
                            .node_list = log.names.add(std::to_string(random.below(1000)))});
  }
  return {log};
}

template <class Measure>
void measure_log(benchmark::State& state, Measure measure) {
  const evidence seen = synthetic_jobs(state.range(0));
  for ([[maybe_unused]] auto turn : state)
    benchmark::DoNotOptimize(measure(seen, seen.jobs.value()));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void two_sizes(benchmark::internal::Benchmark* run) {
  run->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(measure_log, by_user, [](const evidence&, const job_log& log) {
  return breakdown_of(log, log_grouping::user);
})->Apply(two_sizes);
BENCHMARK_CAPTURE(measure_log, classes, [](const evidence&, const job_log& log) {
  return job_classes_of(log);
})->Apply(two_sizes);
BENCHMARK_CAPTURE(measure_log, load, [](const evidence&, const job_log& log) {
  return load_profile_of(log);
})->Apply(two_sizes);
BENCHMARK_CAPTURE(measure_log, supply, [](const evidence& seen, const job_log&) {
  return measured_supply_of(seen, {.units = 2000});
})->Apply(two_sizes);

}  // namespace measures_benchmark

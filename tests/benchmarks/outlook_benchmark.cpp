// An outlook with its default settings. The log is read from the folder that PLENUM_DATA names.

#include <cstdlib>
#include <filesystem>

#include <benchmark/benchmark.h>

#include "plenum/planning/outlook.hpp"
#include "plenum/telemetry/read_job_log.hpp"

namespace outlook_benchmark {

using namespace plenum;

void outlook_kth(benchmark::State& state) {
  const char* folder = std::getenv("PLENUM_DATA");
  const auto file = std::filesystem::path(folder == nullptr ? "" : folder) / "traces/KTH-SP2.swf";
  if (!exists(file)) return state.SkipWithError("skipped: PLENUM_DATA does not hold the log");
  const site_assessment today = site_assessment_of({read_job_log(file)});
  while (state.KeepRunning()) benchmark::DoNotOptimize(outlook_of(today));
}

BENCHMARK(outlook_kth)->Unit(benchmark::kMillisecond);

}  // namespace outlook_benchmark

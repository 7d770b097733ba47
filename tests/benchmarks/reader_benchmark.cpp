// Reading and totalling synthetic job logs from memory. `items_per_second` is rows a second of CPU.

#include <cstdint>
#include <iterator>
#include <sstream>
#include <string>
#include <utility>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "benchmarks/synthetic_sacct.hpp"
#include "plenum/math/random.hpp"
#include "plenum/telemetry.hpp"

namespace reader_benchmark {

using namespace plenum;

std::string sacct_text(std::int64_t rows) {
  std::ostringstream text;
  test::write_sacct(text, rows);
  return std::move(text).str();
}

std::string swf_text(std::int64_t rows) {
  std::string text = "; MaxProcs: 1024\n";
  random_stream random(1);
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::int64_t wait = random.below(3600);
    const std::int64_t run = 1 + random.below(86400);
    const std::int64_t size = 1 + random.below(256);
    fmt::format_to(std::back_inserter(text),
                   "{0:7} {1:9} {2:6} {3:6} {4:4} -1 -1 {4:4} 86400 -1 1 {5:3} 1 -1 1 -1 -1 -1\n",
                   i + 1, 10 * i, wait, run, size, random.below(500));
  }
  return text;
}

void read_log(benchmark::State& state, std::string (*make_text)(std::int64_t)) {
  std::istringstream stream(make_text(state.range(0)));
  while (state.KeepRunning()) {
    stream.clear();
    stream.seekg(0);
    const log_totals totals = totals_of(read_job_log(stream, "synthetic"));
    if (totals.jobs != state.range(0)) state.SkipWithError("jobs were lost");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK_CAPTURE(read_log, sacct, sacct_text)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_log, swf, swf_text)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

}  // namespace reader_benchmark

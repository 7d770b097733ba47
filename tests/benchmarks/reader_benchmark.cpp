// Reading and totalling synthetic job logs from memory. `items_per_second` is rows a second of CPU.

#include <cstdint>
#include <iterator>
#include <sstream>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "plenum/math/random.hpp"
#include "plenum/telemetry.hpp"

namespace reader_benchmark {

using namespace plenum;

std::string time_in_march(std::int64_t second) {
  return fmt::format("2025-03-{:02}T{:02}:{:02}:{:02}", 1 + second / 86400, second / 3600 % 24,
                     second / 60 % 60, second % 60);
}

/// Every row a job, with the 24 fields of `sacct_command`: about 300 bytes, in 512 shapes.
std::string sacct_text(std::int64_t rows) {
  std::string text = fmt::format("{}\n", fmt::join(detail::split_words(sacct_fields, ","), "|"));
  random_stream random(1);
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::int64_t submit = i * 28 * 86400 / rows;
    const std::int64_t start = submit + random.below(3600);
    const std::int64_t run = 1 + random.below(86399);
    const std::int64_t user = random.below(500);
    const std::int64_t gpus = 1 + random.below(8);
    fmt::format_to(
        std::back_inserter(text),
        "{0}|{0}|train{1}|user{1}|lab{2}|gpu|normal|COMPLETED|{3}|{3}|{4}|{5}|{6}|"
        "1-00:00:00|00:00:00|1|{8}|{9}G|billing={8},cpu={8},gres/gpu={7},mem={9}G,node=1|"
        "billing={8},cpu={8},gres/gpu:h100={7},gres/gpu={7},mem={9}G,node=1|00:00:00||"
        "None|node{2}\n",
        1'000'000 + i, user, user / 10, time_in_march(submit), time_in_march(start),
        time_in_march(start + run), time_in_march(run).substr(11), gpus, 8 * gpus,
        16 + 8 * (user % 64));
  }
  return text;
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

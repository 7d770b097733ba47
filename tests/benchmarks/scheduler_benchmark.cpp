// Jobs scheduled in a second of CPU time, on one core. The real logs are read from the folder that
// PLENUM_DATA names; the other workloads are synthetic.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "plenum/math/random.hpp"
#include "plenum/simulate/multifactor.hpp"
#include "plenum/simulate/replay.hpp"
#include "plenum/telemetry/logged_jobs.hpp"
#include "plenum/telemetry/read_job_log.hpp"

namespace scheduler_benchmark {

using namespace plenum;

/// `gzip -f` passes a plain file through.
std::vector<cluster_job> jobs_named(const char* name) {
  const char* folder = std::getenv("PLENUM_DATA");
  if (folder == nullptr || !exists(std::filesystem::path(folder) / "traces" / name)) return {};
  const std::string command = std::string("gzip -dcf < \"$PLENUM_DATA\"/traces/") + name;
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::stringstream text;
  for (int c = 0; pipe && (c = std::fgetc(pipe.get())) != EOF;) text.put(static_cast<char>(c));
  return logged_jobs_of(read_job_log(text, name)).jobs;
}

void count_jobs(benchmark::State& state, std::size_t jobs) {
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(jobs));
}

void real_log(benchmark::State& state, const char* name, std::int64_t units, bool by_replay) {
  const std::vector<cluster_job> jobs = jobs_named(name);
  if (jobs.empty()) return state.SkipWithError("skipped: PLENUM_DATA does not hold the log");
  while (state.KeepRunning()) {
    if (by_replay) {
      benchmark::DoNotOptimize(replay(jobs, units));
    } else {
      benchmark::DoNotOptimize(schedule_of(jobs, flat_cluster(units)));
    }
  }
  count_jobs(state, jobs.size());
}

/// Poisson arrivals at a share of the GPUs. Half the jobs take one GPU and the rest up to 512, in
/// powers of two; runs are log-normal about half an hour; a few of 500 users submit most.
std::vector<cluster_job> synthetic_jobs(std::size_t count, double gpus, double load) {
  random_stream random(1);
  std::vector<cluster_job> jobs(count);
  duration work{};
  for (cluster_job& job : jobs) {
    job.size = random.chance(50_pct)
                   ? 1
                   : std::int64_t{2} << std::min(8, static_cast<int>(2 * random.exponential()));
    job.run_time = std::min(24_h, std::ceil(1800 * std::exp(1.3 * random.normal())) * 1_s);
    job.time_limit = std::ceil(job.run_time / 15_min * random.uniform(1, 4)) * 15_min;
    job.cores = static_cast<double>(job.size) * 8_core;
    job.memory = static_cast<double>(job.size) * 128_GiB;
    job.user = static_cast<std::int32_t>(500 * random.uniform() * random.uniform());
    job.account = job.user % 40;
    work += static_cast<double>(job.size) * job.run_time;
  }
  const duration gap = work / (static_cast<double>(count) * gpus * load);
  duration now{};
  for (cluster_job& job : jobs)
    job.submit = std::floor((now += random.exponential() * gap) / 1_s) * 1_s;
  return jobs;
}

/// By Little's law, over the time in which jobs arrive.
double mean_waiting(const std::vector<cluster_job>& jobs, const std::vector<duration>& starts) {
  duration waits{};
  for (std::size_t i = 0; i < jobs.size(); ++i)
    waits += std::min(starts[i], jobs.back().submit) - jobs[i].submit;
  return waits / (jobs.back().submit - jobs.front().submit);
}

/// The first 100,000 jobs arrive at once, and the rest as fast as the pool can serve them.
void deep_queue(benchmark::State& state) {
  std::vector<cluster_job> jobs = synthetic_jobs(1'000'000, 4096, 1);
  for (cluster_job& job : jobs) job.submit = std::max(job.submit, jobs[100'000].submit);
  std::vector<duration> starts;
  while (state.KeepRunning()) starts = replay(jobs, 4096);
  count_jobs(state, jobs.size());
  state.counters["waiting"] = mean_waiting(jobs, starts);
}

/// 2,000 nodes of 8 GPUs at 95 % load, with Fair Tree and age.
void nodes_and_fair_share(benchmark::State& state, std::size_t count,
                          const any_backfill& backfill) {
  const std::vector<cluster_job> jobs = synthetic_jobs(count, 16'000, 0.95);
  const scheduled_cluster cluster{.groups = {{2000, 8, 112_core, 2048_GiB}}};
  const scheduling_policy policy{.order = multifactor({.age = 2000, .fair_share = 10'000}),
                                 .backfill = backfill};
  job_schedule schedule;
  while (state.KeepRunning()) {
    schedule = {};
    schedule = schedule_of(jobs, cluster, policy);
  }
  count_jobs(state, count);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_GB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e9;
  state.counters["waiting"] = mean_waiting(jobs, starts_of(schedule));
  state.counters["utilization"] = static_cast<double>(schedule.use.utilization());
}

BENCHMARK_CAPTURE(real_log, replay_kth, "KTH-SP2.swf", 100, true);
BENCHMARK_CAPTURE(real_log, replay_sdsc, "SDSC-BLUE-2000-4.2-cln.swf.gz", 1152, true);
BENCHMARK_CAPTURE(real_log, replay_theta, "expected/theta.input.swf.gz", 4392, true);
BENCHMARK_CAPTURE(real_log, schedule_kth, "KTH-SP2.swf", 100, false);
BENCHMARK_CAPTURE(real_log, schedule_sdsc, "SDSC-BLUE-2000-4.2-cln.swf.gz", 1152, false);
BENCHMARK_CAPTURE(real_log, schedule_theta, "expected/theta.input.swf.gz", 4392, false);
BENCHMARK(deep_queue);
BENCHMARK_CAPTURE(nodes_and_fair_share, easy, 300'000, easy_backfill{});
BENCHMARK_CAPTURE(nodes_and_fair_share, slurm, 50'000, slurm_backfill{});
BENCHMARK_CAPTURE(nodes_and_fair_share, ten_million, 10'000'000, easy_backfill{})->Iterations(1);

}  // namespace scheduler_benchmark

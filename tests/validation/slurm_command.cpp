// validate slurm RUN_FOLDER

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "plenum/math/random.hpp"
#include "plenum/simulate/schedule.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "plenum/telemetry/read_slurm_config.hpp"
#include "plenum/telemetry/read_slurm_shares.hpp"
#include "plenum/telemetry/slurm_jobs.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation::slurm_run {

using namespace plenum;

/// No log says when Slurm's timers fired, and a second's difference changes the schedule. This is
/// the run, of many with random phases, that comes closest to their mean wait and makespan.
job_schedule typical_run(const logged_jobs& all, slurm_config config, const share_tree& shares) {
  constexpr int runs = 100;
  random_stream random(1);
  std::vector<job_schedule> schedules;
  duration wait{};
  duration makespan{};
  for (int i = 0; i < runs; ++i) {
    config.scheduler.phase = random.uniform() * config.scheduler.interval;
    if (config.priority) config.priority->phase = random.uniform() * config.priority->period;
    schedules.push_back(
        schedule_of(all.jobs, config.cluster, scheduling_policy_of(config, shares)));
    wait += schedules.back().waits.total() / runs;
    makespan += schedules.back().use.period / runs;
  }
  return *std::ranges::min_element(schedules, {}, [&](const job_schedule& run) {
    return std::hypot((run.waits.total() - wait) / std::max(wait, 1_s),
                      (run.use.period - makespan) / makespan);
  });
}

void compare(const job_log& log, const logged_jobs& all, const job_schedule& run, duration origin) {
  duration waits{};
  duration makespan{};
  for (const std::size_t index : all.attempts) {
    const job_record& attempt = log.attempts[index];
    if (!attempt.start) return;
    waits += *attempt.start - *attempt.submit;
    makespan = std::max(makespan, *attempt.start + *attempt.run_time - origin);
  }
  const duration jobs = static_cast<double>(all.jobs.size()) * 1_s;
  fmt::print(stderr,
             "mean wait {:.1f} s, recorded {:.1f} s; makespan {:.0f} s, recorded {:.0f} s\n",
             run.waits.total() / jobs, waits / jobs, run.use.period / 1_s, makespan / 1_s);
}

}  // namespace validation::slurm_run

namespace validation {

void slurm_command(arguments words) {
  using namespace plenum;
  const std::filesystem::path folder = words[0];
  const slurm_config config = read_slurm_config(folder / "slurm.conf");
  job_log log = read_job_log(folder / "sacct.txt");
  const share_tree shares = exists(folder / "associations.txt")
                                ? read_slurm_shares(folder / "associations.txt", log.names)
                                : share_tree{};
  const logged_jobs all = slurm_jobs_of(log, config);
  if (all.jobs.empty()) throw input_error("sacct.txt holds no job that ran");
  const job_schedule run = slurm_run::typical_run(all, config, shares);
  if (run.stranded > 0)
    throw input_error(fmt::format("{} jobs fit on no nodes of slurm.conf", run.stranded));

  const duration origin = std::ranges::min(all.jobs, {}, &cluster_job::submit).submit;
  fmt::print("id,start\n");
  for (std::size_t i = 0; i < all.jobs.size(); ++i) {
    fmt::print("{},{:.0f}\n", csv_cell(log.names[log.attempts[all.attempts[i]].id]),
               (run.jobs[i].start - origin) / 1_s);
  }
  for (const ignored_setting& each : config.ignored)
    fmt::print(stderr, "{}: ignored {}={}\n", each.place, each.key, each.value);
  slurm_run::compare(log, all, run, origin);
}

const command slurm_entry{"slurm", {"RUN_FOLDER"}, slurm_command};

}  // namespace validation

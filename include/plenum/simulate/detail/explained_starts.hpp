#pragma once

// A replay with the outages, quotas and holds that a log's past shows.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/simulate/schedule.hpp"
#include "plenum/simulate/site_effects.hpp"

namespace plenum::detail {

/// The past jobs keep their holds. A later one draws that of a past job of like size and limit.
inline void add_holds(std::span<cluster_job> jobs, std::span<const duration> holds) {
  const auto kind_of = [](const cluster_job& job) {
    return std::pair(std::ilogb(static_cast<double>(job.size)) / 3,
                     std::ilogb(job.time_limit.base + 1) / 2);
  };
  std::map<std::pair<int, int>, std::vector<duration>> seen;
  random_stream random(1);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    std::vector<duration>& alike = seen[kind_of(jobs[i])];
    if (i < holds.size()) {
      jobs[i].hold += alike.emplace_back(holds[i]);
    } else if (!alike.empty()) {
      jobs[i].hold += alike[static_cast<std::size_t>(random.below(std::ssize(alike)))];
    }
  }
}

/// The starts if the past's effects recur. `jobs` begins with the past's.
inline std::vector<duration> explained_starts(std::vector<cluster_job> jobs,
                                              const site_effects& effects, std::int64_t units) {
  // A longer spell is taken for a move, an upgrade or a hole in the log, which does not recur.
  constexpr duration longest_recurring_outage = 72_h;
  duration last{-infinity};
  for (cluster_job& job : jobs) {
    job = {.submit = job.submit,
           .size = job.size,
           .run_time = job.run_time,
           .time_limit = job.time_limit,
           .hold = job.hold,
           .user = job.user};
    last = (std::max)(last, job.submit + job.hold);
  }
  add_holds(jobs, effects.holds);
  scheduled_cluster cluster = flat_cluster(units);
  for (node_window outage : effects.outages) {
    if (outage.length > longest_recurring_outage) continue;
    outage.every = effects.period;
    outage.times = 1 + floor_count((last - outage.start) / effects.period);
    cluster.windows.push_back(outage);
  }
  return starts_of(schedule_of(jobs, cluster, {.admission = quotas(effects.quotas)}));
}

}  // namespace plenum::detail

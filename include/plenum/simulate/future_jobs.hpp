#pragma once

// From a log's jobs to those of another future: more of them, new projects, or other hardware.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/simulate/cluster_job.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// A factor for each class of job.
struct class_factors {
  double others = 1;                                  ///< For the classes that are not named.
  std::map<std::int32_t, double> named{};             ///< By the value of the field `by`.
  std::int32_t cluster_job::*by = &cluster_job::qos;  ///< The field that is a job's class.

  /// The factor for a job's class.
  [[nodiscard]] double of(const cluster_job& job) const {
    const auto found = named.find(job.*by);
    return found == named.end() ? others : found->second;
  }
};

/// How `resampled` draws.
struct resampling {
  class_factors growth{};               ///< Of the number of users, and so of the work.
  std::optional<std::int64_t> weeks{};  ///< By default, as many as the log has whole ones.
  std::uint64_t seed = 1;
};

/// Work that is not in the log yet: alike jobs that arrive at random over a period.
struct planned_project {
  cluster_job job{};  ///< Its `submit` is when the project begins.
  std::int64_t jobs = 0;
  duration over{};  ///< With none, they all arrive at once.
  std::uint64_t seed = 1;
};

namespace detail {

inline constexpr duration one_week = 7 * 24_h;
inline constexpr double most_made_jobs = 1e8;

inline void check(const class_factors& factors) {
  if (factors.by == nullptr) fail("class_factors.by is null; it must name a field of a job");
  require_non_negative("class_factors.others", factors.others);
  for (const auto& each : factors.named) require_non_negative("class_factors.named", each.second);
}

inline void sort_by_submission(std::vector<cluster_job>& jobs) {
  sort_by(jobs, [](const cluster_job& job) { return job.submit.base; });
}

/// The jobs of one user in one class, by the week in which they arrived.
struct user_weeks {
  double growth = 1;
  std::map<std::int64_t, std::vector<const cluster_job*>> jobs{};

  void copy(std::int64_t from, std::int64_t to, std::int32_t user,
            std::vector<cluster_job>& out) const {
    const auto week = jobs.find(from);
    if (week == jobs.end()) return;
    for (const cluster_job* job : week->second) {
      out.push_back(*job);
      out.back().submit += (to - from) * one_week;
      out.back().user = user;
    }
  }
};

}  // namespace detail

/// Another workload like the log's, in order of submission (after Zakay and Feitelson, 2014). For
/// each new week, each user repeats one of the log's whole weeks, idle ones included, so jobs keep
/// their weekday, hour and bursts. Growth adds copies of users, under new numbers: at 1.3, every
/// user has a copy that is active in 30 % of the weeks. With one seed, more growth only adds jobs.
[[nodiscard]] inline std::vector<cluster_job> resampled(std::span<const cluster_job> jobs,
                                                        const resampling& how = {}) {
  detail::check(how.growth);
  detail::require_positive("the number of jobs", jobs.size());
  for (const cluster_job& job : jobs) detail::check(job);
  const auto [first, last] = std::ranges::minmax(jobs, {}, &cluster_job::submit);
  const std::int64_t logged = floor_count((last.submit - first.submit) / detail::one_week);
  detail::require(logged > 0, "the time over which the jobs arrive", last.submit - first.submit,
                  "a week or more");
  const std::int64_t weeks = how.weeks.value_or(logged);
  detail::require(weeks > 0 && weeks <= 10'000, "resampling.weeks", weeks, "from 1 to 10,000");

  std::map<std::pair<std::int32_t, std::int32_t>, detail::user_weeks> users;
  double expected = 0;
  for (const cluster_job& job : jobs) {
    detail::user_weeks& user = users[{job.user, job.*how.growth.by}];
    user.growth = how.growth.of(job);
    user.jobs[floor_count((job.submit - first.submit) / detail::one_week)].push_back(&job);
    expected += user.growth * static_cast<double>(weeks) / static_cast<double>(logged);
  }
  detail::require(expected <= detail::most_made_jobs, "the number of resampled jobs", expected,
                  "at most 100,000,000");

  const std::int64_t numbers = std::int64_t{users.rbegin()->first.first} + 1;
  std::vector<cluster_job> result;
  std::uint64_t stream = 0;
  for (const auto& [key, user] : users) {
    random_stream seeds(how.seed, stream++);
    for (std::int64_t copy = 0; copy < ceil_count(user.growth); ++copy) {
      const std::int64_t number = key.first + copy * numbers;
      detail::require(number <= (std::numeric_limits<std::int32_t>::max)(),
                      "the number of a copied user", number, "under 2^31: number the users from 0");
      random_stream random(seeds.bits());
      for (std::int64_t week = 0; week < weeks; ++week) {
        const std::int64_t from = random.below(logged);
        if (random.uniform() < user.growth - static_cast<double>(copy))
          user.copy(from, week, static_cast<std::int32_t>(number), result);
      }
    }
  }
  detail::sort_by_submission(result);
  return result;
}

/// The jobs and a project's, in order of submission.
[[nodiscard]] inline std::vector<cluster_job> with_project(std::vector<cluster_job> jobs,
                                                           const planned_project& project) {
  detail::check(project.job);
  detail::require(project.jobs > 0 && static_cast<double>(project.jobs) <= detail::most_made_jobs,
                  "planned_project.jobs", project.jobs, "from 1 to 100,000,000");
  detail::require_non_negative("planned_project.over", project.over);
  random_stream random(project.seed);
  for (std::int64_t i = 0; i < project.jobs; ++i)
    jobs.emplace_back(project.job).submit += random.uniform() * project.over;
  detail::sort_by_submission(jobs);
  return jobs;
}

/// The jobs on hardware that is `speed` times as fast. Users are taken to scale their time limits
/// alike. Time spent idle stays as it is.
[[nodiscard]] inline std::vector<cluster_job> at_speed(std::vector<cluster_job> jobs,
                                                       const class_factors& speed) {
  detail::check(speed);
  for (cluster_job& job : jobs) {
    detail::check(job);
    detail::require_positive("a class's speed", speed.of(job));
    const duration run = job.idle + (job.run_time - job.idle) / speed.of(job);
    job.time_limit = job.time_limit * (run / job.run_time);
    job.run_time = run;
  }
  return jobs;
}

}  // namespace plenum

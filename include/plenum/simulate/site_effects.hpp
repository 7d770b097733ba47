#pragma once

// What a recorded schedule shows of the outages, limits and holds that no log states.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/occupancy.hpp"
#include "plenum/simulate/quotas.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The most units that were held on a day when jobs asked for more than there are.
struct usable_day {
  duration from{};
  std::int64_t units = 0;
};

/// All of it is inferred, from the first submission to the last.
struct site_effects {
  duration period{};
  std::vector<usable_day> usable{};
  std::vector<node_window>
      outages{};  ///< Spells of an hour or more with jobs waiting, none running.
  /// A user's greatest number of running jobs, if it was reached again and again while more of that
  /// user's jobs waited and there was room.
  std::vector<job_quota> limits{};
  /// For each job: until a later one, no smaller and no shorter, last started and left room for it.
  std::vector<duration> holds{};
};

namespace detail {

inline std::vector<job_request> requests_in(std::span<const cluster_job> jobs) {
  std::vector<job_request> requests;
  requests.reserve(jobs.size());
  for (const cluster_job& job : jobs)
    requests.push_back({job.submit + job.hold, job.size, job.run, job.limit});
  return requests;
}

/// Follows the events of a recorded schedule.
class effect_finder {
 public:
  effect_finder(std::span<const cluster_job> jobs, std::int64_t units)
      : jobs_(jobs), requests_(requests_in(jobs)), queue_(requests_), units_(units) {}

  site_effects find(std::span<const duration> starts) {
    const duration last = queue_.jobs.back().submit;
    found_.period = last - queue_.jobs.front().submit;
    found_.holds.resize(jobs_.size());
    const std::vector<job_event> events = events_of(queue_, starts, {});
    for (std::size_t i = 0; i < events.size(); ++i) {
      const duration now = events[i].time;
      apply(events[i]);
      if (i + 1 < events.size() && events[i + 1].time == now) continue;
      note_outage(now, last);
      if (now <= last) note_capacity(now);
    }
    for (const auto& [from, day] : days_) {
      if (day.crowded) found_.usable.push_back({from, day.peak});
    }
    for (const auto& [id, user] : users_) {
      if (user.stopped_at_peak >= evidence_of_limit)
        found_.limits.push_back({.only = id, .jobs = user.peak});
    }
    return found_;
  }

 private:
  static constexpr std::int64_t evidence_of_limit = 3;
  static constexpr std::size_t starts_searched = 2000;  ///< Keeps the search linear in the jobs.
  static constexpr duration same_pass = 1_min;          ///< Starts this close have no real order.

  struct user_state {
    std::int64_t waiting = 0, running = 0, peak = 0, stopped_at_peak = 0;
  };
  struct day_state {
    std::int64_t peak = 0;
    bool crowded = false;
  };
  struct past_start {
    duration time;
    const job_request* job;
    std::int64_t idle_after;
  };

  void apply(const job_event& event) {
    const job_request& job = queue_.jobs[event.job];
    const std::size_t position = queue_.positions[event.job];
    user_state& user = users_[jobs_[position].user];
    if (event.what == job_event::step::arrives) {
      wanted_ += job.size;
      ++user.waiting;
    } else if (event.what == job_event::step::ends) {
      held_ -= job.size;
      --user.running;
    } else {
      wanted_ -= job.size;
      held_ += job.size;
      --user.waiting;
      if (++user.running > user.peak) user = {user.waiting, user.running, user.running, 0};
      if (user.running == user.peak && user.waiting > 0 && held_ + job.size <= units_)
        ++user.stopped_at_peak;
      found_.holds[position] = hold_of(job, event.time);
      starts_.push_back({event.time, &job, units_ - held_});
    }
  }

  [[nodiscard]] duration hold_of(const job_request& job, duration start) const {
    for (std::size_t back = 1; back <= std::min(starts_.size(), starts_searched); ++back) {
      const auto& [time, other, idle_after] = starts_[starts_.size() - back];
      if (time <= job.submit) break;
      if (time < start - same_pass && other->submit > job.submit && other->size >= job.size &&
          other->limit >= job.limit && idle_after >= job.size)
        return time - job.submit;
    }
    return {};
  }

  void note_outage(duration now, duration last) {
    if (held_ == 0 && wanted_ > 0) {
      down_since_ = std::min(down_since_, now);
      return;
    }
    if (now - down_since_ >= 1_h && now <= last)
      found_.outages.push_back({down_since_, now - down_since_});
    down_since_ = duration{infinity};
  }

  void note_capacity(duration now) {
    day_state& day = days_[std::floor(now / 24_h) * 24_h];
    day = {std::max(day.peak, held_), day.crowded || held_ + wanted_ > units_};
  }

  std::span<const cluster_job> jobs_;
  std::vector<job_request> requests_;
  arrival_order queue_;  ///< May be a view of `requests_`.
  std::int64_t units_;
  site_effects found_;
  std::map<std::int32_t, user_state> users_;
  std::map<duration, day_state> days_;
  std::vector<past_start> starts_;
  duration down_since_{infinity};
  std::int64_t held_ = 0;
  std::int64_t wanted_ = 0;
};

inline void check_record(std::span<const cluster_job> jobs, std::span<const duration> starts,
                         std::int64_t units) {
  require_positive("the number of recorded jobs", jobs.size());
  require(starts.size() == jobs.size(), "the number of starts", starts.size(), "that of the jobs");
  require_positive("units", units);
  for (std::size_t i = 0; i < jobs.size(); ++i)
    require_non_negative("a job's wait", starts[i] - (jobs[i].submit + jobs[i].hold));
}

}  // namespace detail

/// `starts` has the recorded start of each job, on a machine of `units`.
[[nodiscard]] inline site_effects site_effects_of(std::span<const cluster_job> jobs,
                                                  std::span<const duration> starts,
                                                  std::int64_t units) {
  detail::check_record(jobs, starts, units);
  return detail::effect_finder(jobs, units).find(starts);
}

}  // namespace plenum

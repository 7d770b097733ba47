#pragma once

// What a recorded schedule shows of the outages, limits and holds that no log states.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/quota_finder.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The most units that were held on a day when jobs asked for more than there are.
struct usable_day {
  duration from{};  ///< When the day begins, on the jobs' clock.
  std::int64_t units = 0;
};

/// What kept jobs waiting beside idle units. All of it is inferred, from the first submission to
/// the last.
struct site_effects {
  duration period{};
  std::vector<usable_day> usable{};
  /// Spells of an hour or more with jobs waiting, none running.
  std::vector<node_window> outages{};
  std::vector<job_quota> quotas{};  ///< On users, as `shown_quotas_of` finds them.
  /// For each job: until a later one, no smaller and no shorter, last started and left room for it.
  std::vector<duration> holds{};
};

namespace detail {

inline std::vector<usable_day> usable_days_of(const recorded_events& record, std::int64_t units) {
  const std::vector<job_event>& events = record.events;
  std::vector<usable_day> days;
  usable_day today{duration{-infinity}};
  bool crowded = false;
  std::int64_t held = 0;
  std::int64_t wanted = 0;  // By the jobs that wait or run.
  for (std::size_t i = 0; events[i].time <= record.queue.jobs.back().submit; ++i) {
    const job_event& event = events[i];
    const std::int64_t size = record.queue.jobs[event.job].size;
    if (event.what != job_event::step::arrives)
      held += event.what == job_event::step::starts ? size : -size;
    if (event.what != job_event::step::starts)
      wanted += event.what == job_event::step::arrives ? size : -size;
    if (i + 1 == events.size()) break;
    if (events[i + 1].time == event.time) continue;
    if (const duration from = std::floor(event.time / 24_h) * 24_h; from > today.from) {
      if (std::exchange(crowded, false)) days.push_back(today);
      today = {from};
    }
    today.units = (std::max)(today.units, held);
    crowded = crowded || wanted > units;
  }
  if (crowded) days.push_back(today);
  return days;
}

/// Follows the events of a recorded schedule.
class effect_finder {
 public:
  effect_finder(const recorded_events& record, std::int64_t units)
      : record_(record), queue_(record.queue), units_(units) {}

  site_effects find() {
    const duration last = queue_.jobs.back().submit;
    found_.period = last - queue_.jobs.front().submit;
    found_.usable = usable_days_of(record_, units_);
    found_.quotas = quota_finder(record_, &cluster_job::user, units_).find();
    found_.holds.resize(queue_.jobs.size());
    const std::vector<job_event>& events = record_.events;
    for (std::size_t i = 0; i < events.size(); ++i) {
      apply(events[i]);
      if (i + 1 == events.size() || events[i + 1].time > events[i].time)
        note_outage(events[i].time, last);
    }
    return std::move(found_);
  }

 private:
  static constexpr std::size_t starts_searched = 2000;  ///< Keeps the search linear in the jobs.
  static constexpr duration same_pass = 1_min;          ///< Starts this close have no real order.

  struct past_start {
    duration time;
    const job_request* job;
    std::int64_t idle_after;
  };

  void apply(const job_event& event) {
    const job_request& job = queue_.jobs[event.job];
    const std::size_t position = queue_.positions[event.job];
    if (event.what == job_event::step::arrives) {
      wanted_ += job.size;
    } else if (event.what == job_event::step::ends) {
      held_ -= job.size;
    } else {
      wanted_ -= job.size;
      held_ += job.size;
      found_.holds[position] = hold_of(job, event.time);
      starts_.push_back({event.time, &job, units_ - held_});
    }
  }

  [[nodiscard]] duration hold_of(const job_request& job, duration start) const {
    for (std::size_t back = 1; back <= (std::min)(starts_.size(), starts_searched); ++back) {
      const auto& [time, other, idle_after] = starts_[starts_.size() - back];
      if (time <= job.submit) break;
      if (time < start - same_pass && other->submit > job.submit && other->size >= job.size &&
          other->time_limit >= job.time_limit && idle_after >= job.size)
        return time - job.submit;
    }
    return {};
  }

  void note_outage(duration now, duration last) {
    if (held_ == 0 && wanted_ > 0) {
      down_since_ = (std::min)(down_since_, now);
      return;
    }
    if (now - down_since_ >= 1_h && now <= last)
      found_.outages.push_back({down_since_, now - down_since_});
    down_since_ = duration{infinity};
  }

  const recorded_events& record_;
  const arrival_order& queue_;
  std::int64_t units_;
  site_effects found_;
  std::vector<past_start> starts_;
  duration down_since_{infinity};
  std::int64_t held_ = 0;
  std::int64_t wanted_ = 0;
};

}  // namespace detail

/// Infers outages, quotas and holds. `starts` has the recorded start of each job, on a machine of
/// `units`.
[[nodiscard]] inline site_effects site_effects_of(std::span<const cluster_job> jobs,
                                                  std::span<const duration> starts,
                                                  std::int64_t units) {
  detail::check_record(jobs, starts, units);
  return detail::effect_finder({jobs, starts}, units).find();
}

}  // namespace plenum

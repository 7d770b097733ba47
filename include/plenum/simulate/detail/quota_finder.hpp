#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/recorded_events.hpp"
#include "plenum/simulate/quotas.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

/// A group's oldest job is *passed over* while it fits in the idle units, and so does every other
/// group's that is older. No scheduler that merely protects the head of its queue does that.
class quota_finder {
 public:
  quota_finder(const recorded_events& record, std::int32_t cluster_job::*per, std::int64_t units)
      : record_(record), per_(per), units_(units), started_(record.jobs.size()) {
    std::map<std::int32_t, std::uint32_t> numbers;
    for (const std::size_t position : record.queue.positions) {
      const std::int32_t id = record.jobs[position].*per;
      const auto [at, is_new] = numbers.try_emplace(id, static_cast<std::uint32_t>(groups_.size()));
      if (is_new) groups_.push_back({id});
      groups_[at->second].jobs.push_back(group_of_.size());
      group_of_.push_back(at->second);
    }
  }

  std::vector<job_quota> find() {
    const std::vector<job_event>& events = record_.events;
    for (const job_event& event : events) hold(event);
    for (std::size_t i = 0; i < events.size(); ++i) {
      apply(events[i]);
      if (i + 1 < events.size() && events[i + 1].time > events[i].time && held_ > 0)
        pass(events[i + 1].time - events[i].time);
    }
    std::vector<job_quota> found;
    for (const group& each : groups_) {
      const duration at_peak = (std::max)(each.at_peak_jobs, each.at_peak_units);
      if (each.handovers < least_handovers || at_peak < least_share * each.passed_over) continue;
      job_quota& cap = found.emplace_back(job_quota{per_, each.id});
      if (each.at_peak_jobs == at_peak) {
        cap.jobs = each.peak_jobs;
      } else {
        cap.units = each.peak_units;
      }
    }
    return found;
  }

 private:
  static constexpr std::int64_t least_handovers = 3;
  static constexpr double least_share = 0.75;    ///< Of the time passed over, spent at the peak.
  static constexpr duration reaction = 2_min;    ///< That any scheduler may take to start a job.
  static constexpr std::size_t groups_seen = 8;  ///< Keeps the search linear in the jobs.

  struct group {
    std::int32_t id = 0;
    std::vector<std::size_t> jobs{};  ///< In order of arrival.
    std::size_t oldest = 0;           ///< The first of them that has not started.
    std::int64_t waiting = 0, running = 0, units = 0, peak_jobs = 0, peak_units = 0;
    duration passed_over{}, at_peak_jobs{}, at_peak_units{};
    duration stopped{};  ///< For which its oldest job has been passed over at a peak.
    duration last_end{-infinity};
    std::int64_t handovers = 0;  ///< Such jobs that started as one of the group's own ended.
  };

  void hold(const job_event& event) {
    if (event.what == job_event::step::arrives) return;
    group& owner = groups_[group_of_[event.job]];
    const std::int64_t sign = event.what == job_event::step::starts ? 1 : -1;
    const std::int64_t change = sign * record_.queue.jobs[event.job].size;
    held_ += change;
    owner.peak_jobs = (std::max)(owner.peak_jobs, owner.running += sign);
    owner.peak_units = (std::max)(owner.peak_units, owner.units += change);
  }

  void apply(const job_event& event) {
    hold(event);
    group& owner = groups_[group_of_[event.job]];
    if (event.what == job_event::step::ends) {
      owner.last_end = event.time;
    } else if (event.what == job_event::step::arrives) {
      if (owner.waiting++ == 0) heads_.insert(owner.jobs[owner.oldest]);
    } else {
      start(owner, event);
    }
  }

  void start(group& owner, const job_event& event) {
    started_[event.job] = true;
    --owner.waiting;
    if (heads_.erase(event.job) == 0) return;
    const duration stopped = std::exchange(owner.stopped, {});
    if (stopped > reaction && event.time - owner.last_end <= reaction) ++owner.handovers;
    while (owner.oldest < owner.jobs.size() && started_[owner.jobs[owner.oldest]]) ++owner.oldest;
    if (owner.waiting > 0) heads_.insert(owner.jobs[owner.oldest]);
  }

  void pass(duration time) {
    std::size_t seen = 0;
    for (const std::size_t job : heads_) {
      const std::int64_t size = record_.queue.jobs[job].size;
      if (++seen > groups_seen || held_ + size > units_) return;
      group& owner = groups_[group_of_[job]];
      const bool by_jobs = owner.running == owner.peak_jobs;
      const bool by_units = owner.units + size > owner.peak_units;
      owner.passed_over += time;
      if (by_jobs) owner.at_peak_jobs += time;
      if (by_units) owner.at_peak_units += time;
      if (by_jobs || by_units) owner.stopped += time;
    }
  }

  const recorded_events& record_;
  std::int32_t cluster_job::*per_;
  std::int64_t units_;
  std::vector<bool> started_;
  std::vector<group> groups_;
  std::vector<std::uint32_t> group_of_;
  std::set<std::size_t> heads_;  ///< The oldest waiting job of each group.
  std::int64_t held_ = 0;
};

}  // namespace plenum::detail

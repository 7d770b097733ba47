#pragma once

// Moves the clock from one event to the next. At one instant jobs end, then nodes change, then jobs
// arrive, and then the policy runs.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/job_lifecycle.hpp"
#include "plenum/simulate/detail/node_calendar.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/detail/victims.hpp"

namespace plenum::detail {

class event_loop {
 public:
  /// There is at least one job.
  event_loop(std::span<const cluster_job> jobs, const scheduled_cluster& cluster,
             const scheduling_policy& policy)
      : policy_(policy),
        state_{.nodes = node_table(cluster),
               .order = policy.order,
               .admission = policy.admission,
               .placement = policy.placement,
               .jobs = jobs,
               .now = (std::ranges::min)(jobs, {}, &cluster_job::submit).submit.base},
        calendar_(cluster, state_),
        lifecycle_(state_, policy_, cluster.staging),
        arrivals_(jobs.size()) {
    std::iota(arrivals_.begin(), arrivals_.end(), 0U);
    const auto key = [this](std::uint32_t job) { return eligible_at(job); };
    if (!std::ranges::is_sorted(arrivals_, {}, key)) sort_by(arrivals_, key);
  }

  job_schedule run(schedule_options keep) {
    job_schedule& result = state_.result;
    result.jobs.resize(arrivals_.size());
    result.stranded = std::ssize(arrivals_);
    if (keep.causes) result.causes.resize(arrivals_.size());
    if (keep.placements) result.placements.resize(arrivals_.size());
    const double origin = state_.now;
    last_end_ = next_ranking_ = quiet_since_ = origin;
    do {
      const std::int64_t unfinished = result.stranded;
      take_events();
      if (result.stranded < unfinished) close_books();
      if (state_.now >= next_ranking_) rank();
      while (next_arrival() <= state_.now) {
        lifecycle_.arrive(state_.jobs[arrivals_[arrived_]], arrived_);
        ++arrived_;
      }
      schedule();
    } while (advance());
    average_over(last_end_ - origin);
    return std::move(result);
  }

 private:
  /// How long timers alone may keep an empty cluster going before its queue counts as stranded.
  static constexpr duration patience = 366 * 24_h;

  [[nodiscard]] double eligible_at(std::uint32_t job) const {
    return (state_.jobs[job].submit + state_.jobs[job].hold).base;
  }
  [[nodiscard]] double next_arrival() const {
    return arrived_ < arrivals_.size() ? eligible_at(arrivals_[arrived_]) : infinity;
  }

  bool advance() {
    const bool busy =
        arrived_ < arrivals_.size() || !state_.running.empty() || lifecycle_.any_in_transit();
    if (!busy && state_.queue.empty()) return false;
    double next = next_arrival();
    if (!state_.events.empty()) next = (std::min)(next, state_.events.top().time);
    if (!state_.queue.empty()) next = (std::min)(next, state_.wake);
    if (next == infinity) return false;
    if (!state_.queue.empty() || !state_.running.empty()) next = (std::min)(next, next_ranking_);
    if (busy || calendar_.may_open()) quiet_since_ = next;
    if (next - quiet_since_ > patience.base) return false;
    state_.ledger.advance(next - state_.now, state_.nodes, since_last_end_);
    state_.now = next;
    return true;
  }

  void take_events() {
    using type = cluster_event::type;
    while (!state_.events.empty() && state_.events.top().time <= state_.now) {
      const cluster_event event = state_.events.top();
      state_.events.pop();
      if (event.what == type::window || event.what == type::repair || event.what == type::failure) {
        change_nodes(event);
        continue;
      }
      job_slot& slot = state_.slots[event.subject];
      if (slot.spell != event.spell) continue;
      if (event.what == type::job_ends) lifecycle_.complete(slot);
      if (event.what == type::cloud_ends) lifecycle_.complete_in_cloud(slot);
      if (event.what == type::requeue) lifecycle_.requeue(slot);
      if (event.what == type::overdue) lifecycle_.mark_overdue(slot);
    }
  }

  void change_nodes(const cluster_event& event) {
    state_.freed = true;
    ++state_.epoch;
    if (event.what == cluster_event::type::window) return calendar_.turn_page();
    if (event.what == cluster_event::type::repair) return calendar_.repair(event.subject);
    calendar_.fail(event.subject);
    state_.upset = true;
    std::vector<std::uint32_t> hit;
    if (!state_.nodes[event.subject].is_empty()) {
      state_.running.for_each([&](double, std::uint32_t slot) {
        if (std::ranges::count(state_.slots[slot].held, event.subject, &held_pieces::node) > 0)
          hit.push_back(slot);
      });
    }
    for (const std::uint32_t slot : hit) lifecycle_.interrupt(state_.slots[slot], true);
  }

  void rank() {
    const duration now{state_.now};
    next_ranking_ = state_.order.refresh(now).base;
    require(next_ranking_ > now.base, "the time of the next refresh", next_ranking_, "after now");
    state_.queue.rank([&](const queue_entry& entry) {
      job_slot& slot = state_.slots[entry.slot];
      slot.entry.priority = state_.order.priority(*slot.job, now);
      require(!std::isnan(slot.entry.priority), "a job's priority", slot.entry.priority,
              "a number");
      return slot.entry.priority;
    });
  }

  void schedule() {
    if (state_.journal.size() > 1024 + state_.nodes.size()) {
      state_.journal.clear();
      ++state_.epoch;
    }
    preempt();
    do {
      state_.queue.tidy();
      state_.wake = infinity;
      if (!state_.queue.empty()) {
        scheduling_pass pass(state_, plan_);
        policy_.backfill.schedule(pass);
      }
      state_.freed = state_.upset = state_.arrived = false;
    } while (preempt() || (state_.freed = lifecycle_.burst()));
  }

  /// Makes room for each partition's first job, for as long as that lacks room and may take it.
  bool preempt() {
    if (!policy_.preemption) return false;
    const std::int64_t before = state_.result.preemptions;
    std::vector<std::size_t> settled;
    for (std::size_t at = 0; at < state_.queue.size() && settled.size() < state_.nodes.partitions();
         ++at) {
      if (!state_.eligible(at)) continue;
      const job_slot& head = state_.slot_at(at);
      const std::size_t partition = state_.kind_of(head).partition;
      if (std::ranges::count(settled, partition) > 0) continue;
      const std::vector<std::uint32_t> victims = victims_for(head, state_, *policy_.preemption);
      for (const std::uint32_t victim : victims) lifecycle_.interrupt(state_.slots[victim], false);
      if (victims.empty() || !state_.try_start(at, cluster_state::all))
        settled.push_back(partition);
    }
    return state_.result.preemptions > before;
  }

  /// The use of the cluster counts up to the last end, not while stranded jobs wait after it.
  void close_books() {
    for (const auto part : states) state_.result.use.*part += since_last_end_.*part;
    state_.result.use.peak = (std::max)(state_.result.use.peak, since_last_end_.peak);
    since_last_end_ = {};
    last_end_ = state_.now;
  }

  void average_over(double seconds) {
    occupancy& use = state_.result.use;
    use.period = duration{seconds};
    if (seconds == 0) return;
    for (const auto part : states) use.*part /= seconds;
    for (const auto part : {&occupancy::staging, &occupancy::lost, &occupancy::cloud})
      use.*part /= seconds;
  }

  static constexpr std::array states{&occupancy::installed,   &occupancy::allocated,
                                     &occupancy::unavailable, &occupancy::fragmentation,
                                     &occupancy::held_back,   &occupancy::unwanted};

  scheduling_policy policy_;
  cluster_state state_;
  node_calendar calendar_;
  job_lifecycle lifecycle_;
  node_plan plan_;
  std::vector<std::uint32_t> arrivals_;  ///< Jobs in the order in which they join the queue.
  std::uint32_t arrived_ = 0;
  occupancy since_last_end_;
  double last_end_ = 0;
  double next_ranking_ = 0;
  double quiet_since_ = 0;
};

}  // namespace plenum::detail

#pragma once

// A job's way into the queue, off its nodes, back into the queue, to the cloud and out.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/cluster_state.hpp"
#include "plenum/simulate/scheduling_policy.hpp"

namespace plenum::detail {

class job_lifecycle {
 public:
  job_lifecycle(cluster_state& state, const scheduling_policy& policy, input_staging staging)
      : state_(state), policy_(policy), staging_(staging) {}

  /// Jobs that are in the cloud, or on their way back to the queue or there.
  [[nodiscard]] bool any_in_transit() const { return in_transit_ > 0; }

  void arrive(const cluster_job& job, std::uint32_t arrival) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<std::uint32_t>(state_.slots.size()));
      state_.slots.emplace_back();
    }
    job_slot& slot = state_.slots[free_slots_.back()];
    const job_pieces_of_kind cut = state_.nodes.cut(job);
    slot.job = &job;
    slot.entry = {.precedence = job.precedence,
                  .arrival = arrival,
                  .slot = free_slots_.back(),
                  .shape = static_cast<std::uint32_t>(state_.ledger.shape_of(cut, state_.nodes))};
    free_slots_.pop_back();
    slot.kind = cut.kind;
    slot.pieces = cut.pieces;
    slot.staging =
        (staging_.latency + (staging_.rate ? job.input / *staging_.rate : duration{})).base;
    slot.remaining =
        (is_reclaimed(job) ? job.run_time - job.idle + *policy_.reclaim_idle_after : job.run_time)
            .base;
    slot.fruitless = 0;
    slot.wait.sum = {.held = job.hold};
    enqueue(slot);
  }

  void requeue(job_slot& slot) {
    --in_transit_;
    enqueue(slot);
  }

  void complete(job_slot& slot) {
    vacate(slot);
    finish(slot, is_reclaimed(*slot.job) ? job_fate::reclaimed : job_fate::completed);
  }

  /// Stops a running job, which loses what it did since its last checkpoint.
  void interrupt(job_slot& slot, bool by_failure) {
    const auto units = static_cast<double>(vacate(slot));
    const double ran = (std::max)(0.0, state_.now - slot.started - slot.staging);
    const double lost =
        slot.job->checkpoint.base > 0 ? std::fmod(ran, slot.job->checkpoint.base) : ran;
    slot.remaining -= ran - lost;
    state_.result.jobs[state_.index_of(slot)].lost += duration{lost};
    state_.result.use.lost += units * lost;
    ++(by_failure ? state_.result.interruptions : state_.result.preemptions);
    state_.upset = true;
    if (ran > lost) slot.fruitless = 0;
    if (by_failure && ++slot.fruitless > policy_.most_requeues)
      return finish(slot, job_fate::failed);
    ++in_transit_;
    slot.wait.sum.held += policy_.requeue_delay;
    state_.post(state_.now + policy_.requeue_delay.base, cluster_event::type::requeue, slot);
  }

  void mark_overdue(const job_slot& slot) { overdue_.emplace_back(slot.entry.slot, slot.spell); }

  /// Sends to the cloud those overdue jobs that still wait and that it has room for.
  bool burst() {
    const std::int64_t before = in_transit_;
    std::erase_if(overdue_, [this](const auto& overdue) {
      job_slot& slot = state_.slots[overdue.first];
      if (slot.spell != overdue.second) return true;
      const auto& most = policy_.bursting->most_units;
      if (most && rented_ + slot.job->size > *most) return false;
      state_.begin_attempt(state_.queue.find(slot.entry));
      const double delay = policy_.bursting->start_up.base + slot.staging;
      slot.held.clear();
      slot.wait.sum.staging += duration{delay};
      rented_ += slot.job->size;
      ++in_transit_;
      state_.post(state_.now + delay + slot.remaining, cluster_event::type::cloud_ends, slot);
      return true;
    });
    return in_transit_ > before;
  }

  void complete_in_cloud(job_slot& slot) {
    rented_ -= slot.job->size;
    --in_transit_;
    state_.result.use.cloud += static_cast<double>(slot.job->size) * (state_.now - slot.started);
    finish(slot, job_fate::burst);
  }

 private:
  [[nodiscard]] bool is_reclaimed(const cluster_job& job) const {
    return policy_.reclaim_idle_after && job.idle > *policy_.reclaim_idle_after;
  }

  void enqueue(job_slot& slot) {
    const double limit = policy_.exact_limits ? 0 : slot.job->time_limit.base;
    slot.entry.estimate = (std::max)(limit, slot.staging + slot.remaining);
    slot.entry.priority = state_.order.priority(*slot.job, duration{state_.now});
    require(!std::isnan(slot.entry.priority), "a job's priority", slot.entry.priority, "a number");
    state_.nodes.add_waiting(slot.kind, 1);
    state_.ledger.open(slot.wait, slot.entry.shape, nullptr, state_.now);
    state_.queue.add(slot.entry);
    state_.admitted(slot);
    state_.arrived = true;
    if (policy_.bursting)
      state_.post(state_.now + policy_.bursting->after.base, cluster_event::type::overdue, slot);
  }

  /// Returns the units that the job held.
  std::int64_t vacate(job_slot& slot) {
    state_.shift(slot, 1);
    state_.running.erase({slot.started + slot.entry.estimate, slot.entry.slot});
    state_.order.stopped(*slot.job, duration{state_.now});
    if (state_.admission) state_.admission->stopped(*slot.job, duration{state_.now});
    state_.freed = true;
    ++slot.spell;
    std::int64_t units = 0;
    for (const held_pieces& part : slot.held) units += units_of(slot, part);
    const double staged = (std::min)(slot.staging, state_.now - slot.started);
    slot.wait.sum.staging += duration{staged};
    state_.result.use.staging += static_cast<double>(units) * staged;
    return units;
  }

  [[nodiscard]] std::int64_t units_of(const job_slot& slot, held_pieces part) const {
    return state_.kind_of(slot).taken(part.pieces, state_.nodes[part.node]).units;
  }

  void finish(job_slot& slot, job_fate fate) {
    job_schedule& result = state_.result;
    const std::size_t index = state_.index_of(slot);
    result.jobs[index].end = duration{state_.now};
    result.jobs[index].waited = slot.wait.sum.total();
    result.jobs[index].fate = fate;
    result.waits += slot.wait.sum;
    --result.stranded;
    if (!result.causes.empty()) result.causes[index] = slot.wait.sum;
    if (!result.placements.empty()) {
      for (const held_pieces& part : slot.held) {
        result.placements[index].push_back({static_cast<std::int32_t>(part.node),
                                            static_cast<std::int32_t>(units_of(slot, part))});
      }
    }
    free_slots_.push_back(slot.entry.slot);
  }

  cluster_state& state_;
  const scheduling_policy& policy_;
  input_staging staging_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> overdue_;  ///< Slots and their spells.
  std::int64_t rented_ = 0;
  std::int64_t in_transit_ = 0;
};

}  // namespace plenum::detail

#pragma once

// Models of `backfill_rule`.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "plenum/simulate/easy_backfill.hpp"
#include "plenum/simulate/scheduling_pass.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// First come first served, or in whatever order the queue has: no job passes another.
struct no_backfill {
  /// Starts jobs from the head of the queue, until one does not fit.
  static void schedule(scheduling_pass& pass) { pass.start_in_order(); }
};

/// Whatever fits starts, and nothing is kept for the jobs ahead of it, so large ones may starve.
struct greedy_backfill {
  /// Goes down the queue once, and starts every job that has room.
  static void schedule(scheduling_pass& pass) {
    bool any_room = pass.any_has_room();
    for (std::size_t at = 0; at < pass.size() && any_room; ++at) {
      if (pass.has_room(at) && pass.start(at)) any_room = pass.any_has_room();
    }
  }
};

/// Every job is promised a start when it arrives, and that only ever moves earlier (Mu'alem and
/// Feitelson, 2001). After a failure or a preemption, all the promises are made again.
struct conservative_backfill {
  /// Moves promises up into freed room, makes new ones, and starts the jobs that are due.
  static void schedule(scheduling_pass& pass) {
    detail::cluster_state& state = pass.state_;
    detail::node_plan& plan = pass.plan_;
    const auto for_each_waiting = [&](auto visit) {
      for (std::size_t at = 0; at < state.queue.size(); ++at) {
        if (state.queue[at].waits()) visit(at, state.slot_at(at));
      }
    };
    plan.reset(state);
    for_each_waiting([&](std::size_t at, detail::job_slot& slot) {
      if (state.upset || !state.eligible(at)) slot.booked = detail::infinity;
      if (slot.booked < detail::infinity) plan.shift(state, slot, slot.booked, -1);
    });
    for_each_waiting([&](std::size_t, detail::job_slot& slot) {
      if (!state.freed || slot.booked == detail::infinity) return;
      plan.shift(state, slot, slot.booked, 1);
      book(state, plan, slot);
    });
    for_each_waiting([&](std::size_t at, detail::job_slot& slot) {
      if (slot.booked == detail::infinity && state.eligible(at)) book(state, plan, slot);
    });
    for_each_waiting([&](std::size_t at, detail::job_slot& slot) {
      if (slot.booked > state.now) {
        state.wake = (std::min)(state.wake, slot.booked);
      } else if (state.eligible(at)) {
        state.chosen = slot.held;
        state.start(at);
      } else {
        slot.booked = detail::infinity;
      }
    });
  }

 private:
  static void book(detail::cluster_state& state, detail::node_plan& plan, detail::job_slot& slot) {
    slot.booked = plan.earliest(state, slot);
    if (slot.booked == detail::infinity) return;
    state.choose(slot.pieces, detail::cluster_state::all);
    slot.held = state.chosen;
    plan.shift(state, slot, slot.booked, -1);
  }
};

/// Slurm's two schedulers, with its defaults (slurm.conf(5), "SchedulerParameters"). The main one
/// starts jobs in order after each event. Backfill runs on a timer, plans afresh each time, and
/// reserves whole nodes.
struct slurm_backfill {
  duration interval = 30_s;       ///< `bf_interval`.
  std::int64_t depth = 500;       ///< `bf_max_job_test`. 0 turns backfill off.
  duration window = 24_h;         ///< `bf_window`.
  duration resolution = 60_s;     ///< `bf_resolution`.
  std::int64_t main_depth = 100;  ///< `default_queue_depth`.
  duration main_interval = 60_s;  ///< `sched_interval`: how often the main one sees every job.
  /// Of running jobs' ends, doubling with distance: see `bf_window_linear`.
  duration precision = 30_s;
  duration phase{};  ///< A time at which both timers fire.

  /// Runs whichever of the two schedulers is due, and asks to be woken at the next tick.
  void schedule(scheduling_pass& pass) const {
    detail::require_positive("slurm_backfill.interval", interval);
    detail::require_non_negative("slurm_backfill.depth", depth);
    detail::require_non_negative("slurm_backfill.window", window);
    detail::require_non_negative("slurm_backfill.resolution", resolution);
    detail::require_non_negative("slurm_backfill.main_depth", main_depth);
    detail::require_positive("slurm_backfill.main_interval", main_interval);
    detail::require_finite("slurm_backfill.phase", phase);
    if (!pass.any_has_room()) return;
    const bool main_due = tick(pass.now(), main_interval, 0) == pass.now();
    const bool backfill_due = tick(pass.now(), interval, 0) == pass.now();
    if (main_due) pass.start_in_order();
    if (!main_due && pass.changed()) pass.start_in_order(main_depth);
    if (backfill_due) backfill(pass);
    if (!pass.any_has_room()) return;
    pass.wake_at((std::min)(tick(pass.now(), interval, 1), tick(pass.now(), main_interval, 1)));
  }

 private:
  /// The last tick of a timer at or before `now`, or one `ahead` of that.
  [[nodiscard]] duration tick(duration now, duration period, double ahead) const {
    double count = std::round((now - phase) / period);
    if (phase + count * period > now) --count;
    return phase + (count + ahead) * period;
  }

  void backfill(scheduling_pass& pass) const {
    std::size_t end = 0;
    for (std::int64_t tested = 0; end < pass.size() && tested < depth; ++end) {
      if (pass.eligible(end)) ++tested;
    }
    for (std::size_t at = 0; at < end; ++at) {
      // Reservations behind the last job that has room would change nothing.
      while (end > at && !pass.has_room(end - 1)) --end;
      if (at < end && !pass.start(at)) pass.reserve(at, {window, resolution, true, precision});
    }
  }
};

}  // namespace plenum

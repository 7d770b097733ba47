#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/simulate/detail/head_guard.hpp"
#include "plenum/simulate/scheduling_pass.hpp"

namespace plenum {

/// Later jobs may start if, by their estimates, they cannot delay the first blocked job of any
/// partition (Lifka, 1995; Mu'alem and Feitelson, 2001).
class easy_backfill {
 public:
  /// A simpler form: a later job must end before the first blocked one starts, even if it would
  /// take only units that that one leaves.
  [[nodiscard]] static easy_backfill short_jobs_only() {
    easy_backfill rule;
    rule.short_only_ = true;
    return rule;
  }

  /// Starts jobs in order, keeps nodes for the first that is blocked, and fills in around them.
  void schedule(scheduling_pass& pass) {
    detail::cluster_state& state = pass.state_;
    guarded_ = 0;
    guards_.resize(state.nodes.partitions());
    has_head_.assign(guards_.size(), 0);
    too_long_.resize(state.ledger.shapes());
    if (!review_shapes(state, true)) return;
    std::size_t at = 0;
    for (; at < state.queue.size() && guarded_ < guards_.size(); ++at) {
      if (!state.eligible(at) || try_start(state, at)) continue;
      const detail::job_slot& slot = state.slot_at(at);
      char& has_head = has_head_[state.kind_of(slot).partition];
      if (has_head != 0) continue;
      if (!review_shapes(state, false)) return;
      has_head = 1;
      guards_[guarded_++].protect(state, pass.plan_, slot);
    }
    for (const std::size_t size = state.queue.size(); at < size; ++at) {
      const detail::queue_entry& entry = state.queue[at];
      if (entry.estimate >= too_long_[entry.shape] || !state.eligible(at)) continue;
      if (try_start(state, at) && !review_shapes(state, false)) return;
    }
  }

 private:
  /// Rules out the shapes that have no room. Returns whether any has.
  bool review_shapes(const detail::cluster_state& state, bool afresh) {
    bool any = false;
    for (const std::size_t shape : state.ledger.queued()) {
      const bool has_room = state.has_room(shape);
      if (afresh || !has_room) too_long_[shape] = has_room ? detail::infinity : 0;
      any = any || has_room;
    }
    return any;
  }

  bool try_start(detail::cluster_state& state, std::size_t at) {
    detail::job_slot& slot = state.slot_at(at);
    const detail::piece_kind& kind = state.kind_of(slot);
    const double end = state.now + slot.entry.estimate;
    const std::span guards(guards_.data(), guarded_);
    const auto most = [&](std::size_t node, std::int64_t pieces) {
      for (detail::head_guard& guard : guards) {
        if (end > guard.shadow()) pieces = guard.most(state, kind, node, pieces);
      }
      return pieces;
    };
    const auto take = [&](std::size_t node, std::int64_t pieces) {
      pieces = most(node, pieces);
      for (detail::head_guard& guard : guards) {
        if (pieces > 0 && end > guard.shadow()) guard.try_out(state, kind, {node, pieces});
      }
      return pieces;
    };
    const auto outlasts = [end](const detail::head_guard& guard) { return end > guard.shadow(); };
    const bool barred = short_only_ && std::ranges::any_of(guards, outlasts);
    if (!barred && state.gather(slot, most, true) && state.choose(slot.pieces, take)) {
      state.start(at);
      for (detail::head_guard& guard : guards) guard.catch_up(state);
      return true;
    }
    for (detail::head_guard& guard : guards) guard.forget_trial();
    double& too_long = too_long_[slot.entry.shape];
    too_long = (std::min)(too_long, slot.entry.estimate);
    // With one promise in the way, any job of this shape that outlasts it fails alike.
    if (guarded_ == 1 && end <= state.next_window)
      too_long = (std::min)(too_long, guards[0].shadow() - state.now + 1);
    return false;
  }

  std::vector<detail::head_guard> guards_;
  std::size_t guarded_ = 0;
  bool short_only_ = false;
  std::vector<char> has_head_;    ///< By partition.
  std::vector<double> too_long_;  ///< By shape: an estimate that has failed in this pass.
};

}  // namespace plenum

#pragma once

// EASY's promise to the first blocked job. It names a time and no nodes: another job may take any
// node, so long as enough are left at that time.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/simulate/detail/node_plan.hpp"

namespace plenum::detail {

class head_guard {
 public:
  /// The first time at which the estimates make room for the head.
  [[nodiscard]] double shadow() const { return shadow_; }

  void protect(cluster_state& state, node_plan& plan, const job_slot& head) {
    if (epoch_ == state.epoch) {
      catch_up(state);
    } else {
      start_over(state);
    }
    if (epoch_ != state.epoch || kind_ != head.kind) recount(state, head);
    move_shadow(state, head.pieces);
    if (shadow_ + head.entry.estimate > state.next_window) follow_plan(state, plan, head);
    needed_ = head.pieces;
    forget_trial();
  }

  /// Notes the jobs that have started or ended since it last looked.
  void catch_up(const cluster_state& state) {
    for (; seen_ < state.journal.size(); ++seen_) {
      const node_change& change = state.journal[seen_];
      if (change.planned_end > shadow_) shift(state, change.node, change.amount);
    }
    forget_trial();
  }

  /// The most of `pieces` that a job may keep on a node beyond the shadow time.
  std::int64_t most(const cluster_state& state, const piece_kind& kind, std::size_t node,
                    std::int64_t pieces) {
    if (loss(state, kind, node, pieces) <= trial_) return pieces;
    std::int64_t allowed = 0;
    while (pieces - allowed > 1) {
      const std::int64_t middle = (allowed + pieces) / 2;
      (loss(state, kind, node, middle) <= trial_ ? allowed : pieces) = middle;
    }
    return allowed;
  }

  /// Counts a node against the spare room while a placement is tried.
  void try_out(const cluster_state& state, const piece_kind& kind, held_pieces part) {
    trial_ -= loss(state, kind, part.node, part.pieces);
  }
  void forget_trial() { trial_ = room_ - needed_; }

 private:
  struct future_node {
    node_room free{};
    std::int64_t pieces = 0;  ///< Of the head's kind.
    bool serves = false;
  };

  [[nodiscard]] std::int64_t loss(const cluster_state& state, const piece_kind& kind,
                                  std::size_t index, std::int64_t pieces) const {
    const future_node& future = then_[index];
    if (future.pieces == 0) return 0;
    const node_state& node = state.nodes[index];
    return future.pieces -
           state.nodes.kind(kind_).pieces_in(future.free.plus(kind.taken(pieces, node), -1), node);
  }

  void shift(const cluster_state& state, std::size_t node, const node_room& amount) {
    future_node& future = then_[node];
    future.free = future.free.plus(amount);
    if (!future.serves) return;
    room_ -= future.pieces;
    future.pieces = state.nodes.kind(kind_).pieces_in(future.free, state.nodes[node]);
    room_ += future.pieces;
  }

  /// Counts a running job as ended (1), or as running again (-1).
  void shift(const cluster_state& state, planned_end end, std::int64_t sign) {
    const job_slot& slot = state.slots[static_cast<std::size_t>(end.tag)];
    for (const auto [node, pieces] : slot.held)
      shift(state, node,
            node_room{}.plus(state.kind_of(slot).taken(pieces, state.nodes[node]), sign));
  }

  void start_over(const cluster_state& state) {
    then_.resize(state.nodes.size());
    for (std::size_t node = 0; node < then_.size(); ++node)
      then_[node].free = state.nodes[node].free;
    shadow_ = -infinity;
    seen_ = state.journal.size();
  }

  void recount(const cluster_state& state, const job_slot& head) {
    epoch_ = state.epoch;
    kind_ = head.kind;
    room_ = 0;
    for (std::size_t node = 0; node < then_.size(); ++node) {
      then_[node].pieces = 0;
      then_[node].serves = state.nodes.serves(node, state.kind_of(head));
      shift(state, node, {});
    }
  }

  /// The shadow time is seldom far from the last one, so it moves from there.
  void move_shadow(const cluster_state& state, std::int64_t needed) {
    if (room_ < needed) {
      return state.running.after(shadow_, [&](planned_end end) {
        if (room_ >= needed && end.time > shadow_) return false;
        shadow_ = end.time;
        shift(state, end, 1);
        return true;
      });
    }
    undone_.clear();
    state.running.back_from(shadow_, [&](planned_end end) {
      if (end.time < shadow_) undone_.clear();
      shadow_ = end.time;
      undone_.push_back(end);
      shift(state, end, -1);
      return room_ >= needed;
    });
    if (room_ >= needed) {
      shadow_ = std::nextafter(state.now, -infinity);
      return;
    }
    for (const planned_end end : undone_) shift(state, end, 1);
  }

  /// Slower, and needed only where maintenance or a reservation may be in the head's way.
  void follow_plan(cluster_state& state, node_plan& plan, const job_slot& head) {
    epoch_ = 0;
    plan.reset(state);
    shadow_ = plan.earliest(state, head);
    if (shadow_ == infinity) return;
    std::ranges::fill(then_, future_node{});
    room_ = 0;
    for (const node_offer& offer : state.offers) {
      const auto node = static_cast<std::size_t>(offer.node);
      then_[node] = {plan.look(state, head, node, shadow_).free, offer.pieces, true};
      room_ += offer.pieces;
    }
  }

  std::vector<future_node> then_;  ///< Each node at the shadow time.
  std::vector<planned_end> undone_;
  std::uint64_t epoch_ = 0;
  std::size_t seen_ = 0;  ///< Of the journal.
  std::size_t kind_ = 0;
  double shadow_ = 0;
  std::int64_t room_ = 0;
  std::int64_t needed_ = 0;
  std::int64_t trial_ = 0;  ///< Pieces that the head could still spare.
};

}  // namespace plenum::detail

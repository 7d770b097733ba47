#pragma once

// EASY's promise to the first blocked job. It names a time and no nodes: another job may take any
// node, so long as enough are left at that time.

#include <algorithm>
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
    kind_ = head.kind;
    then_.resize(state.nodes.size());
    ++stamp_;
    follow_ends(state, head);
    if (shadow_ + head.entry.estimate > state.next_window) follow_plan(state, plan, head);
    trial_ = spare_;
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
  void forget_trial() { trial_ = spare_; }

  /// Notes a job that is about to start on the `chosen` nodes.
  void admit(const cluster_state& state, const piece_kind& kind, bool outlasts_shadow) {
    for (const held_pieces& part : state.chosen) {
      node_room& free = at_shadow(state, part.node).free;
      if (outlasts_shadow) free = free.plus(kind.taken(part.pieces, state.nodes[part.node]), -1);
    }
    spare_ = trial_;
  }

 private:
  struct future_node {
    node_room free{};
    std::uint64_t stamp = 0;
    bool serves = false;
  };

  /// A node that no planned end has touched will be as it is now.
  future_node& at_shadow(const cluster_state& state, std::size_t node) {
    future_node& future = then_[node];
    if (future.stamp != stamp_)
      future = {state.nodes[node].free, stamp_, state.nodes.serves(node, state.nodes.kind(kind_))};
    return future;
  }

  std::int64_t loss(const cluster_state& state, const piece_kind& kind, std::size_t index,
                    std::int64_t pieces) {
    const future_node& future = at_shadow(state, index);
    if (!future.serves) return 0;
    const piece_kind& head = state.nodes.kind(kind_);
    const node_state& node = state.nodes[index];
    return head.pieces_in(future.free, node) -
           head.pieces_in(future.free.plus(kind.taken(pieces, node), -1), node);
  }

  void follow_ends(const cluster_state& state, const job_slot& head) {
    const piece_kind& kind = state.kind_of(head);
    spare_ = kind.room - head.pieces;
    shadow_ = state.now;
    state.running.after(-infinity, [&](planned_end end) {
      if (spare_ >= 0 && end.time > shadow_) return false;
      shadow_ = end.time;
      const job_slot& slot = state.slots[static_cast<std::size_t>(end.tag)];
      for (const held_pieces& part : slot.held) {
        future_node& future = at_shadow(state, part.node);
        if (!future.serves) continue;
        const node_state& node = state.nodes[part.node];
        spare_ -= kind.pieces_in(future.free, node);
        future.free = future.free.plus(state.kind_of(slot).taken(part.pieces, node));
        spare_ += kind.pieces_in(future.free, node);
      }
      return true;
    });
  }

  /// Slower, and needed only where maintenance or a reservation may be in the head's way.
  void follow_plan(cluster_state& state, node_plan& plan, const job_slot& head) {
    plan.reset(state);
    shadow_ = plan.earliest(state, head);
    spare_ = 0;
    if (shadow_ == infinity) return;
    std::ranges::fill(then_, future_node{.stamp = stamp_});
    spare_ = -head.pieces;
    for (const node_offer& offer : state.offers) {
      const auto node = static_cast<std::size_t>(offer.node);
      then_[node] = {plan.look(state, head, node, shadow_).free, stamp_, true};
      spare_ += offer.pieces;
    }
  }

  std::vector<future_node> then_;
  std::uint64_t stamp_ = 0;
  std::size_t kind_ = 0;
  double shadow_ = 0;
  std::int64_t spare_ = 0;  ///< Pieces of the head's kind that it will not need.
  std::int64_t trial_ = 0;
};

}  // namespace plenum::detail

#pragma once

// What will be free on each node from now on, if every job uses all of its estimate.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/cluster_state.hpp"

namespace plenum::detail {

class node_plan {
 public:
  /// What a node can give a job throughout a period.
  struct outlook {
    std::int64_t pieces = 0;
    double rises = infinity;  ///< It gives no more to a period that starts before this.
    node_room free{};
  };

  /// Starts again from the running jobs. With a `precision`, their ends are taken in batches.
  void reset(const cluster_state& state, double precision = 0) {
    steps_.resize(state.nodes.size());
    for (std::size_t node = 0; node < steps_.size(); ++node)
      steps_[node].assign(1, {state.now, state.nodes[node].free});
    double origin = 0;
    double end = -infinity;
    if (precision > 0 && !state.running.empty())
      origin = (std::floor(state.running.first() / precision) + 1) * precision;
    state.running.for_each([&](double planned, std::uint32_t index) {
      if (precision == 0) end = planned;
      for (; end < planned; precision *= 2) {
        state.running.back_from(origin + precision, [&](planned_end last) {
          end = last.time;
          return false;
        });
      }
      const job_slot& slot = state.slots[index];
      for (const held_pieces& part : slot.held) {
        std::vector<step>& steps = steps_[part.node];
        if (steps.back().time < end) steps.push_back({end, steps.back().free});
        steps.back().free =
            steps.back().free.plus(state.kind_of(slot).taken(part.pieces, state.nodes[part.node]));
      }
    });
  }

  /// Takes (-1) or gives back (1) an amount over [start, end).
  void shift(std::size_t node, double start, double end, const node_room& amount,
             std::int64_t sign) {
    std::vector<step>& steps = steps_[node];
    start = (std::max)(start, steps.front().time);
    if (end <= start) return;
    const std::size_t first = split(steps, start);
    const std::size_t last = split(steps, end);
    for (std::size_t i = first; i < last; ++i) steps[i].free = steps[i].free.plus(amount, sign);
  }

  /// The same for the nodes in `slot.held`, over its estimate.
  void shift(const cluster_state& state, const job_slot& slot, double start, std::int64_t sign) {
    for (const held_pieces& part : slot.held) {
      shift(part.node, start, start + slot.entry.estimate,
            state.kind_of(slot).taken(part.pieces, state.nodes[part.node]), sign);
    }
  }

  [[nodiscard]] outlook look(const cluster_state& state, const job_slot& slot, std::size_t index,
                             double start) const {
    const piece_kind& kind = state.kind_of(slot);
    const node_state& node = state.nodes[index];
    const double end = start + slot.entry.estimate;
    if (const double until = node.barred_until(start, end, kind.reservation); until > start)
      return {.rises = until};
    const std::vector<step>& steps = steps_[index];
    auto at = std::ranges::upper_bound(steps, start, {}, &step::time) - 1;
    outlook least{kind.pieces_in(at->free, node), infinity, at->free};
    auto tightest = at;
    for (++at; at != steps.end() && at->time < end; ++at) {
      const std::int64_t pieces = kind.pieces_in(at->free, node);
      if (pieces > least.pieces) continue;
      least = {pieces, infinity, at->free};
      tightest = at;
    }
    // A lone node must hold the whole job, so smaller rises are of no use.
    const std::int64_t useful = steps_.size() == 1 ? slot.pieces : least.pieces + 1;
    const auto rise = std::find_if(tightest + 1, steps.end(), [&](const step& later) {
      return kind.pieces_in(later.free, node) >= useful;
    });
    if (rise != steps.end()) least.rises = rise->time;
    return least;
  }

  /// The job's earliest start, or infinity if that is after `latest`. Leaves the nodes that it
  /// could have then in `state.offers`.
  double earliest(cluster_state& state, const job_slot& slot, double latest = infinity) {
    bounds_.assign(steps_.size(), {.rises = state.now});
    rises_.clear();
    total_ = 0;
    double start = state.now;
    for (std::size_t node = 0; node < steps_.size(); ++node) {
      if (state.nodes.serves(node, state.kind_of(slot))) update(state, slot, node, start);
    }
    // Between its rises a node's outlook can only fall, so the total is an upper bound.
    while (total_ < slot.pieces || !confirm(state, slot, start)) {
      if (rises_.empty() || rises_.front().first > latest) return infinity;
      start = rises_.front().first;
      while (!rises_.empty() && rises_.front().first == start) {
        const std::size_t node = rises_.front().second;
        std::ranges::pop_heap(rises_, std::greater<>{});
        rises_.pop_back();
        if (bounds_[node].rises == start) update(state, slot, node, start);
      }
    }
    return start;
  }

 private:
  struct step {
    double time;
    node_room free;  ///< Until the next step.
  };

  static std::size_t split(std::vector<step>& steps, double time) {
    auto at = std::ranges::lower_bound(steps, time, {}, &step::time);
    if (at == steps.end() || at->time != time) at = steps.insert(at, {time, (at - 1)->free});
    return static_cast<std::size_t>(at - steps.begin());
  }

  void update(const cluster_state& state, const job_slot& slot, std::size_t node, double start) {
    const outlook next = look(state, slot, node, start);
    total_ += next.pieces - bounds_[node].pieces;
    if (next.rises != bounds_[node].rises && next.rises < infinity) {
      rises_.emplace_back(next.rises, node);
      std::ranges::push_heap(rises_, std::greater<>{});
    }
    bounds_[node] = next;
  }

  bool confirm(cluster_state& state, const job_slot& slot, double start) {
    state.offers.clear();
    for (std::size_t node = 0; node < steps_.size(); ++node) {
      if (bounds_[node].pieces > 0 && start > state.now) update(state, slot, node, start);
      if (bounds_[node].pieces > 0) state.offer(node, bounds_[node].pieces, bounds_[node].free);
    }
    return total_ >= slot.pieces;
  }

  std::vector<std::vector<step>> steps_;
  std::vector<outlook> bounds_;
  std::vector<std::pair<double, std::size_t>> rises_;  ///< A heap, the earliest first.
  std::int64_t total_ = 0;
};

}  // namespace plenum::detail

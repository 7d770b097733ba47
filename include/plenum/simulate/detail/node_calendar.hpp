#pragma once

// When nodes are delivered, close, open, fail, return and retire.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/simulate/detail/cluster_state.hpp"

namespace plenum::detail {

class node_calendar {
 public:
  node_calendar(const scheduled_cluster& cluster, cluster_state& state)
      : cluster_(cluster), state_(state) {
    for (std::uint32_t node = 0; node < state.nodes.size(); ++node) {
      state.nodes.change(node, [&](node_state& each) { each.windows = windows_of(node); });
      if (!cluster.failures) continue;
      // A stream for each node, so that a what-if meets the same failures.
      draws_.emplace_back(cluster.failures->seed, node);
      plan_failure(node);
    }
    turn_page();
  }

  /// Whether nodes that are closed now may yet open.
  [[nodiscard]] bool may_open() const { return more_pages_; }

  /// Brings every node's windows up to now, and posts the next time at which one changes.
  void turn_page() {
    double next = infinity;
    state_.next_window = infinity;
    for (std::size_t index = 0; index < state_.nodes.size(); ++index) {
      state_.nodes.change(index, [&](node_state& node) { next = (std::min)(next, update(node)); });
    }
    more_pages_ = next < infinity;
    if (more_pages_) state_.events.push({next, cluster_event::type::window, 0, 0});
  }

  void fail(std::uint32_t node) {
    set_failed(node, true);
    state_.events.push(
        {state_.now + cluster_.failures->repair.base, cluster_event::type::repair, node, 0});
  }

  void repair(std::uint32_t node) {
    set_failed(node, false);
    plan_failure(node);
  }

 private:
  [[nodiscard]] std::vector<closed_time> windows_of(std::uint32_t node) const {
    std::vector<closed_time> windows;
    for (const node_window& window : cluster_.windows) {
      const std::int64_t offset = node - window.first_node;
      if (offset < 0 || offset >= window.nodes.value_or(most_nodes_simulated)) continue;
      for (std::int64_t i = 0; i < window.times; ++i) {
        const duration start =
            i == 0 ? window.start : window.start + static_cast<double>(i) * window.every;
        windows.push_back({start.base, (start + window.length).base,
                           window.reservation == 0 ? nobody : window.reservation});
      }
    }
    const node_group& group = cluster_.groups[state_.nodes[node].group];
    if (group.to) windows.push_back({group.to->base, infinity, nobody});
    std::ranges::sort(windows, std::greater<>{}, &closed_time::start);
    return windows;
  }

  /// Returns when the node next changes.
  double update(node_state& node) {
    const double now = state_.now;
    const node_group& group = cluster_.groups[node.group];
    const bool delivered = !group.from || group.from->base <= now;
    const bool present = delivered && (!group.to || now < group.to->base);
    if (present != node.present) state_.upset = true;
    node.present = present;
    node.kept_for = 0;
    double next = delivered ? infinity : group.from->base;
    while (!node.windows.empty() && node.windows.back().end <= now) node.windows.pop_back();
    for (auto w = node.windows.rbegin(); w != node.windows.rend(); ++w) {
      if (w->end <= now) continue;
      if (present) state_.next_window = (std::min)(state_.next_window, w->start);
      if (w->start > now) return (std::min)(next, w->start);
      node.kept_for =
          node.kept_for == 0 || node.kept_for == w->reservation ? w->reservation : nobody;
      next = (std::min)(next, w->end);
    }
    return next;
  }

  void set_failed(std::uint32_t index, bool failed) {
    state_.nodes.change(index, [failed](node_state& node) { node.failed = failed; });
  }

  void plan_failure(std::uint32_t node) {
    const double lasts = cluster_.failures->node_mtbf.base * draws_[node].exponential();
    state_.events.push({state_.now + lasts, cluster_event::type::failure, node, 0});
  }

  const scheduled_cluster& cluster_;
  cluster_state& state_;
  std::vector<random_stream> draws_;
  bool more_pages_ = false;
};

}  // namespace plenum::detail

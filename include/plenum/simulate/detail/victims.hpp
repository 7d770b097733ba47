#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/cluster_state.hpp"

namespace plenum::detail {

/// The slots of the running jobs to stop so that `head` fits; none if no choice would do. The
/// cheapest are added until it fits, and then each that is not needed after all is spared.
inline std::vector<std::uint32_t> victims_for(const job_slot& head, const cluster_state& state,
                                              any_preemption& rule) {
  std::vector<std::pair<double, std::uint32_t>> allowed;
  state.running.for_each([&](double, std::uint32_t index) {
    const job_slot& slot = state.slots[index];
    if (const auto cost = rule.cost(*head.job, *slot.job, duration{state.now - slot.started}))
      allowed.emplace_back(*cost, index);
  });
  if (allowed.empty()) return {};
  std::ranges::sort(allowed);

  const piece_kind& kind = state.kind_of(head);
  const auto pieces_on = [&](std::size_t index, const node_room& free) -> std::int64_t {
    const node_state& node = state.nodes[index];
    const double end = state.now + head.entry.estimate;
    const bool open = node.barred_until(state.now, end, kind.reservation) == state.now;
    return open && state.nodes.serves(index, kind) ? kind.pieces_in(free, node) : 0;
  };
  std::int64_t room = 0;
  state.nodes.for_each_with_room(kind, [&](std::size_t node) {
    room += pieces_on(node, state.nodes[node].free);
    return nodes_wanted::all;
  });
  std::map<std::size_t, node_room> freed;
  const auto shift = [&](std::uint32_t index, std::int64_t sign) {
    for (const auto [node, pieces] : state.slots[index].held) {
      node_room& free = freed.try_emplace(node, state.nodes[node].free).first->second;
      room -= pieces_on(node, free);
      free = free.plus(state.kind_of(state.slots[index]).taken(pieces, state.nodes[node]), sign);
      room += pieces_on(node, free);
    }
  };

  std::size_t count = 0;
  while (room < head.pieces && count < allowed.size()) shift(allowed[count++].second, 1);
  std::vector<std::uint32_t> victims;
  while (room >= head.pieces && count > 0) {
    const std::uint32_t index = allowed[--count].second;
    shift(index, -1);
    if (room >= head.pieces) continue;
    shift(index, 1);
    victims.push_back(index);
  }
  return victims;
}

}  // namespace plenum::detail

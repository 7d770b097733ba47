#pragma once

#include <optional>

#include "plenum/facility/most_nodes.hpp"

namespace plenum {

/// What is paid for and cannot be used, because something else runs out first. A figure is absent
/// if the hall does not give it, or the nodes' need of it is unknown.
struct stranded_capacity {
  std::optional<plenum::power> power{};
  std::optional<plenum::power> cooling{};
  std::optional<rack_count> racks{};
};

/// What is left over in a hall once it holds the most nodes like those of `design` that it and any
/// `others` can take.
template <resource... R>
[[nodiscard]] constexpr stranded_capacity stranded_capacity_of(pool design, const data_hall& hall,
                                                               const R&... others) {
  const node_ceiling most = most_nodes_of(design, hall, others...);
  if (!most.nodes) return {};
  const auto free = hall.provides();
  if (*most.nodes == 0)
    return {free.find(kind::power), free.find(kind::cooling), free.find(kind::racks)};
  design.nodes = *most.nodes;
  design.nodes_per_rack = *most.nodes_per_rack;
  const auto full = assess(design, hall, others...);
  return {full[kind::power].headroom, full[kind::cooling].headroom, full[kind::racks].headroom};
}

}  // namespace plenum

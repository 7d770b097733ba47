#pragma once

// What a site supplies today, and what its equipment would need at any other size.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "plenum/planning/detail/installation.hpp"
#include "plenum/planning/detail/kind_amounts.hpp"

namespace plenum::detail {

using kind_supplies = std::array<std::optional<double>, growing_kinds::size>;

class site_growth {
 public:
  /// `like` gives the node and how it is racked; without it, only the storage is known.
  site_growth(const std::optional<pool>& like, const site& place) : like_(like), place_(place) {}

  /// With no size, so that no work is held to today's.
  [[nodiscard]] plenum::platform platform() const {
    plenum::platform machine = installation(like_.value(), place_).platform();
    machine.nodes.reset();
    return machine;
  }

  [[nodiscard]] kind_supplies supplies(std::int64_t nodes) const {
    kind_supplies result;
    const auto offer = [&result](const kind_slots& offered, bool only_narrows = false) {
      for (std::size_t k = 0; k < result.size(); ++k) {
        if (!offered[k].present || offered[k].partial || (only_narrows && !result[k])) continue;
        result[k] = (std::min)(offered[k].value, result[k].value_or(infinity));
      }
    };
    result[growing_kinds::at<kind::broken_promises_t>] = 0;
    if (place_.storage) offer(growing_kinds::slots_of(place_.storage->provides()));
    if (!like_) return result;
    if (place_.hall) offer(growing_kinds::slots_of(place_.hall->provides()));
    if (place_.fabric && (place_.fabric->nodes > 0 || nodes > 0))
      offer(growing_kinds::slots_of(fabric_for_nodes(nodes).provides()));
    if (is_built_to_size()) result[growing_kinds::at<kind::fabric_ports_t>].reset();
    if (const std::optional<data_size> memory = like_->node.gpu.memory)
      result[growing_kinds::at<kind::gpu_memory_t>] = memory->base;
    if (nodes == 0) return result;
    const pool today = with_nodes(nodes);
    offer(growing_kinds::slots_of((today | maintenance{place_.losses.maintenance.value_or(0_pct)} |
                                   reserved_capacity{place_.losses.reserved.value_or(0_pct)})
                                      .provides()));
    offer(growing_kinds::slots_of(today.carries()), true);
    return result;
  }

  /// Of so many nodes, with the fabric, the storage and any load by which the hall is already over.
  [[nodiscard]] kind_slots equipment(std::int64_t nodes) const {
    if (!like_ || nodes == 0) return {};
    const pool built = with_nodes(nodes);
    const fabric_if_any network{
        place_.fabric ? std::optional(fabric_for_nodes(nodes)) : std::nullopt, is_built_to_size()};
    const facility_needs storage = place_.storage ? place_.storage->needs() : facility_needs{};
    return growing_kinds::slots_of(built.needs() + network.needs() + storage +
                                   place_.hall.value_or(data_hall{}).needs() +
                                   network.connection_needs(built.platform()));
  }

  const kind_amounts& equipment_amounts(double nodes) {
    constexpr double most_nodes = 1e7;
    const std::int64_t whole = ceil_count((std::min)(nodes, most_nodes));
    const auto known = known_.find(whole);
    return known != known_.end() ? known->second : known_[whole] = amounts_in(equipment(whole));
  }

 private:
  [[nodiscard]] bool is_built_to_size() const { return place_.fabric && place_.fabric->nodes == 0; }

  [[nodiscard]] pool with_nodes(std::int64_t nodes) const {
    pool result = like_.value();
    result.nodes = nodes;
    return result;
  }

  [[nodiscard]] fabric fabric_for_nodes(std::int64_t nodes) const {
    fabric network = place_.fabric.value();
    if (network.nodes == 0) network.nodes = nodes;
    return network;
  }

  std::optional<pool> like_;
  const site& place_;
  std::unordered_map<std::int64_t, kind_amounts> known_;
};

}  // namespace plenum::detail

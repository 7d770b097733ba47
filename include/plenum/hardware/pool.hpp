#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/hardware/platform.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// Identical nodes that one scheduler hands out.
struct pool {
  plenum::node node{};
  std::int64_t nodes = 0;
  std::int64_t nodes_per_rack = 1;
  label name{};

  [[nodiscard]] constexpr std::int64_t racks() const {
    check();
    return detail::divide_up(nodes, nodes_per_rack);
  }

  [[nodiscard]] constexpr auto provides() const {
    check();
    const gpu_count gpus = nodes * node.gpus * 1_gpu;
    return kind::gpus(gpus) + kind::cores(detail::times_unit(node.cores, nodes * 1_core)) +
           kind::host_memory(detail::times_known(nodes, node.memory)) +
           kind::gpu_memory(node.gpu.memory) + kind::gang_size(gpus) +
           kind::scale_up_size(std::min(gpus, node.scale_up_size() * 1_gpu));
  }

  /// All the power that a node draws becomes heat.
  [[nodiscard]] constexpr auto needs() const {
    const rack_count rows = racks() * 1_rack;
    const std::optional<power> draw = detail::times_known(nodes, node.power);
    const std::int64_t in_a_rack = std::min(nodes, nodes_per_rack);
    return kind::power.or_unknown(draw) +
           kind::rack_power.or_unknown(detail::times_known(in_a_rack, node.power)) +
           kind::cooling.or_unknown(draw) + kind::racks(rows);
  }

  [[nodiscard]] constexpr plenum::platform platform() const {
    return {.node = node, .nodes = nodes};
  }

 private:
  constexpr void check() const {
    detail::check(node);
    detail::require_positive("pool.nodes", nodes);
    detail::require_positive("pool.nodes_per_rack", nodes_per_rack);
  }
};

}  // namespace plenum

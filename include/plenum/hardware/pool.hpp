#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/hardware/chassis.hpp"
#include "plenum/hardware/platform.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// The draw that a hall's totals are planned for. A rack's own limits always use the nameplate.
enum class draw_basis : unsigned char {
  nameplate,  ///< `node.power`: every node may run flat out at once.
  expected    ///< `node.expected_power`.
};

/// Identical nodes that one scheduler hands out.
struct pool {
  plenum::node node{};
  std::int64_t nodes = 0;
  std::int64_t nodes_per_rack = 1;
  label name{};
  draw_basis planned_at = draw_basis::nameplate;
  std::optional<power> power_cap{};  ///< On each node. Too slow to trim a transient peak.
  plenum::cabinet cabinet{};

  /// A part-filled one counts.
  [[nodiscard]] constexpr std::int64_t racks() const {
    check();
    return detail::divide_up(nodes, nodes_per_rack);
  }

  /// Its GPUs, cores and host memory; and, to fit in, one GPU's memory, the largest gang and a
  /// scale-up domain.
  [[nodiscard]] constexpr auto provides() const {
    check();
    const gpu_count gpus = nodes * (node.gpus * 1_gpu);
    return detail::slots::gather(
        kind::gpus(gpus), kind::cores(detail::times_unit(node.cores, nodes * 1_core)),
        kind::host_memory(detail::times_known(nodes, node.memory)),
        kind::gpu_memory(node.gpu.memory), kind::gang_size(gpus),
        kind::scale_up_size((std::min)(gpus, node.scale_up_size() * 1_gpu)));
  }

  /// Power, cooling and space, at the draw that it is planned at and under any cap.
  [[nodiscard]] constexpr facility_needs needs() const {
    check();
    return detail::needs_of_racked(as_installed(), nodes, nodes_per_rack, cabinet);
  }

  /// What its NICs can carry, however fast the fabric and the storage are.
  [[nodiscard]] constexpr auto carries() const {
    const std::optional<bandwidth> to_storage = detail::times_known(nodes, node.storage_bandwidth);
    return detail::slots::gather(
        kind::east_west(node.nics > 0 ? detail::times_known(nodes * node.nics, node.nic_speed)
                                      : std::nullopt),
        kind::north_south(detail::times_known(nodes, node.front_end_bandwidth)),
        kind::storage_read(to_storage), kind::storage_write(to_storage));
  }

  /// Its node and their number. A fabric and storage add their speeds in `assess`.
  [[nodiscard]] constexpr plenum::platform platform() const {
    return {.node = node, .nodes = nodes};
  }

 private:
  constexpr void check() const {
    detail::check(node);
    detail::require_positive("pool.nodes", nodes);
    detail::require_positive("pool.nodes_per_rack", nodes_per_rack);
    detail::require(!node.whole_rack || nodes_per_rack == 1, "pool.nodes_per_rack", nodes_per_rack,
                    "1 for a node that is a whole rack");
    detail::require_positive("pool.power_cap", power_cap);
    detail::require_at_most("node.idle_power", node.idle_power, power_cap,
                            "at most pool.power_cap");
  }

  /// A cap bounds a draw, even one that is unknown.
  [[nodiscard]] constexpr std::optional<power> capped(const std::optional<power>& draw) const {
    return power_cap ? std::optional{(std::min)(*power_cap, draw.value_or(*power_cap))} : draw;
  }

  [[nodiscard]] constexpr chassis as_installed() const {
    return {.power = capped(node.power),
            .weight = node.weight,
            .rack_units = node.rack_units,
            .planned_power =
                planned_at == draw_basis::expected
                    ? capped(detail::require_known("node.expected_power", node.expected_power))
                    : std::nullopt,
            .peak_power = node.peak_power,
            .liquid_share = fraction{node.power ? node.heat_to_liquid / *node.power : 0},
            .airflow = node.airflow,
            .max_inlet = node.max_inlet.value_or(recommended_max_inlet),
            .max_coolant = node.max_coolant,
            .whole_rack = node.whole_rack};
  }
};

}  // namespace plenum

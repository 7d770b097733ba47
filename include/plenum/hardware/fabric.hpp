#pragma once

// A pool needs ports only where there is a fabric to check them against: "can this hall take these
// nodes?" should not come back unchecked for want of one. This overload of `assess` cables the
// pool to the fabric.

#include <algorithm>
#include <optional>
#include <type_traits>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/loss.hpp"
#include "plenum/hardware/fabric_design.hpp"

namespace plenum {
namespace detail {

template <class R>
inline constexpr bool is_fabric = std::is_same_v<R, fabric>;
template <class... Losses>
inline constexpr bool is_fabric<effective<fabric, Losses...>> = true;

template <class... R>
inline constexpr bool has_fabric = (is_fabric<R> || ...);

/// What a pool plugs into a fabric.
struct nic_set {
  port_count ports{};
  std::optional<bandwidth> speed{};  ///< Of all together.
};

constexpr nic_set nics_of(no_platform /*none*/) { return {}; }

constexpr nic_set nics_of(const platform& machine) {
  if (!machine.nodes) return {};
  const std::int64_t nics = *machine.nodes * machine.node.nics;
  return {nics * 1_port, nics > 0 ? times_known(nics, machine.node.nic_speed) : std::nullopt};
}

/// A fabric with one pool on it, which cannot send more than its own NICs carry.
struct connected_fabric {
  billed_fabric built;
  nic_set nics;

  constexpr connected_fabric(const fabric& network, nic_set plugged)
      : built{network}, nics(plugged) {
    if (nics.speed) built.bill.east_west = std::min(built.bill.east_west, *nics.speed);
  }

  [[nodiscard]] constexpr auto provides() const { return built.provides(); }
  [[nodiscard]] constexpr auto needs() const {
    return built.needs() + kind::fabric_ports(nics.ports);
  }
  constexpr void equip(platform& machine) const { built.equip(machine); }
};

template <resource R>
constexpr const R& connect(const R& other, nic_set /*nics*/) {
  return other;
}

constexpr connected_fabric connect(const fabric& network, nic_set nics) { return {network, nics}; }

template <class... Losses>
constexpr auto connect(const effective<fabric, Losses...>& network, nic_set nics) {
  return make_effective(connect(network.nominal, nics), network.losses);
}

}  // namespace detail

/// As `assess` without a fabric, and also sets the pool's NICs against the fabric's ports.
template <workload W, resource First, resource... R>
requires(!resource<W> && detail::has_fabric<First, R...>) [[nodiscard]] PLENUM_INLINE
    constexpr auto assess(const W& work, const First& first, const R&... rest) {
  const detail::nic_set nics = detail::nics_of(detail::first_platform(first, rest...));
  return assess(work, detail::connect(first, nics), detail::connect(rest, nics)...);
}

}  // namespace plenum

#pragma once

#include <algorithm>
#include <concepts>

#include "plenum/capacity/bundle.hpp"

namespace plenum {

/// A node with its fabric and storage speeds; defined in hardware/platform.hpp.
struct platform;

/// Anything that `provides()` a bundle. It may also have:
/// - `needs()`, a bundle for the next layer to meet;
/// - `platform()`, if workloads run on it;
/// - `equip(platform&)`, if it sets a speed of the platform, as a fabric or a file system does;
/// - `connection_needs(platform)`, if plugging a pool into it takes something, such as ports;
/// - `carries()`: the most of the others' supply that can reach it, as through a pool's NICs.
template <class R>
concept resource = requires(const R& supply) {
  { supply.provides() } -> any_bundle;
};

namespace detail {

template <class T>
concept has_needs = requires(const T& thing) {
  { thing.needs() } -> any_bundle;
};

template <class R>
concept has_platform = requires(const R& supply) {
  supply.platform();
};

template <class R>
concept equips_platform = requires(const R& supply, platform& machine) {
  supply.equip(machine);
};

template <class R>
concept has_carries = requires(const R& supply) {
  { supply.carries() } -> any_bundle;
};

/// The form in which `assess` asks a resource its several questions. Specialised where they share
/// work, so that it is done once.
template <class R>
struct worked_out {
  PLENUM_INLINE static constexpr const R& of(const R& supply) { return supply; }
};

/// Stands in where no resource has a platform.
struct no_platform {};

template <resource R>
PLENUM_INLINE constexpr auto own_needs(const R& supply) {
  if constexpr (has_needs<R>) {
    return supply.needs();
  } else {
    return bundle<>{};
  }
}

template <resource R, class Platform>
PLENUM_INLINE constexpr auto connection_needs_of(const R& supply,
                                                 [[maybe_unused]] const Platform& machine) {
  if constexpr (requires { supply.connection_needs(machine); }) {
    return supply.connection_needs(machine);
  } else {
    return bundle<>{};
  }
}

template <resource R>
PLENUM_INLINE constexpr auto carried_by(const R& supply) {
  if constexpr (has_carries<R>) {
    return supply.carries();
  } else {
    return bundle<>{};
  }
}

/// A supply, cut down to what can be carried.
template <class Supply, class Most>
PLENUM_INLINE constexpr Supply within_reach(const Supply& supply, const Most& most) {
  return slots::build(std::type_identity<Supply>{}, [&]<class K>(K) PLENUM_INLINE {
    slot amount = slots::get<K>(supply);
    const slot bound = slots::get<K>(most);
    if (bound.present) amount.value = (std::min)(amount.value, bound.value);
    return amount;
  });
}

constexpr no_platform first_platform() { return {}; }

template <class R, class... Rest>
constexpr auto first_platform(const R& first, const Rest&... rest) {
  if constexpr (has_platform<R>) {
    static_assert(!(has_platform<Rest> || ...),
                  "work runs on one pool: unlike pools do not add. Assign the work in an estate");
    return first.platform();
  } else {
    return first_platform(rest...);
  }
}

/// The platform of the one resource that has one, with the speeds that the others set.
template <resource... R>
constexpr auto platform_of(const R&... supplies) {
  auto machine = first_platform(supplies...);
  if constexpr ((has_platform<R> || ...)) {
    const auto equip = [&machine]<class One>(const One& supply) {
      if constexpr (equips_platform<One>) supply.equip(machine);
    };
    (equip(supplies), ...);
  }
  return machine;
}

PLENUM_INLINE constexpr bundle<> supply_of() { return {}; }

template <resource R, resource... Rest>
PLENUM_INLINE constexpr auto supply_of(const R& first, const Rest&... rest) {
  return joint_supply(first.provides(), supply_of(rest...));
}

}  // namespace detail
}  // namespace plenum

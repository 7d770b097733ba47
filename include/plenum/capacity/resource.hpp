#pragma once

#include <concepts>

#include "plenum/capacity/bundle.hpp"

namespace plenum {

/// A node with its fabric and storage speeds; defined in hardware/platform.hpp.
struct platform;

/// Anything that `provides()` a bundle. It may also have:
/// - `needs()`, a bundle for the next layer to meet;
/// - `platform()`, if workloads run on it;
/// - `equip(platform&)`, if it sets a speed of the platform, as a fabric or a file system does;
/// - `attached_to(platform)`: the resource that it becomes with that pool plugged into it.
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
concept attaches = requires(const R& supply, const platform& machine) {
  supply.attached_to(machine);
};

template <class R>
constexpr decltype(auto) attach(const R& supply, [[maybe_unused]] const platform& machine) {
  if constexpr (attaches<R>) {
    return supply.attached_to(machine);
  } else {
    return supply;
  }
}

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
  return merge<false>(first.provides(), supply_of(rest...));
}

}  // namespace detail
}  // namespace plenum

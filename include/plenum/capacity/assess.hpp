#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/capacity/limit_list.hpp"
#include "plenum/capacity/workload.hpp"

namespace plenum {

/// Every need set against its supply. `N` is the most limits that there could be.
template <std::size_t N>
struct assessment {
  limit_list<N> limits;  ///< In the order in which their kinds were first needed.

  /// Fails if any limit fails, and fits only if every need was checked.
  [[nodiscard]] PLENUM_INLINE constexpr plenum::outcome outcome() const {
    bool any_fails = false;
    bool any_unchecked = false;
    detail::limit_places::each(limits, [&](const limit& each) PLENUM_INLINE {
      any_fails = any_fails || each.outcome() == outcome::fails;
      any_unchecked = any_unchecked || !each.checked();
    });
    if (any_fails) return outcome::fails;
    return any_unchecked ? outcome::unchecked : outcome::fits;
  }

  /// The least `binds_at()` of any checked limit; infinity if none binds. Each is a multiple of
  /// what that limit grows with, so this may be a multiple of the work or of the equipment.
  [[nodiscard]] PLENUM_INLINE constexpr double binds_at() const {
    double least = detail::infinity;
    bool first =
        true;  // Saves comparing with infinity, which compilers must keep for the sake of NaN.
    detail::limit_places::each(limits, [&](const limit& each) PLENUM_INLINE {
      if (!each.checked()) return;
      least = first ? each.growth() : (std::min)(least, each.growth());
      first = false;
    });
    return least;
  }

  /// The same, without the limits that only the other driver moves: `binds_at(growth_driver::work)`
  /// is how far the work can grow on this equipment. A limit that grows with both counts as if all
  /// of its need grew, and one that must fit always counts.
  [[nodiscard]] constexpr double binds_at(growth_driver driver) const {
    double least = detail::infinity;
    for (const limit& each : limits) {
      if (each.checked() && detail::counts_for(driver, each.grows_with)) {
        least = (std::min)(least, each.growth());
      }
    }
    return least;
  }

  /// The limit that binds at the least growth; the earlier of two that tie. If no need was checked,
  /// it is the first unchecked one. It is an error to ask when nothing is needed.
  [[nodiscard]] constexpr limit bottleneck() const {
    if (limits.empty()) detail::fail("nothing is needed, so there is no bottleneck");
    return *std::min_element(limits.begin(), limits.end(), detail::binds_sooner);
  }

  /// The limits, tightest first and unchecked last: the second binds once the first is relieved.
  [[nodiscard]] constexpr bounded_list<limit, N> ranked() const {
    bounded_list<limit, N> sorted;
    for (const limit& each : limits) detail::insert_sorted(sorted, each, detail::binds_sooner);
    return sorted;
  }

  /// The limits that have one outcome, tightest first.
  [[nodiscard]] constexpr bounded_list<limit, N> limits_that(plenum::outcome wanted) const {
    bounded_list<limit, N> chosen;
    for (const limit& each : ranked()) {
      if (each.outcome() == wanted) chosen.push_back(each);
    }
    return chosen;
  }

  /// The limit of one kind, if anything needs that kind.
  template <resource_kind K>
  [[nodiscard]] constexpr std::optional<typed_limit<K>> find(K kind) const {
    using value = typename K::value_type;
    for (const limit& each : limits) {
      if (!each.is(kind)) continue;
      typed_limit<K> typed{.demand = value{each.demand},
                           .binds_at = each.binds_at(),
                           .outcome = each.outcome(),
                           .grows_with = each.grows_with,
                           .demand_known = each.demand_known};
      if (each.supply) typed.supply = std::optional{value{*each.supply}};
      if (each.headroom())
        typed.headroom = std::optional{decltype(value{} - value{}){*each.headroom()}};
      return typed;
    }
    return std::nullopt;
  }

  /// The limit of one kind. It is an error if nothing needs that kind.
  template <resource_kind K>
  [[nodiscard]] constexpr typed_limit<K> operator[](K kind) const {
    const std::optional<typed_limit<K>> found = find(kind);
    if (!found) detail::fail(std::string("nothing needs ") + K::name + ", so it has no limit");
    return *found;
  }
};

namespace detail {

constexpr growth_driver driver_of(kind_rule how, bool by_work, bool by_equipment) {
  if (how != kind_rule::total) return growth_driver::nothing;
  if (by_work && by_equipment) return growth_driver::both;
  return by_work ? growth_driver::work : growth_driver::equipment;
}

constexpr bool all_differ(std::initializer_list<std::string_view> names) {
  for (const auto* name = names.begin(); name != names.end(); ++name) {
    for (const auto* earlier = names.begin(); earlier != name; ++earlier) {
      if (*earlier == *name) return false;
    }
  }
  return true;
}

/// A total of zero is no need.
template <class K, std::size_t Place, std::size_t N>
PLENUM_INLINE constexpr void set_limit(limit_list<N>& list, slot need, slot by_work,
                                       slot by_equipment, slot offer) {
  if constexpr (requires { requires K::never_supplied; }) offer = {0, true};
  limit_places::set<Place>(
      list,
      {&kind_info_of<K>, need.value,
       offer.present && !offer.partial ? std::optional{offer.value} : std::nullopt,
       driver_of(K::rule, by_work.value > 0 || by_work.partial,
                 by_equipment.value > 0 || by_equipment.partial),
       !need.partial},
      need.partial || (K::rule == kind_rule::total ? need.value > 0 : need.present));
}

template <class... Kinds, class Work, class Equipment, class Supply>
PLENUM_INLINE constexpr assessment<sizeof...(Kinds)> list_limits(const bundle<Kinds...>& needs,
                                                                 const Work& work,
                                                                 const Equipment& equipment,
                                                                 const Supply& supply) {
  static_assert(all_differ({Kinds::name...}), "two kinds have the same name");
  assessment<sizeof...(Kinds)> result;
  (set_limit<Kinds, index_of<Kinds, Kinds...>>(
       result.limits, slots::get<Kinds>(needs), slots::get<Kinds>(work),
       slots::get<Kinds>(equipment), slots::get<Kinds>(supply)),
   ...);
  return result;
}

/// Sets the needs of work and of equipment against a supply.
template <any_bundle Work, any_bundle Equipment, any_bundle Supply>
PLENUM_INLINE constexpr auto set_against(const Work& work, const Equipment& equipment,
                                         const Supply& supply) {
  return list_limits(work + equipment, work, equipment, supply);
}

template <class W, class... R>
PLENUM_INLINE constexpr auto assess_work(const W& work, const R&... supplies) {
  const auto machine = platform_of(supplies...);
  const auto of_work = needs_on(work, machine);
  const auto of_equipment = (bundle<>{} + ... + own_needs(supplies)) +
                            (bundle<>{} + ... + connection_needs_of(supplies, machine));
  return set_against(
      of_work, of_equipment,
      within_reach(supply_of(supplies...), (bundle<>{} + ... + carried_by(supplies))));
}

}  // namespace detail

/// Sets what the work needs, and what the resources need of each other, against what the resources
/// provide. Where two provide a kind that must fit, the weaker counts. The work may be left out:
/// `assess(cluster, hall)`.
template <class First, class... Rest>
[[nodiscard]] PLENUM_INLINE constexpr auto assess(const First& first, const Rest&... rest) {
  // Asserted rather than constrained: one sentence helps more than a list of candidates.
  constexpr bool opens_well = workload<First> || resource<First>;
  static_assert(opens_well,
                "the first argument of assess must be a workload, whose needs(platform) "
                "is a bundle, or a resource, whose provides() is a bundle");
  static_assert((resource<Rest> && ...),
                "each later argument of assess must be a resource, whose provides() is a bundle");
  if constexpr (!opens_well || !(resource<Rest> && ...)) {
    return assessment<0>{};
  } else if constexpr (resource<First>) {
    return detail::assess_work(portfolio<>{}, first, detail::worked_out<Rest>::of(rest)...);
  } else {
    return detail::assess_work(first, detail::worked_out<Rest>::of(rest)...);
  }
}

}  // namespace plenum

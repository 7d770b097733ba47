#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/capacity/limit.hpp"
#include "plenum/capacity/workload.hpp"

namespace plenum {

/// Every need set against its supply. `N` is the most limits that there could be.
template <std::size_t N>
struct assessment {
  bounded_list<limit, N> limits;  ///< In the order in which their kinds were first needed.

  /// Fails if any limit fails, and fits only if every need was checked.
  [[nodiscard]] constexpr plenum::outcome outcome() const {
    plenum::outcome all = outcome::fits;
    for (const limit& each : limits) {
      if (each.outcome() == outcome::fails) return outcome::fails;
      if (each.outcome() == outcome::unchecked) all = outcome::unchecked;
    }
    return all;
  }

  /// The limit that binds at the least growth; the earlier of two that tie. If no need was checked,
  /// it is the first unchecked one. It is an error to ask when nothing is needed.
  [[nodiscard]] constexpr limit bottleneck() const {
    if (limits.empty()) detail::fail("nothing is needed, so there is no bottleneck");
    return *std::min_element(limits.begin(), limits.end(), binds_sooner);
  }

  /// The limits, tightest first and unchecked last: the second binds once the first is relieved.
  [[nodiscard]] constexpr bounded_list<limit, N> ranked() const {
    bounded_list<limit, N> sorted = limits;
    for (limit* next = sorted.begin(); next != sorted.end(); ++next) {  // stable, and constexpr
      std::rotate(std::upper_bound(sorted.begin(), next, *next, binds_sooner), next, next + 1);
    }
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
  [[nodiscard]] constexpr std::optional<limit_of<K>> find(K kind) const {
    using value = typename K::value_type;
    for (const limit& each : limits) {
      if (!each.is(kind)) continue;
      limit_of<K> typed{.demand = value{each.demand},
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
  [[nodiscard]] constexpr limit_of<K> operator[](K kind) const {
    const std::optional<limit_of<K>> found = find(kind);
    if (!found) detail::fail(std::string("nothing needs ") + K::name + ", so it has no limit");
    return *found;
  }

 private:
  static constexpr bool binds_sooner(const limit& a, const limit& b) {
    const std::optional<double> first = a.binds_at();
    const std::optional<double> second = b.binds_at();
    return first && (!second || *first < *second);
  }
};

namespace detail {

constexpr driver driver_of(rule how, bool by_work, bool by_equipment) {
  if (how != rule::total) return driver::nothing;
  if (by_work && by_equipment) return driver::both;
  return by_work ? driver::work : driver::equipment;
}

template <class... Kinds>
inline constexpr bool have_unique_names = [] {
  const std::array<std::string_view, sizeof...(Kinds)> names{Kinds::name...};
  return std::ranges::all_of(names,
                             [&](auto name) { return std::ranges::count(names, name) == 1; });
}();

/// A total of zero is no need.
template <class K, std::size_t N>
constexpr void add_limit(assessment<N>& so_far, slot need, slot by_work, slot by_equipment,
                         slot offer) {
  if (!need.partial && (K::rule == rule::total ? need.value == 0 : !need.present)) return;
  const auto counts = [](slot part) { return part.value > 0 || part.partial; };
  so_far.limits.push_back(
      {&kind_info_of<K>, need.value,
       offer.present && !offer.partial ? std::optional{offer.value} : std::nullopt,
       driver_of(K::rule, counts(by_work), counts(by_equipment)), !need.partial});
}

template <class... Kinds, class Work, class Equipment, class Supply>
constexpr assessment<sizeof...(Kinds)> list_limits(const bundle<Kinds...>& needs, const Work& work,
                                                   const Equipment& equipment,
                                                   const Supply& supply) {
  static_assert(have_unique_names<Kinds...>, "two kinds have the same name");
  assessment<sizeof...(Kinds)> result;
  (add_limit<Kinds>(result, slots::get<Kinds>(needs), slots::get<Kinds>(work),
                    slots::get<Kinds>(equipment), slots::get<Kinds>(supply)),
   ...);
  return result;
}

/// Sets the needs of work and of equipment against a supply.
template <any_bundle Work, any_bundle Equipment, any_bundle Supply>
constexpr auto set_against(const Work& work, const Equipment& equipment, const Supply& supply) {
  return list_limits(work + equipment, work, equipment, supply);
}

}  // namespace detail

/// Sets what the work needs, and what the resources need of each other, against what the resources
/// provide. Where two provide a kind that must fit, the weaker counts.
template <workload W, resource... R>
requires(!resource<W>) [[nodiscard]] constexpr auto assess(const W& work, const R&... supplies) {
  return detail::set_against(needs_of(work, supplies...),
                             (bundle<>{} + ... + detail::own_needs(supplies)),
                             detail::supply_of(supplies...));
}

/// With no work: can this hall take these nodes?
template <resource First, resource... R>
[[nodiscard]] constexpr auto assess(const First& first, const R&... supplies) {
  return assess(portfolio<>{}, first, supplies...);
}

}  // namespace plenum

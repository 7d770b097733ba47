#pragma once

// From failing limits to a list of orders.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "plenum/capacity/assess.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/facility/upgrade.hpp"

namespace plenum {

/// What to do about one failing limit.
struct remedy {
  /// For a stage of the power chain, its demand and supply are those of that stage.
  plenum::limit limit{};
  label action{};
  std::optional<duration> lead_time{};
  std::optional<std::int64_t> increments{};  ///< Modules to order, spares included.
  bool typical = false;  ///< The lead time is the library's, not one that you gave.
};

namespace detail {

// Not a pointer: g++ cannot always compare one with null in a constant expression.
constexpr std::optional<upgrade> find_upgrade(const limit& failing,
                                              std::span<const upgrade> offers) {
  for (const upgrade& offer : offers) {
    if (offer.lifts.view().empty())
      fail("upgrade.lifts is missing; make an upgrade with upgrade_for");
    if (offer.lifts == failing.name()) return offer;
  }
  return std::nullopt;
}

/// For a kind that has no upgrade, in the order of `kind_domain`.
inline constexpr std::array<std::string_view, 6> general_actions{
    "add nodes or choose larger ones",   "add switches and links", "add storage",
    "enlarge the pool or split the job", "add staff or spares",    "enlarge the facility"};

constexpr remedy remedy_of(const limit& failing, std::span<const upgrade> offers) {
  const std::optional<upgrade> own = find_upgrade(failing, offers);
  const std::optional<upgrade> chosen = own ? own : find_upgrade(failing, typical_upgrades);
  if (!chosen) return {failing, general_actions[static_cast<std::size_t>(failing.kind->domain)]};
  require_non_negative("upgrade.lead_time", chosen->lead_time);
  require_positive("upgrade.increment", chosen->increment);
  return {failing, chosen->action, chosen->lead_time,
          chosen->increment ? std::optional{ceil_count(-*failing.headroom() / *chosen->increment)}
                            : std::nullopt,
          !own};
}

/// Keeps the longest lead time first, unknown ones last, and ties in the order that they came.
template <std::size_t N>
constexpr void insert_by_lead_time(bounded_list<remedy, N>& orders, const remedy& next) {
  insert_sorted(orders, next,
                [](const remedy& a, const remedy& b) { return a.lead_time > b.lead_time; });
}

/// One remedy for each stage that cannot carry `it`. New units lose power too, so each stage is
/// sized for the enlarged ones below it.
template <std::size_t N>
constexpr void add_stage_remedies(bounded_list<remedy, N>& orders, limit failing, power it,
                                  const power_chain& chain) {
  trace(it, chain, [&](const power_stage& stage, chain_stage place, power output) {
    const power each = unit_capacity(stage, chain.power_factor);
    const std::int64_t units = installed_units_for(ceil_count(output / each), stage.redundancy);
    if (units <= stage.units) return stage.units;
    const upgrade& usual = stage_upgrades[static_cast<std::size_t>(place)];
    failing.demand = output.base;
    failing.supply = std::optional{(each * usable_units_of(stage.units, stage.redundancy)).base};
    insert_by_lead_time(orders,
                        {failing, usual.action, stage.lead_time ? stage.lead_time : usual.lead_time,
                         units - stage.units, !stage.lead_time});
    return units;
  });
}

}  // namespace detail

/// Every failing limit with its remedy: the longest lead time first, as that is the one to order
/// first, and unknown lead times last. Your `upgrades` take the place of `typical_upgrades`.
template <std::size_t N>
[[nodiscard]] constexpr bounded_list<remedy, N> remedies_of(
    const assessment<N>& result, std::span<const upgrade> upgrades = {}) {
  bounded_list<remedy, N> orders;
  for (const limit& failing : result.limits_that(outcome::fails)) {
    detail::insert_by_lead_time(orders, detail::remedy_of(failing, upgrades));
  }
  return orders;
}

/// The same, given the hall that was assessed: a shortfall of power is traced to each stage of its
/// chain that is short.
template <std::size_t N>
[[nodiscard]] constexpr auto remedies_of(const assessment<N>& result, const data_hall& hall,
                                         std::span<const upgrade> upgrades = {}) {
  bounded_list<remedy, N + detail::stage_upgrades.size()> orders;
  for (limit failing : result.limits_that(outcome::fails)) {
    if (failing.is(kind::power) && hall.chain) {
      const power capacity = *detail::lower_known(hall.power, {capacity_of(*hall.chain).it});
      const power it = capacity - power{*failing.headroom()};
      detail::add_stage_remedies(orders, failing, it, *hall.chain);
      if (!hall.power) continue;
      failing.demand = it.base;
      failing.supply = std::optional{hall.power->base};
      if (failing.outcome() != outcome::fails) continue;
    }
    detail::insert_by_lead_time(orders, detail::remedy_of(failing, upgrades));
  }
  return orders;
}

}  // namespace plenum

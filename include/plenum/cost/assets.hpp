#pragma once

// What is bought and kept: equipment, and the room that it stands in.

#include <array>
#include <cstdint>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// Servers, a fabric or storage: one of these for each, as their lives differ.
struct capital_asset {
  label name = "equipment";
  money price = detail::required<money>;  ///< With its delivery and installation.
  duration life = detail::required<duration>;
  fraction yearly_support{};  ///< Of the price.
  fraction resale{};          ///< Of the price, at the end of each life.
  std::int64_t lives = 1;     ///< More than one: it is refreshed at the end of each but the last.
  fraction yearly_change{};   ///< In the price of a refresh, and of support.
  depreciation_rule depreciation{};

  /// The purchase less its resale, and the support.
  [[nodiscard]] constexpr std::array<cash_flow, 2> cash_flows() const {
    detail::require_non_negative("capital_asset.price", price);
    detail::require_positive("capital_asset.life", life);
    detail::require_share("capital_asset.yearly_support", yearly_support);
    detail::require_share("capital_asset.resale", resale);
    detail::require_positive("capital_asset.lives", lives);
    detail::require_yearly_rate("capital_asset.yearly_change", yearly_change);
    return {{{.name = name,
              .upfront = price,
              .term = life,
              .kind = spending_kind::capital,
              .residual = price * resale,
              .yearly_change = yearly_change,
              .terms = lives,
              .depreciation = depreciation},
             {.name = detail::item_name(name, "support"),
              .running = price * yearly_support / 1_year,
              .term = life,
              .yearly_change = yearly_change,
              .terms = lives}}};
  }
};

/// Building or fitting out a hall. It is paid for now, and kept up from when it is ready.
struct facility_build_out {
  label name = "facility";
  power capacity = detail::required<power>;                     ///< For IT equipment.
  price_per<power> price = detail::required<price_per<power>>;  ///< `10_usd / 1_W`.
  money fixed{};  ///< What does not grow with capacity: land, design, the grid connection.
  duration life = detail::required<duration>;  ///< From when it is ready.
  duration build_time{};
  fraction yearly_upkeep{};  ///< Of the whole price.
  fraction resale{};

  /// The build less its resale, and the upkeep from when it is ready.
  [[nodiscard]] constexpr std::array<cash_flow, 2> cash_flows() const {
    detail::require_non_negative("facility_build_out.capacity", capacity);
    detail::require_non_negative("facility_build_out.price", price);
    detail::require_non_negative("facility_build_out.fixed", fixed);
    detail::require_positive("facility_build_out.life", life);
    detail::require_non_negative("facility_build_out.build_time", build_time);
    detail::require_share("facility_build_out.yearly_upkeep", yearly_upkeep);
    detail::require_share("facility_build_out.resale", resale);
    const money all = price * capacity + fixed;
    return {{{.name = name,
              .upfront = all,
              .term = build_time + life,
              .kind = spending_kind::capital,
              .residual = all * resale},
             {.name = detail::item_name(name, "upkeep"),
              .running = all * yearly_upkeep / 1_year,
              .term = life,
              .start = build_time}}};
  }
};

}  // namespace plenum

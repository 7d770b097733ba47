#pragma once

// What it costs to keep equipment running: electricity, colocation, licences and staff.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// A utility's prices.
struct electricity_tariff {
  price_per<energy> price = detail::required<price_per<energy>>;
  price_per<power> monthly_demand_charge{};  ///< On the month's highest draw: `15_usd / 1_kW`.
  power least_billed_demand{};               ///< A contracted minimum, or the floor of a ratchet.
  spend_rate standing_charge{};
  std::optional<price_per<energy>> on_peak_price{};  ///< In place of `price`, in the peak hours.
};

/// A load on a tariff.
struct electricity_use {
  power draw = detail::required<power>;  ///< Of the IT equipment, on average.
  std::optional<power> peak_draw{};      ///< In a month. Needed if there is a demand charge.
  double pue = detail::required<double>;
  electricity_tariff tariff{};
  duration term = detail::required<duration>;
  fraction on_peak_share{};  ///< Of the energy.
  fraction yearly_change{};

  /// Energy, the demand charge and the standing charge. The first two count the PUE.
  [[nodiscard]] constexpr std::array<cash_flow, 3> cash_flows() const {
    check();
    const price_per<energy> mean = tariff.price * (1 - on_peak_share) +
                                   tariff.on_peak_price.value_or(tariff.price) * on_peak_share;
    const power peak = tariff.monthly_demand_charge.base > 0
                           ? detail::require_known("electricity_use.peak_draw", peak_draw)
                           : draw;
    const power billed = (std::max)(peak * pue, tariff.least_billed_demand);
    const auto item = [this](label name, spend_rate rate) {
      return cash_flow{.name = name, .running = rate, .term = term, .yearly_change = yearly_change};
    };
    return {item("energy", mean * (draw * pue)),
            item("demand charge", tariff.monthly_demand_charge * billed / 1_month),
            item("standing charge", tariff.standing_charge)};
  }

 private:
  constexpr void check() const {
    detail::require_non_negative("electricity_use.draw", draw);
    detail::require(peak_draw.value_or(draw) >= draw, "electricity_use.peak_draw",
                    peak_draw.value_or(draw), "at least the mean draw");
    detail::require(pue >= 1 && pue <= 10, "electricity_use.pue", pue, "from 1 to 10");
    detail::require_positive("electricity_use.term", term);
    detail::require_share("electricity_use.on_peak_share", on_peak_share);
    detail::require_non_negative("electricity_tariff.price", tariff.price);
    detail::require_non_negative("electricity_tariff.monthly_demand_charge",
                                 tariff.monthly_demand_charge);
    detail::require_non_negative("electricity_tariff.least_billed_demand",
                                 tariff.least_billed_demand);
    detail::require_non_negative("electricity_tariff.standing_charge", tariff.standing_charge);
    detail::require_non_negative("electricity_tariff.on_peak_price", tariff.on_peak_price);
  }
};

/// Space in another's hall, priced by the rack, by the kilowatt reserved, or both. Where energy is
/// metered on top, add an `electricity_use`.
struct colocation {
  std::int64_t racks = 0;
  spend_rate rack_rent{};            ///< Of each.
  power reserved{};                  ///< Paid for, drawn or not.
  price_per<power> monthly_price{};  ///< Of what is reserved: `150_usd / 1_kW`.
  spend_rate services{};             ///< Cross-connects, transit and remote hands.
  money setup{};
  duration term = detail::required<duration>;
  fraction yearly_change{};

  /// Racks, reserved power, and services with the setup.
  [[nodiscard]] constexpr std::array<cash_flow, 3> cash_flows() const {
    detail::require_non_negative("colocation.racks", racks);
    detail::require_non_negative("colocation.rack_rent", rack_rent);
    detail::require_non_negative("colocation.reserved", reserved);
    detail::require_non_negative("colocation.monthly_price", monthly_price);
    detail::require_non_negative("colocation.services", services);
    detail::require_non_negative("colocation.setup", setup);
    detail::require_positive("colocation.term", term);
    detail::require(racks > 0 || rack_rent.base == 0, "colocation.racks", racks,
                    "above zero if racks have a rent");
    detail::require(reserved > 0_W || monthly_price.base == 0, "colocation.reserved", reserved,
                    "above zero if power has a price");
    const auto item = [this](label name, money upfront, spend_rate rate) {
      return cash_flow{.name = name,
                       .upfront = upfront,
                       .running = rate,
                       .term = term,
                       .yearly_change = yearly_change};
    };
    return {item("colocation racks", {}, rack_rent * racks),
            item("colocation power", {}, monthly_price * reserved / 1_month),
            item("colocation services", setup, services)};
  }
};

/// Software by the GPU, node or seat: a subscription, or a perpetual licence with its maintenance.
struct software_licence {
  label name = "licences";
  std::int64_t units = 0;
  spend_rate subscription{};      ///< For each unit.
  money perpetual{};              ///< For each unit; capital.
  fraction yearly_maintenance{};  ///< Of the perpetual price.
  duration term = detail::required<duration>;
  fraction yearly_change{};

  /// The subscription with the maintenance, and the purchase.
  [[nodiscard]] constexpr std::array<cash_flow, 2> cash_flows() const {
    detail::require_positive("software_licence.units", units);
    detail::require_non_negative("software_licence.subscription", subscription);
    detail::require_non_negative("software_licence.perpetual", perpetual);
    detail::require_share("software_licence.yearly_maintenance", yearly_maintenance);
    detail::require_positive("software_licence.term", term);
    return {{{.name = name,
              .running = (subscription + perpetual * yearly_maintenance / 1_year) * units,
              .term = term,
              .yearly_change = yearly_change},
             {.name = detail::item_name(name, "purchase"),
              .upfront = perpetual * units,
              .term = term,
              .kind = spending_kind::capital}}};
  }
};

/// The people who run it.
struct payroll {
  label name = "staff";
  double people = detail::required<double>;          ///< Full-time equivalents.
  spend_rate salary = detail::required<spend_rate>;  ///< Of each.
  fraction overhead{};                               ///< Benefits, taxes and offices, on top.
  duration term = detail::required<duration>;
  fraction yearly_change{};

  /// One item: the salaries with their overhead.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const {
    detail::require_non_negative("payroll.people", people);
    detail::require_non_negative("payroll.salary", salary);
    detail::require_non_negative("payroll.overhead", overhead);
    detail::require_positive("payroll.term", term);
    return {{{.name = name,
              .running = salary * people * (1 + overhead),
              .term = term,
              .yearly_change = yearly_change}}};
  }
};

}  // namespace plenum

#pragma once

// What can be ordered to lift a limit, and how long it takes to come.

#include <array>
#include <optional>

#include "plenum/capacity/facility_kinds.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// A way to lift the limit of one kind. Make one with `upgrade_for`.
struct upgrade {
  label lifts{};                        ///< The name of the kind.
  label action{};                       ///< "add a chiller".
  std::optional<duration> lead_time{};  ///< From order to service.
  std::optional<double> increment{};    ///< What one module adds, in the kind's base unit.
  std::optional<money> price{};         ///< Of one module.
};

/// `upgrade_for(kind::cooling, "add a chiller", 12_month, 500_kW)`. Only a total comes in
/// increments.
template <resource_kind K>
[[nodiscard]] constexpr upgrade upgrade_for(K /*kind*/, label action,
                                            std::optional<duration> lead_time,
                                            std::optional<typename K::value_type> increment = {}) {
  detail::require_non_negative("upgrade.lead_time", lead_time);
  detail::require_positive("upgrade.increment", increment);
  if (!increment) return {K::name, action, lead_time};
  detail::require(K::rule == kind_rule::total, "upgrade.increment", *increment,
                  "left out for a kind whose supplies do not add");
  return {K::name, action, lead_time, detail::base_of(*increment)};
}

namespace detail {

// Wood Mackenzie's 2025 average for a power transformer; TECfusions' 12 to 18 months for switchgear
// and 12 or more for a chiller.
inline constexpr duration transformer_lead_time = 128_week;
inline constexpr duration switchgear_lead_time = 18_month;
inline constexpr duration chiller_lead_time = 12_month;

/// In the order of `chain_stage`. The lead times of PDUs, UPSs and generators are assumptions, and
/// the utility's is that of the transformer that it would have to buy.
inline constexpr std::array stage_upgrades{
    upgrade{kind::power_t::name, "add PDUs", 6_month},
    upgrade{kind::power_t::name, "add UPS modules", 9_month},
    upgrade{kind::power_t::name, "add generators", 18_month},
    upgrade{kind::power_t::name, "add transformers", transformer_lead_time},
    upgrade{kind::power_t::name, "add utility feeds", transformer_lead_time}};

}  // namespace detail

/// Used where you give no upgrade of your own. The lead times of switchgear and chillers are from
/// the trade press, and the rest are assumptions: replace them with quotes.
inline constexpr std::array typical_upgrades{
    upgrade{kind::power_t::name, "add switchgear and UPS capacity", detail::switchgear_lead_time},
    upgrade{kind::rack_power_t::name, "fit larger rack circuits or busway", 4_month},
    upgrade{kind::rack_peak_power_t::name, "size the busway for the peak", 4_month},
    upgrade{kind::spare_power_supplies_t::name, "spread each node's supplies over more circuits",
            4_month},
    upgrade{kind::power_swing_t::name, "add batteries or capacitors to smooth the load", 9_month},
    upgrade{kind::cooling_t::name, "add chillers", detail::chiller_lead_time},
    upgrade{kind::air_cooling_t::name, "add air handlers", 6_month},
    upgrade{kind::liquid_cooling_t::name, "add coolant distribution units and pipework", 8_month},
    upgrade{kind::rack_air_cooling_t::name, "contain the aisle or fit rear doors", 3_month},
    upgrade{kind::airflow_t::name, "add fans or air handlers", 6_month},
    upgrade{kind::inlet_temperature_t::name, "lower the supply air temperature", 1_week},
    upgrade{kind::coolant_temperature_t::name, "add a trim chiller to the coolant loop",
            detail::chiller_lead_time},
    upgrade{kind::racks_t::name, "fit out more floor", 6_month},
    upgrade{kind::rack_units_t::name, "fit taller cabinets or put less in each", 2_month},
    upgrade{kind::rack_weight_t::name, "reinforce the floor or spread the load", 3_month}};

}  // namespace plenum

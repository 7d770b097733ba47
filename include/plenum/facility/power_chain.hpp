#pragma once

// From the utility to the racks:
//
//   utility -> transformer -+-> UPS -> PDU -> IT equipment
//                generator -+-> cooling plant, lights
//
// Each stage loses a fixed amount and a share of what it carries, the form that ExaDigiT's RAPS
// gives Frontier's converters.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/facility/circuit.hpp"

namespace plenum {

/// Equal units side by side. Give `rating`, `apparent_rating` or both: the lower counts.
struct power_stage {
  std::optional<power> rating{};                    ///< The output of one unit.
  std::optional<apparent_power> apparent_rating{};  ///< Likewise.
  std::int64_t units = 1;
  plenum::redundancy redundancy = redundancy::n;
  fraction derating = 100_pct;          ///< Of the rating, for a continuous load.
  fraction efficiency = 100_pct;        ///< Apart from `no_load_loss`.
  power no_load_loss{};                 ///< Of each unit, spares included.
  std::optional<duration> lead_time{};  ///< Of one more unit; by default, a typical one.
};

/// A stage that is left out is not there. With only one figure to hand, use `data_hall::power`.
struct power_chain {
  power_stage utility{};
  std::optional<power_stage> transformer{};
  std::optional<power_stage> generator{};  ///< Stands in for the two above.
  std::optional<power_stage> ups{};
  std::optional<power_stage> pdu{};
  fraction power_factor = 95_pct;
  /// What the cooling plant draws for each watt of heat. An assumption: chillers, pumps and fans
  /// with a coefficient of performance of 4.
  fraction cooling_draw = 25_pct;
  power fixed_draw{};  ///< Lights, controls, and fans that run at any load.
};

/// A place in a `power_chain`.
enum class chain_stage : unsigned char { pdu, ups, generator, transformer, utility };

/// One stage under load.
struct stage_load {
  chain_stage stage = chain_stage::utility;
  power output{};
  power loss{};      ///< None for the generator, which stands by.
  power capacity{};  ///< With its spares kept.
};

/// Where the power that a site takes in goes.
struct power_flow {
  power it{};
  power losses{};
  power cooling{};
  power fixed{};
  power intake{};                      ///< From the utility: the sum of the four above.
  bounded_list<stage_load, 5> stages;  ///< From the racks outwards.

  /// Power usage effectiveness at this load.
  [[nodiscard]] constexpr double pue() const {
    detail::require_positive("the IT load of a PUE", it);
    return intake / it;
  }
};

/// The IT load that a chain can carry.
struct chain_capacity {
  power it{};
  chain_stage limited_by = chain_stage::utility;  ///< The nearer to the racks, of two that tie.
};

namespace detail {

/// What the fields of one stage are called in errors.
struct stage_fields {
  const char* rating;
  const char* apparent_rating;
  const char* units;
  const char* derating;
  const char* efficiency;
  const char* no_load_loss;
  const char* lead_time;
};

#define PLENUM_FIELDS(stage)                                                      \
  stage_fields {                                                                  \
    stage ".rating", stage ".apparent_rating", stage ".units", stage ".derating", \
        stage ".efficiency", stage ".no_load_loss", stage ".lead_time"            \
  }
inline constexpr std::array fields_of_stages{
    PLENUM_FIELDS("power_chain.pdu"), PLENUM_FIELDS("power_chain.ups"),
    PLENUM_FIELDS("power_chain.generator"), PLENUM_FIELDS("power_chain.transformer"),
    PLENUM_FIELDS("power_chain.utility")};
#undef PLENUM_FIELDS

constexpr void check(const power_stage& stage, chain_stage place) {
  const stage_fields& field = fields_of_stages[static_cast<std::size_t>(place)];
  if (!stage.apparent_rating)
    require_positive(field.rating, stage.rating.value_or(required<power>));
  require_positive(field.rating, stage.rating);
  require_positive(field.apparent_rating, stage.apparent_rating);
  require_non_negative(field.units, stage.units);
  require_positive_share(field.derating, stage.derating);
  require_positive_share(field.efficiency, stage.efficiency);
  require_non_negative(field.no_load_loss, stage.no_load_loss);
  require_non_negative(field.lead_time, stage.lead_time);
}

/// What one unit of a checked stage delivers continuously.
constexpr power unit_capacity(const power_stage& stage, fraction power_factor) {
  power most = stage.rating.value_or(power{infinity});
  if (stage.apparent_rating)
    most = (std::min)(most, real_power_of(*stage.apparent_rating, power_factor));
  return most * stage.derating;
}

/// The flow of a load up a chain. `resize(stage, place, output)` gives the units of each stage.
template <class Resize>
constexpr power_flow trace(power it, const power_chain& chain, Resize resize) {
  require_non_negative("the IT load", it);
  require_positive_share("power_chain.power_factor", chain.power_factor);
  require_share("power_chain.cooling_draw", chain.cooling_draw);
  require_non_negative("power_chain.fixed_draw", chain.fixed_draw);

  power_flow flow{.it = it, .fixed = chain.fixed_draw, .intake = it, .stages = {}};
  const auto pass = [&](const power_stage& stage, chain_stage place) {
    check(stage, place);
    const power output = flow.intake;
    const std::int64_t units = resize(stage, place, output);
    const power loss = place == chain_stage::generator
                           ? power{}
                           : output / stage.efficiency - output + stage.no_load_loss * units;
    flow.stages.push_back(
        {place, output, loss,
         unit_capacity(stage, chain.power_factor) * usable_units_of(units, stage.redundancy)});
    flow.losses += loss;
    flow.intake += loss;
  };
  if (chain.pdu) pass(*chain.pdu, chain_stage::pdu);
  if (chain.ups) pass(*chain.ups, chain_stage::ups);
  flow.cooling =
      flow.intake * chain.cooling_draw;  // The losses so far are indoors, and are heat too.
  flow.intake += flow.cooling + flow.fixed;
  if (chain.generator) pass(*chain.generator, chain_stage::generator);
  if (chain.transformer) pass(*chain.transformer, chain_stage::transformer);
  pass(chain.utility, chain_stage::utility);
  return flow;
}

}  // namespace detail

/// What each stage carries and loses when the IT equipment draws `it`.
[[nodiscard]] constexpr power_flow power_flow_of(power it, const power_chain& chain) {
  return detail::trace(it, chain,
                       [](const power_stage& stage, chain_stage, power) { return stage.units; });
}

/// The IT load at which the first stage is full, with every spare kept.
[[nodiscard]] constexpr chain_capacity capacity_of(const power_chain& chain) {
  // Every output is linear in the load, so two loads give each stage's line.
  constexpr power probe = 1_MW;
  const power_flow empty = power_flow_of(power{}, chain);
  const power_flow loaded = power_flow_of(probe, chain);
  chain_capacity least{.it = power{detail::infinity}};
  for (std::size_t i = 0; i < empty.stages.size(); ++i) {
    const stage_load& idle = empty.stages[i];
    const double slope = (loaded.stages[i].output - idle.output) / probe;
    const power it = (std::max)((idle.capacity - idle.output) / slope, power{});
    if (it < least.it) least = {it, idle.stage};
  }
  return least;
}

}  // namespace plenum

// Circuits, redundancy, the power chain, draw and footprint.

#include <cstdint>

#include <rapidcheck.h>

#include "plenum/catalog/systems.hpp"
#include "plenum/facility.hpp"
#include "support/checks.hpp"

namespace power_test {

using namespace plenum;
using test::near;

constexpr circuit iec_32{.phases = 3, .volts = 415_V, .breaker = 32_A, .derating = 100_pct};
constexpr rack_feed three_feeds{.circuit = iec_32, .units = 3, .redundancy = redundancy::n_plus_1};

TEST_CASE("circuits match NVIDIA's DGX H100 design guide, which cuts to a tenth") {
  const auto tenths = [](const circuit& line) { return floor_count(capacity_of(line) / 0.1_kW); };
  CHECK(tenths({.phases = 1, .volts = 230_V, .breaker = 63_A, .derating = 100_pct}) == 137);
  CHECK(tenths({.phases = 3, .volts = 400_V, .breaker = 32_A, .derating = 100_pct}) == 210);
  CHECK(tenths(iec_32) == 218);
  CHECK(tenths({.phases = 3, .volts = 415_V, .breaker = 60_A}) == 327);
  const rack_feed two{.circuit = {.phases = 3, .volts = 208_V, .breaker = 60_A}, .units = 2};
  CHECK(floor_count(capacity_of(two) / 0.1_kW) == 328);
}

TEST_CASE("kVA, voltage to neutral and peaks") {
  constexpr circuit raritan{.phases = 3, .volts = 415_V, .breaker = 60_A};
  static_assert(near(apparent_power_of(raritan), 34.5_kVA, 1e-3));
  CHECK(near(apparent_power_of({.phases = 1, .volts = 120_V, .breaker = 15_A}), 1.44_kVA));
  CHECK(near(
      capacity_of(circuit{.phases = 3, .volts = 240_V, .breaker = 60_A, .line_to_neutral = true}),
      capacity_of(raritan), 2e-3));
  CHECK(near(apparent_power_of(90_kW, 90_pct), 100_kVA));
  CHECK(
      near(peak_capacity_of({.circuit = {.phases = 1, .volts = 200_V, .breaker = 30_A}}), 5.7_kW));
}

TEST_CASE("four DGX H100 survive the loss of one of three circuits, but slow down on two") {
  static_assert(capacity_of(three_feeds) >= 40.8_kW);
  CHECK(near(capacity_of(after_failure(three_feeds)), 2 * 21.85_kW, 1e-3));
  CHECK(capacity_of(after_failure(three_feeds, 2)) < 40.8_kW);
  static_assert(surviving_supplies_of(catalog::dgx_h100, three_feeds).full_speed());
  CHECK_FALSE(surviving_supplies_of(catalog::dgx_b200, three_feeds).full_speed());
  CHECK(surviving_supplies_of(catalog::dgx_h100, {.units = 2}).left == 3);
  CHECK(surviving_supplies_of(catalog::dgx_h100, {.units = 4}).left == 4);  // of 2, 2, 1 and 1
}

TEST_CASE("redundancy") {
  CHECK(usable_units_of(5, redundancy::n) == 5);
  CHECK(usable_units_of(5, redundancy::n_plus_1) == 4);
  CHECK(usable_units_of(5, redundancy::n_plus_2) == 3);
  CHECK(usable_units_of(5, redundancy::two_n) == 2);
  CHECK(usable_units_of(1, redundancy::n_plus_2) == 0);
  CHECK(installed_units_for(3, redundancy::two_n) == 6);
}

constexpr power_chain plant{
    .utility = {.apparent_rating = 2_MVA},
    .generator = power_stage{.rating = 700_kW, .units = 3, .redundancy = redundancy::n_plus_1},
    .ups = power_stage{.rating = 500_kW,
                       .apparent_rating = 500_kVA,
                       .units = 4,
                       .redundancy = redundancy::two_n,
                       .efficiency = 96_pct,
                       .no_load_loss = 5_kW},
    .pdu = power_stage{.rating = 2_MW, .derating = 80_pct, .efficiency = 98_pct},
    .fixed_draw = 30_kW};

TEST_CASE("a chain, by hand") {
  constexpr power_flow flow =
      power_flow_of(470.4_kW, plant);  // 480 kW into the PDUs, 520 into the UPS
  CHECK(near(flow.losses, 49.6_kW));
  CHECK(near(flow.cooling, 130_kW));
  CHECK(near(flow.intake, 680_kW));
  CHECK(flow.pue() > power_flow_of(900_kW, plant).pue());

  static_assert(capacity_of(plant).limited_by == chain_stage::ups);
  CHECK(near(capacity_of(plant).it, 2 * 475_kW * 0.98));

  power_chain broken = plant;
  broken.generator = after_failure(*plant.generator, 2);
  CHECK(capacity_of(broken).limited_by == chain_stage::generator);
  CHECK(near(capacity_of(broken).it, (670_kW / 1.25 - 20_kW) * 0.96 * 0.98));
}

power_stage any_stage() {
  return {.rating = *rc::gen::inRange(200, 2'000) * 1_kW,
          .units = *rc::gen::inRange(3, 9),
          .redundancy = static_cast<redundancy>(*rc::gen::inRange(0, 4)),
          .efficiency = fraction{*rc::gen::inRange(85, 101) / 100.0},
          .no_load_loss = *rc::gen::inRange(0, 2'000) * 1_W};
}

power_chain any_chain() {
  return {any_stage(),
          any_stage(),
          any_stage(),
          any_stage(),
          any_stage(),
          95_pct,
          fraction{*rc::gen::inRange(0, 60) / 100.0},
          *rc::gen::inRange(0, 40) * 1_kW};
}

TEST_CASE("energy is conserved along the chain") {
  CHECK(rc::check([] {
    const power_flow flow = power_flow_of(*rc::gen::inRange(1, 5'000) * 1_kW, any_chain());
    RC_ASSERT(near(flow.it + flow.losses + flow.cooling + flow.fixed, flow.intake));
    power carried = flow.it;
    for (const stage_load& each : flow.stages) {
      if (each.stage == chain_stage::generator) carried += flow.cooling + flow.fixed;
      RC_ASSERT(near(each.output, carried) && each.loss >= 0_W);
      carried += each.loss;
    }
    RC_ASSERT(near(carried, flow.intake));
  }));
}

TEST_CASE("at its capacity a chain has one stage full and none over") {
  CHECK(rc::check([] {
    const power_chain chain = any_chain();
    const chain_capacity most = capacity_of(chain);
    for (const stage_load& each : power_flow_of(most.it, chain).stages) {
      RC_ASSERT(each.output <= each.capacity * (1 + 1e-12));
      if (each.stage == most.limited_by) RC_ASSERT(near(each.output, each.capacity));
    }
  }));
}

TEST_CASE("the units that the remedies order are just enough") {
  CHECK(rc::check([] {
    data_hall hall{.existing = {.power = *rc::gen::inRange(0, 3'000) * 1_kW}, .chain = any_chain()};
    const pool order{.node = catalog::dgx_h100, .nodes = *rc::gen::inRange(1, 900)};
    power_stage* last = nullptr;
    for (const remedy& fix : remedies_of(assess(order, hall), hall)) {
      if (fix.action == "add PDUs") last = &*hall.chain->pdu;
      if (fix.action == "add UPS modules") last = &*hall.chain->ups;
      if (fix.action == "add generators") last = &*hall.chain->generator;
      if (fix.action == "add transformers") last = &*hall.chain->transformer;
      if (fix.action == "add utility feeds") last = &hall.chain->utility;
      RC_ASSERT(last != nullptr);
      last->units += *fix.increments;
    }
    RC_ASSERT(assess(order, hall)[kind::power].outcome == outcome::fits);
    if (last == nullptr) return;
    --last->units;
    RC_ASSERT(assess(order, hall)[kind::power].outcome == outcome::fails);
  }));
}

TEST_CASE("draw against load, and speed under a cap") {
  constexpr node server{.power = 12_kW, .expected_power = 10_kW, .idle_power = 2_kW};
  static_assert(draw_of(server, 0_pct) == 2_kW && draw_of(server, 50_pct) == 6_kW);
  CHECK(near(draw_of({.power = 10_kW}, 0_pct), 2_kW));
  CHECK(near(capped_speed_of(server, 3_kW).base, 0.5));  // an eighth of the dynamic power
  CHECK(capped_speed_of(server, 11_kW).base == 1);
}

TEST_CASE("PUE rises as a hall empties") {
  constexpr pue_curve curve{.design_load = 1_MW, .design_pue = 1.4, .fixed_share = 25_pct};
  static_assert(near(pue_of(1_MW, curve), 1.4));
  CHECK(near(pue_of(250_kW, curve), (250 + 100 + 75) / 250.0));
}

TEST_CASE("one grid factor gives all three rows of the Llama 3.1 model card") {
  const auto carbon = [](gpu_time used) {
    return *energy_footprint_of(used / 1_gpu * 700_W, {.pue = 1, .grid_carbon = 414_gCO2e / 1_kWh})
                .carbon;
  };
  CHECK(near(carbon(1.46e6_gpu_h), 420_tCO2e, 0.01));
  CHECK(near(carbon(7.0e6_gpu_h), 2'040_tCO2e, 0.01));
  CHECK(near(carbon(30.84e6_gpu_h), 8'930_tCO2e, 0.01));
}

TEST_CASE("carbon follows the meter, and water the IT energy") {
  constexpr auto year = energy_footprint_of(
      100_kW * 1_year, {.pue = 1.5, .grid_carbon = 400_gCO2e / 1_kWh, .wue = 2_L / 1_kWh});
  CHECK(near(year.total(), 1'314_MWh));
  CHECK(near(*year.carbon, 525.6_tCO2e));
  CHECK(near(*year.water, 1'752_m3));
  CHECK_FALSE(energy_footprint_of(1_kWh, {.pue = 1.2}).carbon.has_value());
}

TEST_CASE("nonsense in the power path is refused by name") {
  CHECK_REFUSED("circuit.phases is 2", capacity_of(circuit{.phases = 2}));
  CHECK_REFUSED("circuit.breaker is missing", capacity_of(circuit{.phases = 1, .volts = 230_V}));
  CHECK_REFUSED("power_chain.utility.rating is missing", capacity_of(power_chain{}));
  CHECK_REFUSED(
      "power_chain.ups.efficiency is 130 %",
      capacity_of(power_chain{.ups = power_stage{.rating = 1_MW, .efficiency = 130_pct}}));
  CHECK_REFUSED("the units failed is 4", after_failure(three_feeds, 4));
  CHECK_REFUSED("idle draw", capped_speed_of(catalog::dgx_h100, 1_kW));
  CHECK_REFUSED("pue is missing", energy_footprint_of(1_kWh, {}));
}

}  // namespace power_test

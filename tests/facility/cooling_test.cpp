// Heat, flows, coolant distribution, and what racked equipment needs.

#include "plenum/catalog/systems.hpp"
#include "plenum/facility.hpp"
#include "support/checks.hpp"

namespace cooling_test {

using namespace plenum;
using test::near;

TEST_CASE("power becomes the heat that the DGX user guides give") {
  const auto heat = [](const node& one) {
    return pool{.node = one, .nodes = 1}.needs()[kind::cooling];
  };
  CHECK(near(heat(catalog::dgx_a100), 22'179_btu_h, 1e-4));
  CHECK(near(heat(catalog::dgx_b200), 48'794_btu_h, 1e-4));
  CHECK(near(heat(catalog::dgx_h100), 34'803.8_btu_h, 1e-4));  // The guide's 38,557 is 11.3 kW.
}

TEST_CASE("flows match the trade's formulas") {
  static_assert(near(flow_of(81.6_kW, fluids::air, 36_delta_degF), 7'162.7_cfm, 1e-3));
  CHECK(near(heat_of(350_gpm, fluids::water, 21_delta_degF), 306.25_ton_cooling, 2e-3));
  CHECK(near(flow_of(1_kW, fluids::water, 10_K), 1.43_L_min, 3e-3));
  CHECK(near(flow_of(470'000_btu_h, fluids::glycol_30, 10_delta_degF), 100_gpm, 2e-3));
  // The standard atmosphere has 84.56 kPa at 1,500 m.
  CHECK(near(fluids::air_at(1'500_m).heat_capacity / fluids::air.heat_capacity, 84.56 / 101.325,
             1e-3));
  CHECK_REFUSED("rise is 0", flow_of(1_kW, fluids::air, 0_K));
}

TEST_CASE("a SuperPOD of 127 DGX H100 matches NVIDIA's design guide") {
  constexpr auto pod = pool{.node = catalog::dgx_h100, .nodes = 127, .nodes_per_rack = 4}.needs();
  static_assert(pod[kind::power] == 1'295'400_W && pod[kind::racks] == 32_rack);
  CHECK(near(pod[kind::rack_weight], 1'500_lb, 1e-3));
  CHECK(pod[kind::rack_units] == 32_U);
  CHECK(near(
      pool{.node = catalog::dgx_h100, .nodes = 2, .nodes_per_rack = 4}.needs()[kind::rack_weight],
      925_lb, 1e-3));
  // The guide's 6,437 CFM is for 41 kW.
  CHECK(
      near(pool{.node = catalog::dgx_h100, .nodes = 4, .nodes_per_rack = 4}.needs()[kind::airflow],
           6'437_cfm * (40.8 / 41)));
}

TEST_CASE("a liquid-cooled rack still needs air, and peaks above its nameplate") {
  constexpr auto four = pool{.node = catalog::hpe_gb200_nvl72, .nodes = 4}.needs();
  CHECK(near(four[kind::liquid_cooling], 460_kW));
  CHECK(near(four[kind::air_cooling], 68_kW));
  CHECK(near(four[kind::rack_air_cooling], 17_kW));
  CHECK(four[kind::rack_peak_power] == 192_kW);
  CHECK(four[kind::power_swing] == 240_kW);
  CHECK(four[kind::rack_weight] == *catalog::hpe_gb200_nvl72.weight);
  CHECK_FALSE(four.find(kind::rack_units).has_value());
}

TEST_CASE("a rear door takes heat up to its rating, rack by rack") {
  constexpr auto five = pool{.node = catalog::dgx_h100,
                             .nodes = 5,
                             .nodes_per_rack = 4,
                             .cabinet = {.rear_door = 35_kW, .rear_door_coolant = 18_degC}}
                            .needs();
  CHECK(near(five[kind::air_cooling], 5.8_kW));
  CHECK(near(five[kind::liquid_cooling], 35_kW + 10.2_kW));
  CHECK(five[kind::coolant_temperature] == 18_degC);
}

TEST_CASE("expected draw lowers the totals, and only a cap lowers the rack") {
  pool servers{.node = {.power = 10_kW, .expected_power = 7_kW},
               .nodes = 8,
               .nodes_per_rack = 4,
               .planned_at = draw_basis::expected};
  CHECK(servers.needs()[kind::power] == 56_kW);
  CHECK(servers.needs()[kind::rack_power] == 40_kW);
  servers.power_cap = 6_kW;
  CHECK(servers.needs()[kind::cooling] == 48_kW);
  CHECK(servers.needs()[kind::rack_power] == 24_kW);
  servers.node.expected_power.reset();
  CHECK_REFUSED("node.expected_power is unknown", servers.needs());
}

TEST_CASE("any equipment has facility needs") {
  constexpr auto switches = facility_needs_of({.power = 1.7_kW, .rack_units = 1_U}, 48, 20);
  static_assert(switches[kind::racks] == 3_rack && switches[kind::rack_power] == 34_kW);
  CHECK_FALSE(switches.find(kind::rack_weight).has_value());
  CHECK_FALSE(facility_needs_of({.power = 1_kW}, 0, 1).find(kind::rack_power).has_value());
  CHECK_REFUSED("chassis.liquid_share", facility_needs_of({.liquid_share = 120_pct}, 1, 1));
}

TEST_CASE("colder coolant and a small pump each cost a CDU capacity") {
  coolant_units bank{
      .rating = 1_MW, .units = 3, .redundancy = redundancy::n_plus_1, .facility_water = 30_degC};
  CHECK(capacity_of(bank, 40_degC) == 2_MW);
  CHECK(near(capacity_of(bank, 32_degC), 1_MW));
  CHECK(capacity_of(bank, 25_degC) == 0_W);
  bank.pump_flow = 600_L_min;
  bank.coolant = fluids::water;
  CHECK(near(capacity_of(bank, 40_degC), 2 * 418.6_kW));
  CHECK_REFUSED("coolant temperature is unknown", capacity_of(bank));
}

TEST_CASE("density chooses the method") {
  CHECK(cooling_method_for(40.8_kW) == cooling_method::contained_air);
  CHECK(cooling_method_for(4 * 14.3_kW) == cooling_method::active_rear_door);
  CHECK(cooling_method_for(132_kW) == cooling_method::direct_liquid);
  CHECK_FALSE(cooling_method_for(600_kW).has_value());
}

}  // namespace cooling_test

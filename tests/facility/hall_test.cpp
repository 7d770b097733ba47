// Assessing a hall, its remedies and the inverse question.

#include <array>
#include <cstddef>
#include <cstdint>

#include <rapidcheck.h>

#include "plenum/catalog/systems.hpp"
#include "plenum/facility.hpp"
#include "support/checks.hpp"

namespace hall_test {

using namespace plenum;
using test::near;

constexpr pool pod{.node = catalog::dgx_h100, .nodes = 64, .nodes_per_rack = 4};
constexpr data_hall roomy{.power = 1_MW,
                          .rack_power = 200_kW,
                          .cooling = 1.1_MW,
                          .racks = 40,
                          .power_swing = 250_kW,
                          .air_cooling = 1.2_MW,
                          .rack_air_cooling = 45_kW,
                          .airflow = 200'000_cfm,
                          .inlet_temperature = 24_degC,
                          .liquid_cooling = 600_kW,
                          .coolant_temperature = 30_degC,
                          .rack_units = 48_U,
                          .rack_weight = 1'800_kg};

template <class Change>
constexpr data_hall roomy_but(Change change) {
  data_hall changed = roomy;
  change(changed);
  return changed;
}

/// An assessment of one pool, where only the limit of `wanted` fails.
template <class K>
constexpr bool fails_only_on(K wanted, const data_hall& hall, const pool& order = pod) {
  const auto checked = assess(order, hall);
  return checked.bottleneck().is(wanted) && checked.limits_that(outcome::fails).size() == 1;
}

// Four DGX H100 draw 40.8 kW, and these circuits carry 43.7 kW with one lost. Five overload them.
constexpr data_hall wired = roomy_but([](data_hall& hall) {
  hall.feed = std::optional{
      rack_feed{.circuit = {.phases = 3, .volts = 415_V, .breaker = 32_A, .derating = 100_pct},
                .units = 3,
                .redundancy = redundancy::n_plus_1}};
});
static_assert(assess(pool{catalog::dgx_h100, 20, 4}, wired).outcome() == outcome::fits);
static_assert(assess(pool{catalog::dgx_h100, 20, 5}, wired).outcome() == outcome::fails);
static_assert(assess(pool{catalog::dgx_h100, 20, 5}, wired).bottleneck().is(kind::rack_power));

TEST_CASE("every system of the catalogue fits a hall that gives its figures") {
  for (const node& each : catalog::systems) {
    const bool peak_unknown = each.whole_rack && !each.peak_power;
    CHECK_MESSAGE(assess(pool{.node = each, .nodes = 4}, roomy).outcome() ==
                      (peak_unknown ? outcome::unchecked : outcome::fits),
                  each.name.view());
  }
}

TEST_CASE("power, cooling and space are each the bottleneck of a design") {
  CHECK(fails_only_on(kind::power, roomy_but([](auto& h) { h.existing.power = 360_kW; })));
  CHECK(fails_only_on(kind::cooling, roomy_but([](auto& h) { h.cooling = 180_ton_cooling; })));
  CHECK(fails_only_on(kind::racks, roomy_but([](auto& h) { h.existing.racks = 25; })));
  CHECK(fails_only_on(kind::racks, roomy_but([](auto& h) { h.floor_area = 39_m2; })));
  CHECK(fails_only_on(kind::rack_units, roomy_but([](auto& h) { h.rack_units = 24_U; })));
  CHECK(fails_only_on(kind::airflow, roomy_but([](auto& h) { h.airflow = 90'000_cfm; })));
  CHECK(fails_only_on(kind::rack_air_cooling,
                      roomy_but([](auto& h) { h.rack_air_cooling = 20_kW; })));
  CHECK(fails_only_on(kind::inlet_temperature,
                      roomy_but([](auto& h) { h.inlet_temperature = 32_degC; })));
}

TEST_CASE("what stops a liquid-cooled rack") {
  const auto stops = [](auto wanted, auto change) {
    return fails_only_on(wanted, roomy_but(change), {.node = catalog::hpe_gb200_nvl72, .nodes = 4});
  };
  CHECK(stops(kind::liquid_cooling, [](auto& h) { h.liquid_cooling = 0_kW; }));
  CHECK(stops(kind::air_cooling, [](auto& h) { h.air_cooling = 50_kW; }));
  CHECK(stops(kind::coolant_temperature, [](auto& h) { h.coolant_temperature = 50_degC; }));
  CHECK(stops(kind::rack_peak_power, [](auto& h) { h.rack_power = 140_kW; }));
  CHECK(stops(kind::power_swing, [](auto& h) { h.power_swing = 100_kW; }));
  CHECK(stops(kind::rack_weight, [](auto& h) { h.floor_loading = 250_lb / 1_ft2; }));
}

TEST_CASE("a missing figure is unchecked, on either side") {
  CHECK(assess(pod, roomy_but([](auto& h) { h.rack_weight.reset(); })).outcome() ==
        outcome::unchecked);
  pool vague = pod;
  vague.node.weight.reset();
  CHECK(assess(vague, roomy)[kind::rack_weight].outcome == outcome::unchecked);
  CHECK(assess(pool{.nodes = 1}, roomy)[kind::power].outcome == outcome::unchecked);
}

TEST_CASE("a shortfall includes an overload that is already there") {
  const data_hall over{.power = 500_kW, .existing = {.power = 520_kW}};
  CHECK(near(*assess(pod, over)[kind::power].headroom, -672.8_kW));
}

TEST_CASE("remedies come longest lead time first, in whole increments") {
  constexpr data_hall small{.power = 600_kW, .cooling = 400_kW, .racks = 10, .air_cooling = 1_MW};
  constexpr std::array quotes{upgrade_for(kind::cooling, "add a chiller", 2_year, 100_kW),
                              upgrade_for(kind::racks, "lease a cage", std::nullopt, 8_rack)};
  constexpr auto orders = remedies_of(assess(pod, small), quotes);
  static_assert(orders.size() == 3);
  CHECK(orders[0].action == "add a chiller");
  CHECK(orders[0].increments == 3);  // for 252.8 kW
  CHECK_FALSE(orders[0].typical);
  CHECK(orders[1].limit.is(kind::power));
  CHECK(orders[1].typical);
  CHECK(orders[2].increments == 1);
  CHECK_FALSE(orders[2].lead_time.has_value());
  CHECK(remedies_of(assess(pod, roomy)).empty());
}

struct file_system {
  static constexpr auto provides() { return kind::storage_read(100_GB_s); }
  static constexpr auto needs() { return facility_needs_of({20_kW, 400_kg, 20_U}, 5, 2); }
};

struct reader {
  static constexpr auto needs() { return kind::storage_read(250_GB_s); }
};

TEST_CASE("other equipment loads the hall, and other domains get a remedy") {
  const data_hall hall = roomy_but([](auto& h) { h.power = 700_kW; });
  const auto orders = remedies_of(assess(reader{}, pod, file_system{}, hall), hall);
  REQUIRE(orders.size() == 2);
  CHECK(near(*orders[0].limit.headroom(), -52'800.0));
  CHECK(orders[1].action == "add storage");
  CHECK(most_nodes_of(pod, file_system{}, hall).nodes == 58);
}

TEST_CASE("a contracted limit and the chain behind it each get their remedy") {
  const data_hall hall{.power = 500_kW,
                       .chain = power_chain{.utility = {.rating = 750_kW, .lead_time = 3_year}}};
  const auto orders = remedies_of(assess(pod, hall), hall);
  REQUIRE(orders.size() == 2);
  CHECK(orders[0].lead_time == 3_year);
  CHECK(near(orders[0].limit.demand, 652'800 * 1.25));
  CHECK(near(*orders[1].limit.headroom(), -152'800.0));
}

TEST_CASE("the most nodes, why not one more, and what is stranded") {
  constexpr node_ceiling most = most_nodes_of(pod, roomy);
  static_assert(most.nodes == 98 && most.limited_by->is(kind::power) &&
                most.outcome == outcome::fits);

  // At 25 kW a rack holds two, so the floor runs out with power to spare.
  const data_hall thin = roomy_but([](auto& h) { h.rack_power = 25_kW; });
  CHECK(most_nodes_of(pod, thin).nodes == 80);
  CHECK(most_nodes_of(pod, thin).nodes_per_rack == 2);
  const stranded_capacity left = stranded_capacity_of(pod, thin);
  CHECK(near(*left.power, 184_kW));
  CHECK(near(*left.cooling, 284_kW));
  CHECK(left.racks == 0_rack);

  const data_hall legacy = roomy_but([](auto& h) { h.rack_power = 8_kW; });
  CHECK(most_nodes_of(pod, legacy).nodes == 0);
  CHECK(most_nodes_of(pod, legacy).limited_by->is(kind::rack_power));
  CHECK(stranded_capacity_of(pod, legacy).power == 1_MW);

  CHECK_FALSE(most_nodes_of(pod, data_hall{}).nodes.has_value());
  CHECK(most_nodes_of(pod, data_hall{.racks = 3}).outcome == outcome::unchecked);
}

TEST_CASE("thinner racks win where rear doors must take all the heat") {
  pool doors = pod;
  doors.cabinet.rear_door = 35_kW;
  const node_ceiling most = most_nodes_of(doors, data_hall{.racks = 10, .air_cooling = 0_kW});
  CHECK(most.nodes == 30);
  CHECK(most.nodes_per_rack == 3);
}

power any_kilowatts(int most) { return *rc::gen::inRange(0, most) * 1_kW; }

data_hall any_hall() {
  data_hall hall = roomy;
  hall.power = any_kilowatts(3'000);
  hall.cooling = any_kilowatts(3'000);
  hall.air_cooling = any_kilowatts(3'000);
  hall.liquid_cooling = any_kilowatts(3'000);
  hall.rack_power = any_kilowatts(300);
  hall.racks = *rc::gen::inRange(0, 200);
  hall.existing = {.power = any_kilowatts(300), .racks = *rc::gen::inRange(0, 20)};
  return hall;
}

pool any_pool() {
  const node& machine =
      catalog::systems.at(*rc::gen::inRange<std::size_t>(0, catalog::systems.size()));
  return {
      .node = machine,
      .nodes = *rc::gen::inRange(1, 200),
      .nodes_per_rack = machine.whole_rack ? 1 : *rc::gen::inRange(1, 6),
      .cabinet = {.rear_door = *rc::gen::element(0, 0, 25) * 1_kW, .rear_door_coolant = 32_degC}};
}

TEST_CASE("more supply never lowers headroom") {
  CHECK(rc::check([] {
    const pool order = any_pool();
    data_hall hall = any_hall();
    const auto before = assess(order, hall);
    for (auto* figure :
         {&hall.power, &hall.cooling, &hall.air_cooling, &hall.liquid_cooling, &hall.rack_power}) {
      **figure += any_kilowatts(500);
    }
    *hall.racks += *rc::gen::inRange(0, 9);
    for (const limit& now : assess(order, hall).limits) {
      for (const limit& was : before.limits) {
        if (was.name() != now.name() || !was.headroom()) continue;
        // A need of unknown size may go from failing to unchecked.
        const bool no_worse =
            now.headroom() ? *now.headroom() >= *was.headroom() - 1e-6 : !now.demand_known;
        RC_ASSERT(no_worse);
      }
    }
  }));
}

TEST_CASE("all heat goes to air or to liquid") {
  CHECK(rc::check([] {
    const facility_needs needs = any_pool().needs();
    RC_ASSERT(near(needs[kind::air_cooling] + needs.find(kind::liquid_cooling).value_or(0_W),
                   needs[kind::power]));
  }));
}

TEST_CASE("the most nodes fit, and one more does not at any density") {
  CHECK(rc::check([] {
    pool order = any_pool();
    const data_hall hall = any_hall();
    const node_ceiling most = most_nodes_of(order, hall);
    for (order.nodes = *most.nodes + 1; order.nodes_per_rack > 0; --order.nodes_per_rack) {
      RC_ASSERT(assess(order, hall).outcome() == outcome::fails);
    }
    if (*most.nodes == 0) return;
    order.nodes = *most.nodes;
    order.nodes_per_rack = *most.nodes_per_rack;
    const bool peak_unknown = order.node.whole_rack && !order.node.peak_power;
    RC_ASSERT(assess(order, hall).outcome() == (peak_unknown ? outcome::unchecked : outcome::fits));
  }));
}

TEST_CASE("nonsense about a hall or its nodes is refused by name") {
  CHECK_REFUSED("data_hall.power is -1000 W", data_hall{.power = -1_kW}.provides());
  CHECK_REFUSED("existing.heat_to_liquid",
                data_hall{.existing = {.heat_to_liquid = 1_kW}}.provides());
  CHECK_REFUSED("whole rack", pool{catalog::dgx_gb200_nvl72, 2, 2}.needs());
  CHECK_REFUSED("node.heat_to_liquid", pool{{.power = 1_kW, .heat_to_liquid = 2_kW}, 1}.needs());
  CHECK_REFUSED("upgrade.increment", upgrade_for(kind::rack_power, "busway", 1_month, 10_kW));
}

}  // namespace hall_test

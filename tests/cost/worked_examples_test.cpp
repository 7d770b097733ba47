// Published examples, each with its inputs and result. docs/cost.md lists the sources, and where a
// publisher's figure is off. Those of power, heat, flow and carbon are in tests/facility.

#include <array>

#include "plenum/catalog/prices.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/cost.hpp"
#include "plenum/facility/circuit.hpp"
#include "plenum/hardware/fat_tree.hpp"
#include "plenum/hardware/pool.hpp"
#include "support/checks.hpp"

namespace worked_examples_test {

using namespace plenum;
using test::near;

constexpr cash_flow h100_server{
    .upfront = 250'141.80_usd, .running = 6.37_usd / 1_h, .term = 5_year};

TEST_CASE("Lenovo LP2368: the hours after which an 8 x H100 server beats Azure") {
  struct row {
    double rate, published_hours, published_months, exact_hours;
  };
  for (const row each : {row{98.32, 2'720, 3.7, 2'720.4}, row{62.92, 4'423, 6, 4'423.4},
                         row{43.16, 6'800, 9.3, 6'799.2}, row{39.32, 7'591, 10.4, 7'591.6}}) {
    const spend_rate rented = each.rate * 1_usd / 1_h;
    const duration time =
        break_even_time_of(h100_server.upfront, rented, h100_server.running).value_or(0_s);
    CHECK(std::abs(time / 1_h - each.exact_hours) < 0.05);
    CHECK(std::abs(time / 1_h - each.published_hours) < 1);
    CHECK(std::abs(time / 1_month - each.published_months) < 0.06);
    const auto rental = cloud_rental_of({.instances = 1, .term = 5_year}, {.on_demand = rented});
    CHECK(near(payback_of(h100_server, rental).value_or(0_s), time, 1e-9));
  }
}

TEST_CASE("Lenovo LP2368: five years of an 8 x B300 server, owned and rented") {
  constexpr cost_comparison both = cost_comparison_of(
      cash_flow{.upfront = 461'567.50_usd, .running = 12.60_usd / 1_h, .term = 43'800_h},
      cloud_rental_of({.instances = 1, .term = 5_year}, {.on_demand = 142.42_usd / 1_h}));
  static_assert(near(both.chosen, 1'013'447.50_usd));
  CHECK(near(both.alternative, 6'237'996_usd));
  // The paper's $5,224,552 is taken from the cloud's total rounded to $6,238,000.
  CHECK(near(both.saving(), 5'224'548.50_usd));
  CHECK(near(both.saved_share().base, 0.8375, 1e-4));
}

TEST_CASE("Lenovo LP2368: a million tokens, owned and rented") {
  static_assert(near(levelled_cost_of(h100_server), 12.081_usd / 1_h, 1e-5));
  CHECK(near(unit_cost_of(30'576_tok_s, h100_server).total() * 1e6_tok, 0.1097_usd, 6e-4));
  const auto rented = cloud_rental_of({.instances = 1, .term = 5_year}, catalog::azure_h100_1y);
  CHECK(near(unit_cost_of(30'576_tok_s, rented).total() * 1e6_tok, 0.8932_usd, 6e-5));
}

TEST_CASE("AWS: how a Savings Plan applies to one hour") {
  static constexpr auto hour = std::to_array<metered_use>({
      {"r5.4xlarge", 4, 1.00_usd, 0.70_usd},
      {"Fargate vCPU", 400, 0.04_usd, 0.03_usd},
      {"Fargate GB", 1'600, 0.004_usd, 0.003_usd},
      {"m5.24xlarge", 1, 10.00_usd, 8.20_usd},
      {"Lambda GB-seconds", 1'500'000, 0.000015_usd, 0.00001275_usd},
      {"Lambda requests, millions", 1, 0.20_usd, 0.20_usd},
  });
  static_assert(near(committed_spend_bill_of(hour, 0_usd).on_demand, 59.10_usd));
  const auto ample = committed_spend_bill_of(hour, 50_usd);
  CHECK(near(ample.used, 47.125_usd));
  CHECK(near(ample.total(), 50_usd));
  CHECK(near(ample.saving(), 9.10_usd));
  CHECK(near(committed_spend_bill_of(hour, 2_usd).on_demand, 56.243_usd, 1e-5));
  CHECK(near(committed_spend_bill_of(hour, 19.60_usd).on_demand, 32.70_usd));
  CHECK(near(covered_units_of(hour, 2_usd, 0), 2 / 0.7));
  // Of two equal discounts, the lower price is covered first.
  CHECK(near(covered_units_of(hour, 10.6_usd, 2), 1'600.0));
  CHECK(near(covered_units_of(hour, 10.6_usd, 1), 100.0));
}

TEST_CASE("egress of 10 TB a month") {
  static_assert(near(data_bill_of(10_TiB, catalog::aws_egress).total(), 912.60_usd));
  CHECK(near(data_bill_of(10_TiB, catalog::azure_egress).total(), 882.18_usd));
  CHECK(near(data_bill_of(10_TiB, catalog::gcp_egress).total(), 1'136.64_usd));
  // The guide itself takes 10,000 GB at one rate, with nothing free.
  const auto flat = [](double rate) {
    return data_bill_of(10_TB, {.tiers = {{{0_B, rate * 1_usd / 1_GB}}}}).total();
  };
  CHECK(near(flat(0.09), 900_usd));
  CHECK(near(flat(0.087), 870_usd));
  CHECK(near(flat(0.11), 1'100_usd));
}

TEST_CASE("Adobe FormCalc: net present value") {
  static constexpr std::array<money, 4> amounts{500_usd, 1'500_usd, 4'000_usd, 10'000_usd};
  static_assert(near(net_present_value_of(amounts, 10_pct), 11'529.60863329007_usd));
  CHECK(near(net_present_value_of({500_usd, 1'500_usd, 4'000_usd, 10'000_usd}, 10_pct),
             11'529.60863329007_usd));
  cost_breakdown items;
  duration when;
  for (const money amount : amounts) {
    items.items.push_back({.upfront = amount, .term = 1_year, .start = when += 1_year});
  }
  CHECK(near(net_present_value_of(items, 10_pct), 11'529.60863329007_usd));
}

TEST_CASE("NVIDIA: the switches, cables and rack PDUs of a SuperPOD of 127 DGX H100") {
  constexpr fat_tree_layout tree = layout_of({.nodes = 127, .radix = 64, .rails = 8});
  CHECK(tree.leaves == 32);
  CHECK(tree.spines == 16);
  CHECK(tree.node_links == 1'020 - 4);  // the guide adds four cables to its fabric managers

  constexpr pool pod{.node = catalog::dgx_h100, .nodes = 127, .nodes_per_rack = 4};
  constexpr circuit line{.phases = 3, .volts = 415_V, .breaker = 32_A, .derating = 100_pct};
  const std::int64_t loaded = ceil_count(pod.needs()[kind::rack_power] / capacity_of(line));
  CHECK(near(pod.needs()[kind::rack_power] / loaded, 20.4_kW));
  CHECK(pod.racks() * installed_units_for(loaded, redundancy::n_plus_1) == 96);
  // The other 6 of its 38 racks, for switches, storage and management, have two feeds each.
  CHECK((38 - pod.racks()) * installed_units_for(1, redundancy::two_n) == 12);
}

}  // namespace worked_examples_test

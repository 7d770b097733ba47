#include "plenum/planning/renewal.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "support/checks.hpp"

namespace renewal_test {

using namespace plenum;
using test::near;

/// 8, 16, ... 80 GPUs, equally likely, for two years.
sample_paths futures() {
  sample_paths all(10, 24, 1_month);
  for (std::int64_t path = 0; path < 10; ++path) {
    std::ranges::fill(all[path], 8 * static_cast<double>(path + 1));
  }
  return all;
}

constexpr expiring_commitment held{.offer = {.gpus = 8_gpu,
                                             .on_demand = 100_usd / 1_h,
                                             .committed = committed_price{45_usd / 1_h, 1_year}},
                                   .instances = 10,
                                   .expires_in = 1_year,
                                   .notice = 1_month};

/// $25 an hour.
replacement_machines machines() {
  return {.cost = cash_flow{.upfront = 20_usd * 43'800, .term = 5_year} +
                  cash_flow{.running = 5_usd / 1_h, .term = 5_year},
          .gpus = 8_gpu,
          .lead_time = 3_month};
}

TEST_CASE("each option costs what arithmetic gives") {
  const auto result = renewal_comparison_of(futures(), held, machines(), 0_pct);
  REQUIRE(result.options.size() == 4);
  CHECK(near(result.options[0].cost(), 450_usd * 8760));
  CHECK(result.options[1].units == 6);
  CHECK(near(result.options[1].cost(), (270_usd + 100_usd) * 8760));
  CHECK(near(result.options[2].cost(), 550_usd * 8760));
  CHECK((result.best.action == renewal_action::buy && result.best.units == 8));
  CHECK(near(result.best.cost(), (200_usd + 30_usd) * 8760));
  CHECK(near(result.best.decide_within, 9_month));
  CHECK(near(*result.break_even_quote, 23_usd / 1_h));
  CHECK(near(*result.walk_away_quote, 25_usd / 1_h));

  const auto rented = renewal_comparison_of(futures(), held, {}, 0_pct);
  CHECK(rented.best.action == renewal_action::resize);
  CHECK(near(*rented.break_even_quote, 55_usd / 1_h));
  CHECK(near(*rented.walk_away_quote, 100_usd / 1_h));
}

TEST_CASE("prepayment and later months are discounted, and the break-even quote ties") {
  expiring_commitment prepaid = held;
  prepaid.offer.committed->prepaid = 100_pct;
  const auto result = renewal_comparison_of(futures(), prepaid, machines(), 10_pct);
  CHECK(near(result.options[0].cost(), 450_usd * 8760 / 1.1, 1e-9));
  CHECK(
      near(result.options[2].cost(), 550_usd * 8760 * (1 / 1.1 - 1 / 1.21) / std::log(1.1), 1e-9));
  prepaid.offer.committed->rate = *result.break_even_quote;
  CHECK(near(renewal_comparison_of(futures(), prepaid, machines(), 10_pct).options[0].cost(),
             result.options[3].cost(), 1e-9));
}

TEST_CASE("late machines rent until delivery, and a quota leaves a shortfall") {
  replacement_machines late = machines();
  late.lead_time = 18_month;
  const renewal_option bought = renewal_comparison_of(futures(), held, late, 0_pct).options[3];
  CHECK(near(bought.cost(), (550_usd + 230_usd) * 4380));
  CHECK(near(bought.decide_within, -6_month));

  expiring_commitment capped = held;
  capped.instances = 5;
  capped.offer.quota = 7;
  late = machines();
  late.most = 1;
  const auto result = renewal_comparison_of(futures(), capped, late, 0_pct);
  CHECK(near(result.options[0].shortfall, 4.8_gpu * 1_year, 1e-9));
  CHECK(near(result.best.shortfall, 2.4_gpu * 1_year, 1e-9));
  CHECK(!result.break_even_quote);
}

TEST_CASE("futures must reach the end of the term") {
  CHECK_REFUSED("the length of the futures",
                renewal_comparison_of(sample_paths(1, 23, 1_month), held, {}, 0_pct));
  CHECK_REFUSED("machines.cost",
                renewal_comparison_of(futures(), held, replacement_machines{}, 0_pct));
}

}  // namespace renewal_test

// Present values, depreciation, loans and payback.

#include <array>
#include <cmath>

#include "plenum/cost.hpp"
#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace finance_test {

using namespace plenum;
using test::near;

TEST_CASE("present values match the textbook's annuities") {
  static_assert(near(discount_factor_of(2_year, 10_pct), 1 / 1.21));
  cash_flow rent{.running = 100_usd / 1_year, .term = 5_year};
  const double gone = 1 - std::pow(1.08, -5);
  CHECK(near(net_present_value_of(rent, 8_pct), 100_usd * gone / std::log(1.08)));
  CHECK(near(equivalent_cost_of(rent, 8_pct, 5_year), rent.running));
  rent.billed_every = 1_year;
  CHECK(near(net_present_value_of(rent, 8_pct), 100_usd * gone / 0.08));
  rent.billed_in_advance = true;
  CHECK(near(net_present_value_of(rent, 8_pct), 108_usd * gone / 0.08));
  rent.billed_in_advance = false;
  rent.yearly_change = 3_pct;
  CHECK(near(net_present_value_of(rent, 8_pct), 100_usd * (1 - std::pow(1.03 / 1.08, 5)) / 0.05));
}

TEST_CASE("what is past is sunk, and what is beyond the horizon is left out") {
  constexpr cash_flow old{.upfront = 900_usd,
                          .running = 10_usd / 1_year,
                          .term = 5_year,
                          .start = -2_year,
                          .residual = 7_usd};
  static_assert(near(total_cost_of(old), 23_usd));
  CHECK(near(total_cost_of(old, 3_year), 23_usd));
  CHECK(near(total_cost_of(old, 2_year), 20_usd));
  CHECK(near(total_cost_of(delayed_cost(old, 3_year)), 943_usd));
  CHECK(total_cost_of(delayed_cost(old, 3_year), 1_year) == money{});
  CHECK(near(total_cost_of(scaled_cost(old, 3)), 69_usd));
}

TEST_CASE("any item: its windows add up, and its depreciation is its net price") {
  random_stream random(8);
  const auto months = [&](double most) { return 1_month * std::ceil(random.uniform(0, most)); };
  for (int trial = 0; trial < 150; ++trial) {
    const cash_flow item{.upfront = 1_usd * random.uniform(500, 1'000),
                         .running = 1_usd / 1_month * random.uniform(0, 9),
                         .term = months(50),
                         .start = months(14) - 1_month,
                         .kind = spending_kind::capital,
                         .residual = 1_usd * random.uniform(0, 300),
                         .yearly_change = fraction{random.uniform(-0.2, 0.2)},
                         .terms = 1 + trial % 4,
                         .billed_every = random.chance(50_pct) ? months(12) : 0_s,
                         .billed_in_advance = random.chance(50_pct),
                         .depreciation = {.method = static_cast<depreciation_method>(trial % 3),
                                          .life = months(70),
                                          .ends_straight = random.chance(50_pct),
                                          .half_first_year = random.chance(50_pct)}};
    CAPTURE(trial);
    CHECK(near(total_cost_of(item), item.levelled() * (item.term * item.terms), 1e-9));
    const duration cut = months(60);
    const money later =
        net_present_value_of(delayed_cost(item, -cut), 7_pct) * discount_factor_of(cut, 7_pct);
    CHECK(near(net_present_value_of(item, 7_pct, cut) + later, net_present_value_of(item, 7_pct),
               1e-9));
    cash_flow bare = item;
    bare.running = {};
    CHECK(near(depreciation_of(item, 0_s, cut) + depreciation_of(item, cut, 99_year),
               total_cost_of(bare), 1e-9));
    CHECK(depreciation_of(item, cut, cut + 1_month).base >= -1e-9);
  }
}

TEST_CASE("depreciation matches the US tax tables and the spreadsheet functions") {
  const auto in_year = [](const capital_asset& asset, int year) {
    return depreciation_of(asset, 1_year * (year - 1), 1_year * year).base;
  };
  // IRS Publication 946, table A-1: five-year property, in percent.
  const capital_asset macrs{.price = 100_usd,
                            .life = 6_year,
                            .depreciation = {.method = depreciation_method::declining_balance,
                                             .life = 5_year,
                                             .half_first_year = true}};
  int year = 0;
  for (const double share : {20.0, 32.0, 19.2, 11.52, 11.52, 5.76})
    CHECK(near(in_year(macrs, ++year), share));

  capital_asset machine{.price = 30'000_usd, .life = 10_year, .resale = 25_pct};
  CHECK(near(in_year(machine, 4), 2'250.0));
  CHECK(near(book_value_of(machine, 0_s), 30'000_usd));
  CHECK(near(book_value_of(machine, 10_year), 7'500_usd));
  CHECK(book_value_of(machine, 11_year) == money{});
  machine.depreciation.method = depreciation_method::sum_of_years_digits;
  CHECK(near(in_year(machine, 1), 22'500.0 * 10 / 55));
  CHECK(near(in_year(machine, 10), 22'500.0 / 55));
  const capital_asset ddb{
      .price = 2'400_usd,
      .life = 10_year,
      .resale = 12.5_pct,
      .depreciation = {.method = depreciation_method::declining_balance, .ends_straight = false}};
  CHECK(near(in_year(ddb, 2), 384.0));
  CHECK(near(in_year(ddb, 10), 2'400 * std::pow(0.8, 9) - 300));
  CHECK(near(book_value_of(scaled_cost(ddb, -1), 2_year), -1'536_usd));
}

TEST_CASE("a refresh buys again at the later price, and sells the old") {
  constexpr capital_asset servers{.name = "servers",
                                  .price = 1'000_usd,
                                  .life = 2_year,
                                  .yearly_support = 10_pct,
                                  .resale = 20_pct,
                                  .lives = 2,
                                  .yearly_change = -10_pct};
  static_assert(servers.cash_flows()[1].name == "servers support");
  CHECK(near(total_cost_of(servers), (800 + 0.81 * 800 + 100 + 90 + 81 + 72.9) * 1_usd));
  CHECK(near(book_value_of(servers, 2_year), 810_usd));
  CHECK(near(book_value_of(servers, 3_year), 486_usd));
}

TEST_CASE("a loan matches a month-by-month account") {
  constexpr term_loan mortgage{.principal = 200'000_usd, .yearly_interest = 6_pct, .term = 30_year};
  static_assert(near(mortgage.instalment(), 1'199.10_usd, 1e-6));
  for (const bool in_advance : {false, true}) {
    const term_loan lease{.principal = 90'000_usd,
                          .yearly_interest = 9_pct,
                          .term = 3_year,
                          .paid_in_advance = in_advance,
                          .balloon = 10'000_usd};
    const money each = lease.instalment();
    money owed = lease.principal;
    for (int month = 1; month <= 36; ++month) {
      owed = in_advance ? (owed - each) * 1.0075 : owed * 1.0075 - each;
      CHECK(near(lease.balance(1_month * month), owed, 1e-9));
    }
    CHECK(near(owed, lease.balloon, 1e-9));
    CHECK(near(total_cost_of(lease), each * 36 - 80'000_usd, 1e-9));
    CHECK(near(rate_of_return_of(lease, cost_breakdown{}).value_or(0_pct).base,
               std::pow(1.0075, 12) - 1, 1e-9));
  }
  CHECK(near(term_loan{.principal = 120_usd, .yearly_interest = 0_pct, .term = 1_year}.instalment(),
             10_usd));
}

TEST_CASE("payback and break-even") {
  constexpr cash_flow buy{.upfront = 1'000_usd, .term = 5_year};
  constexpr cash_flow rent{.running = 400_usd / 1_year, .term = 5_year};
  static_assert(near(payback_of(buy, rent).value_or(0_s), 2.5_year, 1e-9));
  const double force = std::log(1.1);
  CHECK(near(payback_of(buy, rent, 10_pct).value_or(0_s),
             1_year * -std::log(1 - 2.5 * force) / force, 1e-9));
  CHECK(near(payback_of(delayed_cost(buy, 1_year), rent).value_or(0_s), 2.5_year, 1e-9));
  CHECK(near(payback_of(buy, scaled_cost(rent, 0.5)).value_or(0_s), 5_year, 1e-9));
  CHECK_FALSE(payback_of(buy, scaled_cost(rent, 0.49)));
  CHECK(payback_of(scaled_cost(rent, 0.49), buy) == 0_s);
  CHECK_FALSE(rate_of_return_of(buy, scaled_cost(buy, 2)));
  CHECK_FALSE(break_even_time_of(1_usd, 2_usd / 1_h, 2_usd / 1_h));
  CHECK(near(break_even_utilization_of(3_usd / 1_h, 7_usd / 1_h, 1_usd / 1_h).value_or(0_pct).base,
             0.5));
  CHECK_FALSE(break_even_utilization_of(3_usd / 1_h, 1_usd / 1_h, 1_usd / 1_h));
}

TEST_CASE("nonsense in a cash flow is refused by name") {
  CHECK_REFUSED("yearly_rate is -100 %", discount_factor_of(1_year, -100_pct));
  CHECK_REFUSED("cash_flow.term is missing", total_cost_of(cash_flow{.upfront = 1_usd}));
  CHECK_REFUSED("at most 200 years", total_cost_of(cash_flow{.term = 50_year, .terms = 5}));
  CHECK_REFUSED("cash_flow.billed_every",
                total_cost_of(cash_flow{.term = 1_year, .billed_every = 1_s}));
  CHECK_REFUSED("USD meets one in EUR",
                total_cost_of(cash_flow{.upfront = 1_usd, .term = 1_year, .residual = 1_eur}));
  CHECK_REFUSED("yearly_interest is missing",
                term_loan{.principal = 1_usd, .term = 1_year}.instalment());
  CHECK_REFUSED(
      "whole number",
      term_loan{.principal = 1_usd, .yearly_interest = 1_pct, .term = 45_day}.instalment());
}

}  // namespace finance_test

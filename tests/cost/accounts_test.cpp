// Cash schedules, chargeback and showback.

#include <chrono>
#include <cmath>
#include <string>

#include "plenum/cost/assets.hpp"
#include "plenum/cost/financing.hpp"
#include "plenum/math/random.hpp"
#include "plenum/planning/cash_schedule.hpp"
#include "plenum/planning/chargeback.hpp"
#include "support/checks.hpp"

namespace accounts_test {

using namespace plenum;
using std::chrono::year;
using test::near;

TEST_CASE("cash falls in its month and its fiscal year") {
  cost_ledger plan;
  plan.add(
          capital_asset{
              .price = 2'400_usd, .life = 2_year, .yearly_support = 5_pct, .resale = 10_pct},
          2_month)
      .add(term_loan{.principal = 1'200_usd, .yearly_interest = 0_pct, .term = 1_year});
  cash_schedule_options options{year{2027} / 7, std::chrono::October, false, 8_pct};
  const cash_schedule cash = cash_schedule_of(plan, options);
  REQUIRE(cash.months.size() == 26);
  CHECK(near(cash.months[0].financing, -1'100_usd));
  CHECK(near(cash.months[2].capital, 2'400_usd));
  CHECK(near(cash.months[25].capital, -240_usd));
  CHECK((cash.months[25].first_month == year{2029} / 8));
  REQUIRE(cash.fiscal_years.size() == 3);
  const cash_period& second = cash.fiscal_years[1];
  CHECK((cash.fiscal_years[0].months == 3 && second.months == 12 &&
         second.fiscal_year == year{2028}));
  CHECK(near(second.operating, 120_usd));
  CHECK(near(second.by_item[2], 900_usd));
  CHECK(near(second.depreciation, 1'080_usd));
  CHECK(near(second.cumulative, 2'530_usd));
  CHECK(near(cash.whole.total(), 2'400_usd));
  CHECK(near(cash.whole.present_value, net_present_value_of(plan, 8_pct)));

  options.named_by_start = true;
  CHECK((cash_schedule_of(plan, options).fiscal_years[0].fiscal_year == year{2026}));
  CHECK((cash_schedule_of(plan, {year{2027} / 12}).fiscal_years[0].fiscal_year == year{2027}));
  CHECK_REFUSED("first_month is missing", cash_schedule_of(plan, {}));
}

void add_job(job_log& log, const std::string& account, const std::string& tier, double gpus,
             duration start, duration time) {
  log.attempts.push_back({.submit = start,
                          .start = start,
                          .end = start + time,
                          .run_time = time,
                          .cores = 4_core,
                          .gpus = gpus * 1_gpu,
                          .account = log.names.add(account),
                          .qos = log.names.add(tier),
                          .state = job_state::completed,
                          .started = true});
}

/// 60 of the 100 hours of ten GPUs.
job_log ten_hours() {
  job_log log;
  add_job(log, "a", "normal", 2, 0_h, 10_h);
  add_job(log, "a", "urgent", 2, 0_h, 5_h);
  add_job(log, "b", "normal", 3, 0_h, 10_h);
  return log;
}

TEST_CASE("use, idleness and shared cost go to accounts and tiers") {
  chargeback_policy policy{.capacity_cost = 1'000_usd,
                           .units = 10,
                           .shared_cost = 100_usd,
                           .shared = cost_sharing::evenly,
                           .tier_factors = {{"urgent", 3}},
                           .shares = {{"a", 2}, {"b", 5}, {"c", 3}}};
  const charge_statement bill = chargeback_of(ten_hours(), policy);
  REQUIRE((bill.lines.size() == 4 && bill.by_account.size() == 3));
  CHECK(near(bill.allocated.base, 0.6));
  CHECK(bill.lines[1].use_cents == 22'500);  // 30 of 80 weighted hours
  CHECK(bill.by_account[0].use_cents == 37'500);
  CHECK(bill.by_account[0].idle_cents == 20'000);
  CHECK(bill.by_account[0].shared_cents == 3'334);
  CHECK(bill.by_account[2].total_cents() == 3'333);
  CHECK(near(bill.cent * bill.total.total_cents(), 1'100_usd));

  policy.idle = cost_sharing::by_unused_share;  // b left 20 hours and c 30
  CHECK(chargeback_of(ten_hours(), policy).by_account[2].idle_cents == 24'000);
  policy.idle = cost_sharing::by_share;
  CHECK(chargeback_of(ten_hours(), policy).by_account[2].idle_cents == 12'000);
  const charge_statement shown = showback_of(ten_hours(), policy);
  CHECK(shown.by_account[0].total_cents() == 37'500);
  CHECK(shown.central.total_cents() == 50'000);
}

TEST_CASE("a chargeback keeps to its period, and says what it could not charge") {
  job_log log = ten_hours();
  add_job(log, "cpu", "normal", 0, 0_h, 10_h);
  chargeback_policy policy{.capacity_cost = 1'000_jpy, .units = 10, .decimals = 0};
  const charge_statement late = chargeback_of(log, policy, {.period = {5_h, 15_h}});
  CHECK((late.total.use_cents == 250 && late.unmetered_attempts == 1));
  CHECK(chargeback_of(log, policy, {.period = {20_h, 30_h}}).central.idle_cents == 1'000);
  log.attempts[2].state = job_state::node_failed;
  policy.forgive_node_failures = true;
  policy.core_worth = 0.25;
  CHECK(near(chargeback_of(log, policy).total.held, 55_h));
  policy.units = 5;
  CHECK_REFUSED("units is 5; it must be at least the 5.5", chargeback_of(log, policy));
  for (job_record& each : log.attempts) each.gpu_type = log.names.add("h100");
  log.attempts[1].gpu_type = log.names.add("mystery");
  CHECK_REFUSED("mystery", chargeback_of(log, policy));
  policy.idle = cost_sharing::by_share;
  CHECK_REFUSED("chargeback_policy.shares", chargeback_of(log, policy));
}

TEST_CASE("any chargeback adds up to the cent, and each account's use is within one") {
  random_stream random(5);
  const auto pick = [&](double count) { return static_cast<int>(random.uniform(0, count)); };
  for (int trial = 0; trial < 100; ++trial) {
    job_log log;
    for (int job = 0; job <= trial % 30; ++job) {
      add_job(log, std::to_string(pick(7)), std::to_string(pick(3)), 1 + pick(8), 0_h,
              1_h * random.uniform());
    }
    const std::int64_t capacity = pick(2e9);
    const std::int64_t shared = pick(50);
    const charge_statement bill = chargeback_of(log, {.capacity_cost = 0.01_usd * capacity,
                                                      .units = 250,
                                                      .shared_cost = 0.01_usd * shared,
                                                      .idle = static_cast<cost_sharing>(pick(5)),
                                                      .shared = static_cast<cost_sharing>(pick(5)),
                                                      .shares = {{"1", 1}, {"9", 2}}});
    for (const auto* list : {&bill.lines, &bill.by_account, &bill.by_tier}) {
      std::int64_t sum = bill.central.total_cents();
      for (const charge_line& line : *list) sum += line.total_cents();
      CHECK(sum == capacity + shared);
    }
    for (const charge_line& line : bill.by_account) {
      const double exact =
          static_cast<double>(bill.total.use_cents) * (line.held / bill.total.held);
      CHECK(std::abs(static_cast<double>(line.use_cents) - exact) < 1);
    }
  }
}

}  // namespace accounts_test

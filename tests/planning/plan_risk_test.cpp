#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

#include "plenum/planning/risk_study.hpp"
#include "support/checks.hpp"
#include "support/sample_expansion.hpp"

namespace plan_risk_test {

using namespace plenum;
using test::monthly;
using test::near;

/// Ten units held, and nodes of five that last ten months.
expansion_problem small(const std::vector<std::vector<double>>& paths) {
  return {.scenarios = {{.name = "only", .needed = monthly(paths)}},
          .holdings = {{.name = "pool", .units = 10, .running_cost = 20_usd / 1_month}},
          .increments = {{.name = "node",
                          .units = 5,
                          .price = 100_usd,
                          .running_cost = 5_usd / 1_month,
                          .lead_time = 1_month,
                          .life = 10_month}},
          .rental = overflow_rental{8_usd / 1_month, 2},
          .shortfall_price = 50_usd / 1_month,
          .energy_cost = 1_usd / 1_month,
          .order_interval = 1_month};
}

plan_risk risk_of(const expansion_plan& plan, const expansion_problem& problem,
                  const risk_options& options = {}) {
  return plan_risks_of(problem, {plan}, options)[0];
}

const expansion_plan one_node{.name = "one node", .orders = {{"node"}}, .rents = true};

TEST_CASE("one future, worked by hand") {
  expansion_problem problem = small({{8, 12, 16, 20}});
  problem.scenarios[0].busy = monthly({{4, 6, 8, 10}});
  const std::vector<plan_risk> risks = plan_risks_of(problem, {{}, one_node});
  const plan_risk& risk = risks[1];  // 10, 15, 15 and 15 units
  CHECK(near(risk.terms.capital.base, 100.0 - 70));
  CHECK(near(risk.terms.running.base, 4 * 20.0 + 3 * 5));
  CHECK(near(risk.terms.energy.base, (8 + 12 + 15 + 15) / 2.0));
  CHECK(near(risk.terms.rental.base, 8 * (1 + 2) / 2.0));
  CHECK(near(risk.terms.shortfall.base, 50 * 3.0));
  CHECK(near(risk.cost.mean.base, 312.0));
  CHECK(near(risk.idle_spend.mean.base, 20 * 2 / 10.0 + 35 * 3 / 15.0));
  CHECK(risk.peak_shortfall.mean == 3);
  CHECK(risk.mean_shortfall.mean == 0.75);
  CHECK(risk.shortfall_chance_by_period[2] == 0);
  CHECK(risk.shortfall_chance_by_period[3] == 1);
  CHECK(near(risks[0].cost.mean.base, 80 + 19 + 50 * 18.0));
  CHECK(near(risk.saving.mean.base, 999.0 - 312));
  CHECK(near(risks[0].worst_regret.base, 999.0 - 312));
  CHECK(risk.cost.standard_error.base == 0);
}

TEST_CASE("holdings leave, orders in flight slip, and worn hardware is bought again") {
  expansion_problem problem = small({std::vector<double>(6, 30)});
  problem.scenarios[0].supply_delay = 1_month;
  problem.holdings = {
      {.name = "aged", .units = 1, .until = 5_month, .age = 58_month, .life = 60_month},
      {.name = "lease", .kind = holding_kind::committed, .units = 2, .until = 3.5_month},
      {.name = "coming", .kind = holding_kind::on_order, .units = 4, .ready = 1.5_month}};
  CHECK(near(risk_of({}, problem).mean_shortfall.mean, 30 - (1 * 2 + 2 * 3 + 4 * 3) / 6.0));
  problem.increments[0].life = 2_month;
  problem.discount_rate = fraction{std::pow(1.01, 12) - 1};
  CHECK(near(risk_of(one_node, problem).terms.capital.base,
             100 * (1 + std::pow(1.01, -2) + std::pow(1.01, -4) - 0.5 * std::pow(1.01, -6)), 1e-9));
}

TEST_CASE("means, errors and tails are those of the sample") {
  std::vector<std::vector<double>> paths;
  for (int i = 1; i <= 100; ++i) paths.push_back({10.0 + i});
  const plan_risk risk = risk_of({}, small(paths));  // costs 30 + 50 i
  CHECK(near(risk.cost.mean.base, 30 + 50 * 50.5));
  CHECK(near(risk.cost.standard_error.base, 50 * std::sqrt(100 * 101 / 12.0) / 10));
  CHECK(near(risk.tail_cost.mean.base, 30 + 50 * 98.0));

  // The same paths under two names are no more evidence.
  expansion_problem twice = small(paths);
  twice.scenarios.push_back({"again", 3, monthly(paths)});
  CHECK(near(risk_of({}, twice).cost.standard_error, risk.cost.standard_error));
}

TEST_CASE("drawn futures match their closed forms") {
  const auto agrees = [](double mean, double error, double exact) {
    return error > 0 && error < 0.05 * exact && std::abs(mean - exact) < 3.5 * error;
  };
  const auto normal_below = [](double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; };
  const risk_options many{.futures = 3000};
  expansion_problem problem = small({{10}});
  problem.uncertainty.demand_volatility = 60_pct;
  const double sigma = 0.6 / std::sqrt(12);
  plan_risk risk = risk_of({}, problem, many);
  CHECK(agrees(risk.peak_shortfall.mean, risk.peak_shortfall.standard_error,
               10 * (2 * normal_below(sigma / 2) - 1)));  // Black's formula, at the money
  const double worst_twentieth = 10 * normal_below(sigma - 1.6448536) / 0.05;
  CHECK(agrees(risk.tail_cost.mean.base, risk.tail_cost.standard_error.base,
               30 + 50 * (worst_twentieth - 10)));

  problem = small({{10, 10, 10}});
  problem.uncertainty = {.outage_chance = 20_pct, .outage_share = 50_pct};
  risk = risk_of({}, problem, many);
  CHECK(agrees(risk.shortfall_chance.mean, risk.shortfall_chance.standard_error, 1 - 0.512));

  problem = small({{0, 15}});
  problem.uncertainty.delivery_slip = 1_month;
  risk = risk_of(one_node, problem, many);
  CHECK(agrees(risk.shortfall_chance.mean, risk.shortfall_chance.standard_error, std::exp(-0.5)));

  problem = small({{0, 0, 12}});
  problem.uncertainty = {.rental_trend = 80_pct, .rental_spread = 90_pct};
  risk = risk_of({.rents = true}, problem, many);
  CHECK(agrees(risk.terms.rental.base, risk.cost.standard_error.base, 16 * std::pow(1.8, 1 / 6.0)));
}

TEST_CASE("a rule follows a trend, and cannot see what comes") {
  std::vector<double> rising(24);
  for (std::size_t month = 1; month < 24; ++month) rising[month] = rising[month - 1] + 2;
  const expansion_plan rule{.rule = reorder_rule{.increment = "node", .lookback = 4_month}};
  CHECK(risk_of(rule, small({rising})).shortfall_chance.mean == 0);

  std::vector<double> jump(24, 10);
  std::fill(jump.begin() + 12, jump.end(), 40);
  const plan_risk surprised = risk_of(rule, small({jump}));
  CHECK(surprised.shortfall_chance_by_period[12] == 1);
  CHECK(surprised.shortfall_chance_by_period[13] == 1);  // seen, and on order
  CHECK(surprised.shortfall_chance_by_period[14] == 0);

  expansion_problem limited = small({rising});
  limited.ceilings = {{"power", 20}};
  CHECK(risk_of(rule, limited).peak_shortfall.mean == 46 - 20);
  limited.ceilings[0].upgrade = {"UPS", 10, 10_usd, 3_month};
  CHECK(risk_of(rule, limited).shortfall_chance.mean == 0);
  limited.budget = 330_usd;
  CHECK(risk_of(rule, limited).peak_shortfall.mean == 46 - 25);
}

TEST_CASE("a rule takes a step for a new level, and keeps the trend beneath it") {
  const expansion_plan rule{.rule = reorder_rule{"node"}};
  for (const double slope : {0.0, 2.0}) {
    for (std::size_t step = 8; step < 20; ++step) {
      CAPTURE(slope);
      CAPTURE(step);
      std::vector<double> path(36);
      for (std::size_t t = 0; t < path.size(); ++t) {
        path[t] = 10 + slope * static_cast<double>(t) + (t >= step ? 200 : 0);
      }
      expansion_problem problem = small({path});
      problem.increments[0].lead_time = 6_month;
      const detail::expansion::model m(problem);
      const double bought = units_added_by(m, orders_on(m, policy_of(m, rule), path));
      const double lacking = path.back() - problem.holdings[0].units;
      CHECK((bought >= lacking && bought < lacking + problem.increments[0].units));
    }
  }
}

TEST_CASE("a plan that breaks a limit says which") {
  expansion_problem problem = small({{10, 10, 10}});
  CHECK_FALSE(risk_of(one_node, problem).breach);
  problem.ceilings = {{"cooling", 8}};
  CHECK_FALSE(risk_of({}, problem).breach);
  CHECK(risk_of(one_node, problem).breach == "the ceiling of cooling");
  problem.budget = 99_usd;
  CHECK(risk_of(one_node, problem).breach == "the budget");
}

TEST_CASE("threads and shards give the same bits") {
  expansion_problem problem = test::sample_expansion(7, 8);
  problem.uncertainty = {
      .demand_volatility = 30_pct, .price_spread = 10_pct, .delivery_slip = 1_month};
  const std::vector<expansion_plan> plans{{}, one_node, {.rule = reorder_rule{"node"}}};
  const risk_study study(problem, plans, {.futures = 520});
  const risk_tally whole = study.tally();
  for (const std::int64_t parts : {2, 4}) {
    const risk_study threaded(problem, plans, {.futures = 520, .threads = parts});
    CHECK(threaded.tally() == whole);
    CHECK(threaded.risks(whole)[2].tail_cost.mean == study.risks(whole)[2].tail_cost.mean);
    risk_tally merged;
    for (std::int64_t shard = parts; shard-- > 0;) merged += study.tally(shard, parts);
    CHECK(merged == whole);
  }
  CHECK(risk_study(problem, plans, {.futures = 1}).tally().words.size() == whole.words.size());
  risk_tally wrong = study.tally(0, 4);
  CHECK_REFUSED("each shard of this study exactly once", study.risks(wrong));
  CHECK_REFUSED("each shard of this study exactly once", study.risks(wrong += whole));
  CHECK_REFUSED("shard is 4", study.tally(4, 4));
}

TEST_CASE("every width of vector gives the same bits") {
  namespace core = detail::expansion;
  random_stream draws(3);
  const auto any = [&] { return draws.uniform(0, 9); };
  const auto four = [&] { return core::lanes{any(), any(), any(), any()}; };
  core::plan_group group{{}, four(), four(), {}};
  core::future world;
  for (int t = 0; t < 20; ++t) {
    group.periods.push_back({four(), four(), four()});
    world.periods.push_back({2 * any(), draws.uniform(), any(), any(), any(), any()});
  }
  std::vector<core::group_outcome> got(3);
  std::vector counted(3, std::vector<core::lanes>(20));
  core::run_group({group, world, 0.3, counted[0], got[0]});
  core::run_narrow({group, world, 0.3, counted[1], got[1]});
  for (std::size_t lane = 0; lane < core::lane_count; ++lane) {
    core::run_lanes<double>({group, world, 0.3, counted[2], got[2]}, lane);
    CHECK(got[0].cost(lane) == got[2].cost(lane));
    CHECK(got[1].cost(lane) == got[2].cost(lane));
  }
  CHECK((counted[0] == counted[2] && counted[1] == counted[2] && got[0].idle == got[2].idle));
}

TEST_CASE("nonsense is refused by name") {
  using change = void (*)(expansion_problem&);
  const std::vector<std::pair<const char*, change>> cases{
      {"scenarios is empty", [](expansion_problem& p) { p.scenarios.clear(); }},
      {"scenario \"only\": needed is -1",
       [](expansion_problem& p) { p.scenarios[0].needed[0][0] = -1; }},
      {"busy must have the steps",
       [](expansion_problem& p) { p.scenarios[0].busy = monthly({{1}}); }},
      {"steps is 601",
       [](expansion_problem& p) {
         p.scenarios[0].needed = {1, 601, 1_day};
       }},
      {"increment \"b\": price is missing",
       [](expansion_problem& p) { p.increments.push_back({.name = "b", .units = 1}); }},
      {"\"node\" is used twice",
       [](expansion_problem& p) {
         p.ceilings = {{"node", 1}};
       }},
      {"\"air\", which is not a ceiling",
       [](expansion_problem& p) {
         p.holdings[0].takes = {{"air", 1}};
       }},
      {"meets one in EUR", [](expansion_problem& p) { p.budget = 5_eur; }},
      {"shortfall_price is missing",
       [](expansion_problem& p) { p.shortfall_price = expansion_problem{}.shortfall_price; }},
      {"rents, with no rental", [](expansion_problem& p) { p.rental.reset(); }},
      {"orders \"node\", which is no increment",
       [](expansion_problem& p) { p.increments.clear(); }}};
  for (const auto& each : cases) {
    expansion_problem problem = small({{10, 10}});
    each.second(problem);
    CHECK_REFUSED(each.first, risk_of(one_node, problem));
  }
  CHECK_REFUSED("before the horizon", risk_of({.orders = {{"node", 1, 9_month}}}, small({{1}})));
  CHECK_REFUSED("the number of plans is 0", plan_risks_of(small({{1}}), {}));
}

}  // namespace plan_risk_test

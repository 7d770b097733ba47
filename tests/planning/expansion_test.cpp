#include "plenum/planning/expansion.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/planning/risk_study.hpp"
#include "support/checks.hpp"
#include "support/sample_expansion.hpp"

namespace expansion_test {

using namespace plenum;
using test::monthly;
using test::near;

const expansion_options quick{.sensitivity_step = 0_pct, .budget_cut = 0_pct};

/// A year in which the need steps from 100 to `later`.
std::vector<double> step_to(double later, std::ptrdiff_t month) {
  std::vector<double> path(12, 100);
  std::fill(path.begin() + month, path.end(), later);
  return path;
}

/// A node's ten units cost $20 a month: $10 of wear and $10 to run.
expansion_problem stepping(double later, std::ptrdiff_t month) {
  return {.scenarios = {{.name = "step", .needed = monthly({step_to(later, month)})}},
          .holdings = {{.name = "pool", .units = 100}},
          .increments = {{.name = "node",
                          .units = 10,
                          .price = 600_usd,
                          .running_cost = 10_usd / 1_month,
                          .lead_time = 2_month}},
          .shortfall_price = 100_usd / 1_month,
          .order_interval = 1_month};
}

/// "3 node at 6; ".
std::string summary(const expansion_problem& problem, const expansion_options& options = {}) {
  std::string text;
  for (const expansion_order& order : staged_plan_of(problem, options).orders) {
    text += fmt::format("{} {} at {:.0f}; ", order.count, order.item, order.ordered / 1_month);
  }
  return text;
}

const expansion_option& option(const expansion_decision& decision, std::string_view name) {
  const auto found = std::ranges::find_if(
      decision.options, [name](const expansion_option& each) { return each.plan.name == name; });
  REQUIRE(found != decision.options.end());
  return *found;
}

TEST_CASE("orders come just in time, and power before the servers that need it") {
  expansion_problem problem = stepping(130, 8);
  problem.increments[0].validation = 1_month;
  problem.increments[0].flags.new_node_type = true;
  problem.ceilings = {{"power", 110, ceiling_upgrade{"add a UPS", 50, 1800_usd, 5_month}},
                      {"fabric", 130, ceiling_upgrade{"add a tier", 900, 900_usd, 1_month}}};
  const expansion_decision decision = expansion_decision_of(problem, quick);
  CHECK(decision.options[decision.chosen].plan.name == "staged");
  REQUIRE(decision.orders.size() == 2);
  const dated_order& ups = decision.orders[0];
  const dated_order& nodes = decision.orders[1];
  CHECK(
      (ups.action == "add a UPS" && ups.units == 50 && ups.trigger.cause == order_cause::ceiling));
  CHECK((ups.ordered == 2_month && ups.ready == 7_month));  // when the nodes are delivered
  CHECK((nodes.count == 3 && nodes.ordered == 5_month && nodes.ready == 8_month));
  CHECK((nodes.depends_on == std::vector<std::size_t>{0} && nodes.flags.new_node_type));
  CHECK(nodes.trigger.needed == 100);
  CHECK(near(nodes.benefit.mean.base, 4 * (30 * 100.0 - 3 * 20)));
  CHECK(near(ups.benefit.mean.base, nodes.benefit.mean.base - 4 * 10));
  CHECK((decision.periods[7].capacity == 100 && decision.periods[8].capacity == 130));
  CHECK(decision.periods[5].outlay.base == 1800);
  CHECK(decision.unmet.empty());
  CHECK(decision.options[0].plan.name == "do nothing");
  CHECK(decision.options[0].reason == "costs $11,720 more, mostly in shortfall");
  CHECK(option(decision, "buy now for the peak").risk.idle_spend.mean.base > 0);
}

TEST_CASE("any number of ceilings is lifted, and any number of holdings retired") {
  expansion_problem problem = stepping(400, 6);
  for (int c = 0; c < 12; ++c) {
    problem.ceilings.push_back(
        {fmt::format("limit {}", c), 100.0 + c, ceiling_upgrade{"lift", 100, 180_usd, 3_month}});
  }
  const auto cost = [&] { return plan_risks_of(problem, {staged_plan_of(problem)})[0].cost.mean; };
  // For six months: 30 nodes at $20, and three of each upgrade at $1.
  CHECK(near(cost(), 6 * (30 * 20_usd + 12 * 3 * 1_usd)));

  problem = stepping(100, 0);
  problem.increments[0].lead_time = 0_month;
  problem.holdings.clear();
  for (int h = 0; h < 20; ++h) {
    problem.holdings.push_back({.name = fmt::format("old {}", h),
                                .units = 5,
                                .running_cost = 50_usd / 1_month,
                                .retirable = true});
  }
  CHECK(near(cost(), 12 * 10 * 20_usd));
}

TEST_CASE("the alternatives to buying compete with it") {
  expansion_problem problem = stepping(120, 6);
  CHECK(summary(problem) == "2 node at 4; ");
  SUBCASE("reclaiming") {
    problem.increments.push_back(
        {.name = "idle", .kind = order_kind::reclaim, .units = 10, .price = 50_usd});
    CHECK(summary(problem) == "1 node at 4; 1 idle at 6; ");
  }
  SUBCASE("a pod, where a ceiling counts each box") {
    problem.ceilings = {{"ports", 11}};
    problem.holdings[0].takes = {{"ports", 10}};
    problem.increments[0].takes = {{"ports", 1}};
    problem.increments.push_back(
        {.name = "pod", .units = 32, .price = 4000_usd, .takes = {{"ports", 1}}});
    CHECK(summary(problem) == "1 pod at 6; ");
  }
  SUBCASE("renting until the next generation") {
    problem.increments.push_back(
        {.name = "next", .units = 20, .price = 300_usd, .available_from = 7_month});
    CHECK(summary(problem) == "2 node at 4; ");
    problem.rental = overflow_rental{4_usd / 1_month};
    CHECK(summary(problem) == "1 next at 7; ");
    CHECK(expansion_decision_of(problem, quick).periods[6].rented == 20);
  }
  SUBCASE("a commitment that ends") {
    problem.scenarios[0].needed = monthly({{100, 100, 100, 120, 120, 100, 100, 100}});
    problem.increments.push_back({.name = "lease",
                                  .kind = order_kind::commitment,
                                  .units = 10,
                                  .price = 0_usd,
                                  .running_cost = 40_usd / 1_month,
                                  .until = 5_month});
    CHECK(summary(problem) == "2 lease at 3; ");
  }
  SUBCASE("retiring what costs more to run than to replace") {
    problem.holdings[0].retirable = true;
    problem.holdings[0].running_cost = 199_usd / 1_month;
    CHECK(summary(problem) == "2 node at 4; ");
    problem.holdings[0].running_cost = 201_usd / 1_month;
    CHECK(summary(problem) == "10 node at 0; 1 pool at 2; 2 node at 4; ");
  }
  SUBCASE("an end of support") {
    problem.holdings[0].until = 9_month;
    const expansion_decision decision = expansion_decision_of(problem, quick);
    CHECK(decision.orders.back().count == 10);
    CHECK(decision.orders.back().trigger.cause == order_cause::replacement);
  }
}

TEST_CASE("under uncertain demand it buys to the newsvendor's quantile, or to the service level") {
  std::vector<std::vector<double>> paths;
  for (int i = 1; i <= 20; ++i) paths.push_back(step_to(100.0 + 10 * i, 2));
  expansion_problem problem = stepping(0, 0);
  problem.scenarios[0].needed = monthly(paths);
  problem.shortfall_price = 7_usd / 1_month;  // 1 - 2/7 of 20 paths is 14.3
  CHECK(summary(problem) == "15 node at 0; ");
  expansion_options options = quick;
  options.criterion = plan_criterion::service_level;
  options.service_level = 90_pct;
  const expansion_decision decision = expansion_decision_of(problem, options);
  CHECK(decision.options[decision.chosen].units_added == 180);
  CHECK(option(decision, "staged for least cost").reason ==
        "misses the service level in 10 of 12 periods");
}

TEST_CASE("least regret hedges against an unlikely scenario, and what all agree on is named") {
  expansion_problem problem = stepping(120, 2);
  problem.scenarios[0].weight = 9;
  problem.scenarios.push_back({"boom", 1, monthly({step_to(200, 2)})});
  problem.shortfall_price = 5_usd / 1_month;
  problem.order_interval = 12_month;
  problem.ceilings = {{"power", 500, ceiling_upgrade{"add a UPS", 50, 1800_usd}}};
  expansion_options options = quick;
  const expansion_decision thrifty = expansion_decision_of(problem, options);
  CHECK(thrifty.options[thrifty.chosen].units_added == 20);
  CHECK(near(thrifty.options[thrifty.chosen].risk.worst_regret.base, 10 * 80 * (5.0 - 2)));
  REQUIRE(thrifty.robust.size() == 2);
  CHECK(
      (thrifty.robust[0].least == 2 && thrifty.robust[0].now == 2 && thrifty.robust[0].most == 10));
  CHECK(thrifty.robust[1].most == 0);
  options.criterion = plan_criterion::least_regret;
  const expansion_decision hedged = expansion_decision_of(problem, options);
  CHECK(hedged.options[hedged.chosen].units_added == 70);  // regrets of 5 x 200 and 3 x 300
  CHECK(option(hedged, "staged").verdict == option_verdict::more_regret);
  options.criterion = plan_criterion::tail_cost;
  const expansion_decision careful = expansion_decision_of(problem, options);
  CHECK(careful.options[careful.chosen].units_added == 100);
}

TEST_CASE("demand that nothing can meet names the constraint and the shortfall") {
  struct example {
    void (*change)(expansion_problem&);
    expansion_constraint constraint;
    const char* name;
    double shortfall;
    double until;
  };
  using enum expansion_constraint;
  using problem_ref = expansion_problem&;
  const std::vector<example> examples{
      {[](problem_ref p) {
         p.ceilings = {{"cooling", 500}, {"power", 125}};
       },
       ceiling, "power", 30, 12},
      {[](problem_ref p) {
         p.ceilings = {{"power", 125, ceiling_upgrade{"UPS", 99, 1_usd, 7_month}}};
       },
       upgrade_lead_time, "power", 30, 7},
      {[](problem_ref p) { p.budget = 1900_usd; }, budget, "budget", 20, 12},
      {[](problem_ref p) { p.increments[0].most = 1; }, supply, "node", 40, 12},
      {[](problem_ref p) { p.increments[0].lead_time = 6_month; }, lead_time, "node", 50, 6},
      {[](problem_ref p) { p.scenarios[0].supply_delay = 3_month; }, lead_time, "node", 50, 5},
      {[](problem_ref p) { p.increments.clear(); }, nothing_offered, "capacity", 50, 12},
      {[](problem_ref p) {
         p.increments.clear();
         p.rental = {1_usd / 1_month, 15};
       },
       rental_quota, "rental quota", 35, 12}};
  for (const example& each : examples) {
    CAPTURE(each.constraint);
    expansion_problem problem = stepping(150, 4);
    each.change(problem);
    const std::vector<unmet_demand> unmet = expansion_decision_of(problem, quick).unmet;
    REQUIRE(unmet.size() == 1);
    CHECK(unmet[0].constraint == each.constraint);
    CHECK(unmet[0].name == each.name);
    CHECK(unmet[0].shortfall == each.shortfall);
    CHECK((unmet[0].from == 4_month && unmet[0].to == each.until * 1_month));
  }
  expansion_problem by_choice = stepping(150, 4);
  by_choice.shortfall_price = 1_usd / 1_month;
  const expansion_decision decision = expansion_decision_of(by_choice, quick);
  CHECK((decision.chosen == 0 && decision.unmet.empty()));
}

TEST_CASE("assumptions are ranked by their swing, and a cut shows what slips") {
  expansion_problem problem = stepping(150, 4);
  problem.scenarios[0].needed[0][0] = problem.scenarios[0].needed[0][1] = 50;
  problem.order_interval = 2_month;
  const expansion_decision decision = expansion_decision_of(problem);
  REQUIRE(decision.sensitivities.size() == 5);
  const assumption_effect& demand = decision.sensitivities[0];
  CHECK(demand.assumption == "demand");
  CHECK((demand.lower.units_added == 20 && demand.higher.units_added == 80));
  CHECK(near(demand.lower.regret.base, 3 * 8 * 20.0));
  CHECK(near(demand.swing.base, (8 * 8 + 2 * 2 - 2 * 8) * 20.0));
  const budget_cut_effect cut = decision.budget_cut.value_or(budget_cut_effect{});
  REQUIRE(cut.slips.size() == 1);
  CHECK((cut.slips[0].count == 1 && !cut.slips[0].delay));
  CHECK(near(cut.extra_cost.mean.base, 8 * (1000.0 - 20)));

  problem.scenarios[0].needed = monthly({std::vector<double>(24, 150)});
  problem.yearly_budget = 3000_usd;
  problem.increments[0].most = 10;
  problem.scenarios[0].needed[0][23] = 200;
  const expansion_decision yearly = expansion_decision_of(problem, {.sensitivity_step = 0_pct});
  CHECK(yearly.budget_cut.value_or(cut).slips.at(0).delay == 10_month);
}

TEST_CASE("a decision is consistent, and the same on any number of threads") {
  expansion_problem problem = test::sample_expansion(4, 14);
  problem.ceilings[0].units = 560;
  expansion_options options{.plans = {{.name = "too many", .orders = {{"node", 50}}}},
                            .search_width = 256};
  const expansion_decision decision = expansion_decision_of(problem, options);
  CHECK(decision.options.back().verdict == option_verdict::breaks_limit);
  std::vector<expansion_plan> plans;
  for (const expansion_option& each : decision.options) plans.push_back(each.plan);
  const std::vector<plan_risk> again = plan_risks_of(problem, plans);
  const money least = decision.options[decision.chosen].risk.cost.mean;
  for (std::size_t i = 0; i + 1 < plans.size(); ++i) {
    const expansion_option& each = decision.options[i];
    const plan_costs& terms = each.risk.terms;
    CAPTURE(each.plan.name);
    CHECK_FALSE(each.risk.breach);
    CHECK(again[i].cost.mean == each.risk.cost.mean);
    CHECK(near(terms.capital + terms.running + terms.energy + terms.rental + terms.shortfall,
               each.risk.cost.mean));
    CHECK(near(least + each.extra_cost.mean, each.risk.cost.mean));
    CHECK((each.risk.cost.mean >= least && each.risk.tail_cost.mean >= each.risk.cost.mean));
  }
  options.risk.threads = 4;
  const expansion_decision threaded = expansion_decision_of(problem, options);
  CHECK(threaded.options[threaded.chosen].risk.cost.mean == least);
  CHECK(threaded.sensitivities[1].swing == decision.sensitivities[1].swing);
  CHECK_REFUSED("search_width is 3", expansion_decision_of(problem, {.search_width = 3}));
  CHECK_REFUSED("service_level is 120 %", staged_plan_of(problem, {.service_level = 120_pct}));
}

}  // namespace expansion_test

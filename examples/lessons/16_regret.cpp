// Demand may stall, double or boom before an order can arrive. Which should we buy for?

#include <algorithm>
#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include <plenum/planning/risk_study.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

/// Three years of demand: 256 GPUs for six months, and then another level.
expansion_scenario stepping_to(const char* name, double weight, double gpus) {
  sample_paths needed(1, 36, 1_month);
  std::ranges::fill(needed[0], gpus);
  std::ranges::fill(needed[0].first(6), 256);
  return {.name = name, .weight = weight, .needed = needed};
}

/// Orders some nodes now, then follows demand, and rents while it waits for deliveries.
expansion_plan order_now(const char* name, std::int64_t nodes) {
  expansion_plan plan{.name = name, .rents = true, .rule = reorder_rule{"node"}};
  if (nodes > 0) plan.orders = {{"node", nodes}};
  return plan;
}

std::vector<plan_risk> compare_plans() {
  const expansion_problem problem{
      // The prices are made up.
      .scenarios = {stepping_to("stall", 1, 256), stepping_to("double", 2, 512),
                    stepping_to("boom", 1, 1'024)},
      .holdings = {{.name = "cluster", .units = 256}},
      .increments = {{.name = "node", .units = 8, .price = 280'000_usd, .lead_time = 6_month}},
      .rental = overflow_rental{.price = 3_usd / 1_h, .quota = 256},
      .shortfall_price = 6_usd / 1_h};
  return plan_risks_of(problem, {order_now("wait and see", 0), order_now("buy for double", 32),
                                 order_now("buy in between", 52), order_now("buy for a boom", 96)});
}

double millions(money amount) { return amount / money{1e6_usd}; }

}  // namespace

int main() {
  const std::vector<plan_risk> plans = compare_plans();
  fmt::print("What does each plan cost over three years, in millions of dollars?\n\n  {:<14}", "");
  for (const scenario_risk& future : plans[0].scenarios) fmt::print("{:>8}", future.scenario);
  fmt::print("   expected   worst regret\n");
  for (const plan_risk& plan : plans) {
    fmt::print("  {:<14}", plan.plan);
    for (const auto& future : plan.scenarios) fmt::print("{:>8.1f}", millions(future.cost.mean));
    fmt::print("{:>11.1f}{:>15.1f}\n", millions(plan.cost.mean), millions(plan.worst_regret));
  }

  const plan_risk cheap = std::ranges::min(plans, {}, [](auto& p) { return p.cost.mean.base; });
  const plan_risk safe = std::ranges::min(plans, {}, [](auto& p) { return p.worst_regret.base; });
  const auto is_best = [](const scenario_risk& future) { return future.regret.mean <= 0_usd; };
  fmt::print("\n\"{}\" is cheapest on average, but may prove a mistake of ${:.1f} million.\n",
             cheap.plan, millions(cheap.worst_regret));
  fmt::print("\"{}\" is best in {} of the futures, and at most ${:.1f} million off.\n", safe.plan,
             std::ranges::count_if(safe.scenarios, is_best), millions(safe.worst_regret));
  fmt::print("That insurance raises the expected cost from ${:.1f} million to ${:.1f} million.\n",
             millions(cheap.cost.mean), millions(safe.cost.mean));
}

#pragma once

// What `expansion_decision_of` takes beside the problem, and what it returns.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/expansion_plan.hpp"
#include "plenum/planning/expansion_problem.hpp"
#include "plenum/planning/plan_risk.hpp"

namespace plenum {

/// What makes one plan better than another.
enum class plan_criterion : std::uint8_t {
  expected_cost,  ///< The least mean present value.
  tail_cost,      ///< The least mean of the dearest futures: see `risk_options::tail`.
  least_regret,   ///< In the scenario where the plan's regret is greatest.
  /// The least expected cost that keeps the service level in every period, or comes closest to it.
  service_level
};

/// How plans are searched for, judged and tested.
struct expansion_options {
  plan_criterion criterion = plan_criterion::expected_cost;
  fraction service_level{0.95};         ///< The chance that a period has no shortfall.
  std::vector<expansion_plan> plans{};  ///< Your own, to compare with those that are searched.
  fraction sensitivity_step{0.2};       ///< Each assumption moves by this much; 0 for no ranking.
  fraction budget_cut{0.2};             ///< Of the chosen plan's outlay; 0 for no such test.
  /// The most combinations of counts that one pass of the search holds. If the problem has no more,
  /// the search is exact.
  std::int64_t search_width = 1024;
  risk_options risk{};  ///< Its `baseline` is not used: savings are measured from doing nothing.
  bool reactive_rule = true;  ///< Whether a rule competes with the plans of dated orders.
};

/// Why a plan has an order.
enum class order_cause : std::uint8_t {
  demand,       ///< The need grows past the capacity.
  replacement,  ///< Of a holding that leaves before the next delivery.
  ceiling,      ///< Later orders need the room.
  saving        ///< A retirement that costs less than keeping on.
};

/// When to go ahead with an order, in terms that can be watched.
struct order_trigger {
  order_cause cause = order_cause::demand;
  /// The median need in the period before the order date. Order earlier if the need passes it
  /// earlier, and plan again if it has not by then. Unknown for an order that is due now.
  std::optional<double> needed{};
  std::optional<fraction> utilization{};  ///< `needed` over the capacity of that period.
  std::string text{};                     ///< The same in a phrase.
};

/// One order of the chosen plan, with its dates and its grounds.
struct dated_order {
  std::string item{};    ///< As in `expansion_order`.
  std::string action{};  ///< The increment's name, the upgrade's, or "retire" and the holding's.
  order_kind kind = order_kind::purchase;
  std::int64_t count = 0;
  double units = 0;  ///< Added to capacity, or by an upgrade to its ceiling. Retiring is negative.
  money price{};     ///< Of all `count`, at today's prices.
  duration ordered{};
  duration ready{};  ///< In service, if supply is not delayed.
  order_trigger trigger{};
  std::vector<std::size_t> depends_on{};  ///< Positions of the orders that make room for it.
  /// The rise in expected cost if it were dropped, with the orders that depend on it. For a rule's
  /// order, the mean is over the futures that reach its trigger.
  sampled_mean<money> benefit{};
  increment_flags flags{};  ///< Set on the first order of an item.
};

/// One period of the chosen plan, in units.
struct capacity_period {
  duration start{};
  double held = 0;         ///< What is left of today's estate and orders in flight.
  double capacity = 0;     ///< With the plan's orders, if supply is not delayed.
  double needed_low = 0;   ///< The 10th percentile over all scenarios.
  double needed = 0;       ///< The median.
  double needed_high = 0;  ///< The 90th percentile.
  double rented = 0;       ///< The mean need that rental covers.
  double shortfall = 0;    ///< The mean.
  fraction shortfall_chance{};
  money outlay{};  ///< For the orders placed at its start, at today's prices.
};

/// Why an option won or lost.
enum class option_verdict : std::uint8_t {
  chosen,
  same_plan,  ///< As the chosen one.
  breaks_limit,
  misses_service_level,
  more_regret,
  worse_tail,
  costs_more
};

/// A plan that was compared, with how it fared.
struct expansion_option {
  expansion_plan plan{};
  plan_risk risk{};
  double units_added = 0;            ///< By its orders; for a rule, on the median path.
  money outlay{};                    ///< For the same, at today's prices.
  sampled_mean<money> extra_cost{};  ///< Above the chosen plan, future by future.
  option_verdict verdict = option_verdict::chosen;
  std::string reason{};  ///< Why it won or lost, in a phrase.
};

/// What keeps every plan from meeting some need.
enum class expansion_constraint : std::uint8_t {
  nothing_offered,    ///< There is no increment and no rental.
  rental_quota,       ///< There is no increment, and the quota is used up.
  supply,             ///< An increment's `most` is reached.
  lead_time,          ///< An increment cannot be in service by then.
  budget,             ///< The total or the yearly one.
  upgrade_lead_time,  ///< A ceiling binds, and its upgrade cannot be ready by then.
  ceiling             ///< A ceiling binds, and has no upgrade left.
};

/// Need that no plan can meet, even with the whole rental quota.
struct unmet_demand {
  expansion_constraint constraint = expansion_constraint::nothing_offered;
  std::string name{};    ///< Of the ceiling or increment, "budget" or "rental quota".
  duration from{};       ///< The start of the first period in which it binds.
  duration to{};         ///< The end of the last.
  duration worst{};      ///< The start of the period with the greatest shortfall.
  double shortfall = 0;  ///< Units, in that period.
  std::string text{};    ///< The constraint in a phrase.
};

/// The best plan if one scenario were known to be true.
struct scenario_answer {
  std::string scenario{};
  std::size_t option = 0;  ///< Its position among the options.
  std::vector<unmet_demand> unmet{};
};

/// What the scenarios' own best plans agree on about one item.
struct robust_decision {
  std::string item{};
  std::string action{};
  order_kind kind = order_kind::purchase;
  std::int64_t least = 0;                ///< Every one orders at least so many.
  std::int64_t most = 0;                 ///< None orders more. At 0, no scenario wants it.
  std::int64_t now = 0;                  ///< Every one orders at least so many at once.
  std::optional<duration> ordered_by{};  ///< When every one has ordered `least`, if that is any.
};

/// The answer with one assumption moved.
struct moved_assumption {
  money cost{};            ///< Expected, of a plan made for it.
  double units_added = 0;  ///< By that plan.
  money regret{};          ///< Of keeping the chosen plan instead.
};

/// How far the answer moves with one assumption, by `expansion_options::sensitivity_step` each way.
struct assumption_effect {
  std::string assumption{};
  moved_assumption lower{};
  moved_assumption higher{};
  money swing{};  ///< Between the two costs.
};

/// Orders that a smaller budget delays or drops.
struct order_slip {
  std::string action{};
  std::int64_t count = 0;
  duration ordered{};               ///< Before the cut.
  std::optional<duration> delay{};  ///< Unknown if they are dropped.
};

/// The best plan with less money: see `expansion_options::budget_cut`.
struct budget_cut_effect {
  money budget{};  ///< After the cut.
  std::vector<order_slip> slips{};
  sampled_mean<money> extra_cost{};  ///< Of the best plan within it, over the chosen one.
  sampled_mean<fraction> shortfall_chance{};
};

/// The chosen plan, the options that it beat, and how far it can be relied on.
struct expansion_decision {
  std::vector<expansion_option> options{};  ///< Doing nothing is first.
  std::size_t chosen = 0;                   ///< A position in `options`.
  /// The chosen plan, by order date. A rule's orders are those of the median path.
  std::vector<dated_order> orders{};
  std::vector<capacity_period> periods{};
  /// Greatest shortfall first. It is of the median need, or under `plan_criterion::service_level`
  /// of the need at that level. Empty if some plan meets it.
  std::vector<unmet_demand> unmet{};
  std::vector<scenario_answer> scenarios{};  ///< In the problem's order.
  std::vector<robust_decision> robust{};
  std::vector<assumption_effect> sensitivities{};  ///< Greatest swing first.
  std::optional<budget_cut_effect> budget_cut{};   ///< Unknown if the plan spends nothing.
  std::int64_t futures = 0;                        ///< Of each scenario.
};

}  // namespace plenum

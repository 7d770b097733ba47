#pragma once

// The parts of a `decision_record` that say what to do and what it costs.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/expansion_decision.hpp"
#include "plenum/planning/expansion_problem.hpp"
#include "plenum/planning/plan_risk.hpp"

namespace plenum {

/// What is to be done before the next quarter.
enum class decision_kind : std::uint8_t {
  no_conclusion,     ///< The evidence is too thin: see `decision_record::to_collect`.
  buy_nothing,       ///< Today's size will do, and no order is due.
  change_policy,     ///< Or reclaim, or find the cause of the waits; and buy nothing.
  buy,               ///< An order is due.
  upgrade_facility,  ///< The hall or the fabric limits the plan, whatever else is bought.
  rent,              ///< Today's need is above the capacity, and renting is the cheaper way.
  confirm_first,     ///< The orders rest on a guess: see `record_decision::to_confirm`.
  falls_short        ///< No order meets the need: a limit fails, or the budget is too small.
};

/// High with no doubt on record, medium with one, and low with more or with an order to confirm.
enum class confidence_level : std::uint8_t { low, medium, high };

/// One order or change of the plan.
struct record_action {
  order_kind kind = order_kind::purchase;
  std::string what{};
  std::vector<std::string> lifts{};  ///< The resources that an upgrade adds to, by name.
  std::int64_t count = 1;
  double units = 0;  ///< That it adds, or for an upgrade makes room for; 0 if that is unknown.
  std::optional<money> price{};        ///< Of all `count`.
  std::optional<money> yearly_cost{};  ///< Of running them, without the energy of their work.
  duration order_by{};
  duration ready{};
  std::string why{};  ///< Its trigger, what it waits for, and what operators must prepare for.
  std::optional<money> benefit{};  ///< The rise in expected cost without it.
};

/// A limit that fails, and that no order which is due cures.
struct record_unmet_limit {
  std::string name{};
  std::string unit{};              ///< As in `record_resource`.
  std::optional<double> demand{};  ///< Of today's work. Absent if only the work to come fails it.
  double supply = 0;
  duration from{};  ///< Today, or the month by which it fails in half of the futures.
};

/// What to do, why, and how sure that is.
struct record_decision {
  decision_kind kind = decision_kind::no_conclusion;
  std::string headline{};
  std::string reason{};
  std::vector<std::string> to_confirm{};  ///< Before the orders that are due now are placed.
  std::vector<record_unmet_limit> unmet_limits{};  ///< Soonest first.
  std::vector<record_action> actions{};            ///< By order date.
  std::optional<duration> horizon{};               ///< Absent if there is no plan.
  std::optional<money> due_now{};                  ///< For the priced orders of the next quarter.
  std::optional<money> outlay{};                   ///< For all the priced orders.
  confidence_level confidence = confidence_level::low;
  std::vector<std::string> confidence_basis{};  ///< The grounds for it.
  std::vector<std::string> would_change{};      ///< What would change the answer.
};

/// One year of the chosen plan, at today's prices and not discounted.
struct record_year {
  duration start{};
  money orders{};
  money running{};  ///< Of today's cluster too.
  money energy{};   ///< Of its work: a mean over the futures, as is `rental`.
  money rental{};
};

/// When to rent, and when to buy instead, as rules that an operator can apply.
struct record_rental {
  double mean_units = 0;                  ///< Of the need, that rental covers over the plan.
  std::optional<duration> burst_after{};  ///< The wait after which a job must go, to start in time.
  /// The share of its time that one more unit must be busy to beat renting. Absent if none does.
  std::optional<fraction> buy_above{};
};

/// What the chosen plan costs, and what is left out of that.
struct record_costs {
  std::optional<plan_costs> expected{};  ///< Of the chosen plan. Absent if the node has no price.
  std::vector<record_year> years{};
  std::vector<std::string> unpriced{};    ///< What every amount leaves out.
  std::optional<record_rental> rental{};  ///< If the site gives a rental price.
};

/// As `expansion_option`. The amounts are absent if the node has no price.
struct record_option {
  std::string name{};
  bool chosen = false;
  option_verdict verdict = option_verdict::chosen;
  double units_added = 0;
  std::optional<money> outlay{};
  std::optional<money> expected_cost{};  ///< A present value, with shortfalls at their price.
  std::optional<money> standard_error{};
  std::optional<money> tail_cost{};
  std::optional<money> idle_spend{};
  std::optional<money> worst_regret{};  ///< Over the scenarios.
  fraction time_short{};                ///< The share of months in which the need is not met.
  double mean_shortfall = 0;
  std::string reason{};
};

}  // namespace plenum

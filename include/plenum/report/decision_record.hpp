#pragma once

// The library's finished product, as plain data: every form is made from it alone. Times count from
// `decision_record::as_of`, capacity is in its `unit`, and money is in its `currency`.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/capacity/staffing.hpp"
#include "plenum/forecast/recalibration.hpp"
#include "plenum/planning/assumption.hpp"
#include "plenum/planning/expansion_decision.hpp"
#include "plenum/planning/size_curve.hpp"
#include "plenum/planning/wait_history.hpp"
#include "plenum/planning/weekly_findings.hpp"
#include "plenum/workloads/envelope.hpp"

namespace plenum {

/// The version of the JSON that this release writes.
inline constexpr std::int64_t record_format = 1;

/// What is to be done before the next quarter.
enum class decision_kind : std::uint8_t {
  no_conclusion,  ///< The evidence is too thin: see `decision_record::to_collect`.
  buy_nothing,
  change_policy,  ///< Or reclaim, or find the cause of the waits; and buy nothing.
  buy,
  upgrade_facility,  ///< The hall or the fabric limits the plan, whatever else is bought.
  rent,              ///< Today's need is above the capacity, and renting is the cheaper way.
  confirm_first,     ///< The orders rest on a guess: see `record_decision::to_confirm`.
  falls_short        ///< Nothing is ordered although the need is not met, as for want of budget.
};

enum class confidence_level : std::uint8_t { low, medium, high };

struct record_action {
  order_kind kind = order_kind::purchase;
  std::string what{};
  std::int64_t count = 1;
  double units = 0;  ///< That it adds, or for an upgrade makes room for; 0 if that is unknown.
  std::optional<money> price{};        ///< Of all `count`.
  std::optional<money> yearly_cost{};  ///< Of running them, without the energy of their work.
  duration order_by{};
  duration ready{};
  std::string why{};  ///< Its trigger, what it waits for, and what operators must prepare for.
  std::optional<money> benefit{};  ///< The rise in expected cost without it.
};

struct record_decision {
  decision_kind kind = decision_kind::no_conclusion;
  std::string headline{};
  std::string reason{};
  std::vector<std::string> to_confirm{};  ///< Before the orders that are due now are placed.
  std::vector<record_action> actions{};   ///< By order date.
  std::optional<duration> horizon{};      ///< Absent if there is no plan.
  std::optional<money> due_now{};         ///< For the priced orders of the next quarter.
  std::optional<money> outlay{};          ///< For all the priced orders.
  confidence_level confidence = confidence_level::low;
  std::vector<std::string> confidence_basis{};
  std::vector<std::string> would_change{};  ///< What would change the answer.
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

struct record_costs {
  std::optional<plan_costs> expected{};  ///< Of the chosen plan. Absent if the node has no price.
  std::vector<record_year> years{};
  std::vector<std::string> unpriced{};    ///< What every amount leaves out.
  std::optional<record_rental> rental{};  ///< If the site gives a rental price.
};

/// A yearly trend, with its 80 % interval.
struct record_growth {
  fraction yearly{};
  fraction low{};
  fraction high{};
};

struct record_class {
  std::string name{};
  bool planned = false;  ///< From the site, not from the log.
  std::optional<record_growth> growth{};
  std::string promise{};
  std::optional<duration> wait{};  ///< At the promise's percentile.
  std::optional<bool> kept{};      ///< At today's size.
  std::string limited_by{};
  std::string cause{};  ///< Of its waits.
  std::optional<money> yearly_cost{};
  std::optional<money> job_cost{};  ///< Of a mean job.
};

struct record_loss {
  std::string name{};
  std::optional<double> units{};
};

/// One resource at the size that today's work needs, in the base unit of its kind.
struct record_resource {
  std::string name{};
  double demand = 0;
  std::optional<double> supply{};
};

struct record_capacity {
  std::optional<double> installed{};
  bool installed_assumed = false;     ///< From what the jobs held, so the cluster may be larger.
  std::vector<record_loss> losses{};  ///< From `installed` to `effective`.
  std::optional<double> effective{};
  std::optional<double> reserved{};  ///< Set aside by the site.
  std::optional<double>
      needed_as_reserve{};              ///< Of `needed`: what stands ready so that promises hold.
  std::optional<double> reclaimable{};  ///< At most: held by jobs, and wasted.
  std::optional<double> needed{};       ///< By today's work, run as it is today.
  std::vector<record_resource> resources{};
  size_curve wait_curve{};
};

struct record_scenario {
  std::string name{};
  fraction weight{};
  std::vector<envelope<double>> needed{};  ///< On each horizon, as in `class_outlook`.
  std::optional<money> expected_cost{};    ///< Of the chosen plan, if this scenario comes true.
  std::optional<money> regret{};           ///< What it then costs above the best option.
};

/// As `limit_timing`.
struct record_limit {
  std::string name{};
  std::string supply{};  ///< With its unit.
  std::optional<duration> early{};
  std::optional<duration> median{};
  std::optional<duration> late{};
  fraction chance{};
};

/// The need's 10th, 50th and 90th percentile, against the plan's capacity.
struct record_month {
  duration start{};
  double low = 0;
  double median = 0;
  double high = 0;
  double capacity = 0;
};

struct record_outlook {
  std::vector<std::string> horizons{};
  std::vector<record_scenario> scenarios{};
  std::vector<record_limit> limits{};  ///< If nothing is bought; soonest first.
  std::vector<record_month> months{};
  std::vector<std::string> warnings{};
  std::vector<series_point> submitted{};  ///< The history of submitted work, in mean units.
  stored_forecast forecast{};             ///< Of that, for the next record to score.
};

/// As `expansion_option`. The amounts are absent if the node has no price.
struct record_option {
  std::string name{};
  bool chosen = false;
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

struct record_indicators {
  std::optional<fraction> utilization{};  ///< Allocated, of what is installed today.
  std::optional<money> yearly_cost{};     ///< Of what is installed today.
  std::optional<money> unit_hour_cost{};  ///< Of one allocated unit.
  std::optional<duration> time_to_deploy{};
  std::optional<duration> time_to_upgrade{};  ///< The longest lead time of the plan's upgrades.
};

enum class trigger_kind : std::uint8_t { sustained_breach, unplaceable_shape, order_date, drift };

struct record_trigger {
  trigger_kind kind = trigger_kind::sustained_breach;
  std::optional<bool> fired{};  ///< Unknown if the evidence cannot tell.
  std::string finding{};
};

struct record_change {
  std::string what{};
  std::string before{};
  std::string now{};
};

/// What the last stage adds.
struct record_follow_up {
  std::vector<record_trigger> triggers{};
  std::vector<record_change> changes{};  ///< Empty if there is no previous record.
  std::string forecast_check{};          ///< How the previous record's forecast did.
};

struct record_model_error {
  std::string model{};
  std::string error{};
};

/// A paragraph, or a table: figures as they are shown, with their units.
struct record_block {
  std::string text{};
  std::string alignment{};  ///< '<' or '>' for each column; empty for a paragraph.
  std::vector<std::string> header{};
  std::vector<std::vector<std::string>> rows{};
  bool is_command = false;  ///< The text is for a shell, and must not be wrapped.
};

struct record_appendix {
  std::string title{};
  std::vector<record_block> blocks{};
};

struct decision_record {
  std::string site_name{};
  std::vector<std::string> sources{};
  std::optional<duration> as_of{};  ///< Today, as a Unix time.
  std::uint64_t seed = 1;
  std::string unit{};  ///< Such as "GPU" or "processor".
  plenum::currency currency{};
  wait_promise promise{};

  record_decision decision{};
  record_costs costs{};
  std::vector<record_class> classes{};
  record_capacity capacity{};
  record_outlook outlook{};
  std::vector<record_option> options{};
  std::vector<std::string> risks{};  ///< Of buying too little, and too much.
  record_indicators indicators{};
  record_follow_up follow_up{};
  plenum::wait_history wait_history{};
  weekly_findings last_week{};

  std::vector<std::string> to_collect{};  ///< The facts that would sharpen it, the most first.
  std::vector<assumption> assumptions{};
  std::vector<record_model_error> model_errors{};
  record_appendix data_quality{};
  std::vector<record_appendix> appendices{};

  [[nodiscard]] bool any_trigger_fired() const {
    return std::ranges::any_of(follow_up.triggers,
                               [](const record_trigger& each) { return each.fired == true; });
  }
};

}  // namespace plenum

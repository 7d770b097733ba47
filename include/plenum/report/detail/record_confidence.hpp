#pragma once

// How sure a decision is, and what would change it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/record_basis.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

inline std::vector<std::string> doubts_about(const decision_record& record,
                                             const record_basis& basis) {
  const review& found = basis.today.review;
  std::vector<std::string> doubts;
  const auto doubt = [&doubts](bool holds, std::string text) {
    if (holds) doubts.push_back(std::move(text));
  };
  doubt(record.capacity.installed_assumed, "Today's size is inferred from what the jobs held.");
  doubt(std::ranges::any_of(record.decision.actions,
                            [](const record_action& each) {
                              return each.kind == order_kind::upgrade && each.units > 0 &&
                                     !each.price;
                            }),
        "Upgrades with no quote are weighed as if they were free.");
  doubt(!found.size, "There is no log: the need is modelled from the planned work.");
  if (!found.size) return doubts;
  const size_review& size = *found.size;
  const std::int64_t installed = found.units.value_or(0);
  doubt(!is_calibrated(found), "The log has no waits to calibrate on.");
  doubt(found.coverage.active < 6_month,
        fmt::format("The log covers {}, too little to show growth or seasons.",
                    in_months(found.coverage.active)));
  doubt(basis.promise_is_broken() && !basis.today.site.wait, "The wait promise is assumed.");
  doubt(size.queue.units > 2 * installed,
        "The size needed is over twice the one that the waits were measured on.");
  doubt(10 * size.queue.units < installed,
        "The log's jobs need under a tenth of the cluster: it may not be the whole log.");
  doubt(basis.waits_are_unexplained(),
        "The simulation does not explain most of the recorded waits.");
  doubt(2 * (size.high - size.low) > size.queue.units,
        "The size is very sensitive to the error in the waits.");
  return doubts;
}

/// Each doubt lowers the confidence by a level. The ranges that follow them do not.
inline void add_confidence(decision_record& record, const record_basis& basis) {
  const record_words say{record};
  record_decision& made = record.decision;
  std::vector<std::string>& lines = made.confidence_basis = doubts_about(record, basis);
  const capacity_increment& node = basis.design->problem.increments.at(0);
  const auto own = std::ranges::find(basis.plan->robust, node.name, &robust_decision::item);
  const bool compared = own != basis.plan->robust.end() && basis.plan->scenarios.size() > 1;
  const bool buys_now = std::ranges::any_of(made.actions, [&](const record_action& each) {
    return is_due(each) && each.kind == order_kind::purchase;
  });
  if (compared && buys_now && own->now == 0)
    lines.emplace_back("In at least one scenario, it would be best to order nothing now.");
  made.confidence = static_cast<confidence_level>(2 - std::min<std::size_t>(2, lines.size()));
  if (!made.to_confirm.empty()) made.confidence = confidence_level::low;

  const std::optional<size_review>& size = basis.today.review.size;
  if (size && size->low != size->high) {
    lines.push_back(fmt::format("Given the error in the waits, the log's jobs need {} to {}.",
                                whole(size->low), say.units(static_cast<double>(size->high))));
  }
  if (!compared || own->most == 0) return;
  const auto units = [&](std::int64_t nodes) { return node.units * static_cast<double>(nodes); };
  lines.push_back(fmt::format(
      "Knowing which scenario comes true, one would buy {}{} in all{}.",
      own->least == own->most ? "" : record_words::figure(units(own->least)) + " to ",
      say.units(units(own->most)),
      own->now > 0 ? ", and at least " + record_words::figure(units(own->now)) + " now" : ""));
}

/// The three figures that move the plan's size most.
inline void add_sensitivities(std::vector<std::string>& changes, const record_basis& basis,
                              const record_words& say) {
  std::vector<assumption_effect> effects = basis.plan->sensitivities;
  const auto swing = [](const assumption_effect& each) {
    return std::round(std::abs(each.lower.units_added - each.higher.units_added));
  };
  sort_by(effects, [&swing](const assumption_effect& each) { return -swing(each); });
  for (const assumption_effect& each : effects) {
    if (changes.size() == 3 || swing(each) == 0) break;
    const std::string name = each.assumption == "prices of increments" ? "prices" : each.assumption;
    changes.push_back(fmt::format("{} {} lower or higher: the plan would add {} or {}, not {}.",
                                  capitalised(name),
                                  in_percent(basis.design->options.sensitivity_step),
                                  record_words::figure(std::round(each.lower.units_added)),
                                  say.units(each.higher.units_added),
                                  record_words::figure(std::round(basis.chosen().units_added))));
  }
}

inline std::vector<std::string> would_change_part(const record_basis& basis,
                                                  const record_words& say) {
  std::vector<std::string> changes;
  add_sensitivities(changes, basis, say);
  const std::vector<class_promise>& promises = basis.today.review.promises;
  if (!promises.empty() && basis.promise_is_broken()) {
    duration worst;
    for (const class_promise& each : promises) worst = (std::max)(worst, each.waits.tail);
    changes.push_back(
        fmt::format("A looser promise: today's cluster would keep a {} wait of {:.3}.",
                    say.percentile(), worst));
  }
  if (std::ranges::count(basis.plan->unmet, expansion_constraint::budget,
                         &unmet_demand::constraint) > 0)
    changes.emplace_back("A larger budget: it is what limits the plan.");
  const std::optional<budget_cut_effect>& cut = basis.plan->budget_cut;
  if (cut && basis.priced() && !cut->slips.empty()) {
    const order_slip& first = cut->slips.front();
    changes.push_back(fmt::format(
        "A budget cut to {}: the order of {} would {} {} x {}{}, and the expected cost would rise "
        "by {}.",
        say.amount(cut->budget), say.date(first.ordered), first.delay ? "put off" : "lose",
        first.count, first.action, first.delay ? " by " + in_months(*first.delay) : "",
        say.estimate(cut->extra_cost.mean)));
  }
  if (!say.record.decision.unmet_limits.empty())
    changes.emplace_back("Other nodes, an upgrade of the site, or work that asks for less.");
  const record_capacity& capacity = say.record.capacity;
  if (changes.empty() && capacity.needed > 0 && capacity.needed <= capacity.installed) {
    changes.push_back(fmt::format("The need rising from {} to over {}.",
                                  record_words::figure(capacity.needed),
                                  say.units(*capacity.installed)));
  }
  return changes;
}

}  // namespace plenum::detail

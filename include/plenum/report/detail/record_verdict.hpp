#pragma once

// The decision itself: what to do, why, how sure that is, and what would change it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/diagnosis_sections.hpp"
#include "plenum/report/detail/record_future.hpp"

namespace plenum::detail {

inline bool is_bought(const record_action& step) {
  return step.kind == order_kind::purchase || step.kind == order_kind::commitment;
}

inline bool is_building_limit(const unmet_demand& unmet) {
  return unmet.kind == constraint_kind::ceiling || unmet.kind == constraint_kind::upgrade_lead_time;
}

/// Writes the decision of a record that has all its other parts.
class verdict_writer {
 public:
  verdict_writer(const record_basis& basis, const decision_record& record)
      : basis_(basis), found_(basis.today.review), record_(record), say_{record} {}

  [[nodiscard]] record_decision decision() const {
    if (!basis_.plan) return undecided();
    record_decision made{.horizon = std::ssize(basis_.plan->periods) * 1_month};
    made.actions = actions_of(basis_, *made.horizon);
    made.due_now = made.outlay = basis_.if_priced({});
    std::vector<record_action> due;
    for (const record_action& each : made.actions) {
      if (each.order_by < decided_within) due.push_back(each);
      if (!each.price || !made.outlay) continue;
      *made.outlay += *each.price;
      if (each.order_by < decided_within) *made.due_now += *each.price;
    }
    made.kind = kind_of(due);
    made.headline = headline(made, due);
    made.reason = need_sentence() + growth_sentence() + limit_sentence();
    if (made.due_now && made.due_now->base == 0 &&
        std::ranges::any_of(due, [](const record_action& each) { return !each.price; }))
      made.due_now.reset();
    add_confidence(made);
    made.would_change = would_change();
    return made;
  }

 private:
  [[nodiscard]] record_decision undecided() const {
    record_decision made;
    if (basis_.ahead.scenarios.empty()) {
      made.headline = fmt::format("There is no plan: {}.", basis_.ahead.why_none);
      return made;
    }
    made.headline = "There is no plan: today's size is unknown, and so is utilization.";
    made.reason = need_sentence();
    return made;
  }

  [[nodiscard]] decision_kind kind_of(const std::vector<record_action>& due) const {
    const bool building = std::ranges::any_of(due, [](const record_action& each) {
      return each.kind == order_kind::upgrade && each.units > 0;
    });
    if (building || std::ranges::any_of(basis_.plan->unmet, is_building_limit))
      return decision_kind::upgrade_facility;
    const bool buys = std::ranges::any_of(due, [](const record_action& each) {
      return is_bought(each) || each.kind == order_kind::upgrade;
    });
    if (buys) return decision_kind::buy;
    return due.empty() ? decision_kind::buy_nothing : decision_kind::change_policy;
  }

  [[nodiscard]] std::string headline(const record_decision& made,
                                     const std::vector<record_action>& due) const {
    std::string text;
    for (const record_action& each : due) {
      text += (text.empty() ? "Now: " : "; ") + say_.action(each);
      if (each.order_by > 0_s) text += " by " + say_.date(each.order_by);
      if (each.price && each.price->base > 0) text += ", for " + say_.amount(each.price);
    }
    if (!text.empty()) text += ". ";
    if (basis_.chosen().plan.rents) text += "Rent what demand needs above the capacity. ";
    if (std::ranges::any_of(due, is_bought)) return text.substr(0, text.size() - 1);
    const auto next = std::ranges::find_if(made.actions, is_bought);
    if (next == made.actions.end())
      return text + fmt::format("No {}s need be ordered before {}.", record_.unit,
                                say_.date(*made.horizon));
    return text + fmt::format("Order no {}s yet: the first order is expected by {}.", record_.unit,
                              say_.date(next->order_by));
  }

  [[nodiscard]] std::string need_sentence() const {
    const record_capacity& capacity = record_.capacity;
    const std::string have =
        capacity.installed
            ? fmt::format(", and {}{} are installed", capacity.installed_assumed ? "at least " : "",
                          say_.figure(capacity.installed))
            : "";
    if (!capacity.needed) return fmt::format("All the work is yet to come{}.", have);
    const std::optional<size_review>& size = found_.size;
    std::string text = fmt::format("{}oday's work needs {} to keep its promises{}{}.",
                                   size && size->presumes_remedy ? "With the remedy, t" : "T",
                                   say_.units(*capacity.needed),
                                   size && !is_calibrated(found_) ? " (uncalibrated)" : "", have);
    if (!size) {
      const double load = basis_.today.equipment->use.useful;
      if (capacity.reserve < 0.1 * load) return text;
      return text + fmt::format(
                        " The load alone takes {}; reserve for spikes, rollouts, failures and "
                        "queues takes {}.",
                        say_.figure(load), say_.figure(capacity.reserve));
    }
    if (size->verdict == capacity_verdict::enough) return text + " The wait promise is kept.";
    if (!found_.waits) return text;
    if (!size->remedied) return text + " The waits come from a shortage of capacity.";
    if (size->presumes_remedy) {
      return text + fmt::format(" The waits come from {}, and no size cures that.",
                                words_for(size->remedied->cause).cause);
    }
    return text +
           fmt::format(" The waits come from {}; with that put right, the log's jobs need {}.",
                       words_for(size->remedied->cause).cause,
                       say_.units(static_cast<double>(size->remedied->units)));
  }

  /// If today's size does for today's work.
  [[nodiscard]] std::string growth_sentence() const {
    const outlook& ahead = basis_.ahead;
    const auto units = std::ranges::find_if(
        ahead.limits, [&](const limit_timing& each) { return is_scarce_kind(*each.kind, ahead); });
    if (units == ahead.limits.end() || record_.capacity.needed > record_.capacity.installed)
      return "";
    if (!units->median) return " In most futures, the need stays within that.";
    return fmt::format(" In half of the futures, the need passes that by {}.",
                       say_.date(*units->median + 1_month));
  }

  [[nodiscard]] std::string limit_sentence() const {
    const auto& ceilings = basis_.design->problem.ceilings;
    if (ceilings.empty()) return "";
    const capacity_ceiling& first =
        *std::ranges::min_element(ceilings, {}, &capacity_ceiling::units);
    std::string text = fmt::format(" The site has {} for {}.", first.name, say_.units(first.units));
    const auto unmet = std::ranges::find_if(basis_.plan->unmet, is_building_limit);
    if (unmet == basis_.plan->unmet.end()) return text;
    return text + fmt::format(" Until {}, no plan meets the need: {}.", say_.date(unmet->until),
                              unmet->text);
  }

  void add_log_doubts(std::vector<std::string>& basis) const {
    if (!is_calibrated(found_)) basis.emplace_back("The log has no waits to calibrate on.");
    if (found_.coverage.active < 6_month) {
      basis.push_back(fmt::format("The log covers {}, too little to show growth or seasons.",
                                  in_months(found_.coverage.active)));
    }
    const bool broken = found_.size->verdict != capacity_verdict::enough;
    if (broken && !basis_.today.site.wait) basis.emplace_back("The wait promise is assumed.");
    if (found_.size->queue.units > 2 * found_.units.value_or(0))
      basis.emplace_back("The size needed is far from the one that the waits were measured on.");
    if (broken && found_.size->remedied && found_.size->remedied->cause == queue_cause::unexplained)
      basis.emplace_back("The simulation does not explain most of the recorded waits.");
    if (4 * (found_.size->high - found_.size->low) > 2 * found_.size->queue.units)
      basis.emplace_back("The size is very sensitive to the error in the waits.");
  }

  /// Each doubt lowers the confidence by a level.
  void add_confidence(record_decision& made) const {
    std::vector<std::string>& basis = made.confidence_basis;
    if (record_.capacity.installed_assumed)
      basis.emplace_back("Today's size is inferred from what the jobs held.");
    if (found_.size) add_log_doubts(basis);
    if (!found_.size)
      basis.emplace_back("There is no log: the need is modelled from the planned work.");
    const auto own =
        std::ranges::find(basis_.plan->robust, order_kind::purchase, &robust_decision::kind);
    const bool buys_now = std::ranges::any_of(made.actions, [](const record_action& each) {
      return is_bought(each) && each.order_by < decided_within;
    });
    if (buys_now && own != basis_.plan->robust.end() && own->now == 0)
      basis.emplace_back("In some scenario, the best plan orders nothing now.");
    made.confidence = static_cast<confidence_level>(2 - std::min<std::size_t>(2, basis.size()));
    if (found_.size && found_.size->low != found_.size->high) {
      basis.push_back(fmt::format("Given the error in the waits, the log's jobs need {} to {}.",
                                  whole(found_.size->low),
                                  say_.units(static_cast<double>(found_.size->high))));
    }
    if (own == basis_.plan->robust.end()) return;
    const double each = basis_.design->problem.increments.front().units;
    if (own->item != basis_.design->problem.increments.front().name) return;
    const auto units = [&](std::int64_t nodes) { return each * static_cast<double>(nodes); };
    if (own->most == 0) return;
    basis.push_back(
        fmt::format("The scenarios' own best plans add {}{} in all; {} now.",
                    own->least == own->most ? "" : say_.figure(units(own->least)) + " to ",
                    say_.units(units(own->most)),
                    own->now > 0 ? "each orders at least " + say_.figure(units(own->now))
                                 : "not all of them order"));
  }

  [[nodiscard]] std::vector<std::string> would_change() const {
    std::vector<std::string> changes;
    const std::string step = in_percent(basis_.design->options.sensitivity_step);
    for (const assumption_effect& each : basis_.plan->sensitivities) {
      if (changes.size() == 3) break;
      if (std::round(each.lower.units_added) == std::round(each.higher.units_added)) continue;
      changes.push_back(fmt::format("{} {} lower or higher: the plan adds {} or {} in all.",
                                    capitalised(each.assumption), step,
                                    say_.figure(std::round(each.lower.units_added)),
                                    say_.units(each.higher.units_added)));
    }
    if (!found_.promises.empty() && found_.size &&
        found_.size->verdict != capacity_verdict::enough) {
      duration worst;
      for (const class_promise& each : found_.promises) worst = std::max(worst, each.waits.tail);
      changes.push_back(fmt::format("A looser promise: today's cluster keeps a {} wait of {:.3}.",
                                    say_.percentile(), worst));
    }
    const std::optional<budget_cut_effect>& cut = basis_.plan->budget_cut;
    if (cut && basis_.priced() && !cut->slips.empty()) {
      const order_slip& first = cut->slips.front();
      changes.push_back(
          fmt::format("A budget cut to {}: the order of {} ({} x {}) would {}, and the expected "
                      "cost rise by {}.",
                      say_.amount(cut->budget), say_.date(first.ordered), first.count, first.action,
                      first.delay ? "slip by " + in_months(*first.delay) : "be dropped",
                      say_.estimate(cut->extra_cost.mean)));
    }
    if (changes.empty() && record_.capacity.installed > 0 && record_.capacity.needed > 0) {
      changes.push_back(fmt::format("A need above {}, against today's {}.",
                                    say_.units(*record_.capacity.installed),
                                    say_.figure(record_.capacity.needed)));
    }
    return changes;
  }

  const record_basis& basis_;
  const review& found_;
  const decision_record& record_;
  record_words say_;
};

}  // namespace plenum::detail

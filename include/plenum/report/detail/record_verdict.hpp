#pragma once

// The decision itself: what to do, and why.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/report/detail/diagnosis_sections.hpp"
#include "plenum/report/detail/record_actions.hpp"
#include "plenum/report/detail/record_future.hpp"
#include "plenum/report/detail/record_unmet_limits.hpp"

namespace plenum::detail {

/// Writes the decision of a record that has its capacity and its classes.
class verdict_writer {
 public:
  verdict_writer(const record_basis& basis, const decision_record& record)
      : basis_(basis), found_(basis.today.review), record_(record), say_{record} {}

  [[nodiscard]] record_decision decision() const {
    if (!basis_.plan) return undecided();
    record_decision made{.horizon = std::ssize(basis_.plan->periods) * 1_month};
    made.actions = actions_of(basis_, say_, *made.horizon);
    made.due_now = made.outlay = basis_.if_priced({});
    std::vector<record_action> due;
    for (const record_action& each : made.actions) {
      if (is_due(each)) due.push_back(each);
      if (!each.price || !made.outlay) continue;
      *made.outlay += *each.price;
      if (is_due(each)) *made.due_now += *each.price;
    }
    if (made.due_now && made.due_now->base == 0 &&
        std::ranges::any_of(due, [](const record_action& each) { return !each.price; }))
      made.due_now.reset();
    made.unmet_limits = unmet_limits_of(
        basis_, (std::max)(record_.capacity.installed.value_or(0), after_delivery().capacity), due,
        *made.horizon);
    if (std::ranges::any_of(due, is_an_order)) {
      made.to_confirm = guesses();
      if (std::ranges::any_of(made.unmet_limits, fails_today))
        made.to_confirm.emplace_back("that you want an order that leaves this uncured");
    }
    made.kind = made.to_confirm.empty() ? kind_of(due) : decision_kind::confirm_first;
    // A limit that fails today outweighs any order. One to come outweighs only having none.
    if (!made.unmet_limits.empty() &&
        (fails_today(made.unmet_limits.front()) || std::ranges::none_of(due, is_an_order)))
      made.kind = decision_kind::falls_short;
    std::string unmet;
    for (const record_unmet_limit& each : made.unmet_limits)
      unmet += unmet_limit_sentence(each, say_);
    const bool leads = made.kind == decision_kind::falls_short;
    made.headline = (leads ? unmet + headline(made, due) : headline(made, due) + unmet).substr(1);
    made.reason = need_sentence(std::ranges::any_of(made.unmet_limits, fails_today)) +
                  cause_sentence() + cover_sentence(due) + growth_sentence(made) +
                  limit_sentence(made, due);
    return made;
  }

 private:
  [[nodiscard]] record_decision undecided() const {
    if (basis_.ahead.scenarios.empty())
      return {.headline = fmt::format("No plan is made, as {}.", basis_.ahead.why_none)};
    return {.headline = "No plan is made, as today's size is unknown. So is utilization.",
            .reason = need_sentence(false)};
  }

  /// What nobody has stated, and would undo an order if it were wrong.
  [[nodiscard]] std::vector<std::string> guesses() const {
    std::vector<std::string> facts;
    if (record_.capacity.installed_assumed)
      facts.push_back("that the cluster has " + say_.units(*record_.capacity.installed));
    if (found_.recorded && 10 * found_.recorded->peak > 11 * found_.units.value_or(0)) {
      facts.push_back(fmt::format("that the cluster has only {}, though its jobs held {} at once",
                                  say_.units(*record_.capacity.installed),
                                  whole(found_.recorded->peak)));
    }
    if (!basis_.promise_is_broken()) return facts;
    if (!basis_.today.site.wait)
      facts.push_back(fmt::format("that jobs should start within {}", record_.promise.within));
    if (!is_calibrated(found_)) facts.emplace_back("that jobs really wait longer than promised");
    if (basis_.waits_are_unexplained())
      facts.emplace_back("that the waits remain once their cause is found");
    return facts;
  }

  /// The month in which an order of today would first be at work.
  [[nodiscard]] const capacity_period& after_delivery() const {
    const std::vector<capacity_period>& periods = basis_.plan->periods;
    const auto month =
        static_cast<std::size_t>(ceil_count(basis_.design->time_to_deploy / 1_month));
    return periods.at((std::min)(month, periods.size() - 1));
  }

  [[nodiscard]] bool stays_short() const {
    return record_.capacity.needed > after_delivery().capacity;
  }

  /// The greatest gap that is more than the wait for a first delivery.
  [[nodiscard]] const unmet_demand* lasting_gap() const {
    for (const unmet_demand& each : basis_.plan->unmet) {
      if (each.constraint != expansion_constraint::lead_time ||
          each.to > basis_.plan->periods.back().start)
        return &each;
    }
    return nullptr;
  }

  [[nodiscard]] decision_kind kind_of(const std::vector<record_action>& due) const {
    const bool building = std::ranges::any_of(due, [](const record_action& each) {
      return each.kind == order_kind::upgrade && each.units > 0;
    });
    if (building) return decision_kind::upgrade_facility;
    if (std::ranges::any_of(due, is_an_order)) return decision_kind::buy;
    if (lasting_gap() != nullptr) return decision_kind::falls_short;
    const bool rents = basis_.chosen().plan.rents;
    if (stays_short() && rents) return decision_kind::rent;
    // While the promise is kept, a remedy that is due only puts off a later purchase.
    if (!due.empty() &&
        (basis_.promise_is_broken() || record_.capacity.needed > record_.capacity.installed))
      return decision_kind::change_policy;
    return stays_short() ? decision_kind::falls_short : decision_kind::buy_nothing;
  }

  [[nodiscard]] std::string order_words(const record_action& step) const {
    std::string text = say_.action(step);
    if (step.price && step.price->base > 0) return text + " for " + say_.amount(step.price);
    return step.yearly_cost ? text + " for " + say_.amount(step.yearly_cost) + " a year" : text;
  }

  /// This and the sentences below start with a space.
  [[nodiscard]] std::string headline(const record_decision& made,
                                     const std::vector<record_action>& due) const {
    std::vector<std::string> now;
    std::vector<std::string> once_confirmed;
    std::vector<duration> deliveries;
    for (const record_action& each : due) {
      const bool waits = is_an_order(each) && !made.to_confirm.empty();
      (waits ? once_confirmed : now).push_back(order_words(each));
      if (is_an_order(each)) deliveries.push_back(each.ready);
    }
    std::string text = now.empty() ? "" : fmt::format(" Now: {}.", fmt::join(now, "; "));
    if (!once_confirmed.empty()) {
      text += fmt::format(" Confirm {}. If so: {}.", in_a_list(made.to_confirm),
                          fmt::join(once_confirmed, "; "));
    }
    if (!deliveries.empty() && (std::ranges::max)(deliveries) > 0_s) {
      text +=
          fmt::format(" {} can be in service by {}.", deliveries.size() > 1 ? "All" : "The order",
                      say_.date((std::ranges::max)(deliveries)));
    }
    if (basis_.chosen().plan.rents) text += " Rent for any need above the capacity.";
    if (std::ranges::any_of(due, is_bought)) return text;
    const auto next = std::ranges::find_if(made.actions, is_bought);
    if (kind_of(due) == decision_kind::falls_short) {
      text += lasting_gap() != nullptr
                  ? " " + unmet_sentence(*lasting_gap(), say_)
                  : " On the site's terms, the shortfall costs less than an order.";
    }
    if (next == made.actions.end())
      return text + fmt::format(" The plan orders no {}s before it ends ({}).", record_.unit,
                                say_.date(*made.horizon));
    return text + fmt::format(" Order no {}s yet; decide on the first by {}.", record_.unit,
                              say_.date(next->order_by));
  }

  [[nodiscard]] std::string need_sentence(bool a_limit_fails) const {
    const record_capacity& capacity = record_.capacity;
    std::string have;
    if (capacity.installed) {
      have = fmt::format(
          ", and {}{} installed", capacity.installed_assumed ? "at least " : "",
          capacity.installed == 0 ? "none are" : record_words::figure(capacity.installed) + " are");
    }
    if (!capacity.needed) return fmt::format("All the work is yet to come{}.", have);
    if (a_limit_fails)
      return fmt::format("That aside, today's work takes {}{}.", say_.units(*capacity.needed),
                         have);
    const std::optional<size_review>& size = found_.size;
    const char* lead = size && !is_calibrated(found_) ? "By an uncalibrated replay, t" : "T";
    if (size && size->presumes_remedy) lead = "With the cause of its waits put right, t";
    return fmt::format("{}oday's work needs {} to keep its promises{}.", lead,
                       say_.units(*capacity.needed), have);
  }

  [[nodiscard]] std::string reserve_sentence() const {
    if (!basis_.today.equipment) return "";
    const double load = std::round(basis_.today.equipment->use.useful);
    const double reserve = std::round(record_.capacity.needed_as_reserve.value_or(0));
    if (reserve <= 0.1 * load) return "";
    const double rest = *record_.capacity.needed - load - reserve;
    return fmt::format(
        " The load alone takes {}; reserve for spikes, rollouts, failures and queues takes {}{}.",
        record_words::figure(load), record_words::figure(reserve),
        rest >= 1 ? "; losses and rounding to whole nodes take " + record_words::figure(rest) : "");
  }

  [[nodiscard]] std::string cause_sentence() const {
    const std::optional<size_review>& size = found_.size;
    if (!size) return reserve_sentence();
    if (!basis_.promise_is_broken())
      return is_calibrated(found_) ? " The wait promise is kept." : "";
    if (!size->remedied) return " The waits come from a shortage of capacity.";
    const std::string_view cause = words_for(size->remedied->cause).cause;
    if (size->presumes_remedy)
      return fmt::format(" The waits come from {}, and no purchase would cure them.", cause);
    return fmt::format(" The waits come from {}; with that put right, the log's jobs need {}.",
                       cause, say_.units(static_cast<double>(size->remedied->units)));
  }

  /// Why the orders differ from today's gap.
  [[nodiscard]] std::string cover_sentence(const std::vector<record_action>& due) const {
    const record_capacity& capacity = record_.capacity;
    const double held = after_delivery().held;
    const double change = held - capacity.installed.value_or(0);
    std::string text;
    if (std::abs(change) >= 1) {
      text = fmt::format(
          " By {}, {} {}.", say_.date(after_delivery().start), say_.units(std::abs(change)),
          change > 0 ? "that the site has already secured come into service" : "leave service");
    }
    if (!capacity.needed || capacity.needed <= held || std::ranges::none_of(due, is_bought))
      return text;
    double above = held - *capacity.needed;
    for (const record_action& each : due)
      above += each.kind == order_kind::upgrade ? 0 : each.units;
    const auto frees = [](const record_action& each) {
      return !is_an_order(each) && each.units > 0;
    };
    const char* const subject =
        std::ranges::any_of(due, frees) ? "With the remedy, the order" : "The order";
    if (above >= 1)
      return text + fmt::format(" {} leaves {} above today's need, for growth and its uncertainty.",
                                subject, say_.units(above));
    if (above > -1) return text;
    text += fmt::format(" {} leaves a gap of {}", subject, say_.units(-above));
    if (basis_.chosen().plan.rents) return text + ", to be rented.";
    if (after_delivery().needed > *capacity.needed + above) return text + ".";
    return text + fmt::format(", as the need is forecast to fall to {} by then.",
                              record_words::figure(std::round(after_delivery().needed)));
  }

  /// If today's size does for today's work.
  [[nodiscard]] std::string growth_sentence(const record_decision& made) const {
    const outlook& ahead = basis_.ahead;
    const auto units = std::ranges::find_if(
        ahead.limits, [&](const limit_timing& each) { return is_scarce_kind(*each.kind, ahead); });
    if (units == ahead.limits.end() || !made.unmet_limits.empty() ||
        record_.capacity.needed > record_.capacity.installed)
      return "";
    if (lacks_grounds_to_buy(basis_.today, ahead) && std::ranges::any_of(made.actions, is_bought))
      return " The log is too short to show growth, so any later order is only a provision.";
    if (!units->median || *units->median >= *made.horizon)
      return " In most futures, today's size lasts to the end of the plan.";
    return fmt::format(" In half of the futures, the need passes today's size by {}{}.",
                       say_.date(*units->median + 1_month),
                       made.actions.empty() && made.kind == decision_kind::buy_nothing &&
                               !basis_.chosen().plan.rents
                           ? ", but by too little to pay for an order"
                           : "");
  }

  [[nodiscard]] std::string limit_sentence(const record_decision& made,
                                           const std::vector<record_action>& due) const {
    std::string text;
    if (!made.unmet_limits.empty())
      text += fmt::format(" The plan and its options count only {}s.", record_.unit);
    const auto& ceilings = basis_.design->problem.ceilings;
    if (!ceilings.empty()) {
      const capacity_ceiling& first =
          *std::ranges::min_element(ceilings, {}, &capacity_ceiling::units);
      text += fmt::format(" The site has {} for {}.", first.name, say_.units(first.units));
    }
    if (lasting_gap() == nullptr || kind_of(due) == decision_kind::falls_short) return text;
    return text + " " + unmet_sentence(*lasting_gap(), say_);
  }

  const record_basis& basis_;
  const review& found_;
  const decision_record& record_;
  record_words say_;
};

}  // namespace plenum::detail

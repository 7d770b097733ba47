#pragma once

// A record's actions: the plan's orders, the remedy, and the upgrades that the plan does not weigh.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/report/detail/record_basis.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

inline std::string condition_of(const dated_order& order, const record_basis& basis,
                                const record_words& say) {
  const order_trigger& trigger = order.trigger;
  if (order.kind == order_kind::retirement) return trigger.text;
  if (order.kind == order_kind::upgrade) return "later orders need more " + order.item;
  std::string text = trigger.needed ? "if the need is near " + say.units(*trigger.needed)
                                    : "for the need on delivery";
  if (trigger.cause == order_cause::replacement) text += "; replaces what leaves service";
  std::vector<std::string> awaited;
  for (const std::size_t i : order.depends_on) {
    const std::string& item = basis.plan->orders.at(i).item;
    if (std::ranges::count(awaited, item) == 0) awaited.push_back(item);
  }
  if (!awaited.empty()) text += awaited.size() > 1 ? "; after the upgrades" : "; after the upgrade";
  if (order.flags.new_node_type) text += "; a new type of node";
  if (order.flags.new_failure_domain) text += "; a new failure domain";
  if (order.flags.storage_island) text += "; a storage island";
  return text;
}

/// The resources in a ceiling's name, as `merged_ceilings` lists them.
inline std::vector<std::string> resources_in(std::string list) {
  if (const std::size_t last = list.rfind(" and "); last != std::string::npos)
    list.replace(last, 4, ",");
  std::vector<std::string> names;
  for (const std::string_view name : split_words(list, ",")) names.emplace_back(trim(name));
  return names;
}

inline record_action action_of(const dated_order& order, const record_basis& basis,
                               const record_words& say) {
  record_action made{.kind = order.kind,
                     .what = order.action == unnamed_node ? "" : order.action,
                     .count = order.count,
                     .units = order.units,
                     .price = basis.if_priced(order.price),
                     .order_by = order.ordered,
                     .ready = order.ready,
                     .why = condition_of(order, basis, say),
                     .benefit = basis.if_priced(order.benefit.mean)};
  if (order.kind == order_kind::upgrade) made.lifts = resources_in(order.item);
  if (order.kind == order_kind::upgrade && order.price.base == 0)
    made.price = made.benefit = std::nullopt;
  const std::vector<capacity_increment>& offers = basis.design->problem.increments;
  const auto offer = std::ranges::find(offers, order.item, &capacity_increment::name);
  if (offer != offers.end() && offer->running_cost.base > 0)
    made.yearly_cost = basis.if_priced(offer->running_cost * 1_year * order.count);
  return made;
}

inline record_action upgrade_action(const remedy& fix, duration needed_at, std::string why,
                                    const record_basis& basis) {
  const duration lead = fix.lead_time.value_or(basis.design->time_to_deploy);
  const duration order_by = (std::max)(0_s, needed_at - lead);
  record_action made{.kind = order_kind::upgrade,
                     .what = std::string(fix.action.view()),
                     .lifts = {std::string(fix.limit.name())},
                     .count = fix.increments.value_or(1),
                     .order_by = order_by,
                     .ready = order_by + lead,
                     .why = std::move(why)};
  const upgrade* const quoted = quote_for(fix.limit.name(), basis.today.site.upgrades);
  if (quoted == nullptr && fix.limit.kind->domain == kind_domain::storage)
    made.what = fmt::format("add {}", fix.limit.name());
  if (quoted != nullptr && quoted->price) made.price = *quoted->price * made.count;
  return made;
}

/// The limits that more nodes neither lift nor wait for: the storage's, and a rack's own.
inline void add_other_upgrades(std::vector<record_action>& actions, const record_basis& basis,
                               duration horizon) {
  std::vector<std::string_view> ordered;
  if (basis.today.equipment) {
    for (const remedy& each : basis.today.equipment->remedies) {
      const kind_info& lifted = *each.limit.kind;
      const bool is_rack =
          lifted.domain == kind_domain::facility && lifted.rule != kind_rule::total;
      if (lifted.domain != kind_domain::storage && !is_rack) continue;
      actions.push_back(
          upgrade_action(each, 0_s,
                         fmt::format("today's work needs {}, and has {}", show_demand(each.limit),
                                     show_supply(each.limit)),
                         basis));
      ordered.push_back(each.limit.name());
    }
  }
  for (const limit_timing& each : basis.ahead.limits) {
    if (each.kind->domain != kind_domain::storage || !each.median || *each.median >= horizon)
      continue;
    if (std::ranges::count(ordered, std::string_view(each.kind->name)) > 0) continue;
    const limit reached{each.kind, each.supply * (1 + 1e-6), each.supply};
    actions.push_back(upgrade_action(remedy_of(reached, basis.today.site.upgrades), *each.median,
                                     fmt::format("{} runs out", each.kind->name), basis));
  }
}

inline std::vector<record_action> actions_of(const record_basis& basis, const record_words& say,
                                             duration horizon) {
  std::vector<record_action> actions;
  for (const dated_order& order : basis.plan->orders)
    actions.push_back(action_of(order, basis, say));
  const std::optional<size_review>& size = basis.today.review.size;
  if (size && size->remedied && size->verdict != capacity_verdict::enough) {
    // The promise is broken today, so this is due whether or not the plan counts on its gain.
    const std::string what = remedy_action(basis.today.review);
    auto planned = std::ranges::find(actions, what, &record_action::what);
    if (planned == actions.end()) {
      planned = actions.insert(actions.begin(), {.kind = order_kind::policy,
                                                 .what = what,
                                                 .price = basis.if_priced({}),
                                                 .ready = 1_month});
    }
    planned->ready -= std::exchange(planned->order_by, 0_s);
    planned->why = "the promise is broken today";
  }
  add_other_upgrades(actions, basis, horizon);
  sort_by(actions, [](const record_action& each) { return each.kind != order_kind::policy; });
  sort_by(actions, [](const record_action& each) { return each.order_by.base; });
  return actions;
}

}  // namespace plenum::detail

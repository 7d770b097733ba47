#pragma once

// A plan's orders with their triggers, dependencies and benefits, and what several plans share.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/planning/detail/expansion_candidates.hpp"

namespace plenum::detail::expansion {

inline std::size_t ready_of(const model& m, const placed_order& order) {
  return order.period + m.levers[order.lever].lead;
}

/// The upgrades and retirements without which an order would not fit. Orders take room in the order
/// in which they enter service, and the earliest room is used first.
inline std::vector<std::size_t> dependencies_of(const model& m, const order_list& orders,
                                                std::size_t position) {
  const placed_order& order = orders[position];
  const std::size_t ready = ready_of(m, order);
  std::vector<std::size_t> needed;
  for (std::size_t c = 0; c < m.room.size(); ++c) {
    const auto takes = [&](std::size_t i) {
      const lever& what = m.levers[orders[i].lever];
      return ready < what.end ? what.takes[c] * static_cast<double>(orders[i].count) : 0;
    };
    if (takes(position) <= 0) continue;
    double room = m.room[c][ready];
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const bool before = std::pair(ready_of(m, orders[i]), i) <= std::pair(ready, position);
      if (before) room -= (std::max)(0.0, takes(i));
    }
    for (std::size_t i = 0; i < orders.size() && room < -negligible; ++i) {
      if (takes(i) >= 0 || ready_of(m, orders[i]) > ready) continue;
      room -= takes(i);
      if (std::ranges::count(needed, i) == 0) needed.push_back(i);
    }
  }
  std::ranges::sort(needed);
  return needed;
}

/// The holding that leaves while an order is the newest delivery, and so calls for it.
inline std::optional<std::size_t> replaced_by(const model& m, const placed_order& order) {
  const std::size_t ready = ready_of(m, order);
  for (std::size_t h = 0; h < m.held.size(); ++h) {
    const std::size_t end = m.held[h].end;
    if (end > 0 && end < m.periods && end >= ready && end < ready + m.order_every) return h;
  }
  return std::nullopt;
}

inline order_trigger trigger_of(const model& m, const placed_order& order, bool makes_room,
                                std::span<const capacity_period> periods) {
  const lever& what = m.levers[order.lever];
  order_trigger trigger{.text = "now"};
  if (order.period > 0) {
    const capacity_period& before = periods[order.period - 1];
    trigger.needed = before.needed;
    if (before.capacity > 0) trigger.utilization = fraction{before.needed / before.capacity};
    trigger.text = fmt::format("if the need is at {:.0f} or more by then", before.needed);
  }
  if (makes_room || what.kind == order_kind::upgrade) {
    trigger.cause = order_cause::ceiling;
    trigger.text += ", to make room";
  } else if (what.kind == order_kind::retirement) {
    trigger = {.cause = order_cause::saving, .text = "it costs more to run than it saves"};
  } else if (const auto leaving = replaced_by(m, order)) {
    trigger.cause = order_cause::replacement;
    trigger.text += ", to replace " + m.problem.holdings[*leaving].name;
  }
  return trigger;
}

/// Sets each order's benefit from the plan without it, which follows the whole plan in `plans`.
/// It is a ratio of sums over futures, with the standard error of a ratio.
inline void add_benefits(const planner& on, const std::vector<policy>& plans, bool if_triggered,
                         std::vector<dated_order>& orders) {
  const std::vector<future>& futures = on.sample.futures;
  const std::size_t draws = futures.size() / on.m.weights.size();
  std::vector sums(orders.size(), std::vector<weighted>(draws));
  plan_evaluator evaluator(on.m, plans);
  for (std::size_t f = 0; f < futures.size(); ++f) {
    evaluator.run(futures[f]);
    const double weight = on.m.weights[futures[f].scenario];
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const std::optional<double> level = if_triggered ? orders[i].trigger.needed : std::nullopt;
      if (level && futures[f].periods[plans[0].orders[i].period - 1].needed < *level) continue;
      sums[i][f % draws].first += weight * (evaluator.cost(i + 1) - evaluator.cost(0));
      sums[i][f % draws].second += weight;
    }
  }
  for (std::size_t i = 0; i < orders.size(); ++i) {
    weighted total;
    for (const auto& [gain, weight] : sums[i]) total = {total.first + gain, total.second + weight};
    const double mean = total.first / total.second;
    double squares = 0;
    for (const auto& [gain, weight] : sums[i]) squares += std::pow(gain - mean * weight, 2);
    orders[i].benefit = as_money(on.m, {mean, std::sqrt(squares) / total.second});
  }
}

inline std::vector<dated_order> dated_orders_of(const planner& on, const policy& plan,
                                                bool from_rule,
                                                std::span<const capacity_period> periods) {
  const model& m = on.m;
  const order_list& orders = plan.orders;
  std::vector<dated_order> dated;
  for (std::size_t i = 0; i < orders.size(); ++i) {
    const lever& what = m.levers[orders[i].lever];
    const bool lifts = what.kind == order_kind::upgrade;
    const auto count = static_cast<double>(orders[i].count);
    const bool first = std::ranges::count(dated, what.item, &dated_order::item) == 0;
    dated.push_back({.item = what.item,
                     .action = what.action,
                     .kind = what.kind,
                     .count = orders[i].count,
                     .units = count * (lifts ? -(std::ranges::min)(what.takes) : what.units),
                     .price = m.money_of(count * what.price),
                     .ordered = m.time_of(orders[i].period),
                     .ready = m.time_of(ready_of(m, orders[i]) - (lifts ? m.validation : 0)),
                     .depends_on = dependencies_of(m, orders, i),
                     .flags = first ? what.flags : increment_flags{}});
  }
  std::vector<policy> without{plan};
  for (std::size_t i = 0; i < orders.size(); ++i) {
    policy rest{.rents = plan.rents};
    for (std::size_t j = 0; j < orders.size(); ++j) {
      if (j != i && std::ranges::count(dated[j].depends_on, i) == 0)
        rest.orders.push_back(orders[j]);
    }
    dated[i].trigger = trigger_of(m, orders[i], rest.orders.size() + 1 < orders.size(), periods);
    without.push_back(rest);
  }
  add_benefits(on, without, from_rule, dated);
  return dated;
}

/// `shown` are the orders to draw the capacity from: for a rule, those of one path.
inline std::vector<capacity_period> periods_of(const planner& on, const policy& plan,
                                               const order_list& shown, const plan_risk& risk) {
  const model& m = on.m;
  const course held = course_of(m, {}, 0);
  const course planned = course_of(m, shown, 0);
  std::vector<capacity_period> periods;
  for (std::size_t t = 0; t < m.periods; ++t) {
    auto needs =
        on.sample.values(m.weights, [t](const future& one) { return one.periods[t].needed; });
    periods.push_back({.start = m.time_of(t),
                       .held = held.capacity[t],
                       .capacity = planned.capacity[t],
                       .needed_low = weighted_quantile(needs, 0.1),
                       .needed = weighted_quantile(needs, 0.5),
                       .needed_high = weighted_quantile(needs, 0.9),
                       .shortfall_chance = risk.shortfall_chance_by_period[t],
                       .outlay = m.money_of(0)});
  }
  for (const placed_order& order : shown) {
    periods[order.period].outlay += m.money_of(outlay_of(m, {order}));
  }
  std::vector<double> needed(m.periods);
  for (const future& world : on.sample.futures) {
    std::ranges::transform(world.periods, needed.begin(), &future_period::needed);
    const course path = course_of(m, orders_on(m, plan, needed), world.delay);
    const double weight = m.weights[world.scenario] * on.sample.each;
    for (std::size_t t = 0; t < m.periods; ++t) {
      const double over = (std::max)(0.0, needed[t] - world.periods[t].up * path.capacity[t]);
      const double rented = plan.rents ? (std::min)(over, m.quota) : 0;
      periods[t].rented += weight * rented;
      periods[t].shortfall += weight * (over - rented);
    }
  }
  return periods;
}

inline std::vector<robust_decision> robust_decisions_of(const model& m, const option_list& list) {
  std::vector<robust_decision> decisions;
  for (std::size_t d = 0; d < m.levers.size(); ++d) {
    const lever& what = m.levers[d];
    if (what.most == 0) continue;
    robust_decision agreed{what.item, what.action, what.kind};
    std::vector<std::int64_t> least(m.periods, unlimited);
    for (const std::size_t option : list.informed) {
      const std::vector<std::int64_t> own = ordered_so_far(m, list.options[option].plan.orders, d);
      for (std::size_t t = 0; t < m.periods; ++t) least[t] = (std::min)(least[t], own[t]);
      agreed.most = (std::max)(agreed.most, own.back());
    }
    agreed.least = least.back();
    agreed.now = least.front();
    const auto by = std::ranges::find(least, agreed.least) - least.begin();
    if (agreed.least > 0) agreed.ordered_by = m.time_of(static_cast<std::size_t>(by));
    decisions.push_back(agreed);
  }
  return decisions;
}

/// Follows the first, second, third... of each lever from one plan to the other.
inline std::vector<order_slip> slips_between(const model& m, const order_list& before,
                                             const order_list& after) {
  std::vector<order_slip> slips;
  std::vector<std::int64_t> followed(m.levers.size());
  for (const placed_order& order : before) {
    const std::vector<std::int64_t> later = ordered_so_far(m, after, order.lever);
    const std::string& action = m.levers[order.lever].action;
    std::int64_t& done = followed[order.lever];
    const std::int64_t last = done + order.count;
    for (std::size_t t = order.period; t < m.periods; ++t) {
      const std::int64_t count = (std::min)(later[t], last) - done;
      if (count <= 0) continue;
      done += count;
      if (t == order.period) continue;
      slips.push_back({action, count, m.time_of(order.period), m.time_of(t - order.period)});
    }
    if (done < last) slips.push_back({action, last - done, m.time_of(order.period)});
    done = last;
  }
  return slips;
}

}  // namespace plenum::detail::expansion

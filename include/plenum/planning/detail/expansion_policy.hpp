#pragma once

// A plan in periods, and the orders that its rule places as demand unfolds.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_ledger.hpp"
#include "plenum/planning/detail/expansion_trend.hpp"
#include "plenum/planning/expansion_plan.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail::expansion {

inline void sort_by_period(order_list& orders) {
  sort_by(orders, [](const placed_order& each) { return each.period; });
}

struct policy_rule {
  std::size_t lever = 0;
  double headroom = 0;
  std::size_t lookback = 1;
  std::vector<double> funds{};  ///< In place of the model's, if any.

  friend bool operator==(const policy_rule&, const policy_rule&) = default;
};

struct policy {
  order_list orders{};
  bool rents = false;
  std::optional<policy_rule> rule{};

  friend bool operator==(const policy&, const policy&) = default;
};

inline policy policy_of(const model& m, const expansion_plan& plan) {
  const auto find = [&](const std::string& item) {
    const auto found = std::ranges::find(m.levers, item, &lever::item);
    if (found == m.levers.end() || (found->kind == order_kind::upgrade && found->action.empty())) {
      fail("plan \"" + plan.name + "\" orders \"" + item +
           "\", which is no increment, ceiling with an upgrade, or retirable holding");
    }
    return static_cast<std::size_t>(found - m.levers.begin());
  };
  if (plan.rents && !m.problem.rental) fail("plan \"" + plan.name + "\" rents, with no rental");
  policy result{.rents = plan.rents};
  for (const expansion_order& order : plan.orders) {
    require(order.count > 0 && order.count <= unlimited, "order.count", order.count,
            "from 1 to 1e12");
    require_non_negative("order.ordered", order.ordered);
    const std::size_t period = m.periods_up(order.ordered);
    require(period < m.periods, "order.ordered", order.ordered, "before the horizon");
    result.orders.push_back({period, find(order.item), order.count});
  }
  if (!plan.rule) return result;
  const reorder_rule& rule = *plan.rule;
  require(rule.headroom > -1 && rule.headroom <= 10, "rule.headroom", rule.headroom,
          "above -100 % and at most 1000 %");
  require_positive("rule.lookback", rule.lookback);
  result.rule = {find(rule.increment), rule.headroom, m.periods_up(rule.lookback)};
  if (m.levers[result.rule->lever].units <= 0) fail("rule.increment must name an increment");
  return result;
}

inline expansion_plan plan_of(const model& m, std::string name, const policy& given) {
  expansion_plan plan{.name = std::move(name), .rents = given.rents};
  for (const placed_order& order : given.orders) {
    plan.orders.push_back({m.levers[order.lever].item, order.count, m.time_of(order.period)});
  }
  if (given.rule) {
    plan.rule = {m.levers[given.rule->lever].item, fraction{given.rule->headroom},
                 m.time_of(given.rule->lookback)};
  }
  return plan;
}

/// One order date. It is handed only the periods that are over, so it cannot see the future.
inline void reorder(const model& m, const policy_rule& rule, std::span<const double> past,
                    ledger& books, order_list& orders) {
  const std::size_t now = past.size();
  const lever& what = m.levers[rule.lever];
  const need_line line = need_line_of(past, rule.lookback);
  const auto count_for = [](double units, double each) {
    if (units <= 0) return std::int64_t{0};
    return static_cast<std::int64_t>(
        std::ceil((std::min)(units / each, static_cast<double>(unlimited))));
  };
  const auto wanted = [&](std::size_t ready) {
    double gap = 0;
    for (std::size_t t = ready; t < (std::min)(ready + m.order_every, what.end); ++t) {
      const double need = line.level + line.slope * static_cast<double>(t + 1 - now);
      gap = (std::max)(gap, need * (1 + rule.headroom) - books.capacity[t]);
    }
    return (std::min)(count_for(gap - negligible, what.units),
                      what.most - books.counts[rule.lever]);
  };
  const auto place = [&](std::size_t index, std::int64_t count) {
    if (count > 0) count = (std::min)(count, books.addable(index, now + m.levers[index].lead));
    if (count <= 0) return;
    orders.push_back({now, index, count});
    books.add(orders.back());
  };
  for (std::size_t c = 0; c < m.room.size(); ++c) {
    const lever& lift = m.levers[m.first_upgrade() + c];
    const std::size_t ready = now + (std::max)(what.lead, lift.lead);
    if (ready >= what.end) continue;
    const auto count = static_cast<double>(wanted(ready));
    if (count * what.takes[c] <= books.room[c][ready]) continue;
    // Room is worth buying only for hardware that the funds can pay for.
    const double within = (std::min)(count, static_cast<double>(books.affordable(what, ready)));
    const double load = within * what.takes[c];
    if (load <= 0 || books.funds[ready] < lift.price + what.price) continue;
    place(m.first_upgrade() + c,
          count_for(load - books.room[c][ready] - negligible, -lift.takes[c]));
  }
  place(rule.lever, wanted(now + what.lead));
}

/// All that a plan orders on one path of need.
inline order_list orders_on(const model& m, const policy& plan, std::span<const double> needed) {
  order_list orders = plan.orders;
  if (!plan.rule) return orders;
  ledger books(m, {});
  if (!plan.rule->funds.empty()) books.funds = plan.rule->funds;
  for (const placed_order& order : orders) books.add(order);
  for (std::size_t now = m.order_every; now < m.periods; now += m.order_every) {
    reorder(m, *plan.rule, needed.first(now), books, orders);
  }
  return orders;
}

/// A plan as dated orders alone: a rule is played on one path.
inline policy played_on(const model& m, const policy& plan, const std::vector<double>& needed) {
  order_list orders = orders_on(m, plan, needed);
  sort_by_period(orders);
  return {orders, plan.rents};
}

}  // namespace plenum::detail::expansion

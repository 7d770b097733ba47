#pragma once

// What a list of orders does to capacity, ceilings and funds.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_model.hpp"

namespace plenum::detail::expansion {

struct placed_order {
  std::size_t period = 0;
  std::size_t lever = 0;
  std::int64_t count = 0;

  friend bool operator==(const placed_order&, const placed_order&) = default;
};

using order_list = std::vector<placed_order>;

/// By period, for one delay in supply.
struct course {
  std::vector<double> capacity;
  std::vector<double> upkeep;     ///< Running cost and depreciation.
  std::vector<double> purchases;  ///< Present values, which a future's prices scale.
  double other_capital = 0;
  double running = 0;
};

inline course course_of(const model& m, const order_list& orders, std::size_t delay) {
  const std::vector<double> zeros(m.periods);
  course result{zeros, zeros, zeros};
  const auto serve = [&](const held_block& block, double wear) {
    const std::size_t from = block.from + (block.slips ? delay : 0);
    if (from >= block.end) return;
    result.running += block.running * (m.annuity[block.end] - m.annuity[from]);
    result.capacity[from] += block.units;
    result.upkeep[from] += block.running + wear;
    if (block.end == m.periods) return;
    result.capacity[block.end] -= block.units;
    result.upkeep[block.end] -= block.running + wear;
  };
  for (const held_block& block : m.held) serve(block, 0);
  for (const placed_order& order : orders) {
    const lever& what = m.levers[order.lever];
    const auto count = static_cast<double>(order.count);
    serve({what.units * count, what.running * count, order.period + what.lead, what.end,
           what.slips()},
          what.wear * count);
    (what.kind == order_kind::purchase ? result.purchases[order.period] : result.other_capital) +=
        what.net_price[order.period] * count;
  }
  // So far these held the changes from period to period.
  std::partial_sum(result.capacity.begin(), result.capacity.end(), result.capacity.begin());
  std::partial_sum(result.upkeep.begin(), result.upkeep.end(), result.upkeep.begin());
  return result;
}

/// The courses of one list of orders, each worked out when its delay is first met.
class course_cache {
 public:
  course_cache(const model& m, order_list orders)
      : model_(&m), orders_(std::move(orders)), courses_(m.periods + 1) {}

  const course& at(std::size_t delay) {
    course& known = courses_[delay];
    if (known.capacity.empty()) known = course_of(*model_, orders_, delay);
    return known;
  }

 private:
  const model* model_;
  order_list orders_;
  std::vector<course> courses_;
};

/// The books by promised dates. Each vector but `counts` is by period.
class ledger {
 public:
  std::vector<double> capacity;
  std::vector<std::vector<double>> room;  ///< Left under each ceiling.
  std::vector<double> funds;
  std::vector<std::int64_t> counts;  ///< By lever.

  ledger(const model& m, const order_list& orders)
      : capacity(course_of(m, {}, 0).capacity),
        room(m.room),
        funds(m.funds),
        counts(m.levers.size()),
        model_(&m) {
    for (const placed_order& order : orders) add(order);
  }

  void add(const placed_order& order) {
    const lever& what = model_->levers[order.lever];
    const auto count = static_cast<double>(order.count);
    const std::size_t ready = order.period + what.lead;
    counts[order.lever] += order.count;
    shift(funds, (std::min)(ready, funds.size() - 1), funds.size(), -what.price * count);
    shift(capacity, ready, what.end, what.units * count);
    for (std::size_t c = 0; c < room.size(); ++c) {
      shift(room[c], ready, what.end, -what.takes[c] * count);
    }
  }

  /// How many more of a lever a ceiling takes, from `ready` on.
  [[nodiscard]] std::int64_t fitting(const lever& what, std::size_t c, std::size_t ready) const {
    return times_within(room[c], ready, what.end, what.takes[c]);
  }
  [[nodiscard]] std::int64_t affordable(const lever& what, std::size_t ready) const {
    return times_within(funds, ready, funds.size(), what.price);
  }

  /// How many more can be in service from `ready` on, within every limit.
  [[nodiscard]] std::int64_t addable(std::size_t index, std::size_t ready) const {
    const lever& what = model_->levers[index];
    if (ready < what.first_ready() || ready >= what.end) return 0;
    std::int64_t most = (std::min)(what.most - counts[index], affordable(what, ready));
    for (std::size_t c = 0; c < room.size(); ++c) most = (std::min)(most, fitting(what, c, ready));
    return std::max<std::int64_t>(most, 0);
  }

 private:
  static void shift(std::vector<double>& values, std::size_t from, std::size_t end, double by) {
    if (by == 0) return;
    for (std::size_t t = from; t < end; ++t) values[t] += by;
  }

  static std::int64_t times_within(const std::vector<double>& left, std::size_t from,
                                   std::size_t end, double each) {
    if (each <= 0) return unlimited;
    double least = infinity;
    for (std::size_t t = from; t < end; ++t) least = (std::min)(least, left[t]);
    return static_cast<std::int64_t>(
        std::clamp((least + negligible) / each, 0.0, static_cast<double>(unlimited)));
  }

  const model* model_;
};

/// The first limit that the orders break. An estate that is over a ceiling already may stay so, as
/// long as the orders add nothing to its load.
inline std::optional<std::string> breach_of(const model& m, const order_list& orders) {
  const ledger books(m, orders);
  order_list loading;
  for (const placed_order& order : orders) {
    const lever& what = m.levers[order.lever];
    if (order.period < what.first_order) return "the first order date of " + what.item;
    if (books.counts[order.lever] > what.most) return "the most that can be had of " + what.item;
    if (what.kind != order_kind::upgrade) loading.push_back(order);
  }
  if ((std::ranges::min)(books.funds) < -negligible) return "the budget";
  const ledger loaded(m, loading);
  for (std::size_t c = 0; c < m.room.size(); ++c) {
    for (std::size_t t = 0; t < m.periods; ++t) {
      if (books.room[c][t] < -negligible && loaded.room[c][t] < m.room[c][t] - negligible) {
        return "the ceiling of " + m.problem.ceilings[c].name;
      }
    }
  }
  return std::nullopt;
}

/// How many of a lever have been ordered, by period.
inline std::vector<std::int64_t> ordered_so_far(const model& m, const order_list& orders,
                                                std::size_t index) {
  std::vector<std::int64_t> counts(m.periods);
  for (const placed_order& order : orders) {
    if (order.lever == index) counts[order.period] += order.count;
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

inline double outlay_of(const model& m, const order_list& orders) {
  double sum = 0;
  for (const placed_order& order : orders) {
    sum += m.levers[order.lever].price * static_cast<double>(order.count);
  }
  return sum;
}

inline double units_added_by(const model& m, const order_list& orders) {
  double sum = 0;
  for (const placed_order& order : orders) {
    sum += (std::max)(0.0, m.levers[order.lever].units) * static_cast<double>(order.count);
  }
  return sum;
}

}  // namespace plenum::detail::expansion

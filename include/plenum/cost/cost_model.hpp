#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/cost/cash_flow.hpp"

namespace plenum {

/// Anything whose `cash_flows()` is a range of `cash_flow`.
template <class C>
concept cost_model = requires(const C& model) {
  { *std::begin(model.cash_flows()) } -> std::convertible_to<cash_flow>;
};

/// The items of some cost models together, made with `+`.
struct cost_breakdown {
  static constexpr std::size_t max_items = 32;

  bounded_list<cash_flow, max_items> items{};

  /// A breakdown is a cost model too, so sums go on adding.
  [[nodiscard]] constexpr const auto& cash_flows() const { return items; }
};

/// The items of both, kept apart. More than `max_items` are an `input_error`.
template <cost_model A, cost_model B>
[[nodiscard]] constexpr cost_breakdown operator+(const A& a, const B& b) {
  cost_breakdown sum;
  for (const cash_flow& item : a.cash_flows()) sum.items.push_back(item);
  for (const cash_flow& item : b.cash_flows()) sum.items.push_back(item);
  return sum;
}

/// The same costs, begun `delay` later.
template <cost_model C>
[[nodiscard]] constexpr cost_breakdown delayed_cost(const C& model, duration delay) {
  detail::require_finite_amount("delay", delay);
  cost_breakdown later;
  for (cash_flow item : model.cash_flows()) {
    item.start += delay;
    later.items.push_back(item);
  }
  return later;
}

/// The costs of `count` of the same. A count of -1 turns a cost into a saving.
template <cost_model C>
[[nodiscard]] constexpr cost_breakdown scaled_cost(const C& model, double count) {
  detail::require_finite_amount("count", count);
  cost_breakdown all;
  for (cash_flow item : model.cash_flows()) {
    item.upfront = item.upfront * count;
    item.running = item.running * count;
    item.residual = item.residual * count;
    all.items.push_back(item);
  }
  return all;
}

/// When the last item is over; zero if all are past.
template <cost_model C>
[[nodiscard]] constexpr duration horizon_of(const C& model) {
  duration last;
  for (const cash_flow& item : model.cash_flows()) {
    detail::check_cash_flow(item);
    last = (std::max)(last, item.end());
  }
  return last;
}

/// The sum of every item's levelled cost, undiscounted: what they cost while all of them run.
/// Multiply by `1_year` for a yearly figure. For items that follow one another, see
/// `equivalent_cost_of`.
template <cost_model C>
[[nodiscard]] constexpr spend_rate levelled_cost_of(const C& model) {
  spend_rate sum;
  for (const cash_flow& item : model.cash_flows()) sum += item.levelled();
  return sum;
}

}  // namespace plenum

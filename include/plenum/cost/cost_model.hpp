#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/units/literals.hpp"
#include "plenum/units/money.hpp"

namespace plenum {

/// One item of cost: a payment at its start, a running cost, or both, over its term.
struct cash_flow {
  label name{};
  money upfront{};
  spend_rate running{};
  duration term = detail::required<duration>;

  /// The running cost, plus the upfront payment spread evenly over the term.
  [[nodiscard]] constexpr spend_rate levelled() const {
    detail::require_positive("cash_flow.term", term);
    return upfront / term + running;
  }
};

/// Anything whose `cash_flows()` is a range of `cash_flow`.
template <class C>
concept cost_model = requires(const C& model) {
  { *std::begin(model.cash_flows()) } -> std::convertible_to<cash_flow>;
};

/// The items of some cost models together, made with `+`.
struct cost_breakdown {
  static constexpr std::size_t max_items = 32;

  bounded_list<cash_flow, max_items> items{};

  [[nodiscard]] constexpr const auto& cash_flows() const { return items; }
};

template <cost_model A, cost_model B>
[[nodiscard]] constexpr cost_breakdown operator+(const A& a, const B& b) {
  cost_breakdown sum;
  for (const cash_flow& item : a.cash_flows()) sum.items.push_back(item);
  for (const cash_flow& item : b.cash_flows()) sum.items.push_back(item);
  return sum;
}

/// The sum of every item's levelled cost, undiscounted. Multiply by `1_year` for a yearly figure.
template <cost_model C>
[[nodiscard]] constexpr spend_rate levelled_cost(const C& model) {
  spend_rate sum;
  for (const cash_flow& item : model.cash_flows()) sum += item.levelled();
  return sum;
}

}  // namespace plenum

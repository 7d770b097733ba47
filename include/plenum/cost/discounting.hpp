#pragma once

// What money paid later is worth now. Rates are effective yearly ones, and costs are positive.

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// What 1 paid at `when` is worth now: (1 + rate) ^ -years.
[[nodiscard]] constexpr double discount_factor_of(duration when, fraction yearly_rate) {
  detail::require_finite_amount("when", when);
  detail::require_yearly_rate("yearly_rate", yearly_rate);
  return yearly_rate == 0 ? 1 : detail::pow(1 + yearly_rate, -(when / 1_year));
}

/// The integral of the discount factor. Times a steady `spend_rate`, it gives its present value.
[[nodiscard]] constexpr duration discounted_time_of(duration from, duration to,
                                                    fraction yearly_rate) {
  const double at_first = discount_factor_of(from, yearly_rate);
  detail::require_non_negative("the time from `from` to `to`", to - from);
  if (1 + yearly_rate == 1) return to - from;
  const double force = detail::log(1 + yearly_rate);
  return 1_year * (at_first * -detail::expm1(-force * ((to - from) / 1_year)) / force);
}

namespace detail {

/// A stretch of time. What is paid at an edge belongs to the side that it pays for: a purchase to
/// the time after it, a resale or a bill in arrears to the time before.
struct payment_window {
  duration from{};
  duration to{infinity};
  fraction yearly_rate{};

  /// The weight of a payment at `when`: its discount factor, or zero outside the window.
  [[nodiscard]] constexpr double weight(duration when, bool in_advance) const {
    const duration nudged = when + (in_advance ? 1_ms : -1_ms);  // past any rounding in `when`
    return nudged > from && nudged < to ? discount_factor_of(when, yearly_rate) : 0;
  }
};

constexpr money running_paid(const cash_flow& item, const payment_window& window) {
  const duration life = item.term * item.terms;
  const duration from = std::clamp(window.from - item.start, 0_s, life);
  const duration to = std::clamp(window.to - item.start, 0_s, life);
  money sum;
  if (item.billed_every == 0_s) {
    for_each_price_step(item, from, to, [&](duration first, duration last, double level) {
      sum += item.running * level *
             discounted_time_of(item.start + first, item.start + last, window.yearly_rate);
    });
    return sum;
  }
  const std::int64_t bills = ceil_count(to / item.billed_every);
  for (std::int64_t n = floor_count(from / item.billed_every); n < bills; ++n) {
    const duration first = item.billed_every * n;
    const duration last = (std::min)(item.billed_every * (n + 1), life);
    const duration due = item.start + (item.billed_in_advance ? first : last);
    sum += accrued_between(item, first, last) * window.weight(due, item.billed_in_advance);
  }
  return sum;
}

/// The present value of what an item pays within a window.
constexpr money paid_within(const cash_flow& item, const payment_window& window) {
  check_cash_flow(item);
  money sum = running_paid(item, window);
  for (std::int64_t n = 0; n < item.terms; ++n) {
    const duration begins = item.start + item.term * n;
    sum += (item.upfront * window.weight(begins, true) -
            item.residual * window.weight(begins + item.term, false)) *
           price_level(item, item.term * n);
  }
  return sum;
}

template <cost_model C>
constexpr money all_paid_within(const C& model, const payment_window& window) {
  money sum;
  for (const cash_flow& item : model.cash_flows()) sum += paid_within(item, window);
  return sum;
}

}  // namespace detail

/// The present value of all that is paid from now on, or up to `horizon`. Lower is cheaper.
template <cost_model C>
[[nodiscard]] constexpr money net_present_value_of(const C& model, fraction yearly_rate,
                                                   std::optional<duration> horizon = {}) {
  detail::require_yearly_rate("yearly_rate", yearly_rate);
  detail::require_non_negative("horizon", horizon);
  return detail::all_paid_within(
      model, {.to = horizon.value_or(duration{detail::infinity}), .yearly_rate = yearly_rate});
}

/// As a spreadsheet's NPV: amounts at the ends of periods 1, 2, ... Add an outlay at time zero to
/// the result.
[[nodiscard]] constexpr money net_present_value_of(std::span<const money> amounts,
                                                   fraction yearly_rate, duration period = 1_year) {
  detail::require_yearly_rate("yearly_rate", yearly_rate);
  detail::require_positive("period", period);
  money sum;
  std::int64_t periods = 0;
  for (const money amount : amounts) {
    detail::require_finite_amount("an amount", amount);
    sum += amount * discount_factor_of(period * ++periods, yearly_rate);
  }
  return sum;
}

/// The same for a list in braces.
[[nodiscard]] constexpr money net_present_value_of(std::initializer_list<money> amounts,
                                                   fraction yearly_rate, duration period = 1_year) {
  return net_present_value_of(std::span(amounts.begin(), amounts.size()), yearly_rate, period);
}

/// All that is paid from now on, or up to `horizon`, undiscounted.
template <cost_model C>
[[nodiscard]] constexpr money total_cost_of(const C& model, std::optional<duration> horizon = {}) {
  return net_present_value_of(model, 0_pct, horizon);
}

/// The steady spending up to `horizon` that has the same present value as the model has until then.
template <cost_model C>
[[nodiscard]] constexpr spend_rate equivalent_cost_of(const C& model, fraction yearly_rate,
                                                      duration horizon) {
  detail::require_positive("horizon", horizon);
  return net_present_value_of(model, yearly_rate, horizon) /
         discounted_time_of(0_s, horizon, yearly_rate);
}

}  // namespace plenum

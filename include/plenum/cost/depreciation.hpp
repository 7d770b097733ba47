#pragma once

// What capital items are worth in the books. Within a year, value falls in a straight line.

#include <algorithm>
#include <cstdint>

#include "plenum/cost/discounting.hpp"

namespace plenum {
namespace detail {

/// years + (years - 1) + ..., down to zero.
constexpr double sum_of_digits(double years) {
  const double whole = floor(years);
  return (whole + 1) * (years - whole / 2);
}

/// `used` and `life` are in years of depreciation.
constexpr money declining_balance(const cash_flow& item, double used, double life) {
  const depreciation_rule& rule = item.depreciation;
  money balance = item.upfront;
  double done = 0;
  double step = rule.half_first_year ? 0.5 : 1;
  while (done < used) {
    const money left = balance - item.residual;
    money yearly = (std::min)(balance * rule.declining_factor / life, left / step);
    if (rule.ends_straight) yearly = (std::max)(yearly, left / (life - done));
    balance -= yearly * (std::min)(step, used - done);
    done += step;
    step = 1;
  }
  return balance;
}

/// Of the first term's purchase, at an age within that term.
constexpr money written_down(cash_flow item, duration age) {
  const depreciation_rule& rule = item.depreciation;
  const double life = rule.life.value_or(item.term) / 1_year;
  const double years = age / 1_year;
  const double used =
      (std::min)(rule.half_first_year ? (std::max)(years / 2, years - 0.5) : years, life);
  const money to_lose = item.upfront - item.residual;
  if (rule.method == depreciation_method::straight_line) {
    return item.upfront - to_lose * (used / life);
  }
  if (rule.method == depreciation_method::sum_of_years_digits) {
    return item.residual + to_lose * (sum_of_digits(life - used) / sum_of_digits(life));
  }
  // A purchase that is avoided is negative, and mirrors the one that is made.
  const double sign = item.upfront.base < 0 ? -1 : 1;
  item.upfront = item.upfront * sign;
  item.residual = item.residual * sign;
  return declining_balance(item, used, life) * sign;
}

constexpr void check_depreciation(const cash_flow& item) {
  check_cash_flow(item);
  require_positive("depreciation_rule.life", item.depreciation.life);
  require_positive("depreciation_rule.declining_factor", item.depreciation.declining_factor);
}

constexpr money depreciation_within(const cash_flow& item, duration from, duration to) {
  money sum;
  if (item.kind != spending_kind::capital) return sum;
  check_depreciation(item);
  for (std::int64_t n = 0; n < item.terms; ++n) {
    const duration bought = item.start + item.term * n;
    const auto value = [&](duration when) {
      return written_down(item, std::clamp(when - bought, 0_s, item.term));
    };
    const double sold = payment_window{from, to}.weight(bought + item.term, false);
    sum += (value(from) - value(to) + (written_down(item, item.term) - item.residual) * sold) *
           price_level(item, item.term * n);
  }
  return sum;
}

}  // namespace detail

/// Of the capital items held at `when`, counting those bought then, and those that end then and are
/// not renewed.
template <cost_model C>
[[nodiscard]] constexpr money book_value_of(const C& model, duration when) {
  detail::require_finite_amount("when", when);
  money sum;
  for (const cash_flow& item : model.cash_flows()) {
    detail::check_depreciation(item);
    if (item.kind != spending_kind::capital || when < item.start || when > item.end()) continue;
    const duration age = when - item.start;
    const duration renewed = item.term * (std::min)(floor_count(age / item.term), item.terms - 1);
    sum += detail::written_down(item, age - renewed) * detail::price_level(item, renewed);
  }
  return sum;
}

/// The expense between two times, with the write-off of what is retired above its residual.
template <cost_model C>
[[nodiscard]] constexpr money depreciation_of(const C& model, duration from, duration to) {
  detail::require_non_negative("the time from `from` to `to`", to - from);
  money sum;
  for (const cash_flow& item : model.cash_flows())
    sum += detail::depreciation_within(item, from, to);
  return sum;
}

}  // namespace plenum

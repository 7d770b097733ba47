#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "plenum/capacity/label.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"
#include "plenum/units/money.hpp"

namespace plenum {

/// How the books treat a payment.
enum class spending_kind : unsigned char { operating, capital, financing };

/// Equal amounts each year; a fixed share of the balance; or amounts that fall in equal steps.
enum class depreciation_method : unsigned char {
  straight_line,
  declining_balance,
  sum_of_years_digits
};

/// How the books write a capital payment down to its residual. It moves no cash.
struct depreciation_rule {
  depreciation_method method = depreciation_method::straight_line;
  std::optional<duration> life{};  ///< By default, the item's term.
  double declining_factor = 2;     ///< A year takes this, over the life in years, of the balance.
  bool ends_straight = true;       ///< A declining balance turns straight once that takes more.
  bool half_first_year = false;    ///< The half-year convention of the US tax tables.
};

/// One item of cost: a payment at its start, a running cost, or both, over its term. Money paid out
/// is positive, so income is a negative cost.
struct cash_flow {
  label name{};
  money upfront{};
  spend_rate running{};
  duration term = detail::required<duration>;
  duration start{};  ///< From now. What was paid before now is sunk, and no present value has it.
  spending_kind kind = spending_kind::operating;
  money residual{};  ///< Comes back at the end of the term.
  /// Prices step by this on each anniversary of the start, for running costs and renewals alike.
  fraction yearly_change{};
  std::int64_t terms = 1;  ///< Back to back: more than one is a refresh or a renewal.
  /// The running cost falls due at the end of each such period. Zero is a steady stream.
  duration billed_every{};
  bool billed_in_advance = false;    ///< At the start of each period instead.
  depreciation_rule depreciation{};  ///< Of an upfront payment that is capital.

  /// When the last term is over.
  [[nodiscard]] constexpr duration end() const { return start + term * terms; }

  /// The running cost, plus the upfront payment less the residual, spread evenly over the terms.
  [[nodiscard]] constexpr spend_rate levelled() const;

  /// An item is a cost model of its own.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const { return {*this}; }
};

namespace detail {

constexpr void require_yearly_rate(const char* field, fraction rate) {
  require(rate > -1 && rate <= 10, field, rate, "above -100 % and at most 1000 %");
}

template <class T>
PLENUM_INLINE constexpr void require_finite_amount(const char* field, const T& value) {
  require(abs(base_of(value)) < infinity, field, value, "a finite number");
}

/// The bounds keep every sum over years, terms or bills short.
constexpr void check_cash_flow(const cash_flow& item) {
  require_positive("cash_flow.term", item.term);
  require_finite_amount("cash_flow.upfront", item.upfront);
  require_finite_amount("cash_flow.running", item.running);
  require_finite_amount("cash_flow.residual", item.residual);
  require(abs(item.start / 1_year) <= 200, "cash_flow.start", item.start,
          "within 200 years of now");
  require_yearly_rate("cash_flow.yearly_change", item.yearly_change);
  require(item.terms >= 1 && item.terms <= 10'000, "cash_flow.terms", item.terms,
          "from 1 to 10,000");
  require(item.term * item.terms <= 200_year, "cash_flow.term", item.term,
          "at most 200 years, all terms together");
  require(item.billed_every == 0_s || (item.billed_every >= 1_day && item.billed_every <= 200_year),
          "cash_flow.billed_every", item.billed_every, "zero, or from a day to 200 years");
}

/// "fabric" and "support" give "fabric support". A long name is cut between characters.
constexpr label item_name(std::string_view whole, std::string_view part) {
  std::size_t kept = (std::min)(whole.size(), label::max_size - part.size() - 1);
  while (kept > 0 && kept < whole.size() && (whole[kept] & 0xC0) == 0x80) --kept;
  if (kept == 0) return part;
  std::array<char, label::max_size> text{};
  whole.copy(text.data(), kept);
  text[kept] = ' ';
  return std::string_view(text.data(), kept + 1 + part.copy(&text[kept + 1], part.size()));
}

/// Prices at `age` over those at the start.
constexpr double price_level(const cash_flow& item, duration age) {
  if (item.yearly_change == 0) return 1;
  return pow(1 + item.yearly_change, static_cast<double>(floor_count(age / 1_year)));
}

/// Calls `visit(from, to, price_level)` for each stretch of constant prices between two ages.
template <class Visit>
constexpr void for_each_price_step(const cash_flow& item, duration from, duration to, Visit visit) {
  if (!(from < to)) return;
  if (item.yearly_change == 0) return visit(from, to, 1.0);
  for (std::int64_t year = floor_count(from / 1_year); 1_year * year < to; ++year) {
    visit((std::max)(from, 1_year * year), (std::min)(to, 1_year * (year + 1)),
          price_level(item, 1_year * year));
  }
}

/// The running cost that builds up between two ages, whenever it is billed.
constexpr money accrued_between(const cash_flow& item, duration from, duration to) {
  money sum;
  for_each_price_step(item, from, to, [&](duration first, duration last, double level) {
    sum += item.running * (last - first) * level;
  });
  return sum;
}

constexpr spend_rate levelled_over_price_steps(const cash_flow& item) {
  check_cash_flow(item);
  money sum = accrued_between(item, 0_s, item.term * item.terms);
  for (std::int64_t n = 0; n < item.terms; ++n) {
    sum += (item.upfront - item.residual) * price_level(item, item.term * n);
  }
  return sum / (item.term * item.terms);
}

}  // namespace detail

// Sweeps call this for every design, so at steady prices it checks only what it uses.
PLENUM_INLINE constexpr spend_rate cash_flow::levelled() const {
  if (yearly_change != 0) return detail::levelled_over_price_steps(*this);
  detail::require_positive("cash_flow.term", term);
  const spend_rate sum = (upfront - residual) / term + running;
  detail::require_finite_amount("the sum of a cash_flow's amounts", sum);
  return sum;
}

}  // namespace plenum

#pragma once

// Borrowing. Add a loan to what it pays for: the sum has the payments in place of the price.

#include <algorithm>
#include <array>
#include <cstdint>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// Repaid in equal instalments. A finance lease is a loan paid in advance, with a balloon.
struct term_loan {
  label name = "loan";
  money principal = detail::required<money>;
  /// As lenders quote it: 6 % paid monthly is 0.5 % a month.
  fraction yearly_interest = detail::required<fraction>;
  duration term = detail::required<duration>;  ///< A whole number of periods.
  duration paid_every = 1_month;
  bool paid_in_advance = false;
  money balloon{};  ///< Owed at the end.
  money fee{};      ///< Paid at the start.

  /// The annuity formula, as a spreadsheet's PMT.
  [[nodiscard]] constexpr money instalment() const {
    check();
    const std::int64_t periods = floor_count(term / paid_every);
    return (principal * growth(periods) - balloon) / saved(periods);
  }

  /// What is owed at the end of the last whole period up to `when`, before any balloon.
  [[nodiscard]] constexpr money balance(duration when) const {
    const money each = instalment();
    detail::require_non_negative("when", when);
    const std::int64_t periods = floor_count((std::min)(when, term) / paid_every);
    return principal * growth(periods) - each * saved(periods);
  }

  /// Its total cost is the interest and the fee.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const {
    const money each = instalment();
    return {{{.name = name,
              .upfront = fee - principal,
              .running = each / paid_every,
              .term = term,
              .kind = spending_kind::financing,
              .residual = -balloon,
              .billed_every = paid_every,
              .billed_in_advance = paid_in_advance}}};
  }

 private:
  constexpr void check() const {
    detail::require_non_negative("term_loan.principal", principal);
    detail::require_share("term_loan.yearly_interest", yearly_interest);
    detail::require(term > 0_s && term <= 200_year, "term_loan.term", term,
                    "above zero and at most 200 years");
    detail::require(paid_every >= 1_day && paid_every <= term, "term_loan.paid_every", paid_every,
                    "from a day to the term");
    detail::require(floor_count(term / paid_every) == ceil_count(term / paid_every),
                    "term_loan.term", term, "a whole number of times paid_every");
    detail::require(balloon >= money{} && balloon <= principal, "term_loan.balloon", balloon,
                    "from zero to the principal");
    detail::require_non_negative("term_loan.fee", fee);
  }

  [[nodiscard]] constexpr double interest() const {
    return yearly_interest * (paid_every / 1_year);
  }

  [[nodiscard]] constexpr double growth(std::int64_t periods) const {
    return detail::pow(1 + interest(), static_cast<double>(periods));
  }

  /// What an instalment of 1 has come to after so many periods.
  [[nodiscard]] constexpr double saved(std::int64_t periods) const {
    const auto count = static_cast<double>(periods);
    const double step = 1 + interest();
    if (step == 1) return count;
    return detail::expm1(count * detail::log(step)) / (step - 1) * (paid_in_advance ? step : 1);
  }
};

}  // namespace plenum

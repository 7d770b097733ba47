#pragma once

// A promise to spend so much in each period, for lower prices. The rules are those of AWS's
// "Understanding how Savings Plans apply to your usage": the largest discount is covered first,
// then the lowest price, and nothing carries over.

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// One line of a period's bill. Prices are for one unit, whatever that is.
struct metered_use {
  label name{};
  double units = detail::required<double>;
  money on_demand = detail::required<money>;
  money committed = detail::required<money>;
};

/// One period under a commitment: an hour at AWS, a year under many enterprise agreements.
struct committed_spend_bill {
  money used{};       ///< Of the commitment.
  money unused{};     ///< Paid all the same.
  money on_demand{};  ///< For what the commitment does not reach.
  money without_commitment{};

  /// What is paid for the period.
  [[nodiscard]] constexpr money total() const { return used + unused + on_demand; }
  /// Negative if the commitment is too large.
  [[nodiscard]] constexpr money saving() const { return without_commitment - total(); }
};

namespace detail {

constexpr void check_committed_spend(std::span<const metered_use> uses, money commitment) {
  require_non_negative("commitment", commitment);
  require(uses.size() <= 10'000, "the number of metered uses", uses.size(), "at most 10,000");
  for (const metered_use& use : uses) {
    require_non_negative("metered_use.units", use.units);
    require_positive("metered_use.on_demand", use.on_demand);
    require(use.committed.base > 0 && use.committed <= use.on_demand, "metered_use.committed",
            use.committed, "above zero and at most the on-demand price");
  }
}

constexpr double units_covered(std::span<const metered_use> uses, money commitment,
                               std::size_t line) {
  // Rounded, so that discounts that are equal on paper are equal here.
  const auto rank = [uses](std::size_t i) {
    return std::tuple(floor(uses[i].committed / uses[i].on_demand * 1e9 + 0.5),
                      uses[i].committed.base, i);
  };
  const auto own = rank(line);
  money left = commitment;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (rank(i) < own) left -= uses[i].committed * uses[i].units;
  }
  return std::clamp(left / uses[line].committed, 0.0, uses[line].units);
}

}  // namespace detail

/// How many units of `uses[line]` the commitment pays for.
[[nodiscard]] constexpr double covered_units_of(std::span<const metered_use> uses, money commitment,
                                                std::size_t line) {
  detail::check_committed_spend(uses, commitment);
  detail::require(line < uses.size(), "line", line, "below the number of metered uses");
  return detail::units_covered(uses, commitment, line);
}

/// `commitment` is for the same period as `uses`.
[[nodiscard]] constexpr committed_spend_bill committed_spend_bill_of(
    std::span<const metered_use> uses, money commitment) {
  detail::check_committed_spend(uses, commitment);
  committed_spend_bill bill;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const double covered = detail::units_covered(uses, commitment, i);
    bill.used += uses[i].committed * covered;
    bill.on_demand += uses[i].on_demand * (uses[i].units - covered);
    bill.without_commitment += uses[i].on_demand * uses[i].units;
  }
  bill.used = (std::min)(bill.used, commitment);
  bill.unused = commitment - bill.used;
  return bill;
}

}  // namespace plenum

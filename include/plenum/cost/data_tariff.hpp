#pragma once

// Prices of data that fall with the month's volume: egress and storage.

#include <algorithm>
#include <array>
#include <cstddef>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// The price of the part of a month's volume above `from`. One left at its defaults is unused.
struct data_tier {
  data_size from{detail::infinity};
  price_per<data_size> price{};
};

/// Marginal, monthly tiers. AWS bills a "GB" of 2^30 bytes and a "TB" of 1,024 of them:
/// `{.tiers = {{{0_TiB, 0.09_usd / 1_GiB}, {10_TiB, 0.085_usd / 1_GiB}}}, .free = 100_GiB}`.
struct data_tariff {
  static constexpr std::size_t most_tiers = 8;

  std::array<data_tier, most_tiers> tiers{};  ///< Rising, the first from zero.
  data_size free{};                           ///< Each month. The tiers count from above it.
  label as_of{};                              ///< The date of the prices: "2026-07-30".
  label source{};
};

/// A month's charge, tier by tier.
struct data_bill {
  std::array<money, data_tariff::most_tiers> by_tier{};

  /// Of all tiers.
  [[nodiscard]] constexpr money total() const {
    money sum;
    for (const money charge : by_tier) sum += charge;
    return sum;
  }
};

/// For the data sent in a month, or held through one.
[[nodiscard]] constexpr data_bill data_bill_of(data_size in_a_month, const data_tariff& tariff) {
  detail::require_non_negative("in_a_month", in_a_month);
  detail::require_non_negative("data_tariff.free", tariff.free);
  detail::require(tariff.tiers[0].from == 0_B, "data_tariff.tiers[0].from", tariff.tiers[0].from,
                  "zero");
  constexpr data_size unused{detail::infinity};
  const data_size billed = in_a_month - tariff.free;
  data_bill bill;
  for (std::size_t i = 0; i < data_tariff::most_tiers; ++i) {
    const data_tier& tier = tariff.tiers[i];
    const data_size next = i + 1 < data_tariff::most_tiers ? tariff.tiers[i + 1].from : unused;
    detail::require(next > tier.from || next == unused, "data_tier.from", next,
                    "above that of the tier before");
    detail::require_non_negative("data_tier.price", tier.price);
    if (billed > tier.from) bill.by_tier[i] = tier.price * ((std::min)(billed, next) - tier.from);
  }
  return bill;
}

}  // namespace plenum

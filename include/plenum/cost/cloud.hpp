#pragma once

// What a provider offers. Every price is for one instance.

#include <cstdint>
#include <optional>

#include "plenum/cost/cost_model.hpp"
#include "plenum/cost/data_tariff.hpp"

namespace plenum {

/// The ways to take up an offer.
enum class cloud_pricing : unsigned char { on_demand, committed, spot };

/// A reservation: paid for every hour of its term, used or not.
struct committed_price {
  spend_rate rate = detail::required<spend_rate>;  ///< With what is prepaid spread over the term.
  duration term = detail::required<duration>;
  fraction prepaid{};  ///< Of the whole term's cost: 100 % is "all upfront".
};

/// Spare capacity, which the provider may take back.
struct spot_price {
  spend_rate rate = detail::required<spend_rate>;
  /// Of one running instance: `0.1 / 1_day`. Price lists do not give it.
  std::optional<frequency> interruptions{};
  duration
      lost_work{};  ///< Paid time that an interruption wastes: the work redone and the restart.
};

/// One instance type in one region. A way to buy that is absent is not offered there; an instance
/// with several terms is several offers.
struct cloud_offer {
  label provider{};
  label region{};
  label zone{};
  label instance{};
  label gpu{};  ///< As the provider names it.
  gpu_count gpus{};
  std::optional<core_count> cores{};  ///< Virtual CPUs, which are often hardware threads.
  std::optional<data_size> memory{};  ///< The host's.
  std::optional<spend_rate> on_demand{};
  std::optional<committed_price> committed{};
  std::optional<spot_price> spot{};
  std::optional<std::int64_t> quota{};  ///< The most instances at once; no limit if absent.
  fraction availability = 100_pct;      ///< The share of the time that it can be had unreserved.
  duration minimum_billed{};            ///< The shortest rental that is charged.
  label as_of{};                        ///< The date of the prices: "2026-07-30". Empty if unknown.
  label source{};
};

/// The share of paid spot time that is useful, 1 - interruptions x lost work, for a job that stops
/// when any of its `instances` is taken back. Zero if it makes no progress.
[[nodiscard]] constexpr fraction useful_share_of(const spot_price& spot,
                                                 std::int64_t instances = 1) {
  const frequency each = detail::require_known("spot_price.interruptions", spot.interruptions);
  detail::require_non_negative("spot_price.interruptions", each);
  detail::require_non_negative("spot_price.lost_work", spot.lost_work);
  detail::require_positive("instances", instances);
  return fraction{(std::max)(0.0, 1 - each * instances * spot.lost_work)};
}

}  // namespace plenum

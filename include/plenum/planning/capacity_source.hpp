#pragma once

// The ways to come by GPUs, each reduced to what it costs to hold and what it costs to use.

#include <optional>

#include "plenum/cost/cloud.hpp"
#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// Owned and committed GPUs are held all the time; the others are taken when they are needed.
enum class source_kind : unsigned char { owned, committed, on_demand, spot };

/// One way to come by GPUs. Counts and prices are of its own GPUs.
struct capacity_source {
  label name{};
  source_kind kind = source_kind::on_demand;
  price_per<gpu_time> holding{};  ///< Paid whether used or not. Owned and committed GPUs only.
  price_per<gpu_time> usage{};    ///< Paid while used.
  label provider{};
  label region{};
  double speed = 1;                  ///< The GPUs of demand that one of its GPUs stands for.
  fraction goodput = 100_pct;        ///< The share of paid time that ends as completed work.
  gpu_count held{};                  ///< Already bought or signed for, so never given up.
  std::optional<gpu_count> quota{};  ///< The most in all: a provider's quota, or a full hall.
  gpu_count increment{};             ///< More is held in multiples of this; if zero, in any amount.
  fraction availability = 100_pct;   ///< The share of the time that it can be had, if not held.

  /// Whether its GPUs are paid for all the time: owned or committed.
  [[nodiscard]] constexpr bool is_held() const {
    return kind == source_kind::owned || kind == source_kind::committed;
  }

  /// The demand that one of its GPUs serves.
  [[nodiscard]] constexpr double yield() const { return speed * goodput; }
};

namespace detail {

constexpr void check(const capacity_source& source) {
  require_non_negative("source.holding", source.holding);
  require_non_negative("source.usage", source.usage);
  if ((source.holding + source.usage).currency == currency{}) {
    fail("source.holding and source.usage are both missing; give one, even if it is zero");
  }
  require_positive("source.speed", source.speed);
  require_share("source.goodput", source.goodput);
  require_non_negative("source.held", source.held);
  require_non_negative("source.quota", source.quota);
  require_non_negative("source.increment", source.increment);
  require(source.held <= source.quota.value_or(source.held), "source.held", source.held,
          "at most source.quota");
  require_share("source.availability", source.availability);
  require(!source.is_held() || source.availability == 1, "source.availability", source.availability,
          "100 % for owned and committed GPUs; put downtime in goodput");
  if (!source.is_held() && (source.holding.base > 0 || source.held > 0_gpu)) {
    fail("source.holding and source.held are for owned and committed GPUs; set source.kind");
  }
}

}  // namespace detail

/// Machines of so many GPUs, at the levelled cost of one.
template <cost_model C>
[[nodiscard]] constexpr capacity_source owned_source_of(label name, const C& machine,
                                                        gpu_count gpus) {
  detail::require_positive("the GPUs of a machine", gpus);
  return {.name = name,
          .kind = source_kind::owned,
          .holding = levelled_cost_of(machine) / gpus,
          .increment = gpus};
}

/// One way to buy an offer. Spot loses the work of one instance at each interruption.
[[nodiscard]] constexpr capacity_source cloud_source_of(label name, const cloud_offer& offer,
                                                        cloud_pricing pricing) {
  detail::require_positive("cloud_offer.gpus", offer.gpus);
  detail::require_non_negative("cloud_offer.quota", offer.quota);
  capacity_source source{.name = name, .provider = offer.provider, .region = offer.region};
  if (pricing != cloud_pricing::committed) source.availability = offer.availability;
  if (offer.quota) source.quota = *offer.quota * offer.gpus;
  if (pricing == cloud_pricing::on_demand) {
    source.usage = detail::require_known("cloud_offer.on_demand", offer.on_demand) / offer.gpus;
  } else if (pricing == cloud_pricing::spot) {
    source.kind = source_kind::spot;
    const spot_price spot = detail::require_known("cloud_offer.spot", offer.spot);
    source.usage = spot.rate / offer.gpus;
    source.goodput = useful_share_of(spot);
  } else {
    source.kind = source_kind::committed;
    source.holding =
        detail::require_known("cloud_offer.committed", offer.committed).rate / offer.gpus;
    source.increment = offer.gpus;
  }
  return source;
}

}  // namespace plenum

#pragma once

// What it costs to take up a cloud offer, and how much of the work it gets done.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "plenum/capacity/goodput.hpp"
#include "plenum/cost/cloud.hpp"

namespace plenum {

/// The instances that are wanted.
struct cloud_use {
  cloud_pricing pricing = cloud_pricing::on_demand;
  std::int64_t instances = 0;
  duration term = detail::required<duration>;
  fraction busy = 100_pct;  ///< The share of the term for which there is work.
  std::optional<duration>
      session{};  ///< How long one rental lasts, for the minimum that is billed.
  std::int64_t instances_per_job = 1;  ///< On spot, a job stops when any of them is taken back.
  /// On spot, Daly's model then gives the loss, in place of `spot_price::lost_work`.
  std::optional<checkpointing> checkpoints{};
};

/// What keeps a rental from doing all the work. The first that applies is named.
enum class rental_limit : unsigned char { none, not_offered, quota, availability, interruptions };

/// A cost model. `useful`, `lost` and `idle` add up to its total cost.
struct cloud_rental {
  std::int64_t instances = 0;  ///< Those that can be had.
  rental_limit limited_by = rental_limit::none;
  fraction served{};  ///< Of the work wanted.
  gpu_time work{};    ///< What gets done.
  money useful{};
  money lost{};  ///< To interruptions.
  money idle{};  ///< A commitment that is not used or outlasts the term, or minimum charges.
  cash_flow payments{};

  /// Its `payments`.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const { return {payments}; }
};

namespace detail {

constexpr void check_rental(const cloud_use& use, const cloud_offer& offer) {
  require_positive("cloud_use.instances", use.instances);
  require_positive("cloud_use.term", use.term);
  require_positive_share("cloud_use.busy", use.busy);
  require_positive("cloud_use.session", use.session);
  require(use.instances_per_job >= 1 && use.instances_per_job <= use.instances,
          "cloud_use.instances_per_job", use.instances_per_job, "from 1 to the instances");
  require_non_negative("cloud_offer.gpus", offer.gpus);
  require_non_negative("cloud_offer.on_demand", offer.on_demand);
  require_non_negative("cloud_offer.quota", offer.quota);
  require_share("cloud_offer.availability", offer.availability);
  require_non_negative("cloud_offer.minimum_billed", offer.minimum_billed);
  if (offer.spot) require_non_negative("spot_price.rate", offer.spot->rate);
  if (!offer.committed) return;
  require_non_negative("committed_price.rate", offer.committed->rate);
  require_positive("committed_price.term", offer.committed->term);
  require_share("committed_price.prepaid", offer.committed->prepaid);
}

constexpr fraction spot_goodput(const cloud_use& use, const spot_price& spot) {
  const fraction plain = useful_share_of(spot, use.instances_per_job);
  const frequency stops = spot.interruptions.value_or(frequency{}) * use.instances_per_job;
  return use.checkpoints && stops > frequency{} ? goodput_of(*use.checkpoints, 1 / stops).useful
                                                : plain;
}

/// The rentals below are of `cloud_rental::instances`, and `served` is of their work alone.
constexpr void rent_committed(cloud_rental& rental, const cloud_use& use,
                              const committed_price& price) {
  const spend_rate all = price.rate * rental.instances;
  rental.payments.upfront = all * price.term * price.prepaid;
  rental.payments.running = all * (1 - price.prepaid);
  rental.payments.term = price.term;
  rental.payments.terms = ceil_count(use.term / price.term);
  rental.served = 100_pct;
  rental.useful = all * use.term * use.busy;
  rental.idle = all * rental.payments.end() - rental.useful;
}

/// Work waits for an instance, and what is lost is done again, as far as the term allows.
constexpr void rent_by_use(cloud_rental& rental, const cloud_use& use, const cloud_offer& offer,
                           spend_rate rate, fraction kept) {
  const bool enough = use.busy <= offer.availability * kept;
  const double held = enough ? use.busy / kept : offer.availability.base;
  const duration session = use.session.value_or(use.term * use.busy);
  const money running = rate * rental.instances * use.term * held;
  rental.served = enough ? 100_pct : fraction{held * kept / use.busy};
  rental.useful = running * kept;
  rental.lost = running - rental.useful;
  rental.idle = running * (std::max)(offer.minimum_billed / session - 1, 0.0);
  rental.payments.running = (running + rental.idle) / use.term;
  if (enough) return;
  rental.limited_by =
      use.busy > offer.availability ? rental_limit::availability : rental_limit::interruptions;
}

}  // namespace detail

/// A commitment is renewed until it covers the term, and is paid to the end of its last.
[[nodiscard]] constexpr cloud_rental cloud_rental_of(const cloud_use& use,
                                                     const cloud_offer& offer) {
  detail::check_rental(use, offer);
  cloud_rental rental{.instances = (std::min)(use.instances, offer.quota.value_or(use.instances)),
                      .payments = {.term = use.term}};
  if (rental.instances < use.instances)
    rental.instances -= rental.instances % use.instances_per_job;
  if (use.pricing == cloud_pricing::committed && offer.committed) {
    rental.payments.name = detail::item_name(offer.instance, "committed");
    detail::rent_committed(rental, use, *offer.committed);
  } else if (use.pricing == cloud_pricing::spot && offer.spot) {
    rental.payments.name = detail::item_name(offer.instance, "spot");
    detail::rent_by_use(rental, use, offer, offer.spot->rate,
                        detail::spot_goodput(use, *offer.spot));
  } else if (use.pricing == cloud_pricing::on_demand && offer.on_demand) {
    rental.payments.name = detail::item_name(offer.instance, "on demand");
    detail::rent_by_use(rental, use, offer, *offer.on_demand, 100_pct);
  } else {
    return {.limited_by = rental_limit::not_offered, .payments = rental.payments};
  }
  rental.work = offer.gpus * rental.instances * use.term * use.busy * rental.served;
  rental.served.base *= static_cast<double>(rental.instances) / static_cast<double>(use.instances);
  if (rental.instances < use.instances) rental.limited_by = rental_limit::quota;
  return rental;
}

}  // namespace plenum

#pragma once

// The inverses of queueing.hpp: from a promise about waits to servers, or to load.

#include <algorithm>
#include <cstdint>
#include <span>

#include "plenum/capacity/queueing.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// So many of all arrivals get a server within so long.
struct wait_promise {
  duration within = detail::required<duration>;
  fraction share = 95_pct;
};

namespace detail {

constexpr void check(const wait_promise& promise) {
  require_non_negative("promise.within", promise.within);
  require(promise.share > 0 && promise.share < 1, "promise.share", promise.share,
          "above 0 and below 100 %");
}

constexpr bool keeps(const queue_traffic& traffic, std::int64_t servers, wait_promise promise) {
  return service_level_of(traffic, servers, promise.within) >= promise.share;
}

}  // namespace detail

/// The fewest servers that keep a promise.
[[nodiscard]] constexpr std::int64_t servers_for(const queue_traffic& traffic,
                                                 wait_promise promise) {
  detail::check(traffic);
  detail::check(promise);
  if (traffic.load() == 0) return 0;
  // The servers must carry at least those who are served in time; the impatient may all leave.
  const double carried =
      traffic.load() * (detail::everyone_stays(traffic) ? 1 : promise.share.base);
  const double patient = traffic.patience ? detail::exp(-promise.within / *traffic.patience) : 1;
  return detail::least_count_where(
      [&](std::int64_t servers) { return detail::keeps(traffic, servers, promise); },
      std::max<std::int64_t>(1, floor_count(carried * patient)));
}

/// The highest rate of arrivals at which so many servers keep a promise. The traffic's own
/// `arrivals` may be left out.
[[nodiscard]] constexpr frequency arrivals_for(queue_traffic traffic, std::int64_t servers,
                                               wait_promise promise) {
  traffic.arrivals = frequency{};
  detail::check(traffic);
  detail::check(promise);
  detail::check_servers(servers);
  const auto kept_at = [&](double load) {
    traffic.arrivals = load / traffic.service;
    return detail::keeps(traffic, servers, promise);
  };
  auto high = static_cast<double>(servers);
  while (kept_at(high)) high *= 2;
  return detail::largest_where(kept_at, 0, high) / traffic.service;
}

/// The highest utilization at which so many servers keep a promise: a `batch`'s ceiling, if its
/// jobs are of one size. The traffic's own `arrivals` may be left out.
[[nodiscard]] constexpr fraction utilization_ceiling_of(queue_traffic traffic, std::int64_t servers,
                                                        wait_promise promise) {
  traffic.arrivals = arrivals_for(traffic, servers, promise);
  return queue_state_of(traffic, servers).utilization;
}

/// The servers that groups need for one promise, each in a pool of its own or all in one.
struct pooling_gain {
  std::int64_t separate = 0;
  std::int64_t pooled = 0;
  queue_traffic merged{};  ///< What the one pool sees.

  /// Negative if pooling costs servers, as it may when short jobs come to wait behind long ones.
  [[nodiscard]] constexpr std::int64_t saving() const { return separate - pooled; }
};

/// The groups are independent, and wait without limit. Their service times mix, and the variability
/// of their arrivals is averaged by rate (Whitt, "The Queueing Network Analyzer", 1983).
[[nodiscard]] constexpr pooling_gain pooling_gain_of(std::span<const queue_traffic> groups,
                                                     wait_promise promise) {
  pooling_gain gain;
  frequency arrivals;
  frequency weighted_arrival_variation;
  double load = 0;
  duration second_moment;  // of the service time, times the rate
  for (const queue_traffic& group : groups) {
    if (!detail::everyone_stays(group)) {
      detail::fail("a group to be pooled has patience or a waiting room; it must have neither");
    }
    gain.separate += servers_for(group, promise);
    arrivals += group.arrivals;
    weighted_arrival_variation += group.arrivals * detail::square(group.arrival_variation);
    load += group.load();
    second_moment += group.load() * group.service * (1 + detail::square(group.service_variation));
  }
  detail::require_positive("the groups' arrivals", arrivals);
  const duration service = load / arrivals;
  gain.merged = {
      .arrivals = arrivals,
      .service = service,
      .arrival_variation = detail::sqrt(weighted_arrival_variation / arrivals),
      .service_variation = detail::sqrt((std::max)(0.0, second_moment / (load * service) - 1))};
  gain.pooled = servers_for(gain.merged, promise);
  return gain;
}

}  // namespace plenum

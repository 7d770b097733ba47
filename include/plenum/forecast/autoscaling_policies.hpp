#pragma once

// A service that scales, and the rules that it may scale by.

#include <cstdint>
#include <optional>
#include <variant>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// Identical replicas that share a load evenly. Loads are in the forecast's own unit.
struct autoscaling_service {
  /// The most that one replica carries within its latency promise.
  double per_replica = detail::required<double>;
  duration start_up = detail::required<duration>;  ///< From the order until it serves.
  fraction promise = 99_pct;  ///< The share of the time in which the replicas carry the load.
  std::int64_t least_replicas = 1;
  std::optional<std::int64_t> most_replicas{};
  std::optional<spend_rate> price{};  ///< Of one replica, from its order on.
  duration tick = 15_s;               ///< Between two decisions.
};

/// The rules of Kubernetes' Horizontal Pod Autoscaler, with its defaults. It has none for `target`.
struct reactive_autoscaling {
  fraction target = 70_pct;      ///< The load on a replica to aim for, of `per_replica`.
  fraction tolerance = 10_pct;   ///< Within this of the target, nothing changes.
  duration down_window = 5_min;  ///< It scales down only to the most that it wanted in this time.
  /// In one tick it adds at most the larger of this share and `up_replicas`.
  fraction up_share = 100_pct;
  std::int64_t up_replicas = 4;
  /// The metric cannot pass 100 %, as a GPU's utilization cannot and a rate of requests can.
  bool saturates = false;
  /// Started and idle, they serve from the moment that they are needed, and are then replaced.
  std::int64_t warm_pool = 0;
};

/// A timetable from the forecast, which takes no notice of the load.
struct scheduled_autoscaling {
  duration slot = 1_h;        ///< For which one count of replicas holds.
  duration repeats = 1_week;  ///< The length of the timetable.
  /// The quantile of a slot's load to cover. By default, the service's promise.
  std::optional<fraction> level{};
};

/// Orders for what the forecast expects one start-up ahead, times the ratio of the load to the
/// forecast now.
struct predictive_autoscaling {
  fraction headroom = 20_pct;    ///< Ordered on top of the expected load.
  duration down_window = 5_min;  ///< As in `reactive_autoscaling`.
};

/// Any one of the rules that a service may scale by.
using autoscaling_policy =
    std::variant<reactive_autoscaling, scheduled_autoscaling, predictive_autoscaling>;

namespace detail {

constexpr void check(const autoscaling_service& service) {
  require_positive("autoscaling_service.per_replica", service.per_replica);
  require_non_negative("autoscaling_service.start_up", service.start_up);
  require_positive_share("autoscaling_service.promise", service.promise);
  require_positive("autoscaling_service.least_replicas", service.least_replicas);
  const std::int64_t most = service.most_replicas.value_or(service.least_replicas);
  require(most >= service.least_replicas, "autoscaling_service.most_replicas", most,
          "at least least_replicas");
  require_non_negative("autoscaling_service.price", service.price);
  require_positive("autoscaling_service.tick", service.tick);
}

constexpr void check(const reactive_autoscaling& policy) {
  require_positive_share("reactive_autoscaling.target", policy.target);
  require_share("reactive_autoscaling.tolerance", policy.tolerance);
  require_non_negative("reactive_autoscaling.down_window", policy.down_window);
  require_non_negative("reactive_autoscaling.up_share", policy.up_share);
  require_non_negative("reactive_autoscaling.up_replicas", policy.up_replicas);
  require_non_negative("reactive_autoscaling.warm_pool", policy.warm_pool);
}

constexpr void check(const scheduled_autoscaling& policy) {
  require_positive("scheduled_autoscaling.slot", policy.slot);
  require(policy.repeats >= policy.slot && policy.repeats <= policy.slot * 1e6,
          "scheduled_autoscaling.repeats", policy.repeats, "from one slot to a million");
  require_share("scheduled_autoscaling.level", policy.level.value_or(100_pct));
}

constexpr void check(const predictive_autoscaling& policy) {
  require_non_negative("predictive_autoscaling.headroom", policy.headroom);
  require_non_negative("predictive_autoscaling.down_window", policy.down_window);
}

}  // namespace detail
}  // namespace plenum

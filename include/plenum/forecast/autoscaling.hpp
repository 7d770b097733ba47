#pragma once

// When a service will scale, the warm pool that it needs, and what each policy costs.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "plenum/forecast/detail/autoscaling_controllers.hpp"
#include "plenum/forecast/path_statistics.hpp"
#include "plenum/simulate/detail/least_passing.hpp"

namespace plenum {

/// Means over the futures.
struct autoscaling_outcome {
  autoscaling_policy policy{};       ///< With the settings that were scored.
  double replicas = 0;               ///< Paid for: those that serve, start or are kept warm.
  std::optional<spend_rate> cost{};  ///< If the service has a price.
  fraction in_breach{};              ///< The share of the time in which the load is not carried.
  fraction unserved{};               ///< The share of the load that is not.
  frequency starts{};                ///< Of replicas.
  bool keeps_promise = false;        ///< Whether `in_breach` is within the promise.
};

/// Each policy at the cheapest setting found that keeps the promise on the forecast.
struct autoscaling_comparison {
  autoscaling_outcome reactive{};  ///< With the highest target.
  autoscaling_outcome
      with_warm_pool{};  ///< Reactive, with `warm_pool_of` and then the highest target.
  autoscaling_outcome scheduled{};
  autoscaling_outcome predictive{};  ///< With the least headroom.
};

namespace detail {

/// The newest replicas are the first to go, so those that are ready are the fewest that were
/// ordered at any time within a start-up.
template <class Controller>
autoscaling_outcome run_autoscaling(const sample_paths& loads, const autoscaling_service& service,
                                    const Controller& fresh) {
  double paid = 0;
  double breaches = 0;
  double offered = 0;
  double unserved = 0;
  double starts = 0;
  for (std::int64_t path = 0; path < loads.paths(); ++path) {
    const std::span<const double> load = loads[path];
    Controller controller = fresh;  // NOLINT(*-unnecessary-copy-*): some controllers keep state
    sliding_least ready(ticks_in(service.start_up, service));
    double ordered = controller.start(load[0]);
    for (std::size_t tick = 0; tick < load.size(); ++tick) {
      ready.push(ordered);
      const double excess = load[tick] * (1 - rounding_tolerance) - ready.value();
      paid += ordered;
      offered += load[tick];
      breaches += excess > 0 ? 1 : 0;
      unserved += (std::max)(0.0, excess);
      const double next = controller.order(tick, load[tick], ready.value());
      starts += (std::max)(0.0, next - std::exchange(ordered, next));
    }
  }
  const auto ticks = static_cast<double>(loads.paths() * loads.steps());
  autoscaling_outcome result{.replicas = paid / ticks,
                             .in_breach = fraction{breaches / ticks},
                             .unserved = fraction{offered > 0 ? unserved / offered : 0},
                             .starts = starts / (ticks * service.tick)};
  if (service.price) result.cost = *service.price * result.replicas;
  result.keeps_promise = result.in_breach <= 1 - service.promise + rounding_tolerance;
  return result;
}

inline autoscaling_outcome autoscaling_on(const sample_paths& loads,
                                          const autoscaling_service& service,
                                          const autoscaling_policy& policy,
                                          const sample_paths& expected) {
  std::visit([](const auto& held) { check(held); }, policy);
  if (loads.steps() > expected.steps()) fail("the demand to score on outlasts the forecast");
  autoscaling_outcome result;
  if (const auto* const reactive = std::get_if<reactive_autoscaling>(&policy)) {
    result = run_autoscaling(loads, service, reactive_controller(*reactive, service));
  } else if (const auto* const scheduled = std::get_if<scheduled_autoscaling>(&policy)) {
    result = run_autoscaling(loads, service, scheduled_controller(*scheduled, service, expected));
  } else {
    result = run_autoscaling(
        loads, service,
        predictive_controller(std::get<predictive_autoscaling>(policy), service, expected));
  }
  result.policy = policy;
  return result;
}

inline std::int64_t warm_pool_on(const sample_paths& loads, const autoscaling_service& service) {
  std::vector<double> shortfalls;
  for (std::int64_t path = 0; path < loads.paths(); ++path) {
    sliding_least ready(ticks_in(service.start_up, service));
    ready.push(replicas_for(loads[path][0], service));
    for (const double load : loads[path]) {
      const double needed = replicas_for(load, service);
      shortfalls.push_back((std::max)(0.0, needed - ready.value()));
      ready.push(needed);
    }
  }
  return ceil_count(least_covering(shortfalls, service.promise));
}

/// By bisection, the first of the settings 0 to `last` that keeps the promise; else the last.
template <class PolicyAt>
autoscaling_policy first_that_keeps(const sample_paths& expected,
                                    const autoscaling_service& service, std::int64_t last,
                                    PolicyAt policy_at) {
  return policy_at(bisected(0, last, [&](std::int64_t setting) {
    return autoscaling_on(expected, service, policy_at(setting), expected).keeps_promise;
  }));
}

}  // namespace detail

/// When a reactive policy first adds to so many replicas, if it has not scaled down before.
[[nodiscard]] inline exhaustion autoscaling_trigger_of(const sample_paths& demand,
                                                       const autoscaling_service& service,
                                                       std::int64_t replicas,
                                                       const reactive_autoscaling& policy = {}) {
  detail::check(policy);
  detail::require_positive("replicas", replicas);
  const double level = policy.target * (1 + policy.tolerance);
  const bool can = (level < 1 || !policy.saturates) &&
                   (!service.most_replicas || replicas < *service.most_replicas);
  return exhaustion_of(detail::replica_loads(demand, service),
                       can ? level * static_cast<double>(replicas) : detail::infinity);
}

/// The fewest idle replicas that keep the promise when the rest just follow the load: the
/// promise's quantile of the rise in replicas needed within one start-up.
[[nodiscard]] inline std::int64_t warm_pool_of(const sample_paths& demand,
                                               const autoscaling_service& service) {
  return detail::warm_pool_on(detail::replica_loads(demand, service), service);
}

/// How a policy does on `demand`: what happened, or other futures than those of `expected`, the
/// forecast that it plans by. Both start at the same time.
[[nodiscard]] inline autoscaling_outcome autoscaling_outcome_of(const sample_paths& demand,
                                                                const autoscaling_service& service,
                                                                const sample_paths& expected,
                                                                const autoscaling_policy& policy) {
  return detail::autoscaling_on(detail::replica_loads(demand, service), service, policy,
                                detail::replica_loads(expected, service));
}

/// Tunes each policy on `expected`, in steps of 1 %, and scores it on `demand`. `rules` gives all
/// of the reactive policies but their target and warm pool.
[[nodiscard]] inline autoscaling_comparison autoscaling_comparison_of(
    const sample_paths& demand, const autoscaling_service& service, const sample_paths& expected,
    const reactive_autoscaling& rules = {}) {
  const sample_paths loads = detail::replica_loads(demand, service);
  const sample_paths planned = detail::replica_loads(expected, service);
  const auto scored = [&](const autoscaling_policy& policy) {
    return detail::autoscaling_on(loads, service, policy, planned);
  };
  const auto reactive = [&](std::int64_t warm_pool) {
    return scored(detail::first_that_keeps(planned, service, 95, [&](std::int64_t lower) {
      reactive_autoscaling policy = rules;
      policy.target = fraction{static_cast<double>(100 - lower) / 100};
      policy.warm_pool = warm_pool;
      return policy;
    }));
  };
  const auto with_headroom = [&](std::int64_t more) {
    return predictive_autoscaling{fraction{static_cast<double>(more) / 100}, rules.down_window};
  };
  return {reactive(0), reactive(detail::warm_pool_on(planned, service)),
          scored(scheduled_autoscaling{}),
          scored(detail::first_that_keeps(planned, service, 511, with_headroom))};
}

}  // namespace plenum

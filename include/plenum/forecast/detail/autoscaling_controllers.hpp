#pragma once

// What each scaling policy orders, tick by tick.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/forecast/autoscaling_policies.hpp"
#include "plenum/forecast/sample_paths.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum::detail {

/// The first, by `Before`, of the latest `width` values.
template <class Before>
class sliding_extreme {
 public:
  explicit sliding_extreme(std::int64_t width) : width_(width) {}

  void push(double value) {
    while (!kept_.empty() && !Before{}(kept_.back().second, value)) kept_.pop_back();
    kept_.emplace_back(++count_, value);
    if (kept_.front().first <= count_ - width_) kept_.pop_front();
  }
  [[nodiscard]] double value() const { return kept_.front().second; }

 private:
  std::int64_t width_;
  std::int64_t count_ = 0;
  std::deque<std::pair<std::int64_t, double>> kept_;
};

using sliding_least = sliding_extreme<std::less<>>;
using sliding_most = sliding_extreme<std::greater<>>;

/// At least one: a decision shows at the next tick.
inline std::int64_t ticks_in(duration time, const autoscaling_service& service) {
  return std::max<std::int64_t>(1, ceil_count(time / service.tick));
}

/// The load at the middle of each tick, in replicas, on straight lines between the steps' middles.
inline sample_paths replica_loads(const sample_paths& demand, const autoscaling_service& service) {
  check(service);
  require_positive("the number of paths", demand.paths());
  require(service.tick <= demand.interval(), "autoscaling_service.tick", service.tick,
          "at most the interval of the demand");
  const double stride = service.tick / demand.interval();
  const auto last = static_cast<double>(demand.steps() - 1);
  sample_paths loads(demand.paths(), floor_count((last + 1) / stride), service.tick);
  for (std::int64_t path = 0; path < demand.paths(); ++path) {
    const std::span<const double> steps = demand[path];
    for (const double value : steps) require_non_negative("demand", value);
    double tick = 0.5;
    for (double& load : loads[path]) {
      const double place = std::clamp(tick++ * stride - 0.5, 0.0, last);
      const auto below = static_cast<std::size_t>(place);
      const double rise = steps[(std::min)(below + 1, steps.size() - 1)] - steps[below];
      load = (steps[below] + rise * (place - static_cast<double>(below))) / service.per_replica;
    }
  }
  return loads;
}

inline double replicas_for(double load, const autoscaling_service& service) {
  const auto most = service.most_replicas ? static_cast<double>(*service.most_replicas) : infinity;
  return std::clamp(std::ceil(load * (1 - rounding_tolerance)),
                    static_cast<double>(service.least_replicas), most);
}

/// The least value that a share of them lie at or below.
inline double least_covering(std::span<double> values, fraction share) {
  const std::int64_t rank = ceil_count(share * static_cast<double>(values.size()));
  const auto place = values.begin() + std::max<std::int64_t>(0, rank - 1);
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// For each tick, the most of the next `ticks`: what must be ordered now.
inline std::vector<double> most_ahead(std::span<const double> values, std::int64_t ticks) {
  std::vector<double> ahead(values.size());
  sliding_most window(ticks);
  for (std::size_t i = values.size(); i-- > 0;) {
    window.push(values[(std::min)(i + 1, values.size() - 1)]);
    ahead[i] = window.value();
  }
  return ahead;
}

// A controller gives the replicas to `start` with, and then an `order` at each tick, from the load
// and the replicas that are ready. It is copied afresh for each future.

class reactive_controller {
 public:
  reactive_controller(const reactive_autoscaling& policy, const autoscaling_service& service)
      : policy_(policy), service_(service), wanted_(ticks_in(policy.down_window, service)) {}

  double start(double load) {
    current_ = replicas_for(load / policy_.target, service_);
    wanted_.push(current_);
    return with_warm_pool();
  }

  double order(std::size_t /*tick*/, double load, double ready) {
    const double wanted = recommended(load, (std::min)(ready, current_));
    wanted_.push(wanted);
    const double most = (std::max)(std::ceil(current_ * (1 + policy_.up_share)),
                                   current_ + static_cast<double>(policy_.up_replicas));
    current_ = wanted > current_ ? (std::min)(wanted, most) : (std::min)(current_, wanted_.value());
    return with_warm_pool();
  }

 private:
  [[nodiscard]] double with_warm_pool() const {
    return replicas_for(current_ + static_cast<double>(policy_.warm_pool), service_);
  }

  /// When it would scale up, replicas that are still starting count as idle.
  [[nodiscard]] double recommended(double load, double serving) const {
    const double wanted = (policy_.saturates ? (std::min)(load, serving) : load) / policy_.target;
    const bool holds = wanted > serving ? wanted <= current_ * (1 + policy_.tolerance)
                                        : wanted >= serving * (1 - policy_.tolerance);
    return holds ? current_ : replicas_for(wanted, service_);
  }

  reactive_autoscaling policy_;
  autoscaling_service service_;
  sliding_most wanted_;
  double current_ = 0;
};

class scheduled_controller {
 public:
  scheduled_controller(const scheduled_autoscaling& policy, const autoscaling_service& service,
                       const sample_paths& expected) {
    const auto ticks = static_cast<std::size_t>(expected.steps());
    const auto slot_of = [&](std::size_t tick) {
      const duration time = (static_cast<double>(tick) + 0.5) * service.tick;
      return static_cast<std::size_t>(std::fmod(time.base, policy.repeats.base) / policy.slot.base);
    };
    std::vector<std::vector<double>> loads(static_cast<std::size_t>(policy.repeats / policy.slot) +
                                           1);
    for (std::int64_t path = 0; path < expected.paths(); ++path) {
      for (std::size_t i = 0; i < ticks; ++i) loads[slot_of(i)].push_back(expected[path][i]);
    }
    std::vector<double> covered;
    covered.reserve(loads.size());
    for (std::vector<double>& slot : loads)
      covered.push_back(
          slot.empty() ? 0 : least_covering(slot, policy.level.value_or(service.promise)));
    std::vector<double> timetable(ticks);
    for (std::size_t i = 0; i < ticks; ++i)
      timetable[i] = replicas_for(covered[slot_of(i)], service);
    orders_ = most_ahead(timetable, ticks_in(service.start_up, service));
    first_ = (std::max)(timetable[0], orders_[0]);
  }

  [[nodiscard]] double start(double /*load*/) const { return first_; }
  [[nodiscard]] double order(std::size_t tick, double /*load*/, double /*ready*/) const {
    return orders_[tick];
  }

 private:
  std::vector<double> orders_;
  double first_ = 0;
};

class predictive_controller {
 public:
  predictive_controller(const predictive_autoscaling& policy, const autoscaling_service& service,
                        const sample_paths& expected)
      : policy_(policy),
        service_(service),
        wanted_(ticks_in(policy.down_window, service)),
        now_(static_cast<std::size_t>(expected.steps())) {
    for (std::int64_t path = 0; path < expected.paths(); ++path) {
      const std::span<const double> loads = expected[path];
      for (std::size_t i = 0; i < now_.size(); ++i)
        now_[i] += loads[i] / static_cast<double>(expected.paths());
    }
    ahead_ = most_ahead(now_, ticks_in(service.start_up, service));
  }

  [[nodiscard]] double start(double load) const {
    return (std::max)(wanted(0, load), replicas_for(load, service_));
  }

  double order(std::size_t tick, double load, double /*ready*/) {
    wanted_.push(wanted(tick, load));
    return wanted_.value();
  }

 private:
  /// One replica is added to both sides of the ratio, so that it means something near zero.
  [[nodiscard]] double wanted(std::size_t tick, double load) const {
    const double coming = (ahead_[tick] + 1) * (load + 1) / (now_[tick] + 1) - 1;
    return replicas_for(coming * (1 + policy_.headroom), service_);
  }

  predictive_autoscaling policy_;
  autoscaling_service service_;
  sliding_most wanted_;
  std::vector<double> now_;
  std::vector<double> ahead_;
};

}  // namespace plenum::detail

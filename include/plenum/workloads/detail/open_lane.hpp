#pragma once

// The highest rate of Poisson arrivals at which a lane keeps a promise.

#include <algorithm>

#include "plenum/math/detail/roots.hpp"
#include "plenum/workloads/detail/first_token_tail.hpp"
#include "plenum/workloads/detail/per_token_tail.hpp"
#include "plenum/workloads/token_promise.hpp"

namespace plenum::detail {

inline constexpr double serving_tolerance = 2e-3;  // relative; far inside the model's error

/// Ends a search once the share of requests that miss is within 0.5 % of what is allowed.
constexpr double close_enough(double log_ratio) { return abs(log_ratio) < 0.005 ? 0 : log_ratio; }

/// The time that `miss` of the requests exceed.
template <class Tail>
constexpr double time_exceeded_by(const Tail& tail, double miss, double guess) {
  const auto excess = [&](double time) {
    return close_enough(log(miss / (tail.chance_above(time) + 1e-12)));
  };
  double high = guess;
  while (excess(high) <= 0 && high < 1e9) high *= 2;
  return find_root(excess, 0, high, serving_tolerance);
}

struct lane_capacity {
  double rate = 0;  // requests a second; 0 if even an idle lane is too slow
  serving_limit limit = serving_limit::throughput;
};

/// A lane under Poisson arrivals.
class open_lane {
 public:
  // The formulas are approximate. These margins put them on the safe side of the simulator.
  static constexpr double rate_margin = 0.98;
  static constexpr double first_token_margin = 1.02;

  constexpr open_lane(const lane_traffic& traffic, double handover)
      : traffic_(traffic), full_(settle(traffic, traffic.most_arrivals())), handover_(handover) {}

  /// Requests a second with a queue that is never empty.
  [[nodiscard]] constexpr double saturation() const { return full_.rate; }

  [[nodiscard]] constexpr lane_capacity capacity(token_promise promise) const {
    if (promise.first_token) *promise.first_token /= first_token_margin;
    const misses idle = misses_at(idle_load, promise);
    if (idle.worst() > 0) return {0, idle.limit()};
    const misses busy = misses_at(1, promise);
    if (busy.worst() <= 0) return {rate_margin * saturation(), serving_limit::throughput};
    serving_limit limit = busy.limit();
    const auto excess = [&](double load) {
      if (load == idle_load || load == 1) return (load == 1 ? busy : idle).worst();
      const misses now = misses_at(load, promise);
      const double worst = close_enough(now.worst());
      if (worst >= 0) limit = now.limit();
      return worst;
    };
    const double rate = state_at(find_root(excess, idle_load, 1, serving_tolerance)).rate;
    // With a small token budget a backlog slows a lane down, and it must still be able to recover.
    if (rate > saturation()) return {rate_margin * saturation(), serving_limit::throughput};
    return {rate_margin * rate, limit};
  }

  /// Whether an idle lane would miss a promise of half the time. Latency then hardly
  /// depends on the load, so a small error in one is a large error in the other.
  [[nodiscard]] constexpr bool is_tight(token_promise promise) const {
    if (promise.first_token) *promise.first_token /= 2;
    if (promise.per_token) *promise.per_token /= 2;
    return misses_at(idle_load, promise).worst() > 0;
  }

  /// Whether one prefill takes over a fiftieth of the time promised for an answer. The tail is then
  /// that of a few stalls, which its first moments describe badly.
  [[nodiscard]] constexpr bool has_short_answers(const token_promise& promise) const {
    if (!promise.per_token || traffic_.decode_steps == 0) return false;
    const double stall =
        traffic_.role == lane_role::both ? traffic_.lane.cost.time(traffic_.prefill) : 0;
    return stall > 0.02 * traffic_.decode_steps * (*promise.per_token / 1_s);
  }

  /// Latencies at `rate` requests a second, which is below saturation.
  [[nodiscard]] constexpr token_latency latency(double rate, fraction percentile) const {
    const auto excess = [&](double load) { return state_at(load).rate / rate - 1; };
    const steady_state s =
        state_at(rate > 0 ? find_root(excess, idle_load, 1, serving_tolerance) : idle_load);
    const admission_wait admission = admission_wait_of(traffic_, s, full_);
    token_latency result;
    if (traffic_.role != lane_role::decode) {
      const first_token_tail tail(traffic_, s, admission, handover_);
      result.first_token = time_exceeded_by(tail, 1 - percentile, 8 * s.mean_step) * 1_s;
    }
    if (traffic_.decode_steps > 0) {
      const per_token_tail tail(traffic_, s, admission);
      result.per_token = time_exceeded_by(tail, 1 - percentile, 2 * s.mean_step) * 1_s;
    }
    return result;
  }

 private:
  static constexpr double idle_load = 1e-3;

  /// Logarithms of the share of requests that miss a limit, over the share that may.
  struct misses {
    double first_token = -30;
    double per_token = -30;

    [[nodiscard]] constexpr double worst() const { return (std::max)(first_token, per_token); }
    [[nodiscard]] constexpr serving_limit limit() const {
      return first_token > per_token ? serving_limit::first_token : serving_limit::per_token;
    }
  };

  /// `load` runs from 0 to 1, and is bent to be roughly in proportion to the rate.
  [[nodiscard]] constexpr steady_state state_at(double load) const {
    const double slowdown = full_.mean_step / traffic_.lane.cost.time({});
    return settle(traffic_, full_.arrivals * load / (load + slowdown * (1 - load)));
  }

  [[nodiscard]] constexpr misses misses_at(double load, const token_promise& promise) const {
    const steady_state s = state_at(load);
    const admission_wait admission = admission_wait_of(traffic_, s, full_);
    const auto relative = [&](double chance) { return log((chance + 1e-9) / (1 - promise.share)); };
    misses result;
    if (promise.first_token && traffic_.role != lane_role::decode) {
      const first_token_tail tail(traffic_, s, admission, handover_);
      result.first_token = relative(tail.chance_above(*promise.first_token / 1_s));
    }
    if (promise.per_token) {
      const per_token_tail tail(traffic_, s, admission);
      result.per_token = relative(tail.chance_above(*promise.per_token / 1_s));
    }
    return result;
  }

  lane_traffic traffic_;
  steady_state full_;
  double handover_;
};

}  // namespace plenum::detail

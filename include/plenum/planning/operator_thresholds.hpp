#pragma once

// Sourcing as rules that an operator can apply without solving anything.

#include <algorithm>
#include <optional>

#include "plenum/planning/capacity_source.hpp"
#include "plenum/planning/demand_distribution.hpp"

namespace plenum {

/// A queued job that could run elsewhere.
struct burst_candidate {
  gpu_count gpus = detail::required<gpu_count>;
  duration run_time = detail::required<duration>;  ///< On GPUs of speed 1, with nothing lost.
  std::optional<spend_rate> waiting_cost{};  ///< What a later result costs, for the whole job.
  std::optional<duration> promised_wait{};   ///< It must have started by then.
  duration start_up{};                       ///< To get the instances and move its data.
  money transfer{};                          ///< To move its data there and its results back.
};

/// Burst when the wait passes this.
struct burst_threshold {
  /// Absent if waiting costs nothing and nothing is promised, or the other source does no work.
  std::optional<duration> wait{};
  /// If so, `wait` is time already waited, and the last moment to keep the promise. If not, it is
  /// the wait still expected, above which bursting is cheaper.
  bool set_by_promise = false;
  money extra_cost{};  ///< Of running the job there rather than at home.
};

/// Sets the cost of waiting for `home` against the extra cost of running at `away`. What `home`
/// costs to hold is paid either way.
[[nodiscard]] constexpr burst_threshold burst_threshold_of(const burst_candidate& job,
                                                           const capacity_source& home,
                                                           const capacity_source& away) {
  detail::require_positive("job.gpus", job.gpus);
  detail::require_positive("job.run_time", job.run_time);
  detail::require_non_negative("job.waiting_cost", job.waiting_cost);
  detail::require_non_negative("job.promised_wait", job.promised_wait);
  detail::require_non_negative("job.start_up", job.start_up);
  detail::require_non_negative("job.transfer", job.transfer);
  detail::check(home);
  detail::check(away);
  detail::require_positive_share("home.goodput", home.goodput);
  if (away.yield() == 0 || job.gpus > away.quota.value_or(job.gpus)) return {};

  const duration here = job.run_time / home.yield();
  const duration there = job.run_time / away.yield();
  burst_threshold result{.extra_cost = away.usage * (job.gpus * there) -
                                       home.usage * (job.gpus * here) + job.transfer};
  if (job.waiting_cost && job.waiting_cost->base > 0) {
    result.wait =
        (std::max)(0_s, job.start_up + there - here + result.extra_cost / *job.waiting_cost);
  }
  if (job.promised_wait) {
    const duration last = (std::max)(0_s, *job.promised_wait - job.start_up);
    result.set_by_promise = !result.wait || last < *result.wait;
    if (result.set_by_promise) result.wait = last;
  }
  return result;
}

/// Buy when utilization stays above this.
struct buy_threshold {
  /// The share of its time that one more GPU must be busy to beat renting. Absent if even a GPU
  /// that is always busy does not.
  std::optional<fraction> break_even{};
  /// The mean utilization of all that is held, when the last of it just breaks even. It is the
  /// figure on a dashboard, and holds while demand grows in proportion. Absent if none should be
  /// held.
  std::optional<fraction> utilization{};
  gpu_count level{};  ///< The GPUs at which that is so for this demand, not rounded.
};

/// For holding more of `bought`, when demand above it goes to `rented`.
[[nodiscard]] inline buy_threshold buy_threshold_of(const demand_distribution& demand,
                                                    const capacity_source& bought,
                                                    const capacity_source& rented) {
  detail::check(bought);
  detail::check(rented);
  detail::require_positive_share("bought.goodput", bought.goodput);
  detail::require_positive_share("rented.goodput", rented.goodput);
  if (!bought.is_held() || rented.is_held()) {
    detail::fail("the source to buy must be owned or committed, and the other on demand or spot");
  }
  const auto saving = rented.usage * (bought.yield() / rented.yield()) - bought.usage;
  if (saving <= bought.holding) return {};
  buy_threshold result{.break_even = fraction{bought.holding / saving}};
  const double level = demand.level_exceeded(*result.break_even);
  result.level = gpu_count{level / bought.yield()};
  if (level > 0) result.utilization = fraction{demand.mean_served(level) / level};
  return result;
}

}  // namespace plenum

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/fair_tree.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What a second of each resource adds to a user's usage: Slurm's `TRESBillingWeights`.
struct billing_weights {
  double unit = 1;
  double core = 0;
  double gibibyte = 0;  ///< Of host memory.
};

/// The weights of factors that run from 0 to 1. The times default to Slurm's.
struct priority_weights {
  double age = 0;                   ///< Its factor is the wait over `max_age`.
  double fair_share = 0;            ///< Its factor is the user's rank over the number of users.
  double size = 0;                  ///< Its factor is the job's size over `full_size`.
  std::vector<double> qos{};        ///< Points for each `cluster_job::qos`; 0 beyond the list.
  std::vector<double> partition{};  ///< Likewise.
  std::int64_t full_size = 1;       ///< In units; usually those of the cluster.
  bool favour_small = false;        ///< Turns the size factor round.
  duration max_age = 7 * 24_h;      ///< The wait at which the age factor reaches 1.
  duration half_life = 7 * 24_h;    ///< Of usage; 0 means that it never decays.
  duration period = 5_min;          ///< Between recalculations.
  duration phase{};                 ///< A time at which one takes place.
  /// By partition. The last serves those beyond the list.
  std::vector<billing_weights> billing{billing_weights{}};
};

/// A `queue_order`: Slurm's multifactor priority, with Fair Tree (Cox and Morrison, 2014) for the
/// fair-share factor.
class multifactor {
 public:
  /// Without `shares`, every account and user has one share.
  explicit multifactor(priority_weights weights, const share_tree& shares = {})
      : weights_(std::move(weights)), tree_(shares, weights_.half_life) {
    detail::require_non_negative("priority_weights.age", weights_.age);
    detail::require_non_negative("priority_weights.fair_share", weights_.fair_share);
    detail::require_non_negative("priority_weights.size", weights_.size);
    detail::require_positive("priority_weights.full_size", weights_.full_size);
    detail::require_positive("priority_weights.max_age", weights_.max_age);
    detail::require_non_negative("priority_weights.half_life", weights_.half_life);
    detail::require_positive("priority_weights.period", weights_.period);
    detail::require_finite("priority_weights.phase", weights_.phase);
    detail::require_positive("the length of priority_weights.billing", weights_.billing.size());
    for (const billing_weights& each : weights_.billing) {
      for (const double weight : {each.unit, each.core, each.gibibyte})
        detail::require_non_negative("a billing weight", weight);
    }
  }

  /// The weighted sum, rounded down to a whole number as Slurm's is.
  double priority(const cluster_job& job, duration now) {
    const double age = (std::min)(1.0, (now - job.submit - job.hold) / weights_.max_age);
    const double size =
        (std::min)(1.0, static_cast<double>(job.size) / static_cast<double>(weights_.full_size));
    const double share = weights_.fair_share > 0 ? tree_.factor(job) : 0;
    return std::floor(weights_.age * (std::max)(0.0, age) + weights_.fair_share * share +
                      weights_.size * (weights_.favour_small ? 1 - size : size) +
                      points(weights_.qos, job.qos) + points(weights_.partition, job.partition));
  }

  /// Ranks the users by their usage so far, and returns the time of the next recalculation.
  duration refresh(duration now) {
    tree_.rank(now.base);
    const duration next =
        weights_.phase + std::round((now - weights_.phase) / weights_.period) * weights_.period;
    return next > now ? next : next + weights_.period;
  }

  /// Begins to bill the job's user.
  void started(const cluster_job& job, duration now) { tree_.bill(job, bill_of(job), 1, now.base); }
  /// Ends the billing of that attempt.
  void stopped(const cluster_job& job, duration now) {
    tree_.bill(job, bill_of(job), -1, now.base);
  }

 private:
  static double points(const std::vector<double>& table, std::int32_t index) {
    const auto at = static_cast<std::size_t>(index);
    return at < table.size() ? table[at] : 0;
  }

  [[nodiscard]] double bill_of(const cluster_job& job) const {
    const auto last = weights_.billing.size() - 1;
    const billing_weights& each =
        weights_.billing[(std::min)(last, static_cast<std::size_t>(job.partition))];
    return each.unit * static_cast<double>(job.size) + each.core * job.cores.base +
           each.gibibyte * job.memory.base * 0x1p-30;
  }

  priority_weights weights_;
  detail::fair_tree tree_;
};

}  // namespace plenum

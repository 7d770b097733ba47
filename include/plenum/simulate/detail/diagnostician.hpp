#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/detail/counterfactuals.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/queue_remedy.hpp"

namespace plenum::detail {

struct capacity_point {
  double extra_units;
  duration wait;
};

/// Where the curve first comes down to `wait`. Waits fall about exponentially between its points.
inline std::optional<double> units_to_reach(std::span<const capacity_point> curve, duration wait) {
  const auto reached = std::ranges::find_if(curve, [wait](const capacity_point& point) {
    return point.wait <= wait * (1 + rounding_tolerance);
  });
  if (reached == curve.end()) return std::nullopt;
  if (reached == curve.begin()) return 0;
  const capacity_point& above = *(reached - 1);
  const auto drop_to = [&](duration to) {
    return std::log1p(above.wait.base) - std::log1p(to.base);
  };
  return std::lerp(above.extra_units, reached->extra_units,
                   (std::min)(1.0, drop_to(wait) / drop_to(reached->wait)));
}

/// Sets the counterfactuals against the recorded waits, for all jobs or for one size class.
class diagnostician {
 public:
  diagnostician(std::span<const cluster_job> jobs, const queue_model& model,
                const diagnosis_options& options)
      : model_(model) {
    const job_schedule before = schedule_of(jobs, model.cluster, model.policy);
    changes_ = counterfactuals_of(jobs, model, options);
    in_parallel(changes_.size(), options.threads,
                [&](std::size_t i) { simulate(changes_[i], jobs, before, options.evidence); });
    stranded_ = before.stranded;
    load_ = offered_load(jobs, model.cluster);
    is_recorded_ = !options.evidence.empty() && std::ranges::all_of(options.evidence, [](auto& e) {
      return e.wait.has_value();
    });
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (before.jobs[i].fate == job_fate::stranded) continue;
      simulated_.add(jobs[i], before.jobs[i].waited);
      if (!is_recorded_) continue;
      const job_evidence& seen = options.evidence[i];
      recorded_.add(jobs[i], *seen.wait);
      for (stated_cause& each : stated_)
        each.gaps.add(jobs[i],
                      seen.reason == each.cause ? *seen.wait - before.jobs[i].waited : 0_s);
    }
  }

  [[nodiscard]] bool has_jobs(std::size_t group) const { return simulated_.jobs(group) > 0; }

  [[nodiscard]] queue_diagnosis diagnose(std::size_t group) const {
    const wait_terms terms = terms_of(group);
    queue_diagnosis result{terms.of(simulated_.mean(group), queue_cause::shortage), stranded_};
    const duration now = result.mean_wait.expected;
    std::vector<capacity_point> curve{{0, now}};
    for (const counterfactual& change : changes_) {
      const bool is_capacity = change.cause == queue_cause::shortage;
      const wait_estimate wait =
          terms.of(change.waits ? change.waits->mean(group) : duration{infinity}, change.cause);
      if (is_capacity) curve.push_back({extra_units(change), wait.expected});
      if (result.remedies.empty() || result.remedies.back().cause != change.cause) {
        result.remedies.push_back({change.cause, wait});
      } else if (!is_capacity && wait.expected < result.remedies.back().mean_wait.expected) {
        result.remedies.back().mean_wait = wait;
      }
    }
    if (terms.unexplained > least_unexplained * now) {
      result.remedies.push_back(
          {queue_cause::unexplained, terms.with_error(now - terms.unexplained)});
    }
    sort_by(curve, [](const capacity_point& point) { return point.extra_units; });
    for (queue_remedy& each : result.remedies) {
      if (now > 0_s) each.removed = fraction{1 - each.mean_wait.expected / now};
      each.worth = units_to_reach(curve, each.mean_wait.expected);
    }
    result.remedies[0].worth = extra_units(changes_[0]);
    sort_by(result.remedies, [](const queue_remedy& each) {
      return each.cause == queue_cause::shortage ? -infinity : -each.removed.base;
    });
    result.cause = cause_in(result);
    return result;
  }

 private:
  static constexpr double least_unexplained = 0.02;
  static constexpr double nearly_full = 0.85;
  /// With more of the wait unexplained, the simulation is no witness to any cause.
  static constexpr double most_unexplained = 2.0 / 3;

  struct stated_cause {
    queue_cause cause;
    grouped_waits gaps{};
  };

  /// A recorded wait is the simulated one, what the scheduler's reasons add, and the unexplained.
  /// That is taken to grow and shrink with the queue, as in the calibration.
  struct wait_terms {
    wait_correction correction;
    duration policy{};
    duration data_path{};
    duration unexplained{};

    [[nodiscard]] wait_estimate with_error(duration wait) const {
      return wait_correction{.error = correction.error}(wait);
    }
    [[nodiscard]] wait_estimate of(duration simulated, queue_cause remedy) const {
      return with_error(correction(simulated).expected +
                        (remedy == queue_cause::policy ? 0_s : policy) +
                        (remedy == queue_cause::data_path ? 0_s : data_path));
    }
  };

  [[nodiscard]] wait_terms terms_of(std::size_t group) const {
    wait_terms terms{model_.correction};
    if (!is_recorded_) return terms;
    const duration recorded = recorded_.mean(group);
    terms.unexplained = (std::max)(0_s, recorded - simulated_.mean(group));
    terms.unexplained -= terms.policy =
        std::clamp(stated_[0].gaps.mean(group), 0_s, terms.unexplained);
    terms.unexplained -= terms.data_path =
        std::clamp(stated_[1].gaps.mean(group), 0_s, terms.unexplained);
    terms.correction = correction_between(
        simulated_.mean(group), (std::max)(0_s, recorded - terms.policy - terms.data_path));
    terms.correction.error = model_.correction.error;
    return terms;
  }

  [[nodiscard]] double extra_units(const counterfactual& change) const {
    return static_cast<double>(units_of(change.model.cluster) - units_of(model_.cluster));
  }

  /// The share of the wait that a remedy must remove to be named.
  [[nodiscard]] double bar_for(const queue_remedy& remedy, fraction by_capacity) const {
    const auto change = std::ranges::find(changes_, remedy.cause, &counterfactual::cause);
    const double load = change == changes_.end() ? load_ : change->load;
    if (load >= 1) return infinity;
    // On a cluster that is nearly full, any small gain halves the wait.
    const bool is_full = load >= nearly_full;
    double bar = is_full ? 0.75 : 0.5;
    const bool is_slight =
        remedy.worth && *remedy.worth < 0.1 * static_cast<double>(units_of(model_.cluster));
    if (remedy.cause == queue_cause::unexplained && (is_full || is_slight)) bar = 1;
    // Leaving out jobs is only less work by another name.
    if (remedy.cause == queue_cause::failures && !model_.cluster.failures) bar = 1;
    return std::clamp<double>(by_capacity, 0.1, bar);
  }

  [[nodiscard]] std::optional<queue_cause> cause_in(const queue_diagnosis& found) const {
    const fraction by_capacity = found.remedies[0].removed;
    const auto is_named = [&](const queue_remedy& remedy) {
      return remedy.removed >= bar_for(remedy, by_capacity);
    };
    const std::optional<queue_remedy> rest = found.remedy_for(queue_cause::unexplained);
    if (rest && rest->removed > most_unexplained && is_named(*rest)) return rest->cause;
    for (const queue_remedy& other : std::span(found.remedies).subspan(1)) {
      if (is_named(other)) return other.cause;
    }
    return by_capacity >= 0.1 ? std::optional(queue_cause::shortage) : std::nullopt;
  }

  const queue_model& model_;
  std::vector<counterfactual> changes_;
  grouped_waits simulated_;
  grouped_waits recorded_;
  std::array<stated_cause, 2> stated_{{{queue_cause::policy}, {queue_cause::data_path}}};
  std::int64_t stranded_ = 0;
  bool is_recorded_ = false;
  double load_ = 0;
};

}  // namespace plenum::detail

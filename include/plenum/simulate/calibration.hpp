#pragma once

// A textbook replay understates real waits. This learns by how much from the waits that a site
// recorded, and tests that on jobs that it did not learn from.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/explained_starts.hpp"
#include "plenum/simulate/replay.hpp"
#include "plenum/simulate/site_effects.hpp"
#include "plenum/simulate/wait_correction.hpp"

namespace plenum {

/// The factor, either way, taken to hold 80 % of predicted mean waits. docs/accuracy.md measures
/// it.
inline constexpr double usual_wait_error = 1.7;

/// The mean wait of later jobs. Each of three readings of the gap between past waits and their
/// replay fails on some logs, so the prediction is their geometric mean, with none counted as more
/// than a factor of 2 from the middle one.
struct wait_prediction {
  wait_estimate mean{};  ///< The prediction itself.
  duration replayed{};   ///< Under plain EASY backfilling.
  duration scaled{};     ///< If the gap grows with the queue: times the past's ratio.
  duration shifted{};    ///< If it does not: plus the past's difference.
  duration explained{};  ///< Replayed with the past's outages, limits and holds. Nothing is fitted.
};

/// A prediction from the first half of a log's jobs, and what the second half recorded.
struct wait_back_test {
  wait_prediction predicted{};
  duration recorded{};

  /// The factor between the two, 1 or more. A minute is added to both, since a ratio between waits
  /// of seconds says nothing.
  [[nodiscard]] constexpr double error() const {
    const double ratio = (predicted.mean.expected + 1_min) / (recorded + 1_min);
    return (std::max)(ratio, 1 / ratio);
  }
};

/// What a whole log teaches.
struct wait_calibration {
  /// For replays under EASY on one pool. Its error is the back-test's, if that is above the usual.
  wait_correction correction{};
  duration recorded{};  ///< The mean wait that it is fitted to.
  duration replayed{};  ///< That of the same jobs under plain EASY.
  /// Jobs left out for arriving over a day before any started: the log lacks what ran then.
  std::int64_t left_out = 0;
  site_effects effects{};                     ///< What may lie behind the gap between the two.
  std::optional<wait_back_test> back_test{};  ///< Absent for a single job.
};

namespace detail {

/// Jobs and their recorded starts, in order of arrival and without the log's incomplete opening.
class wait_record {
 public:
  std::span<const cluster_job> jobs;  ///< Part of the input itself, if that is in order.
  std::span<const duration> starts;

  wait_record(std::span<const cluster_job> all, std::span<const duration> all_starts)
      : jobs(all), starts(all_starts) {
    const auto arrival = [](const cluster_job& job) { return (job.submit + job.hold).base; };
    if (!std::ranges::is_sorted(all, {}, arrival)) {
      const std::vector<job_request> requests = requests_in(all);
      const arrival_order queue(requests);
      for (const std::size_t position : queue.positions) {
        sorted_jobs_.push_back(all[position]);
        sorted_starts_.push_back(all_starts[position]);
      }
      jobs = sorted_jobs_;
      starts = sorted_starts_;
    }
    const duration opens = (std::ranges::min)(starts)-24_h;
    const auto first = std::ranges::lower_bound(jobs, opens.base, {}, arrival);
    if (first == jobs.end()) return;
    jobs = {first, jobs.end()};
    starts = starts.last(jobs.size());
  }
  wait_record(const wait_record&) = delete;
  wait_record& operator=(const wait_record&) = delete;

 private:
  std::vector<cluster_job> sorted_jobs_;
  std::vector<duration> sorted_starts_;
};

/// Over the jobs from `first` up to `last`, which is left out.
inline duration mean_wait_of(std::span<const cluster_job> jobs, std::span<const duration> starts,
                             std::size_t first, std::size_t last) {
  duration sum;
  for (std::size_t i = first; i < last; ++i) sum += starts[i] - (jobs[i].submit + jobs[i].hold);
  return sum / static_cast<double>(last - first);
}

inline duration consensus_of(duration a, duration b, duration c) {
  const auto [least, most] = std::minmax({a, b, c});
  const duration middle = std::clamp(c, (std::min)(a, b), (std::max)(a, b));
  if (middle == 0_s) return middle;
  return middle *
         std::cbrt(std::max<double>(least / middle, 0.5) * std::min<double>(most / middle, 2));
}

}  // namespace detail

/// Predicts the mean wait of the `later` jobs from the recorded `starts` of the `past` ones.
[[nodiscard]] inline wait_prediction wait_prediction_of(std::span<const cluster_job> later,
                                                        std::span<const cluster_job> past,
                                                        std::span<const duration> starts,
                                                        std::int64_t units) {
  detail::check_record(past, starts, units);
  detail::require_positive("the number of later jobs", later.size());
  const detail::wait_record record(past, starts);
  const site_effects effects = site_effects_of(record.jobs, record.starts, units);
  std::vector<cluster_job> jobs;
  jobs.reserve(record.jobs.size() + later.size());
  jobs.assign(record.jobs.begin(), record.jobs.end());
  jobs.insert(jobs.end(), later.begin(), later.end());
  const std::size_t known = record.jobs.size();

  const std::vector<duration> plain = replay(detail::requests_in(jobs), units);
  const duration recorded = detail::mean_wait_of(jobs, record.starts, 0, known);
  const duration replayed = detail::mean_wait_of(jobs, plain, 0, known);

  wait_prediction result{.replayed = detail::mean_wait_of(jobs, plain, known, jobs.size())};
  result.scaled = detail::correction_between(replayed, recorded)(result.replayed).expected;
  result.shifted = (std::max)(duration{}, result.replayed + recorded - replayed);
  const std::vector<duration> explained = detail::explained_starts(std::move(jobs), effects, units);
  result.explained =
      detail::mean_wait_of(later, std::span(explained).subspan(known), 0, later.size());
  result.mean = wait_correction{.error = usual_wait_error}(
      detail::consensus_of(result.scaled, result.shifted, result.explained));
  return result;
}

/// Fits the correction to all of a log's recorded `starts`, and back-tests the method on its
/// halves.
[[nodiscard]] inline wait_calibration wait_calibration_of(std::span<const cluster_job> jobs,
                                                          std::span<const duration> starts,
                                                          std::int64_t units) {
  detail::check_record(jobs, starts, units);
  const detail::wait_record record(jobs, starts);
  const std::span<const cluster_job> kept = record.jobs;
  const std::vector<duration> plain = replay(detail::requests_in(kept), units);
  wait_calibration result{.recorded = detail::mean_wait_of(kept, record.starts, 0, kept.size()),
                          .replayed = detail::mean_wait_of(kept, plain, 0, kept.size()),
                          .left_out = std::ssize(jobs) - std::ssize(kept),
                          .effects = site_effects_of(kept, record.starts, units)};
  result.correction = detail::correction_between(result.replayed, result.recorded);
  result.correction.error = usual_wait_error;
  if (const std::size_t half = kept.size() / 2; half > 0) {
    result.back_test = {
        wait_prediction_of(kept.subspan(half), kept.first(half), record.starts.first(half), units),
        detail::mean_wait_of(kept, record.starts, half, kept.size())};
    result.correction.error = (std::max)(usual_wait_error, result.back_test->error());
  }
  return result;
}

}  // namespace plenum

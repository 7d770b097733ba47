#pragma once

// What the exports say of each job beyond its times: staging, the reason for its wait, its failure.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plenum/planning/detail/assumption_log.hpp"
#include "plenum/planning/site.hpp"
#include "plenum/simulate/queue_cause.hpp"
#include "plenum/telemetry/detail/attempt_meter.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"
#include "plenum/telemetry/detail/window_means.hpp"
#include "plenum/telemetry/evidence.hpp"
#include "plenum/telemetry/pressure.hpp"
#include "plenum/telemetry/wait_reasons.hpp"

namespace plenum::detail {

inline std::optional<queue_cause> cause_of_reason(std::string_view text) {
  const std::string_view word = reason_word(text);
  if (word.starts_with("BurstBuffer")) return queue_cause::data_path;
  if (word.empty() || category_of_reason(word) != reason_category::quota) return std::nullopt;
  return queue_cause::policy;
}

/// Each job's share of time spent waiting for data: its own loader stalls, if they were measured.
class staging_meter {
 public:
  staging_meter(const job_log& log, const std::optional<metric_log>& metrics) : log_(log) {
    if (!metrics) return;
    stalls_ = means_by(*metrics, metric::loader_stalls, &metric_labels::job);
    const metric_pressure pressure = pressure_of(*metrics);
    overall_ = pressure.loader_stalls;
    starved_ = !pressure.loader_stalls && pressure.storage && pressure.storage->saturated >= 50_pct;
  }

  /// Without stalls, a GPU's idle time counts if storage is mostly saturated.
  [[nodiscard]] std::optional<double> of(const job_record& attempt) const {
    if (starved_ && attempt.busy_gpus && *attempt.gpus > 0_gpu)
      return 1 - *attempt.busy_gpus / *attempt.gpus;
    return stalls_.empty() ? std::nullopt : mean_of_job(stalls_, log_, attempt);
  }

  /// Of all the readings, whichever job they are of.
  [[nodiscard]] std::optional<fraction> overall() const { return overall_; }

  [[nodiscard]] std::string_view source() const {
    return starved_ ? "idle GPU time beside saturated storage" : "loader stalls";
  }

 private:
  const job_log& log_;
  named_means stalls_;
  std::optional<fraction> overall_;
  bool starved_ = false;
};

/// A job that was not measured has the site's figure, or else the mean of those that were.
inline void add_staging(std::span<job_evidence> all, const job_log& log,
                        const logged_requests& requests, const staging_meter& meter,
                        std::optional<fraction> usual, assumption_log& notes) {
  constexpr std::int64_t fewest_for_a_mean = 20;
  const auto bounded = [](double share) { return fraction{std::clamp(share, 0.0, 0.99)}; };
  std::vector<bool> measured(all.size());
  duration held;
  duration stalled;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::optional<double> share = meter.of(log.attempts[requests.attempts[i]]);
    if (!share) continue;
    measured[i] = true;
    all[i].staging = bounded(*share);
    held += requests.jobs[i].size * requests.jobs[i].run_time;
    stalled += requests.jobs[i].size * requests.jobs[i].run_time * all[i].staging;
  }
  if (const std::int64_t count = std::ranges::count(measured, true); count > 0) {
    notes.assume("time waiting for data", fmt::format("{:.3}", fraction{stalled / held}),
                 fmt::format("{}, on {} of {} jobs", meter.source(), count, all.size()));
    if (!usual && count >= fewest_for_a_mean) usual = fraction{stalled / held};
  } else if (!usual && meter.overall()) {
    usual = meter.overall();
    notes.assume("time waiting for data", fmt::format("{:.3}", *usual),
                 "the mean of loader stalls that cover no job of the log");
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!measured[i]) all[i].staging = bounded(usual.value_or(0_pct));
  }
}

/// One for each of the requests.
inline std::vector<job_evidence> job_evidence_of(const job_log& log, const evidence& seen,
                                                 const logged_requests& requests,
                                                 const site_losses& losses, assumption_log& notes) {
  std::vector<job_evidence> all(requests.jobs.size());
  bool spared = false;  // Nobody ends all failures, so the remedy spares every other one.
  for (std::size_t i = 0; i < all.size(); ++i) {
    const job_record& attempt = log.attempts[requests.attempts[i]];
    const duration submit = requests.jobs[i].submit;
    if (*attempt.start >= submit) all[i].wait = *attempt.start - submit;
    all[i].reason = cause_of_reason(log.names[attempt.reason]);
    if (is_failure(attempt.state)) all[i].wasted = spared = !spared;
  }
  add_staging(all, log, requests, {log, seen.metrics}, losses.data_staging, notes);
  return all;
}

}  // namespace plenum::detail

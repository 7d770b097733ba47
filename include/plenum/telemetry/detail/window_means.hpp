#pragma once

// The readings of a job or a node during one attempt.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "plenum/telemetry/metrics.hpp"
#include "plenum/telemetry/totals.hpp"

namespace plenum::detail {

/// Timed readings as running sums, so that any window costs two searches.
class window_means {
 public:
  void add(const metric_series& series) {
    cards_.insert(card_of(series.labels));
    for (const metric_reading& each : series.readings) {
      if (each.time) sums_.emplace_back((*each.time).base, each.base);
    }
  }

  void finish() {
    std::ranges::sort(sums_);
    for (std::size_t i = 1; i < sums_.size(); ++i) sums_[i].second += sums_[i - 1].second;
  }

  [[nodiscard]] std::size_t cards() const { return cards_.size(); }

  /// Nothing unless the readings span half of the window: a glance does not show a job to be idle.
  [[nodiscard]] std::optional<double> mean_within(const log_period& window) const {
    const auto at = [this](duration time) {
      return std::ranges::lower_bound(sums_, time.base, {}, &timed_sum::first);
    };
    const auto first = at(window.from);
    const auto end = at(window.to);
    if (end <= first || (end - 1)->first - first->first < (window.to - window.from).base / 2)
      return std::nullopt;
    const double before = first == sums_.begin() ? 0 : (first - 1)->second;
    return ((end - 1)->second - before) / static_cast<double>(end - first);
  }

 private:
  using timed_sum = std::pair<double, double>;
  std::vector<timed_sum> sums_;
  std::set<metric_labels> cards_;
};

using named_means = std::map<std::string, window_means, std::less<>>;

/// One metric by job or by node. MIG instances are left out: they are not whole GPUs.
inline named_means means_by(const metric_log& log, metric what, std::string metric_labels::*name) {
  named_means found;
  for (const metric_series& series : log.series) {
    std::string key = series.labels.*name;
    if (series.what != what || key.empty() || !series.labels.mig_instance.empty()) continue;
    // An exporter may add a domain or a port to the name that the scheduler uses.
    if (name == &metric_labels::node) key = key.substr(0, key.find_first_of(".:"));
    found[key].add(series);
  }
  for (auto& each : found) each.second.finish();
  return found;
}

/// When an attempt ran, in Unix time.
inline std::optional<log_period> unix_window(const job_log& log, const job_record& attempt) {
  if (!attempt.started || !attempt.start || !log.clock_start) return std::nullopt;
  return log_period{*log.clock_start + *attempt.start,
                    *log.clock_start + *held_interval(attempt).to};
}

inline std::optional<double> mean_of_job(const named_means& jobs, const job_log& log,
                                         const job_record& attempt) {
  const auto found = jobs.find(log.names[attempt.id]);
  const std::optional<log_period> window = unix_window(log, attempt);
  return found != jobs.end() && window ? found->second.mean_within(*window) : std::nullopt;
}

}  // namespace plenum::detail

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "plenum/simulate/job_schedule.hpp"
#include "plenum/simulate/tier_promise.hpp"
#include "plenum/simulate/waits.hpp"

namespace plenum::detail {

/// Seconds, some of which may be infinite.
struct time_sample {
  std::vector<double> values;

  void add(duration time) { values.push_back(time.base); }
  duration at(fraction share) {
    const double value = values.empty() ? 0 : percentile(values, share);
    return duration{std::isnan(value) ? infinity : value};
  }
};

/// Gathers the times of one tier's jobs.
class tier_meter {
 public:
  explicit tier_meter(const wait_correction& correction) : correction_(correction) {}

  void add(const cluster_job& job, const job_outcome& outcome, const wait_causes& causes) {
    const duration queued = outcome.start - (job.submit + job.hold);
    size_class& sizes = classes_[job.size > 0 ? size_class_of(job.size) : 0];
    sizes.starts.add(queued);
    sizes.largest = (std::max)(sizes.largest, job.size);
    ++service_.jobs;
    const bool stranded = outcome.fate == job_fate::stranded;
    const bool finished = !stranded && outcome.fate != job_fate::failed;
    service_.stranded += stranded ? 1 : 0;
    finished_ += finished ? 1 : 0;
    const duration rest = finished ? outcome.end - job.submit - queued : duration{infinity};
    const wait_estimate wait = correction_(queued);
    finishes_.add(rest + wait.expected);
    early_finishes_.add(rest + wait.low);
    late_finishes_.add(rest + wait.high);
    if (stranded) return;
    stagings_.add(causes.staging / outcome.attempts);
    closures_.add(causes.unavailable);
    if (outcome.attempts == 1) return;
    const duration first_wait = job.hold + queued + causes.staging / outcome.attempts;
    recoveries_.add((outcome.waited - first_wait + outcome.lost) / (outcome.attempts - 1));
  }

  tier_service against(const tier_promise& promise) {
    const fraction share = promise.share;
    service_.qos = promise.qos;
    bool in_time = true;
    for (auto& entry : classes_) {
      const wait_estimate start = correction_(entry.second.starts.at(share));
      if (start.expected > service_.start.expected) service_.start = start;
      in_time = in_time && start.expected.base < infinity &&
                start.expected <= promise.start_within.value_or(start.expected);
      if (in_time) service_.largest = entry.second.largest;
    }
    service_.finish = {early_finishes_.at(share), finishes_.at(share), late_finishes_.at(share)};
    if (service_.jobs > 0)
      service_.completion = fraction{finished_ / static_cast<double>(service_.jobs)};
    service_.staging = stagings_.at(share);
    service_.recovery = recoveries_.at(share);
    service_.maintenance = closures_.at(share);
    judge(promise);
    return service_;
  }

 private:
  struct size_class {
    time_sample starts;
    std::int64_t largest = 0;
  };

  void judge(const tier_promise& promise) {
    const auto term = [this](promise_term name, bool broken) {
      if (broken) service_.broken.push_back(name);
    };
    const auto over = [](duration time, std::optional<duration> most) {
      return most && time > *most;
    };
    term(promise_term::stranded, service_.stranded > 0);
    term(promise_term::start, over(service_.start.expected, promise.start_within));
    term(promise_term::finish, over(service_.finish.expected, promise.finish_within));
    term(promise_term::largest, service_.largest < promise.largest.value_or(0));
    term(promise_term::completion, service_.completion < promise.completion.value_or(0_pct));
    term(promise_term::staging, over(service_.staging, promise.staging_within));
    term(promise_term::recovery, over(service_.recovery, promise.recovery_within));
    term(promise_term::maintenance, over(service_.maintenance, promise.maintenance_within));
  }

  wait_correction correction_;
  tier_service service_;
  std::map<std::size_t, size_class> classes_;
  time_sample finishes_, early_finishes_, late_finishes_, stagings_, recoveries_, closures_;
  double finished_ = 0;
};

}  // namespace plenum::detail

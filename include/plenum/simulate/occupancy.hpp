#pragma once

// Where a pool's time went under a schedule, whether recorded or replayed.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/detail/job_request.hpp"

namespace plenum {

/// Mean units over a period, by default from the first submission to the last end. The six states
/// from `allocated` to `unwanted` add up to `installed`, unless a recorded schedule holds more.
struct occupancy {
  duration period{};
  std::int64_t peak = 0;     ///< The most units held at once.
  double installed = 0;      ///< Delivered and not yet retired.
  double allocated = 0;      ///< Held by jobs.
  double unavailable = 0;    ///< Down, in maintenance or reserved.
  double fragmentation = 0;  ///< Idle and wanted, but too few or too scattered for any waiting job.
  double held_back = 0;      ///< Idle although a waiting job fits: kept for one ahead of it.
  /// Idle although the oldest job would fit: outages, limits or placement. A simulation has none.
  double unexplained = 0;
  double unwanted = 0;        ///< Idle, beyond all that the waiting jobs ask for.
  double staging = 0;         ///< The part of `allocated` that waited for data, if simulated.
  double lost = 0;            ///< The part of `allocated` whose work was thrown away, likewise.
  double cloud = 0;           ///< Rented, on top of all these.
  duration time_over_size{};  ///< For which the jobs held more than is installed.

  /// Allocated over installed.
  [[nodiscard]] constexpr fraction utilization() const {
    return fraction{installed > 0 ? allocated / installed : 0};
  }
};

/// Units that are out of service for a time. Spans add, so a negative one takes from another.
struct downtime_span {
  duration from{};
  duration to{};
  double units = 0;
};

/// What is known of a pool beside its jobs.
struct occupancy_options {
  std::optional<duration> from{};  ///< Jobs count only between these two times.
  std::optional<duration> to{};
  std::vector<downtime_span> downtime{};    ///< Idle units in these count as `unavailable`.
  std::optional<std::int64_t> installed{};  ///< If more than the scheduler's units.
};

namespace detail {

struct job_event {
  enum class step : unsigned char { ends, arrives, starts, goes_down, returns };
  duration time;
  step what;
  std::size_t job;  ///< Or the span of downtime.
};

inline std::vector<job_event> events_of(const arrival_order& queue,
                                        std::span<const duration> starts,
                                        std::span<const downtime_span> downtime) {
  std::vector<job_event> events;
  events.reserve(3 * starts.size());
  for (std::size_t job = 0; job < starts.size(); ++job) {
    const duration start = starts[queue.positions[job]];
    require_non_negative("a job's wait", start - queue.jobs[job].submit);
    events.push_back({queue.jobs[job].submit, job_event::step::arrives, job});
    events.push_back({start, job_event::step::starts, job});
    events.push_back({start + queue.jobs[job].run_time, job_event::step::ends, job});
  }
  for (std::size_t i = 0; i < downtime.size(); ++i) {
    require_non_negative("the length of a downtime", downtime[i].to - downtime[i].from);
    events.push_back({downtime[i].from, job_event::step::goes_down, i});
    events.push_back({downtime[i].to, job_event::step::returns, i});
  }
  std::ranges::sort(events, [](const job_event& a, const job_event& b) {
    return a.time != b.time ? a.time < b.time : a.what < b.what;
  });
  return events;
}

/// The jobs that wait and the units that are held, as a schedule's events pass.
class queue_state {
 public:
  queue_state(std::span<const job_request> jobs, std::span<const downtime_span> downtime)
      : jobs_(jobs), downtime_(downtime), started_(jobs.size()) {}

  void apply(const job_event& event) {
    if (event.what >= job_event::step::goes_down) {
      down_ += downtime_[event.job].units * (event.what == job_event::step::goes_down ? 1 : -1);
      return;
    }
    const std::int64_t size = jobs_[event.job].size;
    if (event.what == job_event::step::ends) {
      held_ -= size;
    } else if (event.what == job_event::step::arrives) {
      wanted_ += size;
      ++waiting_by_size_[size];
    } else {
      held_ += size;
      wanted_ -= size;
      if (--waiting_by_size_[size] == 0) waiting_by_size_.erase(size);
      started_[event.job] = true;
      while (oldest_ < jobs_.size() && started_[oldest_]) ++oldest_;
    }
  }

  /// Adds the present state to `sum`, with a weight that is its share of the period.
  void record(std::int64_t units, double weight, occupancy& sum) const {
    const std::int64_t unheld = std::max<std::int64_t>(0, units - held_);
    const std::int64_t down = std::clamp<std::int64_t>(std::llround(down_), 0, unheld);
    const std::int64_t idle = unheld - down;
    sum.unavailable += static_cast<double>(down) * weight;
    const std::int64_t blocked = (std::min)(idle, wanted_);
    sum.peak = (std::max)(sum.peak, held_);
    sum.allocated += static_cast<double>(held_) * weight;
    sum.unwanted += static_cast<double>(idle - blocked) * weight;
    if (blocked == 0) return;
    double* cause = &sum.unexplained;
    if (jobs_[oldest_].size > idle) cause = &sum.held_back;
    if (waiting_by_size_.begin()->first > idle) cause = &sum.fragmentation;
    *cause += static_cast<double>(blocked) * weight;
  }

  [[nodiscard]] std::int64_t held() const { return held_; }

 private:
  std::span<const job_request> jobs_;
  std::span<const downtime_span> downtime_;
  double down_ = 0;
  std::vector<bool> started_;
  std::map<std::int64_t, std::int64_t> waiting_by_size_;
  std::size_t oldest_ = 0;
  std::int64_t held_ = 0;
  std::int64_t wanted_ = 0;
};

inline occupancy occupancy_of(std::span<const job_request> jobs, std::span<const duration> starts,
                              std::int64_t units, const occupancy_options& options = {}) {
  require_positive("the number of jobs", jobs.size());
  require(starts.size() == jobs.size(), "the number of starts", starts.size(), "that of the jobs");
  require_positive("units", units);
  const arrival_order queue(jobs);
  const std::vector<job_event> events = events_of(queue, starts, options.downtime);
  queue_state state(queue.jobs, options.downtime);
  duration now = options.from.value_or(events.front().time);
  const duration end = options.to.value_or(events.back().time);
  occupancy sum{.period = end - now, .installed = static_cast<double>(units)};
  require_positive("the period", sum.period);
  const auto pass_to = [&](duration time) {
    if (time <= now) return;
    state.record(units, (time - now) / sum.period, sum);
    if (state.held() > options.installed.value_or(units)) sum.time_over_size += time - now;
    now = time;
  };
  for (const job_event& event : events) {
    pass_to((std::min)(event.time, end));
    state.apply(event);
  }
  pass_to(end);
  return sum;
}

}  // namespace detail

/// Where the time of a pool of `units` went, if the jobs began at `starts`, which has one time for
/// each.
[[nodiscard]] inline occupancy occupancy_of(std::span<const cluster_job> jobs,
                                            std::span<const duration> starts, std::int64_t units,
                                            const occupancy_options& options = {}) {
  return detail::occupancy_of(detail::requests_in(jobs), starts, units, options);
}

}  // namespace plenum

#pragma once

// Where a pool's time went under a schedule, whether recorded or replayed.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "plenum/simulate/job_request.hpp"

namespace plenum {

/// Mean units over the period from the first submission to the last end. The five amounts add up to
/// the pool's size, unless the schedule holds more than the pool has.
struct occupancy {
  duration period{};
  std::int64_t peak = 0;  ///< The most units held at once.
  double allocated = 0;
  double fragmentation = 0;  ///< Idle, and too few for any waiting job.
  double gang_waits = 0;     ///< Idle, and enough for a waiting job but not for the oldest.
  double unexplained = 0;    ///< Idle, and enough for the oldest: outages, limits or placement.
  double unwanted = 0;       ///< Idle, beyond all that the waiting jobs ask for.
};

namespace detail {

struct job_event {
  enum class step : unsigned char { ends, arrives, starts };
  duration time;
  step what;
  std::size_t job;
};

inline std::vector<job_event> events_of(const arrival_order& queue,
                                        std::span<const duration> starts) {
  std::vector<job_event> events;
  events.reserve(3 * starts.size());
  for (std::size_t job = 0; job < starts.size(); ++job) {
    const duration start = starts[queue.positions[job]];
    require_non_negative("a job's wait", start - queue.jobs[job].submit);
    events.push_back({queue.jobs[job].submit, job_event::step::arrives, job});
    events.push_back({start, job_event::step::starts, job});
    events.push_back({start + queue.jobs[job].run, job_event::step::ends, job});
  }
  std::ranges::sort(events, [](const job_event& a, const job_event& b) {
    return a.time != b.time ? a.time < b.time : a.what < b.what;
  });
  return events;
}

/// The jobs that wait and the units that are held, as a schedule's events pass.
class queue_state {
 public:
  explicit queue_state(std::span<const job_request> jobs) : jobs_(jobs), started_(jobs.size()) {}

  void apply(const job_event& event) {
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
    const std::int64_t idle = std::max<std::int64_t>(0, units - held_);
    const std::int64_t blocked = std::min(idle, wanted_);
    sum.peak = std::max(sum.peak, held_);
    sum.allocated += static_cast<double>(held_) * weight;
    sum.unwanted += static_cast<double>(idle - blocked) * weight;
    if (blocked == 0) return;
    double* cause = &sum.unexplained;
    if (jobs_[oldest_].size > idle) cause = &sum.gang_waits;
    if (waiting_by_size_.begin()->first > idle) cause = &sum.fragmentation;
    *cause += static_cast<double>(blocked) * weight;
  }

 private:
  std::span<const job_request> jobs_;
  std::vector<bool> started_;
  std::map<std::int64_t, std::int64_t> waiting_by_size_;
  std::size_t oldest_ = 0;
  std::int64_t held_ = 0;
  std::int64_t wanted_ = 0;
};

}  // namespace detail

/// `starts` has one time for each job.
[[nodiscard]] inline occupancy occupancy_of(std::span<const job_request> jobs,
                                            std::span<const duration> starts, std::int64_t units) {
  detail::require_positive("the number of jobs", jobs.size());
  detail::require(starts.size() == jobs.size(), "the number of starts", starts.size(),
                  "that of the jobs");
  detail::require_positive("units", units);
  const detail::arrival_order queue(jobs);
  const std::vector<detail::job_event> events = detail::events_of(queue, starts);
  detail::queue_state state(queue.jobs);
  occupancy sum{.period = events.back().time - events.front().time};
  for (std::size_t i = 0; i + 1 < events.size(); ++i) {
    state.apply(events[i]);
    const duration lasts = events[i + 1].time - events[i].time;
    if (lasts > duration{}) state.record(units, lasts / sum.period, sum);
  }
  return sum;
}

}  // namespace plenum

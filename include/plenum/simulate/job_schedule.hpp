#pragma once

// What `schedule_of` returns.

#include <cstdint>
#include <vector>

#include "plenum/simulate/occupancy.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// What became of a job.
enum class job_fate : std::uint8_t {
  stranded,   ///< Left waiting for good: no nodes can hold it, or no quota admits it.
  completed,  ///< It ran to its end on the cluster.
  reclaimed,  ///< It did its work, and was ended while it sat idle.
  burst,      ///< It ran to its end in the cloud.
  failed,     ///< Node failures used up its attempts.
};

/// One job's passage.
struct job_outcome {
  duration start{detail::infinity};  ///< Of its first attempt; infinite if there was none.
  duration end{detail::infinity};    ///< Of its last attempt; infinite if it is stranded.
  duration waited{};                 ///< Held, queued or staging, over all its attempts.
  duration lost{};                   ///< Run time that was thrown away, since its checkpoints.
  std::int32_t attempts = 0;         ///< Its starts: more than 1 if it was requeued.
  job_fate fate = job_fate::stranded;
};

/// Waiting time by cause. A job is judged on its own: by what kept it, at that moment, from
/// starting ahead of all the others.
struct wait_causes {
  duration capacity{};     ///< Too few units were idle in its partition.
  duration placement{};    ///< Enough were idle, but not on nodes that could hold its shape.
  duration policy{};       ///< It fitted, but others came first or the scheduler had not run.
  duration quota{};        ///< The admission rule refused it.
  duration unavailable{};  ///< The nodes it lacked were down, reserved, draining or absent.
  duration held{};         ///< Its own hold, or the delay before a requeue.
  duration staging{};      ///< It had its nodes and waited for data, or for the cloud to start.

  /// All of the wait.
  [[nodiscard]] constexpr duration total() const {
    return capacity + placement + policy + quota + unavailable + held + staging;
  }

  /// Adds cause by cause.
  constexpr wait_causes& operator+=(const wait_causes& other) {
    capacity += other.capacity;
    placement += other.placement;
    policy += other.policy;
    quota += other.quota;
    unavailable += other.unavailable;
    held += other.held;
    staging += other.staging;
    return *this;
  }
};

/// What a job held on one node.
struct node_allocation {
  std::int32_t node = 0;  ///< Numbered from 0, group after group.
  std::int32_t units = 0;
};

/// What to keep for each job beyond its outcome. Each costs time and memory.
struct schedule_options {
  bool placements = false;  ///< The nodes of its last attempt.
  bool causes = false;      ///< Its wait, by cause.
};

/// A run. Its lists are in the order of the jobs given.
struct job_schedule {
  std::vector<job_outcome> jobs{};
  wait_causes waits{};                ///< Summed over the jobs that are not stranded.
  occupancy use{};                    ///< From the first submission to the last end.
  std::int64_t stranded = 0;          ///< Jobs that were left waiting for good.
  std::int64_t preemptions = 0;       ///< Attempts that were stopped for another job.
  std::int64_t interruptions = 0;     ///< Attempts that a node's failure ended.
  std::vector<wait_causes> causes{};  ///< If asked for.
  std::vector<std::vector<node_allocation>> placements{};  ///< If asked for: of each last attempt.

  /// Over the jobs that are not stranded; infinite if all are, and zero without jobs.
  [[nodiscard]] duration mean_wait() const {
    const std::int64_t counted = std::ssize(jobs) - stranded;
    if (counted > 0) return waits.total() / counted;
    return duration{stranded > 0 ? detail::infinity : 0};
  }
};

}  // namespace plenum

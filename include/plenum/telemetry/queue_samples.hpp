#pragma once

// Looks at a scheduler's queue, which show why jobs waited.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/read_report.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// A job that was waiting when the queue was looked at. A text that the export lacks is empty.
struct waiting_job {
  std::string id{};
  std::string reason{};    ///< The scheduler's word, such as "Resources" or "QOSMaxGRESPerUser".
  std::int64_t tasks = 1;  ///< More for a range of array tasks.
  std::string partition{};
  std::string user{};
  std::string account{};
  std::string qos{};
  std::optional<gpu_count> gpus{};  ///< Asked for by each task.
  std::string gpu_type{};
  std::optional<duration> submit{};  ///< Unix time.
};

/// One look at the queue.
struct queue_sample {
  std::optional<duration> time{};  ///< Unix time, if the export gives it.
  std::vector<waiting_job> waiting{};
};

/// Looks at the queue, in file order.
struct queue_samples {
  std::vector<queue_sample> samples{};
  std::vector<std::string> sources{};
  read_report report{};
};

}  // namespace plenum

#pragma once

// When a cluster's nodes were out of service.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/inventory.hpp"

namespace plenum {

/// A time for which one node was out of service. Times are Unix times.
struct downtime_event {
  std::string node{};
  duration from{};
  std::optional<duration> to{};  ///< Unknown if it had not ended.
  /// Slurm records a drain from when it was ordered, so jobs may have run on in a `drained` event.
  node_condition condition = node_condition::unknown;
  std::string reason{};
  std::optional<std::int64_t> cores{};
  std::optional<std::vector<gpu_group>> gpus{};
};

/// The events of one or more exports, each once.
struct downtime_log {
  std::vector<downtime_event> events{};
  std::vector<std::string> sources{};
  read_report report{};
};

}  // namespace plenum

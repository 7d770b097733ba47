#pragma once

#include <optional>

#include "plenum/telemetry/downtime_log.hpp"
#include "plenum/telemetry/inventory.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/metrics.hpp"
#include "plenum/telemetry/queue_samples.hpp"
#include "plenum/telemetry/request_log.hpp"
#include "plenum/telemetry/series_log.hpp"

namespace plenum {

/// All that a cluster's exports show. A part is absent if no export gave it. `read_evidence`, in
/// telemetry/json.hpp, fills it from any mix of files.
struct evidence {
  std::optional<job_log> jobs{};
  std::optional<plenum::inventory> inventory{};
  std::optional<downtime_log> downtime{};
  std::optional<queue_samples> queue{};  ///< The reasons for waits.
  std::optional<metric_log> metrics{};
  std::optional<request_log> requests{};  ///< To a language model.
  std::optional<series_log> series{};     ///< Any other values over time, such as demand.
};

}  // namespace plenum

#pragma once

// What the measures of a log take beside the log.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/gpu_scale.hpp"
#include "plenum/telemetry/totals.hpp"

namespace plenum {

/// A way to divide a log's attempts.
enum class log_grouping : std::uint8_t {
  partition,
  node,
  gpu_type,
  account,
  programme,  ///< By `measure_options::programmes`.
  user,
  tier,       ///< The quality of service (QOS); in SWF, the queue.
  shape,      ///< The size class, and whether the job spans nodes.
  job_class,  ///< By the first rule that matches; else by size class and length.
};

/// Accounts that the business plans for as one. An account is in at most one.
struct programme {
  std::string name{};
  std::vector<std::string> accounts{};
};

/// Puts in a class the attempts that meet all of its conditions. An empty list is no condition.
struct class_rule {
  std::string name{};
  std::vector<std::string> accounts{};
  std::vector<std::string> users{};
  std::vector<std::string> partitions{};
  std::vector<std::string> tiers{};        ///< Names of QOS; in SWF, of queues.
  std::vector<std::string> name_parts{};   ///< The job's name holds one of these.
  std::optional<std::int64_t> smallest{};  ///< In the log's scarce unit.
  std::optional<std::int64_t> largest{};
  std::optional<duration> shortest{};  ///< Run time.
  std::optional<duration> longest{};
};

/// The settings that all measures share.
struct measure_options {
  log_period period{};  ///< An attempt across its edge counts with the part that lies inside.
  gpu_weights gpus{};
  std::vector<programme> programmes{};
  std::vector<class_rule> classes{};  ///< The first rule that matches counts.
  std::optional<scarce_unit> unit{};  ///< Of sizes and loads. By default, `scarce_unit_of` the log.
};

}  // namespace plenum

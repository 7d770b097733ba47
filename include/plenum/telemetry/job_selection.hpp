#pragma once

#include <optional>
#include <string>

#include "plenum/telemetry/scarce_unit.hpp"

namespace plenum {

/// Which pool of a log's cluster to take the jobs of.
struct job_selection {
  std::optional<scarce_unit> unit{};  ///< By default GPUs with a `gpu_type`, else `scarce_unit_of`.
  std::optional<std::string> gpu_type{};  ///< In any letter case. By default, all types.
};

}  // namespace plenum

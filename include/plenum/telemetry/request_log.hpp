#pragma once

// The requests that a language model served.

#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/name_table.hpp"
#include "plenum/telemetry/read_report.hpp"
#include "plenum/telemetry/recorded.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// One request that was answered.
struct request_record {
  duration arrival{};
  token_count prompt{};
  token_count output{};
  recorded<token_count> cached{};  ///< Those of the prompt that the prefix cache held.
  name_id model{};                 ///< In `request_log::names`.
};

/// The requests of one or more files.
struct request_log {
  std::vector<request_record> requests{};  ///< In order of arrival.
  name_table names{};
  std::vector<std::string> sources{};     ///< The files' names.
  std::optional<duration> clock_start{};  ///< As `job_log::clock_start`.
  read_report report{};
};

}  // namespace plenum

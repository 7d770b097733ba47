#pragma once

// The waits that a log records.

#include <cstdint>

#include "plenum/telemetry/job_log.hpp"

namespace plenum {

/// The moment from which a wait is counted.
enum class wait_origin : std::uint8_t {
  eligibility,  ///< The wait for resources alone.
  submission,   ///< Holds, dependencies and begin times too.
};

/// Waits from eligibility, or from submission if the log lacks that.
struct wait_distribution {
  wait_origin origin = wait_origin::submission;
  std::int64_t started = 0;  ///< Attempts whose wait is over, and known.
  /// Jobs that count with their wait so far. If there are any, each figure is a lower bound.
  std::int64_t still_waiting = 0;
  duration mean{};
  duration median{};
  duration p90{};
  duration p95{};
  duration p99{};
  duration longest{};
};

/// How long an attempt waited, if it started and the log has both times.
[[nodiscard]] constexpr recorded<duration> wait_of(const job_record& attempt, wait_origin origin) {
  if (!attempt.started) return {};
  const duration submit = *attempt.submit;
  return *attempt.start -
         (origin == wait_origin::eligibility ? attempt.eligible.value_or(submit) : submit);
}

}  // namespace plenum

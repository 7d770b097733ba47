#pragma once

// Where the reader of any format puts its records and its notes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/job_log.hpp"

namespace plenum::detail {

// Bounds on a believable value. One beyond them is a corrupt cell or a "not set" marker.
inline constexpr double longest_run_seconds = 10 * 365.25 * 86400;
inline constexpr double latest_time_seconds = 4.2e9;  // The year 2103; Slurm's markers lie above.
inline constexpr double greatest_count = 1e9;

struct row_origin {
  std::uint32_t source = 0;
  std::uint32_t line = 0;
};

struct log_builder {
  job_log log;
  std::vector<row_origin> origins;  ///< One for each attempt.

  [[nodiscard]] row_origin at(std::int64_t line) const {
    return {static_cast<std::uint32_t>(log.sources.size() - 1), static_cast<std::uint32_t>(line)};
  }

  void add(const job_record& attempt, const line_source& lines, std::int64_t line) {
    if (log.attempts.size() == log.attempts.capacity() && log.attempts.size() >= 4096) {
      // Doubling would copy the records often, and hold them twice at the peak.
      const double growth = std::clamp(1.1 * lines.growth_ahead(), 1.5, 64.0);
      log.attempts.reserve(
          static_cast<std::size_t>(growth * static_cast<double>(log.attempts.size())));
      origins.reserve(log.attempts.capacity());
    }
    ++log.report.rows_read;
    log.attempts.push_back(attempt);
    origins.push_back(at(line));
  }

  void skip(std::string_view reason, std::int64_t line) {
    ++log.report.rows_read;
    note(row_action::skipped, reason, at(line));
  }
  void repair(std::string_view reason, std::int64_t line) {
    note(row_action::repaired, reason, at(line));
  }
  void flag(std::string_view reason, std::int64_t line) {
    note(row_action::flagged, reason, at(line));
  }

  void note(row_action action, std::string_view reason, row_origin origin) {
    add_note(log.report, action, reason, log.sources[origin.source], origin.line);
  }
};

}  // namespace plenum::detail

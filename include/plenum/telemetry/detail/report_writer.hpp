#pragma once

// Counts rows into a `read_report`.

#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/telemetry/read_report.hpp"

namespace plenum::detail {

/// Writes to the `report` and `sources` of any reader's result.
template <class Result>
struct report_writer {
  Result result{};

  void begin(const std::string& source) { result.sources.push_back(source); }
  void count_row() { ++result.report.rows_read; }

  void skip(std::string_view reason, std::int64_t line) { note(row_action::skipped, reason, line); }
  void flag(std::string_view reason, std::int64_t line) { note(row_action::flagged, reason, line); }

  void note(row_action action, std::string_view reason, std::int64_t line) {
    for (row_note& each : result.report.notes) {
      if (each.action != action || each.reason != reason) continue;
      ++each.rows;
      return;
    }
    result.report.notes.push_back({action, std::string(reason), 1, result.sources.back(), line});
  }
};

}  // namespace plenum::detail

#pragma once

// Counts rows into a `read_report`.

#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/telemetry/read_report.hpp"

namespace plenum::detail {

/// Counts a row under its reason.
inline void add_note(read_report& report, row_action action, std::string_view reason,
                     const std::string& source, std::int64_t line, std::int64_t rows = 1) {
  for (row_note& each : report.notes) {
    if (each.reason != reason) continue;
    each.rows += rows;
    if (line < each.first_line && source == each.source) each.first_line = line;
    return;
  }
  report.notes.push_back({action, std::string(reason), rows, source, line});
}

/// Writes to the `report` and `sources` of any reader's result.
template <class Result>
struct report_writer {
  Result result{};

  void begin(const std::string& source) { result.sources.push_back(source); }
  void count_row() { ++result.report.rows_read; }

  void skip(std::string_view reason, std::int64_t line) { note(row_action::skipped, reason, line); }
  void flag(std::string_view reason, std::int64_t line) { note(row_action::flagged, reason, line); }

  void note(row_action action, std::string_view reason, std::int64_t line) {
    add_note(result.report, action, reason, result.sources.back(), line);
  }
};

}  // namespace plenum::detail

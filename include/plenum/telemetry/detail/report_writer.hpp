#pragma once

// Counts rows into a `read_report`.

#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/row_notes.hpp"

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
    add_note(result.report, action, reason, result.sources.back(), line);
  }
};

}  // namespace plenum::detail

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/telemetry/read_report.hpp"

namespace plenum::detail {

/// Counts a row under its reason.
inline void add_note(read_report& report, row_action action, std::string_view reason,
                     const std::string& source, std::int64_t line) {
  for (row_note& each : report.notes) {
    if (each.reason != reason) continue;
    ++each.rows;
    if (line < each.first_line && source == each.source) each.first_line = line;
    return;
  }
  report.notes.push_back({action, std::string(reason), 1, source, line});
}

}  // namespace plenum::detail

#pragma once

// What the functions of record_forms.hpp take beside the record.

#include <cstdint>

namespace plenum {

/// The sections to show. Each view opens with the decision and the triggers.
enum class record_view : std::uint8_t {
  full,      ///< Every section, and the appendices.
  weekly,    ///< Anomalous jobs, imbalance and failing nodes.
  monthly,   ///< Trends against promises, capacity and indicators.
  quarterly  ///< Capacity, the forecast, the options and the plan.
};

/// How `to_text` writes a record.
struct text_style {
  /// Adds ANSI bold and colour, and changes nothing else. For a terminal, unless NO_COLOR is set.
  bool colour = false;
};

}  // namespace plenum

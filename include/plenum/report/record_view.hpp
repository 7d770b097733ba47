#pragma once

#include <cstdint>

namespace plenum {

/// Each view opens with the decision and the triggers.
enum class record_view : std::uint8_t {
  full,      ///< Every section, and the appendices.
  weekly,    ///< Anomalous jobs, imbalance and failing nodes.
  monthly,   ///< Trends against promises, capacity and indicators.
  quarterly  ///< Capacity, the forecast, the options and the plan.
};

}  // namespace plenum

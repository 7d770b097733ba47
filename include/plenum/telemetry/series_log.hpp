#pragma once

#include <string>
#include <vector>

#include "plenum/forecast/time_series.hpp"
#include "plenum/telemetry/read_report.hpp"

namespace plenum {

/// The series of one or more files, each name once.
struct series_log {
  std::vector<time_series> series{};   ///< In the order of their first values.
  std::vector<std::string> sources{};  ///< The files' names.
  read_report report{};
};

}  // namespace plenum

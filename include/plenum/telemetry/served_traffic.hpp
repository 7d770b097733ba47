#pragma once

// What a serving engine's counters show of its requests.

#include <optional>
#include <string>

#include "plenum/units/quantities.hpp"
#include "plenum/workloads/request_mix.hpp"

namespace plenum {

/// The requests for one model, over all the replicas that served it.
struct served_traffic {
  std::string model{};  ///< As the engine names it; empty if it does not.
  request_mix requests{};
  bool spread_known = false;  ///< Without histograms, the lengths' `variation` is left at 0.
  // These need readings at two times or more.
  std::optional<duration> period{};
  std::optional<request_count> completed{};
  std::optional<request_rate> mean_rate{};
  std::optional<request_rate> busy_hour_rate{};  ///< The mean rate, if the period is shorter.
};

}  // namespace plenum

#pragma once

// Counters, which only rise until their process restarts.

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

#include "plenum/telemetry/metrics.hpp"

namespace plenum::detail {

/// What a counter gained between two readings.
struct counter_step {
  double from = 0;
  double to = 0;
  double gain = 0;     ///< After a restart, only what was counted since.
  bool reset = false;  ///< The counter fell.
};

/// The steps between the readings that have a time, in whatever order they came.
inline std::vector<counter_step> steps_of(const std::vector<metric_reading>& readings) {
  std::map<double, double> by_time;
  for (const metric_reading& each : readings) {
    if (each.time) by_time.emplace((*each.time).base, each.base);
  }
  std::vector<counter_step> steps;
  const std::pair<const double, double>* last = nullptr;
  for (const auto& now : by_time) {
    if (last != nullptr) {
      const bool reset = now.second < last->second;
      steps.push_back({last->first, now.first, now.second - (reset ? 0 : last->second), reset});
    }
    last = &now;
  }
  return steps;
}

/// The greatest gain in any stretch of `window` seconds, with each step's spread evenly over it.
inline double greatest_gain(const std::vector<counter_step>& steps, double window) {
  // The gain of the window that ends at t is piecewise linear in t; these are its changes of slope.
  std::map<double, double> bends;
  for (const counter_step& step : steps) {
    const double rate = step.gain / (step.to - step.from);
    bends[step.from] += rate;
    bends[step.to] -= rate;
    bends[step.from + window] -= rate;
    bends[step.to + window] += rate;
  }
  double greatest = 0;
  double gain = 0;
  double slope = 0;
  double last = 0;
  for (const auto& [time, bend] : bends) {
    gain += slope * (time - last);
    greatest = (std::max)(greatest, gain);
    slope += bend;
    last = time;
  }
  return greatest;
}

}  // namespace plenum::detail

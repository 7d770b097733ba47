#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "plenum/telemetry/totals.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The stretches in which no job started or ended: an outage, or a missing export. One counts if it
/// lasts over `shortest`, and over 50 times the mean time between such events, which a quiet
/// weekend seldom does and chance never.
[[nodiscard]] inline std::vector<log_period> gaps_of(const job_log& log,
                                                     duration shortest = 1_day) {
  constexpr double mean_spacings = 50;
  detail::require_positive("the shortest gap", shortest);
  std::vector<double> times;
  for (const job_record& attempt : log.attempts) {
    const detail::held_interval held(attempt);
    if (attempt.started && held.from)
      times.insert(times.end(), {(*held.from).base, (*held.to).base});
  }
  if (times.empty()) return {};
  std::ranges::sort(times);
  const double spacing = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
  const double least = (std::max)(shortest.base, mean_spacings * spacing);
  std::vector<log_period> gaps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] - times[i - 1] > least)
      gaps.push_back({duration{times[i - 1]}, duration{times[i]}});
  }
  return gaps;
}

}  // namespace plenum

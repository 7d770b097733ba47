#pragma once

// Which projects go ahead in each future, when, and at what size.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/forecast/detail/error_model.hpp"
#include "plenum/math/random.hpp"
#include "plenum/planning/detail/class_trends.hpp"
#include "plenum/planning/scenario.hpp"

namespace plenum::detail {

/// One future of one project.
struct project_draw {
  bool goes_ahead = false;
  duration start{};
  double size = 1;
};

/// The inverse of the triangular distribution function.
inline duration start_at(const project_start& start, double chance) {
  const duration first = start.earliest.value_or(start.likely);
  const duration last = start.latest.value_or(start.likely);
  if (last == first) return first;
  const double mode = (start.likely - first) / (last - first);
  return chance < mode ? first + (last - first) * std::sqrt(chance * mode)
                       : last - (last - first) * std::sqrt((1 - chance) * (1 - mode));
}

/// A Gaussian copula with one factor: `climate`, the standard normal score of demand at large. It
/// takes the same numbers from `luck` under any scenario.
inline std::vector<project_draw> draw_projects(std::span<const pipeline_project> projects,
                                               const scenario& future, double climate,
                                               random_stream luck) {
  std::vector<project_draw> draws;
  for (const pipeline_project& project : projects) {
    const auto score = [&] {
      return project.correlation * climate +
             std::sqrt(1 - square(project.correlation)) * luck.normal();
    };
    const double obstacle = chance_below_score(-score());
    const double size = std::pow(project.size_error, score() / score_of_90_pct);
    const double odds = project.probability * future.project_odds;
    const double chance = odds / (1 - project.probability + odds);
    project_draw draw{chance >= 1 || obstacle < chance, start_at(project.start, luck.uniform()),
                      size};
    if (const auto before = forerunner_of(project, projects.first(draws.size()))) {
      draw.goes_ahead = draw.goes_ahead && draws[*before].goes_ahead;
      draw.start += draws[*before].start + projects[*before].lasts.value_or(0_s);
    } else if (draw.start >= 0_s) {
      draw.start += future.project_delay;
    }
    draws.push_back(draw);
  }
  return draws;
}

/// A project's volume in one month, as multiples of its plan.
struct month_volume {
  double highest = 0;
  double mean = 0;
};

inline month_volume volume_in(const pipeline_project& project, const project_draw& draw,
                              std::size_t month) {
  const duration opens = static_cast<double>(month) * 1_month - draw.start;
  const duration from = (std::max)(0_s, opens);
  const duration to = (std::min)(opens + 1_month, project.lasts.value_or(duration{infinity}));
  if (!draw.goes_ahead || to <= from) return {};
  const auto share = [&](duration age) { return age < project.ramp ? age / project.ramp : 1; };
  const auto area = [&](duration age) {
    return age < project.ramp ? age * share(age) / 2 : age - project.ramp / 2;
  };
  return {draw.size * share(to), draw.size * ((area(to) - area(from)) / 1_month)};
}

}  // namespace plenum::detail

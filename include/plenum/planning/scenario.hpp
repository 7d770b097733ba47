#pragma once

// Futures to plan for, as values that compose.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/pipeline.hpp"

namespace plenum {

/// A step in the volume of some classes.
struct demand_jump {
  double factor = detail::required<double>;
  duration after{};                 ///< From today.
  std::optional<duration> lasts{};  ///< By default, for good.
  /// Names of planned work, or of the log's classes. By default, all inference and services.
  std::vector<std::string> classes{};
};

/// What is bought from some time on, against today's node.
struct hardware_generation {
  duration after{};  ///< From today.
  double speed_up = 1;
  double power = 1;  ///< The draw of one unit, as a multiple of today's.
};

/// How a future differs from the baseline forecast and the pipeline as planned. By default, it
/// does not.
struct scenario {
  std::string name{};
  double weight = 1;         ///< How likely it is, against the others of its list.
  demand_drivers drivers{};  ///< On all work, on top of the forecast and of a project's own.
  double project_odds = 1;   ///< Multiplies the odds, p / (1 - p), that a project goes ahead.
  duration project_delay{};
  /// Growth in a year beyond which work is turned away, as by a budget or by quotas.
  std::optional<fraction> growth_cap{};
  std::vector<demand_jump> jumps{};
  duration supply_delay{};  ///< Added to the lead time of accelerators.
  std::optional<hardware_generation> generation{};
};

/// Both at once. Weights and odds multiply, rates compound and delays add. The lower cap counts,
/// and the second's generation if it has one.
[[nodiscard]] inline scenario operator|(scenario a, const scenario& b) {
  a.name += (a.name.empty() || b.name.empty() ? "" : " + ") + b.name;
  a.weight *= b.weight;
  a.drivers = a.drivers | b.drivers;
  a.project_odds *= b.project_odds;
  a.project_delay += b.project_delay;
  if (b.growth_cap) a.growth_cap = (std::min)(*b.growth_cap, a.growth_cap.value_or(*b.growth_cap));
  detail::append_all(a.jumps, b.jumps);
  a.supply_delay += b.supply_delay;
  if (b.generation) a.generation = b.generation;
  return a;
}

/// Ready scenarios to start from. Every figure is an assumption.
namespace scenarios {

/// Demand falls behind the forecast, and projects are fewer and later.
[[nodiscard]] inline scenario conservative() {
  return {.name = "conservative",
          .weight = 0.25,
          .drivers = {.users = fraction{-0.1}, .retraining = fraction{-0.1}},
          .project_odds = 0.5,
          .project_delay = 3_month};
}

/// Work beyond `cap` a year on today's size is turned away.
[[nodiscard]] inline scenario constrained_growth(fraction cap = 10_pct) {
  return {.name = "constrained growth", .weight = 0.25, .growth_cap = cap};
}

/// The forecast, and the pipeline as planned.
[[nodiscard]] inline scenario base() { return {.name = "base", .weight = 0.5}; }

/// The organisation invests: more users and runs, and more of the projects.
[[nodiscard]] inline scenario strategic_growth(fraction yearly = 30_pct) {
  return {.name = "strategic growth",
          .weight = 0.25,
          .drivers = {.users = yearly, .retraining = yearly},
          .project_odds = 3};
}

/// Accelerators take longer to come. That changes when to order, not the demand.
[[nodiscard]] inline scenario supply_delay(duration delay = 6_month) {
  return {.name = "supply delay", .weight = 0.1, .supply_delay = delay};
}

/// Planned inference and services jump by a factor, for good.
[[nodiscard]] inline scenario inference_surge(double factor = 3, duration after = 6_month) {
  return {.name = "inference surge", .weight = 0.1, .jumps = {{.factor = factor, .after = after}}};
}

/// Memory needs outgrow compute: contexts and the memory of other work grow.
[[nodiscard]] inline scenario memory_growth(fraction yearly = 40_pct) {
  return {.name = "memory growth", .weight = 0.1, .drivers = {.context = yearly, .memory = yearly}};
}

/// Later units are faster and draw more: by default twice the work for 1.4 times the power.
[[nodiscard]] inline scenario new_generation(hardware_generation next = {18_month, 2, 1.4}) {
  return {.name = "new generation", .weight = 0.1, .generation = next};
}

/// Those of a site that names none.
[[nodiscard]] inline std::vector<scenario> usual() {
  return {conservative(), base(), strategic_growth()};
}

}  // namespace scenarios

namespace detail {

inline void check_plan_counts(std::size_t projects, std::size_t futures) {
  require(projects <= 500, "the number of projects in the pipeline", projects, "at most 500");
  require(futures <= 50, "the number of scenarios", futures, "at most 50");
}

inline void check(const demand_jump& jump) {
  require(jump.factor >= 0 && jump.factor <= 1000, "jump.factor", jump.factor, "from 0 to 1000");
  require_non_negative("jump.after", jump.after);
  require_positive("jump.lasts", jump.lasts);
}

inline void check(const scenario& future) {
  if (future.name.empty()) fail("a scenario must have a name");
  require_positive("scenario.weight", future.weight);
  check(future.drivers);
  require_positive("scenario.project_odds", future.project_odds);
  require_non_negative("scenario.project_delay", future.project_delay);
  require_non_negative("scenario.growth_cap", future.growth_cap);
  for (const demand_jump& jump : future.jumps) check(jump);
  require_non_negative("scenario.supply_delay", future.supply_delay);
  if (!future.generation) return;
  require_non_negative("generation.after", future.generation->after);
  require_positive("generation.speed_up", future.generation->speed_up);
  require_positive("generation.power", future.generation->power);
}

}  // namespace detail
}  // namespace plenum

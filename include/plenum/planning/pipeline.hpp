#pragma once

// What planners know of the future that no history shows: projects, and what drives their size.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "plenum/units/detail/text.hpp"
#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/inference.hpp"
#include "plenum/workloads/interactive.hpp"
#include "plenum/workloads/service.hpp"
#include "plenum/workloads/simulation.hpp"
#include "plenum/workloads/training.hpp"

namespace plenum {

/// Any of the library's classes of work.
using any_workload = std::variant<batch, simulation, interactive, service, training, inference>;

/// The name that the work was given, whatever its class.
[[nodiscard]] inline label name_of(const any_workload& work) {
  return std::visit([](const auto& held) { return held.name; }, work);
}

/// Language models move to another number format: the products of training, and the weights and
/// KV cache of inference.
struct precision_change {
  precision to = precision::fp8;
  duration after{};  ///< From today.
};

/// Growth in a year, compounded from today. Below zero, it is a decline.
struct demand_drivers {
  fraction users{};       ///< The volume of every class but training.
  fraction retraining{};  ///< The number of training runs.
  fraction model_size{};  ///< The parameters of language models.
  fraction context{};     ///< Their prompts and training sequences.
  fraction data{};        ///< What is stored, and the tokens of a training run.
  fraction memory{};      ///< The memory of work that is not a language model.
  fraction efficiency{};  ///< The work that software gets out of the same hardware.
  std::optional<precision_change> precision{};
};

/// Both at once: rates compound, and the second's precision counts if it has one.
[[nodiscard]] constexpr demand_drivers operator|(const demand_drivers& a, const demand_drivers& b) {
  const auto both = [](fraction x, fraction y) { return fraction{x + y + x * y}; };
  return {both(a.users, b.users),
          both(a.retraining, b.retraining),
          both(a.model_size, b.model_size),
          both(a.context, b.context),
          both(a.data, b.data),
          both(a.memory, b.memory),
          both(a.efficiency, b.efficiency),
          b.precision ? b.precision : a.precision};
}

/// A triangular distribution. An end that is left out is `likely`. Below zero, it has passed.
struct project_start {
  duration likely{};
  std::optional<duration> earliest{};
  std::optional<duration> latest{};
};

/// Work that may come.
struct pipeline_project {
  any_workload work{};  ///< At its full size, in its own service unit, before the drivers.
  fraction probability = 100_pct;
  project_start start{};            ///< From today, or as `follows` says.
  duration ramp{};                  ///< From nothing to its full volume, in a straight line.
  std::optional<duration> lasts{};  ///< From its start. By default, for good.
  /// Four times in five its volume is within this factor of the plan, either way (log-normal).
  double size_error = 1;
  demand_drivers drivers{};
  /// The name of an earlier project, such as its prototype. Then it can go ahead only if that one
  /// does, and `start` counts from that one's end, or from its start if it has no end.
  std::optional<label> follows{};
  /// Of its going ahead and its size with the site's demand at large, from -1 to 1. That of two
  /// projects with each other is the product of theirs.
  double correlation = 0;
};

namespace detail {

constexpr void check(const demand_drivers& drivers) {
  const auto within = [](const char* field, fraction rate) {
    require(rate > -1 && rate <= 10, field, rate, "above -100 % and at most 1000 % a year");
  };
  within("drivers.users", drivers.users);
  within("drivers.retraining", drivers.retraining);
  within("drivers.model_size", drivers.model_size);
  within("drivers.context", drivers.context);
  within("drivers.data", drivers.data);
  within("drivers.memory", drivers.memory);
  within("drivers.efficiency", drivers.efficiency);
  if (drivers.precision) require_non_negative("precision.after", drivers.precision->after);
}

inline void check(const pipeline_project& project) {
  const project_start& start = project.start;
  require_share("project.probability", project.probability);
  const duration earliest = start.earliest.value_or(start.likely);
  const duration latest = start.latest.value_or(start.likely);
  require(std::isfinite(start.likely.base), "start.likely", start.likely, "finite");
  require(std::isfinite(earliest.base), "start.earliest", earliest, "finite");
  require(std::isfinite(latest.base), "start.latest", latest, "finite");
  require(earliest <= start.likely, "start.earliest", earliest, "at most the likely start");
  require(latest >= start.likely, "start.latest", latest, "at least the likely start");
  require_non_negative("project.ramp", project.ramp);
  require_positive("project.lasts", project.lasts);
  require(project.size_error >= 1 && project.size_error <= 10, "project.size_error",
          project.size_error, "from 1 to 10");
  require(project.correlation >= -1 && project.correlation <= 1, "project.correlation",
          project.correlation, "from -1 to 1");
  check(project.drivers);
}

/// The place among `earlier` of the project that this one follows.
inline std::optional<std::size_t> forerunner_of(const pipeline_project& project,
                                                std::span<const pipeline_project> earlier) {
  if (!project.follows) return std::nullopt;
  const auto is_it = [&](const pipeline_project& other) {
    return name_of(other.work) == project.follows->view();
  };
  if (std::ranges::count_if(earlier, is_it) != 1) {
    fail("project.follows is " + quote(project.follows->view()) +
         "; it must be the name of one earlier project");
  }
  return static_cast<std::size_t>(std::ranges::find_if(earlier, is_it) - earlier.begin());
}

}  // namespace detail
}  // namespace plenum

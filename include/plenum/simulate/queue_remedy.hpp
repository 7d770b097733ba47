#pragma once

// What `queue_diagnosis_of` finds.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/simulate/queue_cause.hpp"
#include "plenum/simulate/wait_correction.hpp"

namespace plenum {

/// What one remedy does alone. Their effects do not add up.
struct queue_remedy {
  queue_cause cause = queue_cause::shortage;
  wait_estimate mean_wait{};  ///< With the remedy in place.
  fraction removed{};         ///< Of the mean wait; negative if that grows.
  /// The extra units that would cut the mean wait as much. Absent if twice the cluster would not.
  std::optional<double> worth{};
};

/// Why the jobs of one size class wait.
struct class_diagnosis {
  std::int64_t largest = 0;  ///< As in `class_waits`.
  wait_estimate mean_wait{};
  std::optional<queue_cause> cause{};  ///< By the rule of `queue_diagnosis::cause`.
  fraction removed{};                  ///< By that cause's remedy.
};

/// The remedies, and the cause that they point to.
struct queue_diagnosis {
  wait_estimate mean_wait{};  ///< Before any remedy.
  std::int64_t stranded = 0;  ///< Jobs that can never run. They are left out of every simulation.
  /// More capacity first, then those that the model leaves room for, the most effective first.
  /// What the simulation lacks of the recorded waits is among them, as `unexplained`.
  std::vector<queue_remedy> remedies{};
  /// Enough capacity cures most queues, so another cause is named if its remedy removes half of the
  /// wait, or more than the extra capacity does. docs/what-if.md has the rule for a full cluster.
  /// Absent if no remedy removes a tenth.
  std::optional<queue_cause> cause{};
  std::vector<class_diagnosis> classes{};  ///< Smallest first.

  /// Nothing, if it was not tried.
  [[nodiscard]] std::optional<queue_remedy> remedy_for(queue_cause wanted) const {
    const auto found = std::ranges::find(remedies, wanted, &queue_remedy::cause);
    return found == remedies.end() ? std::nullopt : std::optional(*found);
  }
};

}  // namespace plenum

#pragma once

// The recommended size as equipment: its nodes, its limits in the site, and its cost.

#include <optional>
#include <vector>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/utilization.hpp"
#include "plenum/capacity/waterfall.hpp"
#include "plenum/cost/ownership.hpp"
#include "plenum/facility/remedies.hpp"
#include "plenum/hardware/pool.hpp"

namespace plenum {

/// What a cluster draws, and what it costs to own.
struct cost_review {
  power nameplate{};       ///< Of the nodes, fabric and storage.
  power mean_draw{};       ///< Of the same, with the nodes as busy as the work keeps them.
  energy yearly_energy{};  ///< With the facility's overhead.
  std::optional<ownership> costs{};  ///< Absent if the nodes have no known price.
};

/// What a planned class of work takes, in the log's scarce unit.
struct planned_capacity {
  label name{};
  required_capacity<double> units{};
  bool keeps_promise = true;  ///< If not, no size meets its deadline or latency.
};

/// The nodes that the work takes, set against the site's fabric, storage and hall.
struct equipment_review {
  plenum::pool pool{};  ///< For the log's work and the planned work.
  std::vector<planned_capacity> planned{};
  utilization<double> use{};  ///< In the log's scarce unit.
  /// Tightest first; empty if the site has nothing to check against and none fails.
  std::vector<limit> limits{};
  std::vector<remedy> remedies{};     ///< For the limits that fail.
  std::optional<cost_review> bill{};  ///< Draw and cost. Absent if the nodes' power is unknown.
  /// Of compute-bound work under the site's power cap. The size does not allow for it.
  fraction capped_speed = 100_pct;
};

}  // namespace plenum

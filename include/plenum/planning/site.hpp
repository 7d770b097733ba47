#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/facility/data_hall.hpp"
#include "plenum/facility/upgrade.hpp"
#include "plenum/hardware/fabric.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/planning/decision_terms.hpp"
#include "plenum/planning/scenario.hpp"
#include "plenum/telemetry/measure_options.hpp"
#include "plenum/telemetry/scarce_unit.hpp"

namespace plenum {

/// The losses that a job log cannot show.
struct site_losses {
  std::optional<fraction> maintenance{};   ///< Of what is installed.
  std::optional<fraction> reserved{};      ///< Of what maintenance leaves.
  std::optional<fraction> data_staging{};  ///< Of the time that successful jobs hold.
};

/// What the site pays, in one currency. The library's own prices are in dollars, and need `dollar`
/// to enter another.
struct site_costs {
  std::optional<plenum::currency> currency{};  ///< By default, that of the prices given.
  std::optional<money> dollar{};               ///< What one US dollar is worth.
  std::optional<money> node_price{};
  std::optional<money> other_equipment{};    ///< The price of fabric, storage and the rest, in all.
  std::optional<duration> life{};            ///< Of the hardware.
  std::optional<fraction> yearly_support{};  ///< Of its price.
  std::optional<double> pue{};
  std::optional<price_per<energy>> electricity{};
  std::optional<spend_rate> rack_rent{};  ///< For one rack.
  /// What an hour of one reference GPU, or one processor, is worth. By default, what it costs.
  std::optional<money> hour_price{};
};

/// What a planner knows that a log does not. Whatever is left out is assumed in the open, or is
/// reported as unknown.
struct site {
  label name{};
  /// Today's size in the log's scarce unit. By default that of `nodes`, or what the log states.
  std::optional<std::int64_t> units{};
  std::optional<duration> wait{};        ///< The longest acceptable wait, at `wait_share`.
  std::optional<fraction> wait_share{};  ///< Of the jobs of each size class.
  site_losses losses{};

  std::optional<plenum::node> node{};
  std::optional<std::int64_t> nodes{};  ///< Installed today.
  std::optional<std::int64_t> nodes_per_rack{};
  draw_basis planned_at = draw_basis::nameplate;
  std::optional<power> power_cap{};        ///< On each node.
  std::optional<plenum::fabric> fabric{};  ///< With 0 `nodes`, it is built to the size recommended.
  std::optional<storage_system> storage{};
  std::optional<data_hall> hall{};
  std::vector<upgrade> upgrades{};  ///< Quotes that replace `typical_upgrades`.
  site_costs costs{};

  gpu_footprint footprint{};            ///< Of the log's jobs.
  std::optional<data_size> stored{};    ///< The data that they keep.
  std::vector<any_workload> planned{};  ///< Work to come, on top of the log's.
  plenum::cabinet cabinet{};            ///< That the nodes are mounted in.

  /// The type to size, if the log has several; `units` then counts that type alone. By default the
  /// node's, or else the one held longest.
  std::optional<std::string> gpu_type{};
  measure_options measures{};
  /// What the cluster is sized in. By default, GPUs if they are what its jobs mostly hold.
  std::optional<scarce_unit> unit{};

  std::vector<pipeline_project> pipeline{};  ///< Work that may come later.
  demand_drivers drivers{};                  ///< Of all work, in every scenario.
  std::vector<scenario> scenarios{};         ///< By default, `scenarios::usual()`.
  decision_terms decision{};
  /// The Unix time from which the pipeline, the scenarios and the decision count; by default,
  /// today. `site_assessment_of` moves them on to today.
  std::optional<duration> times_from{};
};

}  // namespace plenum

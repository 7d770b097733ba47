#pragma once

// What all the scenarios of an outlook share: today's site, the log's futures and the planned work.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/logged_futures.hpp"
#include "plenum/planning/detail/review_equipment.hpp"
#include "plenum/planning/detail/reviewed_pool.hpp"
#include "plenum/planning/detail/site_growth.hpp"
#include "plenum/planning/detail/site_nodes.hpp"
#include "plenum/planning/detail/work_curve.hpp"
#include "plenum/planning/review_results.hpp"

namespace plenum::detail {

enum class luck_of : std::uint8_t { projects = 1, class_mix };

/// The review's pool, or else the site's node as a review would rack it.
inline std::optional<pool> pool_to_grow(const review& result, const site& place) {
  if (result.size && result.size->equipment) return result.size->equipment->pool;
  return place.node ? std::optional(nodes_of_site(place)) : std::nullopt;
}

struct outlook_model {
  const site& place;
  std::int64_t paths;
  std::size_t months;
  std::uint64_t seed;
  site_growth equipment;
  logged_futures logged{};

  std::size_t scarce = 0;  ///< The scarce unit's place among the kinds.
  double share = 1;        ///< Of what is installed, that the scheduler can hand out.
  double units_per_node = 1;
  double installed = 0;
  double needed_today = 0;
  double logged_units = 0;  ///< The review's size for the log's work.
  double least_units = 0;   ///< That its largest job needs.
  kind_amounts logged_needs{};
  kind_supplies supply{};
  std::array<bool, growing_kinds::size> partial{};  ///< Some of the need is unknown.

  std::vector<pipeline_project> work{};  ///< The site's `planned`, and then its pipeline.
  std::vector<work_curves> curves{};

  [[nodiscard]] bool counts_gpus() const { return scarce == growing_kinds::at<kind::gpus_t>; }

  /// Each future has streams of its own, so a project added last changes no other's draws.
  [[nodiscard]] random_stream luck(std::int64_t path, luck_of what) const {
    return random_stream(random_stream(seed, static_cast<std::uint64_t>(what)).bits(),
                         static_cast<std::uint64_t>(path));
  }

  [[nodiscard]] std::vector<std::string> class_names() const {
    std::vector<std::string> names = logged.names;
    for (const pipeline_project& each : work) names.emplace_back(name_of(each.work).view());
    return names;
  }

  [[nodiscard]] std::vector<std::size_t> classes_hit_by(const demand_jump& jump) const {
    std::vector<std::size_t> hit;
    const std::vector<std::string> names = class_names();
    for (std::size_t c = 0; c < names.size(); ++c) {
      if (jump.classes.empty() ? serves(c) : std::ranges::count(jump.classes, names[c]) > 0)
        hit.push_back(c);
    }
    return hit;
  }

  void add_logged(const review& result, const size_review& size) {
    logged_units = static_cast<double>(size.queue.units);
    least_units = (std::min)(logged_units, static_cast<double>(result.largest_job) / share);
    needed_today += logged_units;
    const kind_slots needs = growing_kinds::slots_of(needs_of_log(
        {result.unit, size.search.units, result.largest_job, {}, result.coverage.cores_per_gpu},
        place));
    logged_needs = amounts_in(needs);
    note_unknown(needs);
  }

  void add_planned() {
    for (const any_workload& each : place.planned) work.push_back({.work = each});
    append_all(work, place.pipeline);
    for (std::size_t i = 0; i < work.size(); ++i) {
      work_curves& curve = curves.emplace_back(work[i].work, equipment.platform());
      if (i < place.planned.size())
        needed_today += curve.at(curve.months({}, 1).front(), 1).needed[scarce] / share;
    }
  }

  void add_supply(std::optional<std::int64_t> units) {
    installed = static_cast<double>(units.value_or(0));
    supply = equipment.supplies(floor_count(installed / units_per_node));
    supply[scarce] = units ? std::optional(installed) : std::nullopt;
    note_unknown(equipment.equipment(1));
    partial[scarce] = false;
  }

 private:
  [[nodiscard]] bool serves(std::size_t c) const {
    if (c < logged.names.size()) return false;
    const any_workload& kind = work[c - logged.names.size()].work;
    return std::holds_alternative<inference>(kind) || std::holds_alternative<service>(kind);
  }

  void note_unknown(const kind_slots& needs) {
    for (std::size_t k = 0; k < needs.size(); ++k) partial[k] = partial[k] || needs[k].partial;
  }
};

}  // namespace plenum::detail

#pragma once

// A site's plans keep their dates as time passes.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/planning/detail/assumption_log.hpp"
#include "plenum/planning/site.hpp"

namespace plenum::detail {

/// Moves times on, and notes each thing that has fallen due: a site does not say what came of it.
struct passing_time {
  duration elapsed{};  ///< Below zero if the site is dated after today.
  assumption_log& notes;

  /// What was there from the start is there today.
  void move(duration& time) const { time = time > 0_s ? (std::max)(0_s, time - elapsed) : time; }

  /// Whether an end has passed.
  [[nodiscard]] bool ends(std::optional<duration>& time, std::string_view name) const {
    if (!time) return false;
    move(*time);
    if (*time > 0_s || elapsed <= 0_s) return false;
    notes.assume(fmt::format("end of {}", name), "has passed", "if it was extended, say so");
    return true;
  }

  void move(demand_drivers& drivers) const {
    if (drivers.precision) move(drivers.precision->after);
  }

  void move(pipeline_project& project) const {
    move(project.drivers);
    if (project.follows) return;
    project_start& start = project.start;
    start.likely -= elapsed;
    if (start.earliest) *start.earliest -= elapsed;
    if (start.latest) *start.latest -= elapsed;
    if (start.likely >= 0_s) return;
    notes.assume(fmt::format("start of {}", name_of(project.work).view()), "has passed",
                 "it keeps its dates, on top of the log; remove it if the log holds its work");
  }

  void move(scenario& future) const {
    move(future.drivers);
    if (future.generation) move(future.generation->after);
    for (demand_jump& jump : future.jumps) {
      const duration under_way = (std::max)(0_s, elapsed - jump.after);
      move(jump.after);
      if (jump.lasts) *jump.lasts -= under_way;
      if (under_way == 0_s) continue;
      notes.assume("jump in " + future.name, "has passed", "what is left of it starts today");
    }
    std::erase_if(future.jumps,
                  [](const demand_jump& jump) { return jump.lasts && *jump.lasts <= 0_s; });
  }

  /// Whether it is still held.
  [[nodiscard]] bool keeps(capacity_holding& held) const {
    if (ends(held.until, held.name)) return false;
    held.age += (std::max)(0_s, elapsed - held.ready);
    if (held.kind == holding_kind::on_order && held.ready < elapsed) {
      notes.assume("delivery of " + held.name, "has passed",
                   "it is added to today's size; remove it if that counts it");
    }
    move(held.ready);
    return true;
  }

  [[nodiscard]] bool keeps(capacity_increment& offer) const {
    move(offer.available_from);
    return !ends(offer.until, offer.name);
  }

  template <class T>
  void keep_current(std::vector<T>& all) const {
    std::vector<T> kept;
    for (T& each : all)
      if (keeps(each)) kept.push_back(each);
    all = kept;
  }
};

/// Makes the site's times count from `today`, a Unix time, in place of its `times_from`.
inline void count_from_today(site& place, duration today, assumption_log notes) {
  if (!place.times_from) return;
  require(std::isfinite(place.times_from->base), "times_from", place.times_from->base, "finite");
  const passing_time since{today - *place.times_from, notes};
  notes.given("days since `times_from`", floor_count(since.elapsed / 1_day));
  since.move(place.drivers);
  for (pipeline_project& project : place.pipeline) since.move(project);
  for (scenario& future : place.scenarios) since.move(future);
  static_cast<void>(since.ends(place.decision.support_ends, "support for today's nodes"));
  since.keep_current(place.decision.holdings);
  since.keep_current(place.decision.offers);
  place.times_from = today;
}

}  // namespace plenum::detail

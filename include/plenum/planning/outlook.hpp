#pragma once

// The demand to come: the baseline forecast and the pipeline under each scenario.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/planning/detail/scenario_run.hpp"
#include "plenum/planning/outlook_results.hpp"
#include "plenum/planning/site_assessment.hpp"

namespace plenum {

/// How many futures an outlook follows, and how far.
struct outlook_options {
  std::int64_t paths = 500;  ///< Futures in each scenario.
  std::int64_t months = 60;  ///< From 3 to 240.
  std::uint64_t seed = 1;
};

namespace detail {

/// The site's scenarios, checked, with weights that add up to 1.
inline std::vector<scenario> scenarios_of(const site& place, assumption_log& notes) {
  std::vector<scenario> futures = place.scenarios.empty() ? scenarios::usual() : place.scenarios;
  double sum = 0;
  for (const scenario& each : futures) {
    check(each);
    if (std::ranges::count(futures, each.name, &scenario::name) > 1)
      fail("two scenarios are named " + quote(each.name));
    sum += each.weight;
  }
  for (scenario& each : futures) {
    each.weight /= sum;
    const std::string name = "weight of " + each.name;
    place.scenarios.empty()
        ? notes.assume(name, fraction{each.weight}, "the site names no scenarios")
        : notes.given(name, fraction{each.weight});
  }
  return futures;
}

inline void check_plans(const site& place) {
  check_plan_counts(place.pipeline.size(), place.scenarios.size());
  check(place.drivers);
  for (std::size_t i = 0; i < place.pipeline.size(); ++i) {
    check(place.pipeline[i]);
    forerunner_of(place.pipeline[i], std::span(place.pipeline).first(i));
  }
}

/// Empty if there is enough to go on.
inline std::string why_no_outlook(const review& result, const job_log& log, const site& place) {
  if (result.size) return "";
  if (result.jobs_replayed > 0 && result.coverage.active < 1_day)
    return fmt::format("the log covers under a day, and an outlook needs {:.0f} days",
                       shortest_sized_log / 1_day);
  if (result.jobs_replayed > 0) {
    return fmt::format("the log covers {:.1f} days, and an outlook needs {:.0f}",
                       floor(result.coverage.active / 0.1_day) / 10, shortest_sized_log / 1_day);
  }
  if (!log.attempts.empty()) return "no job of the log can be replayed";
  if (place.planned.empty() && place.pipeline.empty()) return "there is no log and no planned work";
  return "";
}

/// Without a log, the site alone says what the cluster is counted in, and how large it is.
inline void size_from_site(outlook& made, const site& place, const node& machine) {
  made.unit = place.unit.value_or(machine.gpus > 0 ? scarce_unit::gpus : scarce_unit::processors);
  made.installed = place.units.value_or(place.nodes.value_or(0) * units_in(machine, made.unit));
}

inline void check_jumps(const outlook_model& model, const scenario& future, outlook& made) {
  const std::vector<std::string> names = model.class_names();
  for (const demand_jump& jump : future.jumps) {
    for (const std::string& name : jump.classes) {
      if (std::ranges::count(names, name) > 0) continue;
      fail(fmt::format("scenario {} has a jump in {}, which is no class of work; there are: {}",
                       quote(future.name), quote(name),
                       printable(fmt::to_string(fmt::join(names, "; ")))));
    }
    if (model.classes_hit_by(jump).empty()) {
      made.warnings.push_back(
          fmt::format("The jump in {} changes nothing: no inference or service is planned.",
                      quote(future.name)));
    }
  }
  if (future.growth_cap && model.needed_today + model.installed == 0) {
    made.warnings.push_back(fmt::format(
        "The cap on growth in {} changes nothing: there is no size today.", quote(future.name)));
  }
}

inline void note_outlook_assumptions(const outlook& made, const site& place,
                                     assumption_log& notes) {
  if (made.baseline) {
    notes.assume("size as demand grows", "in proportion", "jobs grow as the cluster does");
    notes.assume("demand that sets the size", fmt::format("the mean of {}", sizing_window),
                 "the size allows for busy weeks");
  }
  if (made.baseline && place.stored)
    notes.assume("data stored", "grows with the work", "and is kept when work falls off");
  if (place.hall) notes.assume("old nodes", "stay in the hall", "nothing is retired");
}

}  // namespace detail

/// The second stage of a decision: the demand to come under each of the site's scenarios. With no
/// jobs in the evidence, it is that of a new cluster: the planned work and the pipeline alone.
[[nodiscard]] inline outlook outlook_of(const site_assessment& today,
                                        const outlook_options& options = {}) {
  using namespace detail;
  if (!today.evidence.jobs) fail("site_assessment.evidence.jobs is missing; it may be empty");
  const job_log& log = *today.evidence.jobs;
  const review& result = today.review;
  const site& place = today.site;
  require(options.paths >= 1 && options.paths <= 100'000, "outlook_options.paths", options.paths,
          "from 1 to 100,000");
  require(options.months >= 3 && options.months <= 240, "outlook_options.months", options.months,
          "from 3 to 240");
  check_plans(place);
  outlook made{why_no_outlook(result, log, place), result.unit, result.units};
  if (!made.why_none.empty()) return made;
  const std::optional<pool> nodes = pool_to_grow(result, place);
  if (!nodes && (!place.planned.empty() || !place.pipeline.empty()))
    fail("a site with planned work or a pipeline must name its node");
  if (!result.size) size_from_site(made, place, nodes.value().node);

  assumption_log notes{made.assumptions};
  const std::vector<scenario> futures = scenarios_of(place, notes);
  outlook_model model{place, options.paths, static_cast<std::size_t>(options.months), options.seed,
                      site_growth(nodes, place)};
  model.scarce = made.unit == scarce_unit::gpus ? growing_kinds::at<kind::gpus_t>
                                                : growing_kinds::at<kind::cores_t>;
  model.share = schedulable_share(place.losses);
  if (nodes) model.units_per_node = static_cast<double>(units_in(nodes->node, made.unit));
  model.logged.climate = climate_scores(options.paths, options.seed);
  if (result.size) {
    submitted_demand history = demand_in(
        log, reviewed_pool(log, place), {.units = result.units, .classes = place.measures.classes});
    made.why_none = why_no_forecast(history);
    if (!made.why_none.empty()) return made;
    made.baseline = forecast_logged(std::move(history), place.measures.classes, options.months,
                                    options.seed, model.logged);
    for (const forecast_warning& each : made.baseline->warnings)
      made.warnings.push_back(each.message);
    model.add_logged(result, *result.size);
  }
  model.add_planned();
  model.add_supply(made.installed);

  made.needed_today = model.needed_today;
  made.horizons = horizons_within(options.months * 1_month);
  for (const scenario& future : futures) {
    check_jumps(model, future, made);
    made.scenarios.push_back(scenario_run(model, future).result(made.horizons));
  }
  made.limits = weighted_timings(made.scenarios);
  note_outlook_assumptions(made, place, notes);
  return made;
}

}  // namespace plenum

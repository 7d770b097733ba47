#pragma once

// The main job: evidence and a site in, a decision record out.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/planning/expansion.hpp"
#include "plenum/report/detail/record_confidence.hpp"
#include "plenum/report/detail/record_costs.hpp"
#include "plenum/report/detail/record_evidence.hpp"
#include "plenum/report/detail/record_future.hpp"
#include "plenum/report/detail/record_present.hpp"
#include "plenum/report/detail/record_verdict.hpp"
#include "plenum/report/follow_up.hpp"

namespace plenum {

/// What `decision_record_of` takes beside the evidence and the site.
struct record_options {
  site_assessment_options assessment{};
  std::uint64_t seed = 1;                     ///< Of the futures.
  std::optional<decision_record> previous{};  ///< To show what has changed, and score its forecast.
  trigger_rules triggers{};
  std::function<void(std::string_view)> on_stage{};  ///< Told each stage's name as it starts.
};

/// Each stage is a public function, and may be replaced: `{.model = my_outlook}`.
struct decision_stages {
  std::function<site_assessment(evidence, site, const site_assessment_options&)> assess =
      site_assessment_of;
  std::function<outlook(const site_assessment&, const outlook_options&)> model = outlook_of;
  std::function<std::optional<site_design>(const site_assessment&, const outlook&)> design =
      site_design_of;
  std::function<expansion_decision(const expansion_problem&, const expansion_options&)> align =
      expansion_decision_of;
  std::function<record_follow_up(const decision_record&, const std::optional<decision_record>&,
                                 const trigger_rules&)>
      iterate = follow_up_of;
};

namespace detail {

inline decision_record record_from(const record_basis& basis, std::uint64_t seed) {
  const site_assessment& today = basis.today;
  const review& found = today.review;
  const bool one_of_several = found.usage.scale.types.size() > 1 && !found.gpu_type.empty();
  decision_record record{
      .site_name = std::string(found.site_name.view()),
      .sources = found.sources,
      .as_of = today.as_of,
      .seed = seed,
      .unit = (one_of_several ? found.gpu_type + " " : "") + std::string(noun_of(found.unit)),
      .resource = scarce_kind(found.unit).name,
      .promise = found.jobs_replayed > 0 ? found.target : size_search{}.target,
      .capacity = capacity_part(basis),
      .outlook = outlook_part(basis),
      .options = options_part(basis),
      .indicators = indicators_part(basis),
      .wait_history = today.wait_history,
      .last_week = today.last_week};
  if (record.indicators.yearly_cost) record.currency = record.indicators.yearly_cost->currency;
  if (basis.priced()) record.currency = basis.design->problem.shortfall_price.currency;
  const record_words say{record};
  record.classes = classes_part(basis, record);
  record.risks = risks_part(basis, say);
  record.decision = verdict_writer(basis, record).decision();
  if (basis.plan) {
    record.costs = costs_part(basis, record);
    add_confidence(record, basis);
    record.decision.would_change = would_change_part(basis, say);
  }
  for (const record_action& each : record.decision.actions) {
    std::optional<duration>& longest = record.indicators.time_to_upgrade;
    if (each.kind == order_kind::upgrade)
      longest = (std::max)(longest.value_or(0_s), each.ready - each.order_by);
  }
  record.to_collect = collect_part(basis, say);
  record.assumptions = assumptions_part(basis, say);
  record.model_errors = errors_part(basis, say);
  add_appendices(record, basis);
  return record;
}

}  // namespace detail

/// Assesses, models, designs, aligns and iterates. The same arguments give the same record. With no
/// evidence it plans from the site alone; with too little, it draws no conclusion.
[[nodiscard]] inline decision_record decision_record_of(evidence seen, site place = {},
                                                        const record_options& options = {},
                                                        const decision_stages& stages = {}) {
  const auto start = [&options](std::string_view stage) {
    if (options.on_stage) options.on_stage(stage);
  };
  start("assess");
  const site_assessment today =
      stages.assess(std::move(seen), std::move(place), options.assessment);
  start("model");
  const duration horizon = (std::max)(5_year, today.site.decision.horizon.value_or(0_s));
  const outlook ahead = stages.model(
      today, {.paths = 200, .months = ceil_count(horizon / 1_month), .seed = options.seed});
  start("design");
  std::optional<site_design> design = stages.design(today, ahead);
  std::optional<expansion_decision> plan;
  if (design) {
    start("align");
    design->options.risk.seed = options.seed;
    plan = stages.align(design->problem, design->options);
  }
  start("iterate");
  decision_record record = detail::record_from({today, ahead, design, plan}, options.seed);
  record.follow_up = stages.iterate(record, options.previous, options.triggers);
  return record;
}

}  // namespace plenum

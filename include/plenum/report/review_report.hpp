#pragma once

#include <string>

#include "plenum/report/detail/answer_section.hpp"
#include "plenum/report/detail/equipment_sections.hpp"
#include "plenum/report/detail/log_sections.hpp"
#include "plenum/report/detail/markdown_form.hpp"
#include "plenum/report/detail/queue_sections.hpp"
#include "plenum/report/detail/text_form.hpp"

namespace plenum {
namespace detail {

inline document document_of(const review& result) {
  const std::string place =
      result.site_name == "" ? "" : fmt::format("{}, from ", result.site_name);
  document report{fmt::format("Cluster review of {}{}", place, fmt::join(result.sources, ", ")),
                  {answer_section(result), savings_section(result), installed_section(result)}};
  if (result.totals.attempts + result.totals.still_waiting + result.totals.never_started > 0)
    report.sections.push_back(totals_section(result));
  if (!queue_columns(result).empty()) {
    report.sections.push_back(supply_section(result));
    report.sections.push_back(waits_section(result));
  }
  if (result.size) report.sections.push_back(curve_section(result));
  if (result.waits && result.size) report.sections.push_back(diagnosis_section(result));
  if (result.size && result.size->equipment) {
    const equipment_review& equipment = *result.size->equipment;
    if (!equipment.planned.empty()) report.sections.push_back(planned_section(result));
    if (!equipment.limits.empty()) report.sections.push_back(limits_section(equipment));
    if (equipment.bill) report.sections.push_back(cost_section(result));
  }
  for (const auto part : {traffic_section, reasons_section, load_section, leaders_section,
                          classes_section, efficiency_section})
    report.sections.push_back(part(result));
  for (const usage_breakdown& parts : result.usage.in_full)
    report.sections.push_back(breakdown_section(result, parts));
  std::erase_if(report.sections, [](const section& part) { return part.blocks.empty(); });
  if (!result.assumptions.empty()) report.sections.push_back(assumptions_section(result));
  report.sections.push_back(quality_section(result));
  return report;
}

}  // namespace detail

/// For a terminal of 100 columns. Control characters from the log are shown as '?'.
[[nodiscard]] inline std::string to_text(const review& result) {
  return detail::text_of(detail::document_of(result));
}

[[nodiscard]] inline std::string to_markdown(const review& result) {
  return detail::markdown_of(detail::document_of(result));
}

}  // namespace plenum

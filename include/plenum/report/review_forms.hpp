#pragma once

#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/report/detail/answer_section.hpp"
#include "plenum/report/detail/equipment_sections.hpp"
#include "plenum/report/detail/log_sections.hpp"
#include "plenum/report/detail/markdown_form.hpp"
#include "plenum/report/detail/queue_sections.hpp"
#include "plenum/report/detail/text_form.hpp"

namespace plenum {
namespace detail {

/// The answer first.
inline std::vector<section> finding_sections(const review& result) {
  std::vector<section> parts{answer_section(result), savings_section(result),
                             installed_section(result)};
  if (result.totals.attempts + result.totals.still_waiting + result.totals.never_started > 0)
    parts.push_back(totals_section(result));
  if (!queue_columns(result).empty()) {
    parts.push_back(supply_section(result));
    parts.push_back(waits_section(result));
  }
  if (result.size) parts.push_back(curve_section(result));
  if (result.waits && result.size) parts.push_back(diagnosis_section(result));
  if (result.size && result.size->equipment)
    append_all(parts, equipment_sections(*result.size->equipment, result.unit));
  for (const auto part : {traffic_section, reasons_section, load_section, leaders_section,
                          classes_section, efficiency_section, series_section})
    parts.push_back(part(result));
  for (const usage_breakdown& groups : result.usage.in_full)
    parts.push_back(breakdown_section(result, groups));
  std::erase_if(parts, [](const section& part) { return part.blocks.empty(); });
  return parts;
}

inline document document_of(const review& result) {
  const std::string place =
      result.site_name == "" ? "" : fmt::format("{}, from ", result.site_name);
  document report{fmt::format("Cluster review of {}{}", place, fmt::join(result.sources, ", ")),
                  finding_sections(result)};
  if (!result.assumptions.empty()) report.sections.push_back(assumptions_section(result));
  report.sections.push_back(quality_section(result));
  return report;
}

}  // namespace detail

/// For a terminal of 100 columns. Control characters from the log are shown as '?'.
[[nodiscard]] inline std::string to_text(const review& result) {
  return detail::text_of(detail::document_of(result));
}

/// In GitHub's flavour, without charts.
[[nodiscard]] inline std::string to_markdown(const review& result) {
  return detail::markdown_of(detail::document_of(result));
}

}  // namespace plenum

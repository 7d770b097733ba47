#pragma once

// A decision record as text, Markdown, HTML or CSV. For JSON, see json.hpp.

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include <fmt/ranges.h>

#include "plenum/report/detail/csv_form.hpp"
#include "plenum/report/detail/html_form.hpp"
#include "plenum/report/detail/markdown_form.hpp"
#include "plenum/report/detail/record_plan_sections.hpp"
#include "plenum/report/detail/record_watch_sections.hpp"
#include "plenum/report/detail/text_form.hpp"
#include "plenum/report/form_options.hpp"

namespace plenum {
namespace detail {

inline document document_of(const decision_record& record, record_view view) {
  struct entry {
    section (*write)(const record_words&);
    std::string_view views;  ///< The first letter of each, beside the full one.
  };
  constexpr auto entries = std::to_array<entry>({{record_decision_section, "wmq"},
                                                 {record_plan_section, "mq"},
                                                 {record_costs_section, "mq"},
                                                 {record_changes_section, "mq"},
                                                 {record_classes_section, "mq"},
                                                 {record_capacity_section, "mq"},
                                                 {record_outlook_section, "q"},
                                                 {record_options_section, "q"},
                                                 {record_indicators_section, "mq"},
                                                 {record_triggers_section, "wmq"},
                                                 {record_trend_section, "m"},
                                                 {record_week_section, "w"},
                                                 {record_assumptions_section, "mq"},
                                                 {record_quality_section, "wmq"}});
  constexpr std::array<std::string_view, 4> names{"full", "weekly", "monthly", "quarterly"};
  const std::string_view name = names.at(static_cast<std::size_t>(view));
  const bool full = view == record_view::full;
  document report{"Decision record" + (record.site_name.empty() ? "" : ": " + record.site_name)};
  report.subtitle = fmt::format(
      "{}{} {}.{}", record.as_of ? "As of " + iso_date(*record.as_of) + ", " : "",
      record.as_of ? "from" : "From",
      record.sources.empty() ? "the site alone" : fmt::to_string(fmt::join(record.sources, ", ")),
      full ? "" : fmt::format(" The {} view.", name));
  for (const entry& each : entries) {
    if (!full && each.views.find(name.front()) == std::string_view::npos) continue;
    section part = each.write({record});
    if (!part.blocks.empty()) report.sections.push_back(std::move(part));
  }
  if (!full) return report;
  for (const record_appendix& each : record.appendices)
    report.sections.emplace_back(section_of(each)).appendix = true;
  return report;
}

}  // namespace detail

/// For a terminal of 100 columns.
[[nodiscard]] inline std::string to_text(const decision_record& record,
                                         record_view view = record_view::full,
                                         text_style style = {}) {
  return detail::text_of(detail::document_of(record, view), style);
}

/// In GitHub's flavour, without charts.
[[nodiscard]] inline std::string to_markdown(const decision_record& record,
                                             record_view view = record_view::full) {
  return detail::markdown_of(detail::document_of(record, view));
}

/// One page with its charts, which needs no network.
[[nodiscard]] inline std::string to_html(const decision_record& record,
                                         record_view view = record_view::full) {
  return detail::html_of(detail::document_of(record, view));
}

/// Every table, with a line for each cell.
[[nodiscard]] inline std::string to_csv(const decision_record& record,
                                        record_view view = record_view::full) {
  return detail::csv_of(detail::document_of(record, view));
}

}  // namespace plenum

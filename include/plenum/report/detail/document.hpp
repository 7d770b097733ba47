#pragma once

// A report's content, apart from its form. All its text is plain: each form does its own escaping.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "plenum/report/charts.hpp"

namespace plenum::detail {

/// A cell that starts with spaces is a part of the row above it.
struct table {
  std::string alignment;            ///< '<' or '>' for each column.
  std::vector<std::string> header;  ///< Empty for a list of names and values.
  std::vector<std::vector<std::string>> rows{};
  std::string title{};  ///< Tells apart the tables of one section.
};

using paragraph = std::string;

struct item_list {
  std::vector<std::string> items{};
};

enum class callout_tone { good, warning, bad };

/// What the reader must not miss: the decision, or a trigger that fired.
struct callout {
  callout_tone tone = callout_tone::good;
  std::string title{};
  std::string text{};
};

/// The few figures that sum a section up. HTML shows them as tiles, the other forms as a table.
struct key_figures {
  struct figure {
    std::string name{};
    std::string value{};
    std::string note{};
  };
  std::vector<figure> figures{};
};

/// A command that must still run when it is pasted from the report.
struct shell_command {
  std::string text{};
};

/// Shown in HTML alone, so a table beside it must carry its figures.
using any_chart = std::variant<waterfall_chart, headroom_chart, fan_chart, wait_chart,
                               heat_map_chart, cost_risk_chart, timeline_chart>;

using section_block =
    std::variant<paragraph, table, item_list, callout, key_figures, shell_command, any_chart>;

struct section {
  std::string title;
  std::vector<section_block> blocks{};
  bool appendix = false;  ///< Such sections are numbered, and come after all the others.

  void add(section_block block) { blocks.push_back(std::move(block)); }
};

struct document {
  std::string title;
  std::vector<section> sections{};
  std::string subtitle{};
};

struct headed_section {
  std::string heading;
  const section* part;
};

/// The sections in the order, and under the headings, in which every form shows them.
inline std::vector<headed_section> outline_of(const document& report) {
  std::vector<headed_section> outline;
  for (const section& part : report.sections) {
    if (!part.appendix) outline.push_back({part.title, &part});
  }
  int number = 0;
  for (const section& part : report.sections) {
    if (part.appendix)
      outline.push_back({"Appendix " + std::to_string(++number) + ": " + part.title, &part});
  }
  return outline;
}

inline bool has_only_charts(const section& part) {
  return std::ranges::all_of(part.blocks, [](const section_block& block) {
    return std::holds_alternative<any_chart>(block);
  });
}

/// With an alignment, a cell in each row, and a title in any header, for every column.
inline table rectangular(table grid) {
  std::size_t columns = (std::max)(grid.alignment.size(), grid.header.size());
  for (const auto& row : grid.rows) columns = (std::max)(columns, row.size());
  grid.alignment.resize(columns, '<');
  if (!grid.header.empty()) grid.header.resize(columns);
  for (auto& row : grid.rows) row.resize(columns);
  return grid;
}

inline table table_of(const key_figures& summary) {
  const bool noted =
      std::ranges::any_of(summary.figures, [](const auto& each) { return !each.note.empty(); });
  table grid{noted ? "<<<" : "<<", {}};
  for (const key_figures::figure& each : summary.figures) {
    grid.rows.push_back({each.name, each.value});
    if (noted) grid.rows.back().push_back(each.note);
  }
  return grid;
}

/// Shows a tone where there is no colour.
inline std::string_view mark_of(callout_tone tone) {
  if (tone == callout_tone::good) return "[ok]";
  return tone == callout_tone::warning ? "[!]" : "[!!]";
}

}  // namespace plenum::detail

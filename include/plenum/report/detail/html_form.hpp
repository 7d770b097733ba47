#pragma once

// A document as one HTML page, which needs no script and no network.

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/detail/characters.hpp"
#include "plenum/report/detail/document.hpp"
#include "plenum/report/detail/page_style.hpp"
#include "plenum/report/svg.hpp"

namespace plenum::detail {

/// Text of more columns than this is prose: it may wrap, and so may a word of that length.
inline constexpr std::size_t longest_unbroken = 18;

inline bool stays_whole(std::string_view cell, char side) {
  return side == '>' && columns_in(cell) <= longest_unbroken;
}

/// The least width of a cell in pixels, with its padding, in the page's type for tables.
inline double least_cell_width(std::string_view cell, bool whole) {
  constexpr double scale = 14 / label_size;
  if (longest_word_in(cell) > longest_unbroken) return 110;
  double widest = whole ? label_width(cell) : 0;
  for (const std::string_view word : split_words(cell))
    widest = (std::max)(widest, label_width(word));
  // Prose in a column only as wide as its longest word would fit, but could hardly be read.
  return (std::max)(widest * scale + 14, columns_in(cell) > 40 ? 150.0 : 0);
}

/// Where the columns have no room, each row becomes a card: on a phone only, or everywhere.
inline std::string_view table_class(const table& grid) {
  double total = -14;
  for (std::size_t c = 0; c < grid.alignment.size(); ++c) {
    double least = grid.header.empty() ? 0 : least_cell_width(grid.header[c], false);
    for (const auto& row : grid.rows) {
      const double indent = row[c].starts_with(' ') ? 16 : 0;
      least = (std::max)(least,
                         indent + least_cell_width(row[c], stays_whole(row[c], grid.alignment[c])));
    }
    total += least + (c > 0 && grid.alignment.compare(c - 1, 2, "><") == 0 ? 7 : 0);
  }
  if (total > 720) return " class=\"cards\"";
  return total > 328 ? " class=\"cards-if-narrow\"" : "";
}

inline bool is_prose(std::string_view text) { return columns_in(text) > longest_unbroken; }

inline std::string cell_class(std::string_view cell, char side, bool in_body, bool prose = false) {
  std::string names = side == '>' ? " right" : "";
  if (in_body && stays_whole(cell, side)) names += " whole";
  if (in_body && cell.starts_with(' ')) names += " part";
  if (prose) names += " prose";
  if (longest_word_in(cell) > longest_unbroken) names += " long";
  return names.empty() ? "" : " class=\"" + names.substr(1) + '"';
}

inline std::string table_head(const table& grid) {
  if (grid.header.empty()) return "";
  std::string out = "<thead><tr>";
  for (std::size_t c = 0; c < grid.header.size(); ++c) {
    out += fmt::format("<th scope=\"col\"{}>{}</th>",
                       cell_class(grid.header[c], grid.alignment[c], false),
                       markup_text(grid.header[c]));
  }
  return out + "</tr></thead>\n";
}

inline void write_html(std::string& out, const table& given) {
  const table grid = rectangular(given);
  const std::string_view layout = table_class(grid);
  out += fmt::format("<table{}>\n", layout);
  if (!grid.title.empty()) out += "<caption>" + markup_text(grid.title) + "</caption>\n";
  out += table_head(grid);
  std::vector<bool> prose(grid.alignment.size());
  for (std::size_t c = 0; c < prose.size(); ++c)
    prose[c] = std::ranges::any_of(grid.rows, [c](const auto& row) { return is_prose(row[c]); });
  out += "<tbody>\n";
  for (const auto& row : grid.rows) {
    out += "<tr>";
    for (std::size_t c = 0; c < row.size(); ++c) {
      const bool named = c == 0 && grid.alignment[c] == '<';
      const bool titled = !layout.empty() && !grid.header.empty();
      out += fmt::format(
          "<{0}{1}{2}{3}>{4}</{0}>", named ? "th" : "td", named ? " scope=\"row\"" : "",
          cell_class(row[c], grid.alignment[c], true, prose[c]),
          titled ? " data-title=\"" + markup_text(grid.header[c]) + '"' : "", markup_text(row[c]));
    }
    out += "</tr>\n";
  }
  out += "</tbody>\n</table>\n";
}

inline void write_html(std::string& out, const paragraph& text) {
  out += "<p>" + markup_text(text) + "</p>\n";
}

inline void write_html(std::string& out, const item_list& list) {
  out += "<ul>\n";
  for (const std::string& item : list.items) out += "<li>" + markup_text(item) + "</li>\n";
  out += "</ul>\n";
}

/// The tone has a shape as well as a colour: a tick, a warning triangle or a cross.
inline void write_html(std::string& out, const callout& note) {
  constexpr auto names = std::to_array<std::string_view>({"good", "warning", "bad"});
  constexpr auto icons = std::to_array<std::string_view>(
      {"M11 1a10 10 0 1 0 .01 0M6.5 11.5l3 3l6-7", "M11 2l10 18h-20zM11 9v4.5M11 16.7v.1",
       "M7 1h8l6 6v8l-6 6h-8l-6-6v-8zM7.5 7.5l7 7M14.5 7.5l-7 7"});
  const auto tone = static_cast<std::size_t>(note.tone);
  out += fmt::format(
      "<div class=\"callout {0}\" role=\"note\"><svg role=\"img\" aria-label=\"{0}\" width=\"22\" "
      "height=\"22\" fill=\"none\" stroke-width=\"2\" stroke-linecap=\"round\" "
      "stroke-linejoin=\"round\"><path d=\"{1}\"/></svg><div>\n",
      names.at(tone), icons.at(tone));
  if (!note.title.empty()) out += "<p><strong>" + markup_text(note.title) + "</strong></p>\n";
  if (!note.text.empty()) write_html(out, note.text);
  out += "</div></div>\n";
}

inline void write_html(std::string& out, const key_figures& summary) {
  out += "<dl class=\"figures\">\n";
  for (const key_figures::figure& each : summary.figures) {
    out += fmt::format("<div><dt>{}</dt><dd{}>{}</dd>", markup_text(each.name),
                       is_prose(each.value) ? " class=\"prose\"" : "", markup_text(each.value));
    if (!each.note.empty()) out += "<dd>" + markup_text(each.note) + "</dd>";
    out += "</div>\n";
  }
  out += "</dl>\n";
}

inline void write_html(std::string& out, const shell_command& command) {
  out += "<pre><code>" + markup_text(command.text) + "</code></pre>\n";
}

/// A wide chart shrunk to a phone could not be read, so the page holds it in two layouts.
inline void write_html(std::string& out, const any_chart& chart) {
  const auto drawn = [&chart](svg_style style) {
    return std::visit([style](const auto& each) { return to_svg(each, style); }, chart);
  };
  out += fmt::format(
      "<figure>\n<div class=\"wide\">{}</div>\n<div class=\"narrow\">{}</div>\n</figure>\n",
      drawn({}), drawn({.width = 340}));
}

inline std::string contents_list(const std::vector<headed_section>& outline) {
  std::string out = "<nav aria-label=\"Contents\">\n<h2>Contents</h2>\n<ul>\n";
  for (std::size_t i = 0; i < outline.size(); ++i) {
    out += fmt::format("<li><a href=\"#section-{}\">{}</a></li>\n", i + 1,
                       markup_text(outline[i].heading));
  }
  return out + "</ul>\n</nav>\n";
}

/// The first section is the decision, so the contents come after it.
inline std::string html_of(const document& report) {
  std::string out = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<link rel=\"icon\" href=\"data:,\">\n<title>{0}</title>\n"
      "<style>\nbody{{font-family:{1}}}{2}{3}@media screen and (max-width:767px){{{4}}}\n</style>\n"
      "</head>\n<body>\n<header>\n<h1>{0}</h1>\n",
      markup_text(report.title), report_fonts, page_style, fmt::format(card_style, "cards"),
      fmt::format(card_style, "cards-if-narrow"));
  if (!report.subtitle.empty()) write_html(out, report.subtitle);
  out += "</header>\n<main>\n";
  const std::vector<headed_section> outline = outline_of(report);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const auto& [heading, part] = outline[i];
    out += fmt::format("<section id=\"section-{}\"{}>\n<h2>{}</h2>\n", i + 1,
                       part->appendix ? " class=\"appendix\"" : "", markup_text(heading));
    for (const section_block& block : part->blocks)
      std::visit([&out](const auto& content) { write_html(out, content); }, block);
    out += "</section>\n";
    if (i == 0 && outline.size() > 2) out += contents_list(outline);
  }
  return out + "</main>\n</body>\n</html>\n";
}

}  // namespace plenum::detail

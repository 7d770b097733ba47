#pragma once

// A document for a terminal of 100 columns.

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/detail/document.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

inline constexpr std::size_t terminal_width = 100;

inline std::size_t characters_in(std::string_view text) {
  const auto starts_one = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_one));
}

/// At least one line. A word that is longer than `width` stays whole.
inline std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  const std::string safe = printable(text);
  if (characters_in(safe) <= width) return {safe};
  std::vector<std::string> lines(1);
  for (const std::string_view word : split_words(safe)) {
    if (!lines.back().empty() && characters_in(lines.back()) + 1 + characters_in(word) > width)
      lines.emplace_back();
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  return lines;
}

/// Each column is as wide as its text; then the widest gives way until the table fits.
inline std::vector<std::size_t> column_widths(const table& grid) {
  std::vector<std::size_t> widths(grid.alignment.size());
  std::ranges::transform(grid.header, widths.begin(), characters_in);
  for (const auto& row : grid.rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      widths[c] = std::max(widths[c], std::min(characters_in(row[c]), terminal_width));
    }
  }
  while (std::accumulate(widths.begin(), widths.end(), 2 * widths.size()) > terminal_width) {
    --*std::ranges::max_element(widths);
  }
  return widths;
}

inline void write_text_row(std::string& out, const std::vector<std::string>& row,
                           std::string_view alignment, const std::vector<std::size_t>& widths) {
  std::vector<std::vector<std::string>> cells;
  std::size_t height = 0;
  for (std::size_t c = 0; c < row.size(); ++c) {
    height = std::max(height, cells.emplace_back(wrap(row[c], widths[c])).size());
  }
  for (std::size_t line = 0; line < height; ++line) {
    for (std::size_t c = 0; c < cells.size(); ++c) {
      cells[c].resize(height);
      const std::string& text = cells[c][line];
      const std::string gap(widths[c] - std::min(widths[c], characters_in(text)), ' ');
      out.append("  ").append(alignment[c] == '>' ? gap + text : text + gap);
    }
    out.erase(out.find_last_not_of(' ') + 1).append("\n");
  }
}

inline void write_text(std::string& out, const table& grid) {
  const std::vector<std::size_t> widths = column_widths(grid);
  write_text_row(out, grid.header, grid.alignment, widths);
  for (const auto& row : grid.rows) write_text_row(out, row, grid.alignment, widths);
}

inline void write_text(std::string& out, const paragraph& text) {
  for (const std::string& line : wrap(text, terminal_width)) out.append(line).append("\n");
}

inline std::string text_of(const document& report) {
  std::string out;
  write_text(out, report.title);
  for (const section& part : report.sections) {
    out += fmt::format("\n{}\n{:-<{}}", printable(part.title), "", characters_in(part.title));
    for (const auto& block : part.blocks) {
      out += '\n';
      std::visit([&out](const auto& content) { write_text(out, content); }, block);
    }
  }
  return out;
}

}  // namespace plenum::detail

#pragma once

// A document as GitHub Flavored Markdown.

#include <string>
#include <string_view>
#include <vector>

#include "plenum/report/detail/document.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

/// Text that no Markdown reader takes for markup, a link or mathematics.
inline std::string markdown_text(std::string_view text) {
  constexpr std::string_view marks = "\\`*_[]<>|&#~$@";
  const std::string safe = printable(text);
  std::string escaped;
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const bool opens_link =
        safe.compare(i, 3, "://") == 0 || (i >= 3 && safe.compare(i - 3, 4, "www.") == 0);
    if (opens_link || marks.find(safe[i]) != std::string_view::npos) escaped += '\\';
    escaped += safe[i];
  }
  return escaped;
}

inline void write_markdown(std::string& out, const table& grid) {
  const auto write_row = [&out](const std::vector<std::string>& row) {
    for (const std::string& cell : row) out += "| " + markdown_text(cell) + " ";
    out += "|\n";
  };
  write_row(grid.header.empty() ? std::vector<std::string>(grid.alignment.size()) : grid.header);
  for (const char side : grid.alignment) out += side == '>' ? "| --: " : "| --- ";
  out += "|\n";
  for (const auto& row : grid.rows) write_row(row);
}

inline void write_markdown(std::string& out, const paragraph& text) {
  out += markdown_text(text) + "\n";
}

inline std::string markdown_of(const document& report) {
  std::string out = "# " + markdown_text(report.title) + "\n";
  for (const section& part : report.sections) {
    out += "\n## " + markdown_text(part.title) + "\n";
    for (const auto& block : part.blocks) {
      out += '\n';
      std::visit([&out](const auto& content) { write_markdown(out, content); }, block);
    }
  }
  return out;
}

}  // namespace plenum::detail

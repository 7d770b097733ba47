#pragma once

// A document as GitHub Flavored Markdown.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "plenum/report/detail/characters.hpp"
#include "plenum/report/detail/document.hpp"

namespace plenum::detail {

/// Text that no Markdown reader takes for markup, a link or mathematics.
inline std::string markdown_text(std::string_view text) {
  constexpr std::string_view marks = "\\`*_[]<>|&#~$@";
  const std::string safe = printable(text);
  std::string escaped;
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const bool opens_link =
        safe.compare(i, 3, "://") == 0 || (i >= 3 && safe.compare(i - 3, 4, "www.") == 0);
    // GitHub links an address even if its @ is escaped, but not across a comment.
    if (safe[i] == '@' && i > 0 && safe[i - 1] != ' ') escaped += "<!---->";
    if (opens_link || marks.find(safe[i]) != std::string_view::npos) escaped += '\\';
    escaped += safe[i];
  }
  return escaped;
}

/// At the start of a line, text must also not open a list, a rule or a code block.
inline std::string markdown_line(std::string_view text) {
  std::string line(trim(markdown_text(text)));
  const std::size_t mark = line.find_first_not_of("0123456789");
  if (mark == std::string::npos) return line;
  const bool numbers_item = mark > 0 && (line[mark] == '.' || line[mark] == ')') &&
                            (mark + 1 == line.size() || line[mark + 1] == ' ');
  if (numbers_item || line[0] == '-' || line[0] == '+' || line[0] == '=') line.insert(mark, "\\");
  return line;
}

inline std::string markdown_bold(std::string_view text) {
  const std::string line = markdown_line(text);
  return line.empty() ? "" : "**" + line + "**";
}

inline void write_markdown(std::string& out, const table& given) {
  const table grid = rectangular(given);
  const auto write_row = [&out](const std::vector<std::string>& row) {
    for (const std::string& cell : row) out += "| " + markdown_text(cell) + " ";
    out += "|\n";
  };
  if (!grid.title.empty()) out += markdown_bold(grid.title) + "\n\n";
  if (grid.alignment.empty()) return;
  write_row(grid.header.empty() ? std::vector<std::string>(grid.alignment.size()) : grid.header);
  for (const char side : grid.alignment) out += side == '>' ? "| --: " : "| --- ";
  out += "|\n";
  for (const auto& row : grid.rows) write_row(row);
}

inline void write_markdown(std::string& out, const paragraph& text) {
  out += markdown_line(text) + "\n";
}

inline void write_markdown(std::string& out, const item_list& list) {
  for (const std::string& item : list.items) out += "- " + markdown_line(item) + "\n";
}

inline void write_markdown(std::string& out, const callout& note) {
  out.append("> ").append(mark_of(note.tone)).append(" ");
  out += markdown_bold(note.title.empty() ? note.text : note.title) + "\n";
  if (!note.title.empty() && !note.text.empty()) out += ">\n> " + markdown_line(note.text) + "\n";
}

inline void write_markdown(std::string& out, const key_figures& summary) {
  write_markdown(out, table_of(summary));
}

/// The fence is longer than any that the command holds.
inline void write_markdown(std::string& out, const shell_command& command) {
  const std::string fence(3 + static_cast<std::size_t>(std::ranges::count(command.text, '`')), '`');
  out += fence + "sh\n" + printable(command.text) + "\n" + fence + "\n";
}

inline void write_markdown(std::string&, const any_chart&) {}

inline std::string markdown_of(const document& report) {
  std::string out = "# " + markdown_text(report.title) + "\n";
  if (!report.subtitle.empty()) out += "\n" + markdown_line(report.subtitle) + "\n";
  for (const auto& [heading, part] : outline_of(report)) {
    if (has_only_charts(*part)) continue;
    out += "\n## " + markdown_text(heading) + "\n";
    for (const section_block& block : part->blocks) {
      if (!std::holds_alternative<any_chart>(block)) out += '\n';
      std::visit([&out](const auto& content) { write_markdown(out, content); }, block);
    }
  }
  return out;
}

}  // namespace plenum::detail

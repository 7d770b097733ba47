#pragma once

// A document for a terminal of 100 columns.

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "plenum/report/detail/characters.hpp"
#include "plenum/report/detail/document.hpp"
#include "plenum/report/form_options.hpp"

namespace plenum::detail {

inline constexpr std::size_t terminal_width = 100;

/// Each column is as wide as its text; then the widest gives way, down to its longest word, until
/// the table fits. Nothing if it cannot.
inline std::optional<std::vector<std::size_t>> column_widths(const table& grid) {
  constexpr std::size_t longest_whole_word = 24;
  std::vector<std::size_t> widths(grid.alignment.size());
  std::vector<std::size_t> least(widths.size());
  const auto measure = [&](const std::vector<std::string>& row) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      widths[c] = (std::max)(widths[c], (std::min)(columns_in(row[c]), terminal_width));
      least[c] = (std::max)(least[c], (std::min)(longest_word_in(row[c]), longest_whole_word));
    }
  };
  measure(grid.header);
  std::ranges::for_each(grid.rows, measure);
  while (std::accumulate(widths.begin(), widths.end(), 2 * widths.size()) > terminal_width) {
    std::size_t* widest = nullptr;
    for (std::size_t c = 0; c < widths.size(); ++c) {
      if (widths[c] > least[c] && (!widest || widths[c] > *widest)) widest = &widths[c];
    }
    if (!widest) return std::nullopt;
    --*widest;
  }
  return widths;
}

/// Writes each kind of block as lines.
class text_writer {
 public:
  explicit text_writer(text_style style) : style_(style) {}

  [[nodiscard]] std::string take() { return std::move(out_); }

  void title(const document& report) {
    write(report.title, "", bold);
    if (!report.subtitle.empty()) write(report.subtitle);
  }

  void heading(std::string_view text) {
    out_ += '\n';
    write(text, "", bold);
    out_.append((std::min)(columns_in(text), terminal_width), '-');
  }

  void operator()(const paragraph& text) {
    out_ += '\n';
    write(text);
  }

  void operator()(const item_list& list) {
    out_ += '\n';
    for (const std::string& item : list.items) write(item, "  - ");
  }

  void operator()(const callout& note) {
    const std::string mark = std::string(mark_of(note.tone)) + ' ';
    out_ += '\n';
    write(note.title.empty() ? note.text : note.title, mark, colour_of(note.tone));
    if (!note.title.empty() && !note.text.empty()) write(note.text, std::string(mark.size(), ' '));
  }

  /// A shell drops a backslash and the line end after it, even within a word.
  void operator()(const shell_command& command) {
    const std::string safe = printable(command.text);
    out_ += '\n';
    for (std::string_view rest = safe; !rest.empty();) {
      const std::string_view line = fitting_start(rest, terminal_width - 1, terminal_columns);
      rest.remove_prefix(line.size());
      out_.append(line).append(rest.empty() ? "\n" : "\\\n");
    }
  }

  void operator()(const table& given) {
    const table grid = rectangular(given);
    out_ += '\n';
    if (!grid.title.empty()) write(grid.title, "", bold);
    const auto widths = column_widths(grid);
    if (!widths) return write_stacked(grid);
    write_row(grid.header, grid.alignment, *widths, bold);
    for (const auto& row : grid.rows) write_row(row, grid.alignment, *widths, "");
  }

  void operator()(const key_figures& summary) { (*this)(table_of(summary)); }
  void operator()(const any_chart&) {}

 private:
  static constexpr std::string_view bold = "1";

  static std::string_view colour_of(callout_tone tone) {
    if (tone == callout_tone::good) return "1;32";
    return tone == callout_tone::warning ? "1;33" : "1;31";
  }

  void write_line(std::string_view line, std::string_view rendition) {
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    const bool styled = style_.colour && !rendition.empty();
    if (styled) out_.append("\x1b[").append(rendition).append("m");
    out_.append(line).append(styled ? "\x1b[0m\n" : "\n");
  }

  /// The first line starts with `lead`, and the others line up under its end.
  void write(std::string_view text, std::string lead = "", std::string_view rendition = "") {
    for (const auto& line : wrapped(text, static_cast<double>(terminal_width - lead.size()))) {
      write_line(lead + line, rendition);
      lead.assign(lead.size(), ' ');
    }
  }

  void write_row(const std::vector<std::string>& row, std::string_view alignment,
                 const std::vector<std::size_t>& widths, std::string_view rendition) {
    std::vector<std::vector<std::string>> cells;
    std::size_t height = 0;
    for (std::size_t c = 0; c < row.size(); ++c) {
      cells.push_back(wrapped(row[c], static_cast<double>(widths[c])));
      height = (std::max)(height, cells.back().size());
    }
    for (std::size_t at = 0; at < height; ++at) {
      std::string line;
      for (std::size_t c = 0; c < cells.size(); ++c) {
        cells[c].resize(height);
        const std::string& text = cells[c][at];
        const std::string gap(widths[c] - (std::min)(widths[c], columns_in(text)), ' ');
        line.append("  ").append(alignment[c] == '>' ? gap + text : text + gap);
      }
      write_line(line, rendition);
    }
  }

  /// A table with too many columns: each row becomes a list of its cells.
  void write_stacked(const table& grid) {
    for (const auto& row : grid.rows) {
      for (std::size_t c = 0; c < row.size(); ++c) {
        if (c > 0 && row[c].empty()) continue;
        const bool titled = !grid.header.empty() && !grid.header[c].empty();
        write(titled ? grid.header[c] + ": " + row[c] : row[c], c == 0 ? "  " : "    ",
              c == 0 ? bold : "");
      }
    }
  }

  text_style style_;
  std::string out_;
};

inline std::string text_of(const document& report, text_style style = {}) {
  text_writer writer(style);
  writer.title(report);
  for (const auto& [heading, part] : outline_of(report)) {
    if (has_only_charts(*part)) continue;
    writer.heading(heading);
    for (const section_block& block : part->blocks) std::visit(writer, block);
  }
  return writer.take();
}

}  // namespace plenum::detail

#pragma once

// The tables that sinfo, squeue and sacctmgr print: delimited, ruled or aligned by blanks.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/node_cells.hpp"
#include "plenum/telemetry/detail/table_times.hpp"

namespace plenum::detail {

inline bool has_no_text(std::string_view line) {
  return std::ranges::none_of(line, [](char c) { return is_digit(c) || is_letter(c); });
}

class slurm_table {
 public:
  /// Takes a line as the header. The line below it may be a rule of dashes, which gives the widths.
  slurm_table(std::string_view header, std::string_view below) : header_(header) {
    const std::size_t mark = header.find_first_of("|\t;,");
    if (mark != npos) delimiter_ = header[mark];
    if (mark == npos && below.starts_with('-') && below.find_first_not_of("- ") == npos) {
      rule_ = below;
    }
    split_plainly(header);
    for (const std::string_view cell : cells_) {
      std::string& name = names_.emplace_back(in_lower_case(cell));
      std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
      if (delimiter_.empty()) starts_.push_back(offset_of(cell, header));
    }
    cells_.clear();
  }

  /// The column of the first of the blank-separated names that the header has. Names are in lower
  /// case, with letters and digits only.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view names) const {
    while (!names.empty()) {
      const auto found = std::ranges::find(names_, take_until(names, ' '));
      if (found != names_.end()) return found - names_.begin();
    }
    return std::nullopt;
  }
  [[nodiscard]] bool has(std::string_view names) const { return column(names).has_value(); }

  /// The cell of the current row; empty if there is no such column.
  [[nodiscard]] std::string_view operator[](std::string_view names) const {
    const auto index = column(names);
    return index ? cells_[*index] : std::string_view{};
  }

  /// Makes `row` the current row; false if its cells do not match the header. Slurm escapes
  /// nothing, so surplus cells belong to the column of free text.
  bool split(std::string_view row) {
    row_ = row;
    split_plainly(row);
    if (cells_.size() > most_fields) return false;
    const bool by_blanks = delimiter_.empty() && rule_.empty();
    if (by_blanks) mend_last_cell();
    const auto text = column("name reason");
    if (cells_.size() > names_.size() && text && delimiter_ != ",") {
      join(*text, *text + cells_.size() - names_.size());
    }
    return cells_.size() == names_.size();
  }

  /// Whether a cell fills a column of fixed width, and so may have been cut without a mark.
  [[nodiscard]] bool may_be_cut(std::string_view names) const {
    const auto index = column(names);
    if (!index || starts_.empty() || cells_[*index].empty()) return false;
    const bool last = *index + 1 == starts_.size();
    const std::size_t end = last ? header_.size() : starts_[*index + 1] - 1;
    const std::string_view cell = cells_[*index];
    return end > starts_[*index] + names_[*index].size() && !cell.ends_with(')') &&
           offset_of(cell, row_) == starts_[*index] && starts_[*index] + cell.size() == end;
  }

  [[nodiscard]] std::string mismatch() const {
    if (cells_.size() > most_fields) return "the row has more than the limit of 1,024 fields";
    return "the row " + quote(row_) + " has " + std::to_string(cells_.size()) +
           " fields, and the header has " + std::to_string(names_.size());
  }

 private:
  static constexpr std::size_t npos = std::string_view::npos;

  static std::size_t offset_of(std::string_view cell, std::string_view row) {
    return static_cast<std::size_t>(cell.data() - row.data());
  }

  void split_plainly(std::string_view row) {
    if (!delimiter_.empty()) return splitter_.split(row, delimiter_, cells_);
    cells_ = split_words(rule_.empty() ? row : rule_);
    if (rule_.empty()) return;
    for (std::string_view& cell : cells_) {
      cell = trim_blanks(row.substr((std::min)(row.size(), offset_of(cell, rule_)), cell.size()));
    }
  }

  void join(std::size_t first, std::size_t last) {
    cells_[first] = join_cells(cells_[first], cells_[last]);
    const auto next = cells_.begin() + static_cast<std::ptrdiff_t>(first) + 1;
    cells_.erase(next, next + static_cast<std::ptrdiff_t>(last - first));
  }

  /// Where blanks separate, a last list of nodes may be empty, and a last reason may hold blanks.
  void mend_last_cell() {
    if (names_.empty()) return;
    if (cells_.size() + 1 == names_.size() && names_.back().starts_with("nodelist") &&
        trim(row_).size() < starts_.back()) {
      cells_.emplace_back();
    }
    if (!names_.back().ends_with("reason")) return;
    for (std::size_t i = names_.size() - 1; i < cells_.size(); ++i) {
      if (cells_[i].starts_with('(') || offset_of(cells_[i], row_) == starts_.back()) {
        return join(i, cells_.size() - 1);
      }
    }
  }

  std::string header_;
  std::string delimiter_;
  std::string rule_;
  std::vector<std::string> names_;
  std::vector<std::size_t> starts_;
  cell_splitter splitter_;
  cell_list cells_;
  std::string_view row_;
};

using header_test = bool (*)(const slurm_table&);

/// Whether one of the first 100 lines is a header that passes the test. Reads none.
inline bool has_header(line_source& lines, header_test is_header) {
  std::string_view ahead = lines.peek(std::size_t{1} << 16U);
  for (int tried = 0; tried < 100 && !ahead.empty(); ++tried) {
    const std::string_view line = lines.take_line(ahead);
    std::string_view below = ahead;
    if (is_header(slurm_table(line, lines.take_line(below)))) return true;
  }
  return false;
}

/// Calls `on_row(table)` for each row, `on_header()` for each header, as exports may be appended to
/// each other, and `on_text(line)` for other lines. Those may stand only above a header.
template <class Row, class Header, class Text>
void for_each_row(line_source& lines, header_test is_header, Row on_row, Header on_header,
                  Text on_text) {
  std::optional<slurm_table> table;
  while (const auto next = lines.next()) {
    if (has_no_text(*next)) continue;
    const std::string line(*next);
    std::string_view ahead = lines.peek(8192);
    const std::string_view below = lines.take_line(ahead);
    if (slurm_table header(line, below); is_header(header)) {
      table = std::move(header);
      on_header();
    } else if (!table || parse_heading_time(line)) {
      if (split_words(line, "|").size() > 2) lines.fail_here("a row stands above the header");
      on_text(line);
    } else {
      if (!table->split(line)) lines.fail_here(table->mismatch());
      on_row(*table);
    }
  }
}

}  // namespace plenum::detail

#pragma once

// The rows of sacct output, each with exactly one cell a column.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/telemetry/detail/sacct_layout.hpp"

namespace plenum::detail {

class sacct_rows {
 public:
  sacct_rows(line_source& lines, log_builder& out, sacct_layout layout, const log_options& options)
      : lines_(lines), out_(out), options_(options) {
    use(std::move(layout));
  }

  /// Moves to the next row; false at the end.
  bool next() {
    while (auto line = lines_.next()) {
      line_ = lines_.line();
      if (is_empty_row(*line) || take_other_line(*line)) continue;
      if (layout_.delimiter.empty() ? split_fixed(*line) : split_delimited(*line)) return true;
    }
    return false;
  }

  /// Empty if the export lacks the column.
  [[nodiscard]] std::string_view operator[](column c) const {
    return has(c) ? cells_[columns().index(c)] : std::string_view{};
  }
  [[nodiscard]] bool has(column c) const { return columns().has(c); }
  [[nodiscard]] const column_map& columns() const { return layout_.columns; }
  [[nodiscard]] bool fixed_width() const { return layout_.delimiter.empty(); }
  /// The line on which the row begins.
  [[nodiscard]] std::int64_t line() const { return line_; }
  /// The column in which the input stops without a line end, if it does so in this row.
  [[nodiscard]] column open_ended() const {
    const bool open = lines_.unterminated() && !fixed_width();
    return open ? columns()[columns().size() - 1] : column::other;
  }

  /// The order of day and month that this row or one of the next 64 MiB shows.
  date_order look_for_date_order() {
    // Looking ahead moves the buffer that the cells point into.
    std::string copy;
    for (const std::string_view cell : cells_) copy.append(cell).append("|");
    kept_row_ = std::move(copy);
    std::size_t at = 0;
    for (std::string_view& cell : cells_) {
      cell = std::string_view(kept_row_).substr(at, cell.size());
      at += cell.size() + 1;
    }
    const date_order here = find_date_order(kept_row_);
    return here != date_order::from_file ? here : find_date_order(lines_.peek(64 * longest_line));
  }

  [[noreturn]] void fail(const std::string& cause) const { lines_.fail_at(line_, cause); }

  [[noreturn]] void reject(column c, const std::string& allowed) const {
    const std::string_view text = (*this)[c];
    const std::string what = printable(columns().title(columns().index(c))) + " is " + quote(text);
    if (text.ends_with('+')) fail(what + ", cut by a narrow column. " + how_to_export());
    fail(what + "; it must be " + allowed + (open_ended() == c ? "; is the file cut short?" : ""));
  }

 private:
  void use(sacct_layout layout) {
    layout_ = std::move(layout);
    line_ = std::max<std::int64_t>(1, lines_.line());
    check_field_count(columns().size(), lines_, line_);
    const std::string missing = columns().missing();
    if (!missing.empty()) fail("the log has no " + missing + ". " + how_to_export());
  }

  /// sacct's own messages, and the header of another export that was appended.
  bool take_other_line(std::string_view& line) {
    if (is_digit(line.front())) return false;
    if (line.starts_with("sacct: ")) {
      if (line.starts_with("sacct: error") || line.starts_with("sacct: fatal")) {
        fail("the export failed with " + quote(line));
      }
      out_.skip("a message from sacct", line_);
      return true;
    }
    const auto same = [](char a, char b) { return to_lower(a) == b; };
    constexpr std::string_view mark = "jobid";
    if (std::search(line.begin(), line.end(), mark.begin(), mark.end(), same) == line.end())
      return false;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    line = kept_row_ = std::string(line);  // Looking ahead moves the buffer.
    std::string_view ahead = lines_.peek(2 * line.size());
    auto layout = layout_from_header(line, lines_.take_line(ahead), options_);
    if (!layout || !layout->columns.has(layout->columns.id_column())) return false;
    use(std::move(*layout));
    return true;
  }

  bool split_fixed(std::string_view line) {
    const std::size_t width = layout_.widths.back().first + layout_.widths.back().size;
    if (line.size() < width) line = complete_fixed(line, width);
    cells_.clear();
    for (const byte_span span : layout_.widths) {
      const std::size_t gap = span.first + span.size;
      if (gap < line.size() && line[gap] != ' ') {
        fail("the row does not line up with the header's columns. " + how_to_export());
      }
      cells_.push_back(cell_at(line, span));
    }
    return true;
  }

  /// A short row has lost its trailing blanks, or has a line end in a name, or is cut.
  std::string_view complete_fixed(std::string_view line, std::size_t width) {
    if (lines_.unterminated()) fail("the file ends in the middle of a row; is it cut short?");
    const auto within = std::ranges::find_if(
        layout_.widths, [&](byte_span span) { return line.size() <= span.first + span.size; });
    const column holds = columns()[static_cast<std::size_t>(within - layout_.widths.begin())];
    if (line.size() == within->first + within->size) return line;
    if (!is_free_text(holds)) {
      if (holds == column::tres || holds == column::cores) fail("the row is cut short");
      return line;
    }
    joined_.assign(line).append("\n").append(lines_.next().value_or(""));
    if (joined_.size() < width || joined_.size() > width + 1) fail("the row is cut short");
    out_.repair("a line end within a name", line_);
    return joined_;
  }

  bool split_delimited(std::string_view line) {
    split(line, cells_);
    if (cells_.size() == columns().size()) return true;
    if (cells_.size() > columns().size()) return join_surplus();
    if (continues_last_cell()) {
      out_.skip("the rest of a name that has a line end", line_);
      return false;
    }
    join_lines(line);
    return true;
  }

  void split(std::string_view line, cell_list& cells) {
    splitter_.split(line, layout_.delimiter, cells);
    check_field_count(cells.size(), lines_, line_);
  }

  [[nodiscard]] bool continues_last_cell() const {
    if (!is_free_text(columns()[columns().size() - 1]) || is_free_text(columns()[0])) return false;
    const std::size_t id = columns().index(columns().id_column());
    if (id == 0) return !cell_fits(column::id, cells_[0]);
    return cells_.size() == 1 && !lines_.unterminated();
  }

  /// Takes lines until the row is whole. One that is a row by itself shows that this one was cut.
  void join_lines(std::string_view first) {
    constexpr int most_lines = 1000;
    const std::size_t found = cells_.size();
    const bool within_first_cell = found == 1 && is_free_text(columns()[0]);
    joined_ = first;
    for (int count = 0; cells_.size() < columns().size(); ++count) {
      const auto line = lines_.next();
      if (!line || count == most_lines || joined_.size() > longest_line) fail_short(found);
      split(*line, cells_);
      if (!within_first_cell && cells_.size() >= columns().size() && align() != alignment::none) {
        fail_short(found);
      }
      split(joined_.append("\n").append(*line), cells_);
    }
    if (align() != alignment::found) fail_short(found);
    out_.repair("a line end within a name", line_);
  }

  [[noreturn]] void fail_short(std::size_t found) const {
    fail("the row has " + std::to_string(found) + " of " + std::to_string(columns().size()) +
         " fields; is it cut short?");
  }

  alignment align() {
    const alignment result = realigner(columns(), cells_, layout_.delimiter == ",").solve(spare_);
    if (result == alignment::found) cells_.swap(spare_);
    return result;
  }

  bool join_surplus() {
    // Empty cells at the end are those of "sacct -p" or of a spreadsheet's wider range.
    spare_ = cells_;
    while (spare_.size() > columns().size() && spare_.back().empty()) spare_.pop_back();
    if (row_fits(columns(), spare_)) {
      cells_.swap(spare_);
      return true;
    }
    const std::size_t found = cells_.size();
    alignment result = align();
    if (result == alignment::none && cells_.back().empty()) {
      cells_.pop_back();
      result = align();
    }
    if (result != alignment::found) fail_long(found, result);
    out_.repair("the delimiter within a field", line_);
    return true;
  }

  [[noreturn]] void fail_long(std::size_t found, alignment result) const {
    fail("the row has " + std::to_string(found) + " fields for " +
         std::to_string(columns().size()) + " columns, and " +
         (result == alignment::none ? "no field" : "more than one field") +
         " could hold the unquoted " + quote(layout_.delimiter) + ". " + how_to_export());
  }

  line_source& lines_;
  log_builder& out_;
  const log_options& options_;
  sacct_layout layout_;
  cell_splitter splitter_;
  cell_list cells_;
  cell_list spare_;
  std::string joined_;
  std::string kept_row_;
  std::int64_t line_ = 0;
};

}  // namespace plenum::detail

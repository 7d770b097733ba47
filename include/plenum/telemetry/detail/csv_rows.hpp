#pragma once

// The header and rows of a CSV (RFC 4180) as spreadsheets and scripts save it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/csv_columns.hpp"
#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/report_writer.hpp"

namespace plenum::detail {

inline constexpr int most_title_rows = 100;

struct csv_header {
  std::string delimiter{};
  std::vector<std::string> titles{};
  std::size_t width = 0;  ///< With the columns at the end that have no title.
  std::int64_t lines_before = 0;
};

/// `line` split at the delimiter that gives the most cells.
inline csv_header split_header(std::string_view line, const std::string& delimiter) {
  csv_header best;
  cell_splitter splitter;
  cell_list cells;
  for (const std::string_view usual : {"\t", ";", "|", ","}) {
    const std::string_view tried = delimiter.empty() ? usual : delimiter;
    splitter.split(line, tried, cells);
    if (cells.size() > best.titles.size())
      best = {std::string(tried), {cells.begin(), cells.end()}};
  }
  best.width = best.titles.size();
  while (best.titles.size() > 1 && best.titles.back().empty()) best.titles.pop_back();
  return best;
}

/// The first line that `is_header`, given it and the next line that is not empty. Reads none.
template <class Predicate>
std::optional<csv_header> find_header(line_source& lines, const std::string& delimiter,
                                      Predicate is_header) {
  std::string_view ahead = lines.peek(2 * longest_line);
  std::optional<csv_header> above;
  std::int64_t number = 0;
  for (int tried = 0; tried <= most_title_rows && !ahead.empty(); ++number) {
    const std::string_view line = lines.take_line(ahead);
    lines.check_length(line, number + 1);
    if (is_empty_row(line)) continue;
    if (above && is_header(*above, line)) return above;
    above = split_header(line, delimiter);
    above->lines_before = number;
    check_field_count(above->titles.size(), lines, number + 1);
    ++tried;
  }
  return above && is_header(*above, std::string_view{}) ? above : std::nullopt;
}

/// The first line that has the titles of two of `fields`.
inline csv_header header_naming(std::span<const csv_field> fields, line_source& lines,
                                const csv_options& options, const std::string& wanted) {
  auto header = find_header(lines, options.delimiter, [&](const csv_header& line, auto /*below*/) {
    return csv_columns(fields, line.titles, options.columns).recognised() >= 2;
  });
  if (!header) {
    lines.fail_here("no header names " + wanted +
                    "; add one, or map its titles (csv_options::columns)");
  }
  return std::move(*header);
}

class csv_rows {
 public:
  /// Passes the header, and any titles above it.
  csv_rows(line_source& lines, csv_header header, read_report& report)
      : lines_(lines), header_(std::move(header)), report_(report) {
    for (line_ = 1; line_ <= header_.lines_before; ++line_) {
      const std::string_view line = lines_.next().value_or("");
      if (is_empty_row(line)) continue;
      splitter_.split(line, header_.delimiter, cells_);
      if (looks_like_row()) fail("a row stands above the header");
      skip("text above the header");
    }
    lines_.next();
    check_field_count(size(), lines_, line_);
  }

  /// Moves to the next row; false at the end.
  bool next() {
    while (const auto line = lines_.next()) {
      line_ = lines_.line();
      if (is_empty_row(*line)) continue;
      split(*line);
      if (repeats_header() || take_remark()) continue;
      drop_untitled();
      if (lines_.unterminated())
        flag("the file has no final line end, so its last field may be cut");
      return true;
    }
    return false;
  }

  /// Calls `visit` with the cells of this row and of those in the next 16 MiB, while it gives true.
  template <class Visit>
  void look_ahead(Visit visit) {
    if (cells_.size() == size() && line_ > header_.lines_before + 1 && !visit(cells_)) return;
    std::string_view ahead = lines_.peek(16 * longest_line);
    cell_splitter splitter;
    cell_list cells;
    while (!ahead.empty()) {
      splitter.split(lines_.take_line(ahead), header_.delimiter, cells);
      if (cells.size() >= size() && !visit(cells)) return;
    }
  }

  [[nodiscard]] std::string_view operator[](std::size_t index) const { return cells_[index]; }
  [[nodiscard]] std::size_t size() const { return header_.titles.size(); }
  [[nodiscard]] const csv_header& header() const { return header_; }
  /// The line on which the row begins.
  [[nodiscard]] std::int64_t line() const { return line_; }

  void skip(std::string_view reason) {
    ++report_.rows_read;
    add_note(report_, row_action::skipped, reason, lines_.name(), line_);
  }
  void flag(std::string_view reason) {
    add_note(report_, row_action::flagged, reason, lines_.name(), line_);
  }

  /// Names the columns that are not read, as one of them may be a field under a strange title.
  void flag_unread(const csv_columns& columns) {
    std::string titles;
    for (std::size_t i = 0; i < size() && titles.size() < 400; ++i) {
      if (!columns.reads(i) && !header_.titles[i].empty()) titles += ' ' + quote(header_.titles[i]);
    }
    if (!titles.empty()) flag("columns that are not read:" + titles);
  }

  [[noreturn]] void fail(const std::string& cause) const { lines_.fail_at(line_, cause); }

  [[noreturn]] void reject(std::size_t index, const std::string& why) const {
    fail(quote(header_.titles[index]) + " is " + quote(cells_[index]) + "; " + why);
  }

 private:
  /// The row is copied, as looking ahead moves the buffer of lines.
  void split(std::string_view line) {
    row_ = line;
    for (bool open = ends_within_quotes(line, false); open;) {
      const auto more = lines_.next();
      if (!more) fail("a quote is not closed; is the file cut short?");
      row_.append("\n").append(*more);
      lines_.check_length(row_, line_);
      open = ends_within_quotes(*more, true);
    }
    splitter_.split(row_, header_.delimiter, cells_);
    check_field_count(cells_.size(), lines_, line_);
  }

  /// Only a quote at the start of a cell opens; within, a doubled one is text.
  [[nodiscard]] bool ends_within_quotes(std::string_view line, bool within) const {
    for (std::size_t at = line.find('"'); at < line.size(); at = line.find('"', at + 1)) {
      if (!within) {
        std::string_view before = line.substr(0, at);
        while (before.ends_with(' ')) before.remove_suffix(1);
        within = before.empty() || before.ends_with(header_.delimiter);
      } else if (line.substr(at + 1).starts_with('"')) {
        ++at;
      } else {
        within = false;
      }
    }
    return within;
  }

  [[nodiscard]] bool looks_like_row() const {
    const auto numeric = [](std::string_view cell) { return !cell.empty() && is_digit(cell[0]); };
    return cells_.size() >= size() && std::ranges::count_if(cells_, numeric) >= 2;
  }

  /// Files that were appended to each other repeat their header, which must be the same.
  [[nodiscard]] bool repeats_header() const {
    if (cells_.size() < size() || cells_[size() - 1].size() != header_.titles.back().size()) {
      return false;
    }
    return std::ranges::equal(std::span(cells_).first(size()), header_.titles, {}, plain_title,
                              plain_title);
  }

  /// A comment, or the sum that a spreadsheet has at its foot.
  bool take_remark() {
    if (row_.starts_with('#') && cells_.size() < size()) return true;
    if (cells_[0].size() > 12 || cells_[0].empty() || is_digit(cells_[0].front())) return false;
    if (!is_among(plain_title(cells_[0]), "total totals grandtotal sum")) return false;
    const std::string_view rest = lines_.peek(4096);
    if (rest.size() == 4096 || !is_empty_row(rest)) return false;
    skip("a row of totals at the foot");
    return true;
  }

  /// Rows may all end in empty cells. If only some do, a stray delimiter may have shifted them.
  void drop_untitled() {
    if (width_ == 0) width_ = (std::max)(cells_.size(), size());
    if (cells_.size() != width_) fail_count(width_);
    while (cells_.size() > header_.width && cells_.back().empty()) cells_.pop_back();
    if (cells_.size() > header_.width) fail_count(header_.width);
    cells_.resize(size());
  }

  [[noreturn]] void fail_count(std::size_t expected) const {
    fail("the row has " + std::to_string(cells_.size()) + " fields for " +
         std::to_string(expected) + " columns; " +
         (cells_.size() < expected
              ? "is it cut short?"
              : "a cell that holds " + quote(header_.delimiter) + " must be in quotes"));
  }

  line_source& lines_;
  csv_header header_;
  read_report& report_;
  cell_splitter splitter_;
  cell_list cells_;
  std::string row_;
  std::size_t width_ = 0;  ///< Of the first row.
  std::int64_t line_ = 0;
};

}  // namespace plenum::detail

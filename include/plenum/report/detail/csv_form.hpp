#pragma once

// A document's tables as one tidy CSV file (RFC 4180), with a line for each cell.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/detail/characters.hpp"
#include "plenum/report/detail/document.hpp"
#include "plenum/units/detail/double_from_chars.hpp"
#include "plenum/units/format.hpp"

namespace plenum::detail {

/// Text that a spreadsheet would run as a formula gets an apostrophe before it. That holds after a
/// semicolon too, where spreadsheets in much of Europe start a new cell.
inline std::string csv_text(std::string_view text) {
  constexpr std::string_view formula_marks = "=+-@";
  std::string field;
  bool starts_cell = true;
  for (const char c :
       printable(text.substr((std::min)(text.find_first_not_of(' '), text.size())))) {
    if (starts_cell && formula_marks.find(c) != std::string_view::npos) field += '\'';
    starts_cell = c == ';' || (starts_cell && (c == ' ' || c == '"'));
    field.append(c == '"' ? 2 : 1, c);
  }
  return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

struct cell_figure {
  double number = 0;
  std::string unit{};
};

/// Takes "$" or "CHF " from the start of `text`.
inline std::string take_currency(std::string_view& text) {
  for (const currency_sign& known : currency_signs) {
    if (!text.starts_with(known.sign)) continue;
    text.remove_prefix(known.sign.size());
    return std::string(known.code);
  }
  const std::string_view code = text.substr(0, 3);
  const bool capitals = std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; });
  if (text.size() < 5 || text[3] != ' ' || !capitals) return "";
  text.remove_prefix(4);
  return std::string(code);
}

/// Takes a number from the start of `text`. Commas count only where they set off thousands.
inline std::optional<double> take_grouped_number(std::string_view& text) {
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  const std::string_view word = text.substr(0, text.find_first_of(" /%"));
  const std::size_t point = (std::min)(word.find('.'), word.size());
  std::string digits;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] != ',' || i > point || (point - i) % 4 != 0) digits += word[i];
  }
  double number = 0;
  const char* const end = digits.data() + digits.size();
  const auto read = double_from_chars(digits.data(), end, number);
  if (read.ec != std::errc{} || read.ptr != end) return std::nullopt;
  text.remove_prefix(word.size());
  return number;
}

/// Without a remark in brackets at either end: "(late) 5 h", "5 h (2 h to 9 h)".
inline std::string_view without_remarks(std::string_view cell) {
  cell = trim(cell);
  if (cell.starts_with('(')) cell.remove_prefix(cell.find(')') + 1);
  if (cell.ends_with(')')) cell = cell.substr(0, cell.find(" ("));
  return trim(cell);
}

/// The one figure that a cell holds: "1,200", "-3.5 %", "$2.10/GPU-h", "x 1.4". A date, a range or
/// a sentence holds none.
inline std::optional<cell_figure> figure_in(std::string_view cell) {
  cell = without_remarks(cell);
  if (cell.starts_with("x ")) cell.remove_prefix(2);
  const bool negative = cell.starts_with('-');
  if (negative || cell.starts_with('+')) cell.remove_prefix(1);
  std::string unit = take_currency(cell);
  const std::optional<double> number = take_grouped_number(cell);
  const std::vector<std::string_view> words = split_words(cell, " /");
  const auto is_no_unit = [](std::string_view word) {
    return is_digit(word.front()) || word.find_first_of("(,:") != std::string_view::npos ||
           word == "to" || word == "or" || word == "of";
  };
  if (!number || split_words(cell).size() > 3 || std::ranges::any_of(words, is_no_unit))
    return std::nullopt;
  unit += unit.empty() ? trim(cell) : cell;
  return cell_figure{negative ? -*number : *number, unit};
}

/// Tables show each figure in the unit that reads best, "40 min" above "2.5 h". A column that is
/// to be added up or plotted needs one: that of its first figure of the same dimension.
class column_units {
 public:
  void convert(cell_figure& figure) {
    for (const unit_ladder& ladder : unit_ladders) {
      const std::vector<std::string_view> units = split_words(ladder.units);
      if (std::ranges::find(units, figure.unit) == units.end()) continue;
      const auto first = std::ranges::find_first_of(seen_, units);
      if (first == seen_.end()) return seen_.push_back(figure.unit);
      if (*first != figure.unit)
        figure = {figure.number * size_of_unit(figure.unit) / size_of_unit(*first), *first};
      return;
    }
  }

 private:
  std::vector<std::string> seen_;
};

/// `place` is the fields that name the section and the table.
inline void write_csv(std::string& out, const std::string& place, const table& grid) {
  std::vector<column_units> units(grid.alignment.size());
  for (std::size_t r = 0; r < grid.rows.size(); ++r) {
    const std::vector<std::string>& row = grid.rows[r];
    for (std::size_t c = 0; c < row.size(); ++c) {
      const bool is_name = c == 0 && grid.alignment[c] == '<';
      std::optional<cell_figure> figure = is_name ? std::nullopt : figure_in(row[c]);
      if (figure && !grid.header.empty()) units[c].convert(*figure);
      const bool titled = !grid.header.empty() && !grid.header[c].empty();
      out += fmt::format(
          "{},{},{},{},{},{}\n", place, r + 1, csv_text(row[0]),
          titled ? csv_text(grid.header[c]) : fmt::format("column {}", c + 1), csv_text(row[c]),
          figure ? fmt::format("{:.15g},{}", figure->number, csv_text(figure->unit)) : ",");
    }
  }
}

inline std::string csv_of(const document& report) {
  std::string out = "section,table,row,name,column,text,number,unit\n";
  for (const headed_section& each : outline_of(report)) {
    int count = 0;
    const auto write = [&](const table& grid) {
      ++count;
      const std::string name = grid.title.empty() ? fmt::format("table {}", count) : grid.title;
      write_csv(out, csv_text(each.part->title) + ',' + csv_text(name), rectangular(grid));
    };
    for (const section_block& block : each.part->blocks) {
      if (const auto* grid = std::get_if<table>(&block)) write(*grid);
      if (const auto* summary = std::get_if<key_figures>(&block)) write(table_of(*summary));
    }
  }
  return out;
}

}  // namespace plenum::detail

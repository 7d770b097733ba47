#pragma once

// The tables of measurements that `validate` reads.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/units/input_error.hpp"

namespace validation {

/// One row, by column name. A blank cell, or a column that the table lacks, is an unknown figure.
class csv_row {
 public:
  csv_row(std::string place, std::map<std::string, std::string> cells)
      : place_(std::move(place)), cells_(std::move(cells)) {}

  [[nodiscard]] std::string text(const std::string& column) const {
    const auto cell = cells_.find(column);
    return cell == cells_.end() ? "" : cell->second;
  }

  [[nodiscard]] std::optional<double> find_number(const std::string& column) const {
    const std::string cell = text(column);
    if (cell.empty()) return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    if (error != std::errc{} || end != cell.data() + cell.size() || !std::isfinite(value)) {
      refuse(fmt::format("{} is \"{}\", which is not a number", column, cell));
    }
    return value;
  }

  [[nodiscard]] double number(const std::string& column) const {
    const std::optional<double> value = find_number(column);
    if (!value) refuse(column + " is missing");
    return *value;
  }

  [[nodiscard]] std::int64_t count(const std::string& column) const {
    const double value = number(column);
    if (value != std::floor(value) || std::abs(value) > 1e15)
      refuse(column + " is not a whole number");
    return static_cast<std::int64_t>(value);
  }

  [[nodiscard]] std::int64_t count_or(const std::string& column, std::int64_t blank) const {
    return text(column).empty() ? blank : count(column);
  }

  [[noreturn]] void refuse(std::string_view why) const {
    throw plenum::input_error(fmt::format("{}: {}", place_, why));
  }

 private:
  std::string place_;
  std::map<std::string, std::string> cells_;
};

/// The cells of one line, with RFC 4180 quoting.
inline std::vector<std::string> split_csv(std::string_view line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      quoted = !quoted;
      if (quoted && i > 0 && line[i - 1] == '"') cells.back() += '"';
    } else if (line[i] == ',' && !quoted) {
      cells.emplace_back();
    } else if (line[i] != '\r') {
      cells.back() += line[i];
    }
  }
  return cells;
}

inline std::vector<csv_row> read_csv(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw plenum::input_error(path + ": cannot be opened");
  std::vector<std::string> header;
  std::vector<csv_row> rows;
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    if (number == 1 && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    std::vector<std::string> cells = split_csv(line);
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    if (header.empty()) {
      header = std::move(cells);
      continue;
    }
    std::map<std::string, std::string> named;
    for (std::size_t i = 0; i < std::min(cells.size(), header.size()); ++i)
      named[header[i]] = cells[i];
    rows.emplace_back(fmt::format("{}:{}", path, number), std::move(named));
    if (cells.size() != header.size()) {
      rows.back().refuse(
          fmt::format("{} cells, but the header has {}", cells.size(), header.size()));
    }
  }
  if (rows.empty()) throw plenum::input_error(path + ": holds no rows");
  return rows;
}

/// Text as one CSV cell that a spreadsheet will not take for a formula.
inline std::string csv_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace validation

#pragma once

// Finding the columns and the delimiter of sacct output.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/realign.hpp"
#include "plenum/telemetry/read_options.hpp"

namespace plenum::detail {

/// The fields of Open XDMoD's sacct logs, which have no header.
inline constexpr std::string_view xdmod_fields =
    "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,"
    "Elapsed,ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,"
    "JobName";

struct byte_span {
  std::size_t first = 0;
  std::size_t size = 0;
};

struct sacct_layout {
  column_map columns{};
  std::string delimiter{};          ///< Empty for fixed width.
  std::vector<byte_span> widths{};  ///< For fixed width.
  bool has_header = true;
  bool assumed = false;  ///< Neither a header nor the caller named the fields.
};

inline std::string how_to_export() { return "Export the log with:\n  " + sacct_command(); }

/// The row of dashes under a fixed-width header.
inline bool is_ruler(std::string_view line) {
  return line.find("--") != std::string_view::npos &&
         line.find_first_not_of("- ") == std::string_view::npos;
}

inline std::string_view cell_at(std::string_view line, byte_span span) {
  return trim_blanks(line.substr((std::min)(span.first, line.size()), span.size));
}

inline sacct_layout fixed_width_layout(std::string_view header, std::string_view ruler) {
  sacct_layout layout;
  cell_list titles;
  for (const std::string_view dashes : split_words(ruler)) {
    layout.widths.push_back(
        {static_cast<std::size_t>(dashes.data() - ruler.data()), dashes.size()});
    titles.push_back(cell_at(header, layout.widths.back()));
  }
  layout.columns = column_map(titles);
  return layout;
}

/// The usual delimiters, then the punctuation after the first word, for any other.
inline cell_list delimiters_to_try(std::string_view line, const log_options& options) {
  if (!options.delimiter.empty()) return {options.delimiter};
  const auto in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '"' || c == '_'; };
  take_while(line, in_word);
  const std::string_view own = trim_blanks(take_while(line, [&](char c) { return !in_word(c); }));
  cell_list all{"|", "\t", ";", ","};
  if (!own.empty()) all.insert(own.size() > 1 ? all.begin() : all.end(), own);
  return all;
}

/// The layout that `line` is the header of, if it names at least two of sacct's fields.
inline std::optional<sacct_layout> layout_from_header(std::string_view line, std::string_view below,
                                                      const log_options& options) {
  sacct_layout best = is_ruler(below) ? fixed_width_layout(line, below) : sacct_layout{};
  cell_splitter splitter;
  cell_list titles;
  for (const std::string_view delimiter : delimiters_to_try(line, options)) {
    splitter.split(line, delimiter, titles);
    const column_map columns(titles);
    if (columns.recognised() > best.columns.recognised()) best = {columns, std::string(delimiter)};
  }
  return best.columns.recognised() >= 2 ? std::optional(best) : std::nullopt;
}

/// The layout of `fields`, if `line` is a row of them.
inline std::optional<sacct_layout> layout_from_row(std::string_view line, std::string_view fields,
                                                   const log_options& options) {
  const column_map columns(split_words(fields, ", "));
  cell_splitter splitter;
  cell_list cells;
  for (const std::string_view delimiter : delimiters_to_try(line, options)) {
    splitter.split(line, delimiter, cells);
    if (cells.size() == columns.size() + 1 && cells.back().empty()) cells.pop_back();
    if (!row_fits(columns, cells)) continue;
    return sacct_layout{
        .columns = columns, .delimiter = std::string(delimiter), .has_header = false};
  }
  return std::nullopt;
}

/// One of the two field lists that are known by the type of each of their many cells.
inline std::optional<sacct_layout> well_known_layout(std::string_view line,
                                                     const log_options& options) {
  for (const std::string_view fields : {sacct_fields, xdmod_fields}) {
    auto layout = layout_from_row(line, fields, options);
    // An empty cell fits any column, so a row with many of them shows nothing.
    if (!layout || split_words(line, layout->delimiter).size() + 3 < layout->columns.size())
      continue;
    layout->assumed = true;
    return layout;
  }
  return std::nullopt;
}

}  // namespace plenum::detail

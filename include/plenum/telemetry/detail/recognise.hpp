#pragma once

// Telling a log's format from its first lines, and handing it to that format's reader.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/event_reader.hpp"
#include "plenum/telemetry/detail/job_csv_reader.hpp"
#include "plenum/telemetry/detail/sacct_reader.hpp"
#include "plenum/telemetry/detail/swf_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"

namespace plenum::detail {

struct recognised_log {
  log_format format = log_format::sacct;
  sacct_layout layout{};
  std::int64_t lines_before = 0;  ///< Those above the header.
  csv_header header{};
};

inline std::optional<sacct_layout> headerless_layout(std::string_view line,
                                                     const log_options& options) {
  return options.fields.empty() ? well_known_layout(line, options)
                                : layout_from_row(line, options.fields, options);
}

/// Looks at the first 100 lines that are not empty or SWF comments, and reads none.
inline std::optional<recognised_log> recognise(line_source& lines, const log_options& options) {
  std::string_view ahead = lines.peek(2 * longest_line);
  std::optional<recognised_log> lacking;  // A table that lacks a field, unless it is only a title.
  std::int64_t number = 0;
  for (int tried = 0; tried < most_title_rows && !ahead.empty(); ++number) {
    const std::string_view line = lines.take_line(ahead);
    lines.check_length(line, number + 1);
    if (is_empty_row(line)) continue;
    std::string_view below = ahead;
    const std::string_view next = lines.take_line(below);
    auto layout = layout_from_header(line, next, options);
    csv_header header = split_header(line, options.delimiter);
    header.lines_before = number;
    const csv_columns columns(job_csv_fields, header.titles, options.columns);
    if (options.columns.empty() ? is_job_table(header, columns, next, layout)
                                : columns.recognised() > 0) {
      recognised_log table{.format = log_format::csv, .header = std::move(header)};
      if (fault_of_job_table(columns).empty()) return table;
      if (!lacking) lacking = std::move(table);
    } else if (layout) {
      return recognised_log{.layout = std::move(*layout), .lines_before = number};
    }
    if (trim_blanks(line).starts_with(';')) continue;
    if (looks_like_swf_job(line)) return recognised_log{.format = log_format::swf};
    layout = headerless_layout(line, options);
    if (layout) return recognised_log{.layout = std::move(*layout)};
    check_field_count(split_header(line, options.delimiter).titles.size(), lines, number + 1);
    ++tried;
  }
  return lacking;
}

[[noreturn]] inline void refuse_unrecognised(line_source& lines, const log_options& options) {
  auto line = lines.next();
  while (line && (is_empty_row(*line) || line->starts_with(';'))) line = lines.next();
  if (!line) lines.fail_here("the log holds no jobs");
  if (!options.fields.empty()) {
    lines.fail_here("the row " + quote(*line) + " does not hold the fields " +
                    quote(options.fields));
  }
  if (is_digit(line->front()) && line->find('|') != std::string_view::npos) {
    lines.fail_here("the file has no header; name its fields (log_options::fields). " +
                    how_to_export());
  }
  lines.fail_here(
      quote(*line) +
      " is neither a header of sacct fields nor a job in the Standard Workload "
      "Format, nor a CSV header with known titles (log_options::columns maps others). " +
      how_to_export());
}

/// Downtime has a start, an end and resources, as jobs do.
inline void refuse_events(const line_source& lines, const csv_header& header) {
  std::string titles;
  for (const std::string& title : header.titles) titles += plain_title(title) + '|';
  if (!is_event_header(slurm_table(titles, ""))) return;
  lines.fail_at(
      header.lines_before + 1,
      "the file lists nodes' downtime (sacctmgr show event), not jobs. " + how_to_export());
}

/// Passes the header, and any title above it. A row up there would be lost, so it is refused.
inline void pass_header(line_source& lines, log_builder& out, const recognised_log& found) {
  const sacct_layout& layout = found.layout;
  for (std::int64_t i = 0; i < found.lines_before; ++i) {
    const std::string_view line = lines.next().value_or("");
    if (is_empty_row(line)) continue;
    if (is_digit(line.front()) && split_words(line, "|\t;,").size() > 2) {
      lines.fail_here("a row stands above the header");
    }
    out.skip("text above the header", lines.line());
  }
  if (layout.has_header) lines.next();
  if (layout.assumed) out.flag("no header; the fields were recognised by their contents", 1);
}

inline void begin_source(const line_source& lines, log_format format, log_builder& out) {
  if (!out.log.sources.empty() && format != out.log.format) {
    lines.fail_here("sacct output, SWF logs and other tables of jobs cannot be read together");
  }
  out.log.sources.push_back(lines.name());
  out.log.format = format;
  if (format == log_format::sacct) out.log.clock_start = duration{};
}

/// Adds the records of one file to `out`.
inline void read_source(std::istream& stream, const std::string& name, const log_options& options,
                        log_builder& out) {
  line_source lines(stream, name);
  refuse_other_files(lines);
  if (trim(lines.peek(4096)).starts_with('{')) {
    const auto read_json = json_access::reader(options.json);
    if (read_json == nullptr) {
      lines.fail_here("the file is JSON, which needs with_json() of plenum/telemetry/json.hpp. " +
                      how_to_export());
    }
    begin_source(lines, log_format::sacct, out);
    return read_json(lines, out);
  }
  auto found = recognise(lines, options);
  if (!found) refuse_unrecognised(lines, options);
  if (found->format == log_format::csv) refuse_events(lines, found->header);
  begin_source(lines, found->format, out);
  if (found->format == log_format::swf) return swf_reader(lines, out).read();
  if (found->format == log_format::csv) {
    return job_csv_reader(lines, out, std::move(found->header), options).read();
  }
  pass_header(lines, out, *found);
  sacct_reader(lines, out, std::move(found->layout), options).read();
}

}  // namespace plenum::detail

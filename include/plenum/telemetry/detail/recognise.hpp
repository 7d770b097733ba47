#pragma once

// Telling a log's format from its first lines, and handing it to that format's reader.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/sacct_reader.hpp"
#include "plenum/telemetry/detail/swf_reader.hpp"

namespace plenum::detail {

/// Refuses by name the files that are not text, or not text that we read.
inline void refuse_other_files(line_source& lines) {
  constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\x1f\x8b", "compressed with gzip; unpack it with gunzip or zcat"},
      {"BZh9", "compressed with bzip2; unpack it with bzcat"},
      {"\xfd\x37zXZ", "compressed with xz; unpack it with xzcat"},
      {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it with zstdcat"},
      {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"},
      {"\xff\xfe", "UTF-16 text; save it as UTF-8"},
      {"\xfe\xff", "UTF-16 text; save it as UTF-8"},
  });
  const std::string_view head = lines.peek(4096);
  for (const auto& [signature, what] : signatures) {
    if (head.starts_with(signature)) lines.fail_here("the file is " + std::string(what));
  }
  if (head.find('\0') != std::string_view::npos) {
    lines.fail_here("the file is binary or UTF-16, and a job log is UTF-8 text");
  }
  if (trim(head).empty() && head.size() < 4096) lines.fail_here("the file is empty");
  if (trim(head).starts_with('{')) {
    lines.fail_here("the file is JSON, and sacct --json is not supported. " + how_to_export());
  }
}

struct recognised_log {
  log_format format = log_format::sacct;
  sacct_layout layout{};
  std::int64_t lines_before = 0;  ///< Those above the header.
};

inline std::optional<sacct_layout> headerless_layout(std::string_view line,
                                                     const log_options& options) {
  return options.fields.empty() ? well_known_layout(line, options)
                                : layout_from_row(line, options.fields, options);
}

/// Looks at the first 100 lines that are not empty or SWF comments, and reads none.
inline std::optional<recognised_log> recognise(line_source& lines, const log_options& options) {
  std::string_view ahead = lines.peek(2 * longest_line);
  std::int64_t number = 0;
  for (int tried = 0; tried < 100 && !ahead.empty(); ++number) {
    const std::string_view line = lines.take_line(ahead);
    lines.check_length(line, number + 1);
    if (is_empty_row(line)) continue;
    std::string_view below = ahead;
    if (auto layout = layout_from_header(line, lines.take_line(below), options)) {
      return recognised_log{.layout = std::move(*layout), .lines_before = number};
    }
    if (trim_blanks(line).starts_with(';')) continue;
    if (looks_like_swf_job(line)) return recognised_log{.format = log_format::swf};
    if (auto layout = headerless_layout(line, options)) {
      return recognised_log{.layout = std::move(*layout)};
    }
    ++tried;
  }
  return std::nullopt;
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
  lines.fail_here(quote(*line) +
                  " is neither a header of sacct fields nor a job in the Standard Workload "
                  "Format. " +
                  how_to_export());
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

/// Adds the records of one file to `out`.
inline void read_source(std::istream& stream, const std::string& name, const log_options& options,
                        log_builder& out) {
  line_source lines(stream, name);
  refuse_other_files(lines);
  auto found = recognise(lines, options);
  if (!found) refuse_unrecognised(lines, options);
  if (!out.log.sources.empty() && found->format != out.log.format) {
    lines.fail_here("sacct output and an SWF log cannot be read together");
  }
  out.log.sources.push_back(name);
  out.log.format = found->format;
  if (found->format == log_format::swf) return swf_reader(lines, out).read();
  out.log.clock_start = duration{};
  pass_header(lines, out, *found);
  sacct_reader(lines, out, std::move(found->layout), options).read();
}

}  // namespace plenum::detail

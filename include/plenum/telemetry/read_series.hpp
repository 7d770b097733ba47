#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

#include "plenum/telemetry/detail/series_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/series_log.hpp"

namespace plenum {

/// Reads a CSV with a time column. Each column of numbers is a series; columns of text split them.
[[nodiscard]] inline series_log read_series(std::istream& stream, const std::string& name,
                                            const csv_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  series_log log{.sources = {name}};
  log.series = detail::series_reader(lines, log.report, options).read();
  return log;
}

/// Reads one file.
[[nodiscard]] inline series_log read_series(const std::filesystem::path& path,
                                            const csv_options& options = {}) {
  std::ifstream stream = detail::open_file(path);
  return read_series(stream, path.string(), options);
}

}  // namespace plenum

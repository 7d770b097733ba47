#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>
#include <vector>

#include "plenum/forecast/time_series.hpp"
#include "plenum/telemetry/detail/series_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"

namespace plenum {

/// The series of one file.
struct series_log {
  std::vector<time_series> series{};  ///< In the order of their first values.
  read_report report{};
};

/// Reads a CSV with a time column. Each column of numbers is a series; columns of text split them.
[[nodiscard]] inline series_log read_series(std::istream& stream, const std::string& name,
                                            const csv_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  series_log log;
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

#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

#include "plenum/telemetry/detail/request_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/request_log.hpp"

namespace plenum {

/// Reads a CSV of requests, each with its time and its prompt and output tokens.
[[nodiscard]] inline request_log read_request_log(std::istream& stream, const std::string& name,
                                                  const csv_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  request_log log{.sources = {name}};
  detail::request_reader(lines, log, options).read();
  return log;
}

/// Reads one file.
[[nodiscard]] inline request_log read_request_log(const std::filesystem::path& path,
                                                  const csv_options& options = {}) {
  std::ifstream stream = detail::open_file(path);
  return read_request_log(stream, path.string(), options);
}

}  // namespace plenum

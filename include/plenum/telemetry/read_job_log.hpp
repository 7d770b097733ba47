#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "plenum/telemetry/detail/swf_reader.hpp"
#include "plenum/telemetry/job_log.hpp"

namespace plenum {

/// Reads a job log from a stream, which messages call `name`.
[[nodiscard]] inline job_log read_job_log(std::istream& stream, const std::string& name) {
  detail::log_builder out;
  detail::line_source lines(stream, name);
  out.log.sources.push_back(name);
  out.log.format = log_format::swf;
  detail::swf_reader(lines, out).read();
  if (out.log.attempts.empty()) lines.fail_here("the log holds no jobs");
  return std::move(out.log);
}

/// Reads a job log from a file.
[[nodiscard]] inline job_log read_job_log(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) detail::fail(detail::printable(path.string()) + ": the file cannot be opened");
  return read_job_log(stream, path.string());
}

}  // namespace plenum

#pragma once

#include <filesystem>
#include <istream>
#include <string>

#include "plenum/telemetry/detail/prometheus_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/metrics.hpp"

namespace plenum {

/// Reads scrapes of dcgm-exporter, node-exporter or a serving engine; messages call them `name`. A
/// bad line is counted in the report and costs no other line.
[[nodiscard]] inline metric_log read_prometheus_text(std::istream& stream,
                                                     const std::string& name) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  if (!detail::is_prometheus_text(lines)) {
    lines.fail_here("this is not Prometheus text, whose lines are: name{label=\"value\"} number");
  }
  detail::prometheus_reader reader;
  reader.read_text(lines, name);
  return reader.finish();
}

/// Reads a file of scrapes.
[[nodiscard]] inline metric_log read_prometheus_text(const std::filesystem::path& path) {
  auto stream = detail::open_file(path);
  return read_prometheus_text(stream, path.string());
}

}  // namespace plenum

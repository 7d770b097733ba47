#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

#include "plenum/telemetry/detail/nvidia_smi_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/metrics.hpp"

namespace plenum {

/// Reads the output of `nvidia-smi --query-gpu=... --format=csv`. A reading such as "[N/A]" is
/// counted as missing.
[[nodiscard]] inline metric_log read_nvidia_smi(std::istream& stream, const std::string& name,
                                                const csv_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  detail::metric_builder out;
  out.begin(name);
  detail::nvidia_smi_reader(lines, out, options).read();
  return out.finish();
}

/// Reads one file.
[[nodiscard]] inline metric_log read_nvidia_smi(const std::filesystem::path& path,
                                                const csv_options& options = {}) {
  std::ifstream stream = detail::open_file(path);
  return read_nvidia_smi(stream, path.string(), options);
}

}  // namespace plenum

#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <utility>

#include "plenum/telemetry/detail/conf_policy.hpp"
#include "plenum/telemetry/slurm_config.hpp"

namespace plenum {

/// Reads a slurm.conf from a stream. Messages call it `name`, and files that it includes are looked
/// for beside that. Bad input throws an `input_error` that gives the file, the line and the cause.
[[nodiscard]] inline slurm_config read_slurm_config(std::istream& stream,
                                                    const std::filesystem::path& name) {
  detail::conf_lines file;
  file.read(stream, name);
  slurm_config config = detail::conf_interpreter(std::move(file.lines)).interpret();
  if (config.node_names.empty())
    detail::fail(detail::printable(name.string()) + ":1: no NodeName line defines a node");
  return config;
}

/// Reads a file.
[[nodiscard]] inline slurm_config read_slurm_config(const std::filesystem::path& path) {
  std::ifstream stream = detail::open_text(path);
  return read_slurm_config(stream, path);
}

}  // namespace plenum

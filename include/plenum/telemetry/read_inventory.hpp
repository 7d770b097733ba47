#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <utility>

#include "plenum/telemetry/detail/node_csv_reader.hpp"
#include "plenum/telemetry/detail/node_readers.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/inventory.hpp"

namespace plenum {

/// Reads the output of `sinfo` or `scontrol show nodes`, or a CSV of nodes; messages call it
/// `name`.
[[nodiscard]] inline inventory read_inventory(std::istream& stream, const std::string& name,
                                              const csv_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  detail::inventory_builder nodes;
  if (!detail::try_read_nodes(lines, name, nodes) &&
      !detail::try_read_node_csv(lines, nodes, options)) {
    lines.fail_here(
        "this is not the output of sinfo or scontrol show nodes, nor a CSV with a node and its "
        "GPUs or cores (csv_options::columns maps other titles). " +
        std::string(detail::sinfo_advice));
  }
  return std::move(nodes.result);
}

/// Reads a file of `sinfo` or `scontrol show nodes` output, or a CSV of nodes.
[[nodiscard]] inline inventory read_inventory(const std::filesystem::path& path,
                                              const csv_options& options = {}) {
  auto stream = detail::open_file(path);
  return read_inventory(stream, path.string(), options);
}

}  // namespace plenum

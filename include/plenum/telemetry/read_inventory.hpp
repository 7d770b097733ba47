#pragma once

// Reading one export of sinfo, scontrol, sacctmgr or squeue, or a CSV of nodes. Bad input throws an
// `input_error` that gives the file, the line and the cause.

#include <filesystem>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/event_reader.hpp"
#include "plenum/telemetry/detail/node_csv_reader.hpp"
#include "plenum/telemetry/detail/node_readers.hpp"
#include "plenum/telemetry/detail/squeue_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/downtime_log.hpp"
#include "plenum/telemetry/inventory.hpp"
#include "plenum/telemetry/queue_samples.hpp"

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

/// Reads the output of `sacctmgr show event`.
[[nodiscard]] inline downtime_log read_downtime(std::istream& stream, const std::string& name,
                                                date_order dates = date_order::from_file) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  detail::event_reader events;
  if (!events.try_read(lines, name, dates)) {
    lines.fail_here("no header has NodeName, TimeStart and TimeEnd. " +
                    std::string(detail::sacctmgr_advice));
  }
  return std::move(events.result);
}

/// Reads the output of `squeue`, taken once or appended again and again.
[[nodiscard]] inline queue_samples read_queue_samples(std::istream& stream, const std::string& name,
                                                      date_order dates = date_order::from_file) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  detail::squeue_reader queue;
  if (!queue.try_read(lines, name, dates)) {
    lines.fail_here("no header has JOBID, STATE and REASON. " + std::string(detail::squeue_advice));
  }
  return std::move(queue.result);
}

/// Reads a file of `sinfo` or `scontrol show nodes` output, or a CSV of nodes.
[[nodiscard]] inline inventory read_inventory(const std::filesystem::path& path,
                                              const csv_options& options = {}) {
  auto stream = detail::open_file(path);
  return read_inventory(stream, path.string(), options);
}

/// Reads a file of `sacctmgr show event` output.
[[nodiscard]] inline downtime_log read_downtime(const std::filesystem::path& path,
                                                date_order dates = date_order::from_file) {
  auto stream = detail::open_file(path);
  return read_downtime(stream, path.string(), dates);
}

/// Reads a file of `squeue` output.
[[nodiscard]] inline queue_samples read_queue_samples(const std::filesystem::path& path,
                                                      date_order dates = date_order::from_file) {
  auto stream = detail::open_file(path);
  return read_queue_samples(stream, path.string(), dates);
}

}  // namespace plenum

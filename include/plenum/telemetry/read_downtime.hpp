#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <utility>

#include "plenum/telemetry/detail/event_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/downtime_log.hpp"

namespace plenum {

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

/// Reads a file of `sacctmgr show event` output.
[[nodiscard]] inline downtime_log read_downtime(const std::filesystem::path& path,
                                                date_order dates = date_order::from_file) {
  auto stream = detail::open_file(path);
  return read_downtime(stream, path.string(), dates);
}

}  // namespace plenum

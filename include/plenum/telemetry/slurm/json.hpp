#pragma once

// The reader of `sacct --json`. It needs nlohmann/json, so plenum.hpp leaves it out.

#include "plenum/telemetry/detail/sacct_json_events.hpp"
#include "plenum/telemetry/read_job_log.hpp"

namespace plenum {

/// `options`, able to read `sacct --json` too: `read_job_log(path, with_json())` reads any job log.
[[nodiscard]] inline log_options with_json(log_options options = {}) {
  detail::json_access::reader(options.json) = [](detail::line_source& lines,
                                                 detail::log_builder& out) {
    detail::json_bytes bytes(lines);
    detail::sacct_json_events events(bytes, lines, out);
    bytes.parse(events);
  };
  return options;
}

}  // namespace plenum

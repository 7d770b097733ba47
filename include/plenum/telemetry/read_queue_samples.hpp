#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <utility>

#include "plenum/telemetry/detail/squeue_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/queue_samples.hpp"

namespace plenum {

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

/// Reads a file of `squeue` output.
[[nodiscard]] inline queue_samples read_queue_samples(const std::filesystem::path& path,
                                                      date_order dates = date_order::from_file) {
  auto stream = detail::open_file(path);
  return read_queue_samples(stream, path.string(), dates);
}

}  // namespace plenum

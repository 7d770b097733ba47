#pragma once

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <istream>
#include <span>
#include <string>
#include <utility>

#include "plenum/telemetry/detail/merge_attempts.hpp"
#include "plenum/telemetry/detail/recognise.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/read_options.hpp"

namespace plenum {

/// Reads any number of exports of one cluster into one log. They may overlap: an attempt that
/// several hold is kept once, as the latest shows it.
class job_log_reader {
 public:
  /// The options hold for every export that it reads.
  explicit job_log_reader(log_options options = {}) : options_(std::move(options)) {}

  /// Reads a stream to its end; messages call it `name`. After an error, discard the reader.
  void read(std::istream& stream, const std::string& name) {
    detail::read_source(stream, name, options_, builder_);
  }

  /// Reads a file.
  void read(const std::filesystem::path& path) {
    std::ifstream stream = detail::open_file(path);
    read(stream, path.string());
  }

  /// The log of all that was read, which must hold a job. Leaves the reader empty.
  [[nodiscard]] job_log finish() {
    detail::log_builder all = std::exchange(builder_, {});
    if (all.log.sources.empty()) detail::fail("no job log was given");
    if (all.log.attempts.empty()) refuse_jobless(all.log);
    detail::attempt_merger(all).merge();
    return std::move(all.log);
  }

 private:
  [[noreturn]] static void refuse_jobless(const job_log& log) {
    std::string message = detail::printable(log.sources.front()) + ":1: the log holds no jobs";
    for (const row_note& note : log.report.notes) {
      if (note.action != row_action::skipped) continue;
      message += "; " + std::to_string(note.rows) + " skipped: " + note.reason;
    }
    detail::fail(message);
  }

  log_options options_;
  detail::log_builder builder_;
};

/// Reads sacct output, a Standard Workload Format log or a CSV of jobs, whichever the stream holds.
/// Bad input throws an `input_error` that gives `name`, the line and the cause.
[[nodiscard]] inline job_log read_job_log(std::istream& stream, const std::string& name,
                                          const log_options& options = {}) {
  job_log_reader reader(options);
  reader.read(stream, name);
  return reader.finish();
}

/// Reads several files, which may overlap, as one log.
[[nodiscard]] inline job_log read_job_log(std::span<const std::filesystem::path> paths,
                                          const log_options& options = {}) {
  job_log_reader reader(options);
  for (const std::filesystem::path& path : paths) reader.read(path);
  return reader.finish();
}

/// The same for `read_job_log({"may.txt", "june.txt"})`.
[[nodiscard]] inline job_log read_job_log(std::initializer_list<std::filesystem::path> paths,
                                          const log_options& options = {}) {
  return read_job_log(std::span(paths.begin(), paths.size()), options);
}

/// Reads one file.
[[nodiscard]] inline job_log read_job_log(const std::filesystem::path& path,
                                          const log_options& options = {}) {
  return read_job_log(std::span(&path, 1), options);
}

}  // namespace plenum

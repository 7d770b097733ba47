#pragma once

// Logs from text, for the readers' tests.

#include <initializer_list>
#include <sstream>
#include <string>
#include <string_view>

#include "plenum/telemetry.hpp"
#include "support/checks.hpp"

namespace plenum::test {

inline job_log log_from(const std::string& text, const log_options& options = {}) {
  std::istringstream stream(text);
  return read_job_log(stream, "log.txt", options);
}

inline job_log log_from_all(std::initializer_list<std::string> texts) {
  job_log_reader reader;
  for (const std::string& text : texts) {
    std::istringstream stream(text);
    reader.read(stream, "log.txt");
  }
  return reader.finish();
}

/// "jobs/GPU-hours/core-hours", with "?" for what is unknown.
inline std::string tally(const job_log& log, const log_period& period = {}) {
  const log_totals totals = totals_of(log, period);
  std::ostringstream text;
  const auto add = [&](const auto& sum) { sum ? text << '/' << sum->base / 3600 : text << "/?"; };
  text << totals.jobs;
  add(totals.gpu_time);
  add(totals.core_time);
  return text.str();
}

inline std::string tally(const std::string& text) { return tally(log_from(text)); }

inline wait_distribution waits_in(const job_log& log) {
  return totals_of(log).waits.value_or(wait_distribution{});
}

/// The note whose reason holds `part`; one of no rows if there is none.
inline row_note note_on(const job_log& log, std::string_view part) {
  for (const row_note& note : log.report.notes) {
    if (contains(note.reason, part)) return note;
  }
  return {};
}

}  // namespace plenum::test

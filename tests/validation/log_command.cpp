// validate log FILE: the totals of a job log, blank where it cannot show one.

#include <iostream>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "plenum/telemetry.hpp"
#include "plenum/units/literals.hpp"
#include "validation/commands.hpp"

namespace validation {
namespace log_command {

template <class Quantity>
std::string cell(std::optional<Quantity> value, Quantity unit) {
  return value ? fmt::format("{:.6f}", *value / unit) : "";
}

const char* verb(plenum::row_action action) {
  if (action == plenum::row_action::skipped) return "skipped";
  return action == plenum::row_action::repaired ? "repaired" : "flagged";
}

}  // namespace log_command

void totals_of_log(arguments words) {
  using namespace plenum;
  using namespace plenum::literals;
  using log_command::cell;

  const job_log jobs =
      words[0] == "-" ? read_job_log(std::cin, "standard input") : read_job_log(words[0]);
  const log_totals totals = totals_of(jobs);
  const auto wait = totals.wait ? std::optional(totals.wait->mean) : std::nullopt;
  fmt::print("jobs,gpu_hours,cpu_hours,mean_wait_s\n{},{},{},{}\n", totals.jobs,
             cell(totals.gpu_time, 1_gpu_h), cell(totals.core_time, 1_core_h), cell(wait, 1_s));

  if (totals.wait) {
    const bool eligible = totals.wait->origin == wait_origin::eligibility;
    fmt::print(stderr, "waits count from {}\n", eligible ? "eligibility" : "submission");
  }
  for (const row_note& note : jobs.report.notes) {
    fmt::print(stderr, "{} {} of {} rows, from line {}: {}\n", log_command::verb(note.action),
               note.rows, jobs.report.rows_read, note.first_line, note.reason);
  }
}

}  // namespace validation

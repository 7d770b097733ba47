// validate log FILE: the totals of a job log, blank where it cannot show one.

#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/telemetry/slurm/json.hpp"
#include "plenum/telemetry/totals.hpp"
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

/// Published summaries of traces count only the usable jobs, which held the scarce unit for some
/// time, and wait from submission.
void print_usable(plenum::job_log log) {
  using namespace plenum::literals;
  const bool gpus = scarce_unit_of(log) == plenum::scarce_unit::gpus;
  const auto drop = [&](auto unusable) { return std::erase_if(log.attempts, unusable); };
  const auto unstarted = drop([](const auto& job) { return !job.started; });
  const auto instant = drop([](const auto& job) { return !(*job.run_time > 0_s); });
  const auto without = drop([&](const auto& job) { return gpus && !(*job.gpus > 0_gpu); });
  fmt::print(stderr, "rows: read={} skipped={} not_started={} no_run_time={} no_gpu={} usable={}\n",
             log.report.rows_read, log.report.rows(plenum::row_action::skipped), unstarted, instant,
             without, log.attempts.size());

  for (plenum::job_record& job : log.attempts) job.eligible = {};
  const plenum::log_totals totals = totals_of(log);
  fmt::print(stderr, "usable: jobs={} gpu_hours={} cpu_hours={} node_hours={} span_s={}",
             totals.jobs, cell(totals.gpu_time, 1_gpu_h), cell(totals.core_time, 1_core_h),
             cell(totals.node_time, 1_node_h), cell(totals.span, 1_s));
  if (const auto wait = totals.waits) {
    fmt::print(stderr, " mean_wait_s={:.6f} median_wait_s={:.6f} p95_wait_s={:.6f}",
               wait->mean / 1_s, wait->median / 1_s, wait->p95 / 1_s);
  }
  fmt::print(stderr, "\n");
}

}  // namespace log_command

void totals_of_log(arguments words) {
  using namespace plenum;
  using namespace plenum::literals;
  using log_command::cell;

  job_log jobs = words[0] == "-" ? read_job_log(std::cin, "standard input", with_json())
                                 : read_job_log(words[0], with_json());
  const log_totals totals = totals_of(jobs);
  const auto wait = totals.waits ? std::optional(totals.waits->mean) : std::nullopt;
  fmt::print("jobs,gpu_hours,cpu_hours,mean_wait_s\n{},{},{},{}\n", totals.jobs,
             cell(totals.gpu_time, 1_gpu_h), cell(totals.core_time, 1_core_h), cell(wait, 1_s));

  if (totals.waits) {
    const bool eligible = totals.waits->origin == wait_origin::eligibility;
    fmt::print(stderr, "waits count from {}\n", eligible ? "eligibility" : "submission");
  }
  for (const row_note& note : jobs.report.notes) {
    fmt::print(stderr, "{} {} of {} rows, from line {}: {}\n", log_command::verb(note.action),
               note.rows, jobs.report.rows_read, note.first_line, note.reason);
  }
  log_command::print_usable(std::move(jobs));
}

const command log_entry{"log", {"FILE"}, totals_of_log};

}  // namespace validation

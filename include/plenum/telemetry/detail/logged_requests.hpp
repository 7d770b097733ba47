#pragma once

// From a log's records to the jobs that a replay takes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/math/rounding.hpp"
#include "plenum/simulate/detail/job_request.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/job_selection.hpp"
#include "plenum/units/detail/text.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

/// The attempts of a log that can be replayed, in file order.
struct logged_requests {
  scarce_unit unit = scarce_unit::processors;
  std::vector<job_request> jobs{};
  std::vector<std::size_t> attempts{};  ///< Each job's place in `job_log::attempts`.
  std::int64_t holding_nothing = 0;     ///< Started, but ran for no time or held none of the unit.
  std::int64_t incomplete = 0;          ///< Started, but lack a submit time, a size or a run time.
  std::int64_t of_other_types = 0;      ///< Held GPUs, but not of the type asked for.
};

/// Each attempt that started is one job, which arrives when it became eligible.
inline logged_requests requests_of(const job_log& log, const job_selection& choice = {}) {
  if (choice.gpu_type && choice.unit == scarce_unit::processors) {
    fail("a GPU type is chosen, but the unit is processors");
  }
  logged_requests result{.unit = choice.gpu_type ? scarce_unit::gpus
                                                 : choice.unit.value_or(scarce_unit_of(log))};
  const bool has_gpus = result.unit == scarce_unit::gpus;
  const name_id sole = sole_gpu_type_of(log);
  for (std::size_t i = 0; i < log.attempts.size(); ++i) {
    const job_record& attempt = log.attempts[i];
    if (!attempt.started) continue;
    const recorded<duration> arrives = attempt.eligible ? attempt.eligible : attempt.submit;
    const bool has_size = has_gpus ? attempt.gpus.has_value() : attempt.cores.has_value();
    if (!arrives || !has_size || !attempt.run_time) {
      ++result.incomplete;
      continue;
    }
    const std::int64_t size =
        ceil_count(has_gpus ? *attempt.gpus / 1_gpu : *attempt.cores / 1_core);
    if (size == 0 || *attempt.run_time == 0_s) {
      ++result.holding_nothing;
      continue;
    }
    if (choice.gpu_type &&
        !equal_ignoring_case(log.names[gpu_type_of(attempt, sole)], *choice.gpu_type)) {
      ++result.of_other_types;
      continue;
    }
    result.jobs.push_back({*arrives, size, *attempt.run_time, attempt.time_limit.value_or({})});
    result.attempts.push_back(i);
  }
  return result;
}

}  // namespace plenum::detail

#pragma once

// What a log's cluster is sized in.

#include <algorithm>
#include <cstdint>

#include "plenum/telemetry/job_log.hpp"

namespace plenum {

/// What a cluster's size is counted in.
enum class scarce_unit : std::uint8_t { gpus, processors };

/// What a log's jobs mostly hold: GPUs, if the attempts that held any are at least half of those
/// that ran, or took at least half of the core time.
[[nodiscard]] inline scarce_unit scarce_unit_of(const job_log& log) {
  // A GPU job often asks for one core and leaves the rest of its share of the node idle. Eight is
  // an assumption, at the low end of what GPU servers have.
  constexpr double fewest_cores_per_gpu = 8;
  std::int64_t lead_in_attempts = 0;
  double lead_in_time = 0;
  bool any_gpus = false;
  for (const job_record& attempt : log.attempts) {
    const double gpus = attempt.gpus.value_or({}).base;
    const double cores = (std::max)(attempt.cores.value_or({}).base, fewest_cores_per_gpu * gpus);
    if (!attempt.started || cores == 0) continue;
    const int side = gpus > 0 ? 1 : -1;
    any_gpus = any_gpus || gpus > 0;
    lead_in_attempts += side;
    lead_in_time += side * cores * attempt.run_time.value_or({}).base;
  }
  return any_gpus && (lead_in_attempts >= 0 || lead_in_time >= 0) ? scarce_unit::gpus
                                                                  : scarce_unit::processors;
}

/// The type that a log's untyped GPUs count as: the one that its other jobs held, if they name just
/// one. Else `name_id::none`.
[[nodiscard]] inline name_id sole_gpu_type_of(const job_log& log) {
  name_id sole = name_id::none;
  for (const job_record& attempt : log.attempts) {
    if (attempt.gpu_type == name_id::none || attempt.gpu_type == sole) continue;
    if (!attempt.started || !(*attempt.gpus > gpu_count{})) continue;
    if (sole != name_id::none) return name_id::none;
    sole = attempt.gpu_type;
  }
  return sole;
}

namespace detail {

/// The type of an attempt's GPUs, given its log's `sole_gpu_type_of`.
constexpr name_id gpu_type_of(const job_record& attempt, name_id sole) {
  return attempt.gpu_type == name_id::none && *attempt.gpus > gpu_count{} ? sole : attempt.gpu_type;
}

}  // namespace detail
}  // namespace plenum

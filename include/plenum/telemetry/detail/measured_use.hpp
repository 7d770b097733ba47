#pragma once

// What sacct measured of a job: TotalCPU, MaxRSS and TRESUsageInTot. A cluster that gathers nothing
// prints zeros or markers, so a cell that is zero or unreadable is unknown and no error.

#include <algorithm>
#include <string_view>

#include "plenum/telemetry/detail/durations.hpp"
#include "plenum/telemetry/detail/tres.hpp"

namespace plenum::detail {

inline recorded<core_time> parse_used_core_time(std::string_view text) {
  const double seconds = parse_slurm_duration(text).value_or(duration{}).base;
  return seconds > 0 ? recorded(core_time{seconds}) : std::nullopt;
}

/// Raises `peak` to an amount such as "3164K". Unlike a request, a bare number is in bytes.
inline void raise_peak(recorded<data_size, float>& peak, std::string_view text) {
  const auto amount = take_decimal(text);
  if (!amount || *amount == 0) return;
  const data_size size{*amount * take_binary_prefix(text).value_or(1)};
  if (text.empty() && !(*peak > size)) peak = size;
}

/// Adds the TRESUsageInTot of a step that lasted `share` of its job. Slurm sums `gpuutil` over the
/// step's GPUs, so 150 is one and a half busy GPUs.
inline void add_step_usage(job_record& job, std::string_view list, double share) {
  drop_cut_entry(list);
  while (!list.empty()) {
    std::string_view value = take_until(list, ',');
    const std::string_view key = take_until(value, '=');
    if (key == "mem") raise_peak(job.peak_memory, value);
    if (key == "gres/gpumem") raise_peak(job.peak_gpu_memory, value);
    if (key != "gres/gpuutil" || !(*job.gpus > gpu_count{})) continue;
    if (const auto percent = parse_slurm_count(value)) {
      const gpu_count busy = job.busy_gpus.value_or({}) + gpu_count{*percent / 100 * share};
      job.busy_gpus = (std::min)(busy, *job.gpus);
    }
  }
}

}  // namespace plenum::detail

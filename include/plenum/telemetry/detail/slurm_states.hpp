#pragma once

// The job state codes of sacct(1).

#include <array>
#include <optional>
#include <string_view>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/job_log.hpp"

namespace plenum::detail {

struct slurm_state {
  std::string_view name;
  std::string_view code;
  job_state state;
};

inline constexpr auto slurm_states = std::to_array<slurm_state>({
    {"COMPLETED", "CD", job_state::completed},
    {"FAILED", "F", job_state::failed},
    {"CANCELLED", "CA", job_state::cancelled},
    {"TIMEOUT", "TO", job_state::timed_out},
    {"RUNNING", "R", job_state::running},
    {"PENDING", "PD", job_state::pending},
    {"OUT_OF_MEMORY", "OOM", job_state::out_of_memory},
    {"NODE_FAIL", "NF", job_state::node_failed},
    {"PREEMPTED", "PR", job_state::preempted},
    {"REQUEUED", "RQ", job_state::requeued},
    {"SUSPENDED", "S", job_state::suspended},
    {"RESIZING", "RS", job_state::resized},
    {"BOOT_FAIL", "BF", job_state::node_failed},
    {"DEADLINE", "DL", job_state::timed_out},
    {"REVOKED", "RV", job_state::cancelled},
    {"COMPLETING", "CG", job_state::running},
    {"CONFIGURING", "CF", job_state::running},
    {"STOPPED", "ST", job_state::suspended},
    {"REQUEUE_HOLD", "RH", job_state::requeued},
    {"REQUEUE_FED", "RF", job_state::requeued},
    {"SPECIAL_EXIT", "SE", job_state::requeued},
});

/// Also "CANCELLED by 1234", and a name that a fixed-width column cut, such as "OUT_OF_ME+".
inline std::optional<job_state> parse_slurm_state(std::string_view text) {
  const std::string_view word = take_while(text, [](char c) { return is_letter(c) || c == '_'; });
  const bool cut = text == "+" && word.size() >= 3;
  if (!text.empty() && !cut && !text.starts_with(' ')) return std::nullopt;
  for (const slurm_state& each : slurm_states) {
    const std::string_view name = cut ? each.name.substr(0, word.size()) : each.name;
    if (equal_ignoring_case(word, name) || word == each.code) return each.state;
  }
  return std::nullopt;
}

}  // namespace plenum::detail

#pragma once

// Where the time of one step of a serving engine goes.

#include <cstdint>

#include "plenum/workloads/detail/lane_of.hpp"

namespace plenum {

/// What one lane works on in one step: decode, prefill, or both.
struct engine_step {
  std::int64_t sequences = 0;  ///< That each decode one token.
  token_count context{};       ///< Of each of them.
  std::int64_t prompts = 0;    ///< That are prefilled whole.
  token_count prompt{};        ///< The length of each.
};

/// A step's time, by term.
struct engine_step_time {
  duration matrices{};  ///< Reading and multiplying the weights that every token uses.
  duration experts{};   ///< The same for the routed experts that the step touches.
  duration attention{};
  duration elementwise{};  ///< Norms, activations and routing.
  duration communication{};
  duration launch{};  ///< The fixed time of kernels, and waiting for the host to start them.
  duration host{};    ///< Sampling and scheduling.

  /// The terms do not overlap, so they add.
  [[nodiscard]] constexpr duration total() const {
    return matrices + experts + attention + elementwise + communication + launch + host;
  }
};

/// Through all of a pipeline's stages. Whether the step fits in memory is for `memory_of` to say.
[[nodiscard]] constexpr engine_step_time time_of(const engine_step& step,
                                                 const model_server& server,
                                                 const platform& machine) {
  detail::check(server);
  detail::require_non_negative("engine_step.sequences", step.sequences);
  detail::require_non_negative("engine_step.context", step.context);
  detail::require_non_negative("engine_step.prompts", step.prompts);
  const detail::serving_lane lane = detail::lane_of(server, machine);
  auto load = static_cast<double>(step.sequences) * lane.decode(step.context / 1_tok, 0);
  if (step.prompts > 0) {
    detail::require(step.prompt >= 1_tok, "engine_step.prompt", step.prompt, "1 token or more");
    load = load + static_cast<double>(step.prompts) * lane.prefill(step.prompt / 1_tok);
  }
  const detail::step_seconds t = lane.cost.terms(load);
  return {t.matrices * 1_s,      t.experts * 1_s, t.attention * 1_s, t.elementwise * 1_s,
          t.communication * 1_s, t.launch * 1_s,  t.host * 1_s};
}

}  // namespace plenum

#pragma once

// The distribution of the time to first token under Poisson arrivals: the rest of the step in
// progress, the prompts ahead (an M/G/1 queue), and the request's own steps.

#include <algorithm>
#include <array>
#include <cstddef>

#include "plenum/workloads/detail/admission_wait.hpp"

namespace plenum::detail {

/// The prompts ahead of a request, if prefill ran in full steps.
struct prefill_queue {
  double per_token = 0;      // what one prompt token adds to a full step
  double busy = 0;           // the chance of finding any
  double mean_wait = 0;      // of those who do
  double wait_variance = 0;  // of those who do
};

/// The first two moments of the wait are Takacs's (1962).
constexpr prefill_queue prefill_queue_of(const lane_traffic& t, const steady_state& s) {
  prefill_queue queue;
  std::array<double, 3> moments{};
  for (const auto& p : t.prompts) {
    const step_load load = t.lane.prefill(p.tokens);
    const double steps = load.prompt_tokens / s.room;
    const double service = steps * t.lane.cost.time(s.running + (1 / steps) * load);
    queue.per_token += p.weight * (service - steps * s.decode_step) / t.prefill.prompt_tokens;
    double term = p.weight;
    for (double& moment : moments) moment += term *= service;
  }
  queue.busy = (std::min)(s.rate * moments[0], 0.9999);
  const double wait = s.rate * moments[1] / (2 * (1 - queue.busy));
  const double wait_square = 2 * square(wait) + s.rate * moments[2] / (3 * (1 - queue.busy));
  queue.mean_wait = wait / queue.busy;
  queue.wait_variance = wait_square / queue.busy - square(queue.mean_wait);
  return queue;
}

class first_token_tail {
 public:
  /// `handover` is the time to send one token's cache in one layer to another pool.
  constexpr first_token_tail(const lane_traffic& t, const steady_state& s,
                             const admission_wait& admission, double handover)
      : queue_(prefill_queue_of(t, s)),
        admission_(admission),
        plain_step_(t.role == lane_role::prefill ? 1e-9 : s.decode_step) {
    const double prompt = t.prefill.prompt_tokens;
    const double load = (std::min)(s.rate * queue_.per_token * prompt, 0.9999);
    const double full_step = s.decode_step + queue_.per_token * s.room;
    const double group_step = s.decode_step + s.delay_from(t.lane.cost, s.group * t.prefill);
    const double fixed =
        (std::max)(group_step - s.group * queue_.per_token * prompt, s.decode_step);
    prefill_step_ = (std::min)(fixed / (1 - load), full_step);
    in_prefill_ = (std::min)(s.rate / s.group * group_step, 1.0);

    add_prompts_behind(t, load, (std::max)(full_step - fixed, 0.0), s.room);

    for (const auto& p : t.prompts) {
      const step_load own = t.lane.prefill(p.tokens);
      const double steps = ceil(own.prompt_tokens / s.room);
      const double companions =
          (std::min)(s.rate * prefill_step_, (steps * s.room - own.prompt_tokens) / prompt);
      const step_load chunk = (1 / steps) * (own + companions * t.prefill);
      own_[count_++] = {.time = t.lane.front_end + steps * t.lane.cost.time(s.running + chunk) +
                                handover * t.lane.reach.at(p.tokens),
                        .weight = p.weight};
    }
  }

  [[nodiscard]] constexpr double chance_above(double time) const {
    const double mean_wait = queue_.busy * queue_.mean_wait + prefill_step_ / 2;
    double chance = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const double allowed = time - own_[i].time;
      const double late = wait_above(allowed);
      const double late_if_full =
          (std::max)(admission_.chance_above(allowed - mean_wait), late * admission_.chance);
      chance += own_[i].weight * (late * (1 - admission_.chance) + late_if_full);
    }
    return chance;
  }

 private:
  /// Prompts that arrive behind a request, before its last step starts, delay it as far as they
  /// fit in that step. `filled` is the time of a step's worth of them.
  constexpr void add_prompts_behind(const lane_traffic& t, double load, double filled,
                                    double room) {
    // Both are set against the simulator.
    constexpr double open_share = 0.5;  // of the wait
    constexpr double bunching = 2.5;    // their variance, over that of a Poisson stream
    const double prompt = t.prefill.prompt_tokens;
    const double free_part = (std::max)(1 - prompt / (2 * room), 0.0) / 2;
    const double behind = (std::min)(open_share * load * queue_.mean_wait, free_part * filled);
    if (behind <= 0) return;
    const double lump =
        queue_.per_token * prompt * t.prompts.mean_square() / square(t.prompts.mean());
    queue_.wait_variance *= square(1 + square(behind / queue_.mean_wait) / (open_share * load));
    queue_.wait_variance += bunching * behind * (std::min)(lump, filled);
    queue_.mean_wait += behind;
  }

  [[nodiscard]] constexpr double wait_above(double time) const {
    const auto rest_of = [&](double step) { return std::clamp(1 - time / step, 0.0, 1.0); };
    const double alone =
        in_prefill_ * rest_of(prefill_step_) + (1 - in_prefill_) * rest_of(plain_step_);
    const double queued = gamma_tail(time, queue_.mean_wait + prefill_step_ / 2,
                                     queue_.wait_variance + square(prefill_step_) / 12);
    return (1 - queue_.busy) * alone + queue_.busy * queued;
  }

  struct own_time {
    double time = 0;
    double weight = 0;
  };

  prefill_queue queue_;
  admission_wait admission_;
  double plain_step_;
  double prefill_step_ = 0;  // its fixed part, stretched by the prompts that come meanwhile
  double in_prefill_ = 0;    // the share of time in such steps
  std::array<own_time, length_points::most> own_{};
  std::size_t count_ = 0;
};

}  // namespace plenum::detail

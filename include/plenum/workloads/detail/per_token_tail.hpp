#pragma once

// The distribution of a request's mean time per output token under Poisson arrivals.
//
// Each arrival lengthens one step by its prefill and many by its decode, and longer steps catch
// more arrivals. Counted in steps this is a self-exciting process, whose spectrum (Hawkes, 1971)
// has a white part from prefill and a slow part from the size of the batch. A request averages
// both over its own length.

#include <algorithm>

#include "plenum/workloads/detail/admission_wait.hpp"

namespace plenum::detail {

class per_token_tail {
 public:
  constexpr per_token_tail(const lane_traffic& t, const steady_state& s,
                           const admission_wait& admission)
      : outputs_(&t.outputs), joins_late_(t.role == lane_role::decode), admission_(admission) {
    const double steps = t.decode_steps;
    if (steps == 0) return;
    const double steps_square = t.outputs.mean_of([](double n) { return square(n - 1); });

    // Slopes are taken over one standard deviation of the batch.
    const double batch = s.running.sequences;
    const double more = (std::min)(sqrt(batch), (std::max)(s.room - 1, 1e-3));
    const double more_arrivals = s.arrivals * more / batch;
    const double per_sequence =
        (std::max)(settle(t, s.arrivals, batch + more, s.group).mean_step - s.mean_step, 0.0) /
        more;
    const double per_prompt =
        (std::max)(settle(t, s.arrivals + more_arrivals, batch, s.group).mean_step - s.mean_step,
                   0.0) /
        more_arrivals;

    const double prefill_slack = (std::max)(1 - s.rate * per_prompt, 1e-3);
    const double slack = (std::max)(prefill_slack - s.rate * per_sequence * steps, 1e-3);
    // A long prompt costs more both to prefill and to attend to in every later step.
    const double prompt_spread = per_prompt * prefill_variation(t, s);
    const double sequence_spread = t.lane.cost.per_cache_read * spread_of_reads(t);
    const double prompt_square =
        square(prompt_spread) + (std::max)(square(per_prompt), switching_noise(s) / s.arrivals);
    const double request_square =
        prompt_square + 2 * steps * (per_prompt * per_sequence + prompt_spread * sequence_spread) +
        steps_square * (square(per_sequence) + square(sequence_spread));
    white_ = s.arrivals * prompt_square / square(prefill_slack);
    slow_ = s.arrivals * request_square / square(slack) - white_;
    memory_ = steps_square / (2 * steps) * prefill_slack / slack;
    mean_ = s.mean_step + per_sequence;  // the request adds itself to the batch
    // Prompts that arrive during a request's own prefill hold up its first steps.
    const double caught = s.rate * (s.mean_step - s.decode_step) / s.arrivals / prefill_slack;
    wake_ = caught * per_prompt;
    wake_variance_ = caught * prompt_square / square(prefill_slack);
    prompt_steps_ = per_prompt / mean_;
    own_ = square(sequence_spread / slack);
    // In a Hawkes process, the skew over the variation runs from that of one arrival's delay, when
    // idle, to 3 at full load. The first is 1 + variation^2 for a log-normal delay; it is set
    // against the simulator, where at most one prefill in a step makes equal delays less skewed.
    const double one_delay = 0.75 + 2 * square(prompt_spread / (std::max)(per_prompt, 1e-12));
    skew_ = one_delay * slack + 3 * (1 - slack);
    least_ = (std::max)(s.decode_step - per_sequence * batch, 0.0);
  }

  [[nodiscard]] constexpr double chance_above(double time) const {
    if (mean_ == 0) return 0;
    return outputs_->mean_of([&](double output) {
      if (output < 1.5) return 0.0;  // rounds to one token, which prefill gives
      const double steps = (std::max)(output - 1, 1.0);
      const double held = admission_.chance_above((time - mean_) * steps);
      return (std::min)(while_running(time, steps) + (joins_late_ ? held : 0), 1.0);
    });
  }

 private:
  static constexpr double spread_of_reads(const lane_traffic& t) {
    const double output = t.held_tokens - t.prompts.mean();
    return sqrt(t.coarse_prompts.mean_of([&](double prompt) {
      return square(t.lane.decode(prompt, output).cache_reads - t.decode.cache_reads);
    }));
  }

  /// The standard deviation of a prompt's delay, over its mean.
  static constexpr double prefill_variation(const lane_traffic& t, const steady_state& s) {
    if (t.role == lane_role::decode) return 0;
    double sum = 0;
    double squares = 0;
    for (const auto& p : t.coarse_prompts) {
      const double delay = s.delay_from(t.lane.cost, s.group * t.lane.prefill(p.tokens));
      sum += p.weight * delay;
      squares += p.weight * square(delay);
    }
    return sqrt((std::max)(squares / square(sum) - 1, 0.0));
  }

  /// The variance of a step, given the last, from whether it has prefill at all. It exceeds that
  /// of a Poisson count of prompts where a prefill's cost is mostly fixed.
  static constexpr double switching_noise(const steady_state& s) {
    const double with_prefill = (std::min)(s.arrivals / s.group, 1.0);
    const double delay = (s.mean_step - s.decode_step) / with_prefill;
    return square(delay) * (with_prefill * s.stops * (1 - s.stops) +
                            (1 - with_prefill) * s.starts * (1 - s.starts));
  }

  [[nodiscard]] constexpr double while_running(double time, double steps) const {
    const double lives = steps / memory_;
    const double slow = slow_ * (1 + expm1(-lives) / lives);
    // A request that joins from another pool waits half a step.
    const double stretch = joins_late_ ? 1 + 0.5 / steps : 1;
    // For answers much longer than a prefill, `skewed_tail` already holds the wake.
    const double wake = (std::min)(3 * prompt_steps_ / steps, 1.0) / steps;
    return skewed_tail(time, mean_ * stretch + wake * wake_,
                       (white_ + slow + wake * wake_variance_) / steps + own_);
  }

  /// A shifted gamma distribution. More requests arrive during slow spells, which raises the mean
  /// and the variance that they see; by how much is set against the simulator.
  [[nodiscard]] constexpr double skewed_tail(double time, double average, double variance) const {
    const double bias = variance / average;
    const double wider =
        1 + 0.4 * (std::min)(skew_ * bias / (std::max)(average - least_, 1e-9), 1.0);
    const double seen = average + 0.75 * bias;
    const double above_least = 2 * (std::max)(seen - least_, 1e-9) / skew_;
    return gamma_tail(time - seen + above_least, above_least, (std::max)(wider * variance, 1e-18));
  }

  const length_points* outputs_;
  bool joins_late_;
  admission_wait admission_;
  double mean_ = 0;
  double skew_ = 2;  // over the variation, above the time of an empty step
  double own_ = 0;   // variance from the request's own context
  double least_ = 0;
  double white_ = 0;  // variance of a step that averages out at once
  double slow_ = 0;   // and that which takes `memory_` steps to
  double memory_ = 0;
  double wake_ = 0;  // seconds, over the whole answer
  double wake_variance_ = 0;
  double prompt_steps_ = 0;  // what one prompt adds, in mean steps
};

}  // namespace plenum::detail

#pragma once

// A lane in steady state under continuous batching with chunked prefill: the means.

#include <algorithm>
#include <array>

#include "plenum/workloads/detail/length_points.hpp"
#include "plenum/workloads/detail/serving_step.hpp"

namespace plenum::detail {

/// The phases of a request that a lane serves.
enum class lane_role : unsigned char { both, prefill, decode };

/// A lane and the requests that it gets, at no particular rate.
struct lane_traffic {
  serving_lane lane;
  lane_role role;
  length_points prompts;
  length_points coarse_prompts;  // enough for a mean
  length_points outputs;
  double decode_steps = 0;  // of a request, whose first token comes from its prefill
  step_load prefill;        // of the mean request
  step_load decode;         // of the mean running sequence
  double held_tokens = 0;   // by the mean running sequence
  double slots = 0;         // sequences that run at once

  constexpr lane_traffic(const serving_lane& on, const request_mix& requests,
                         lane_role phases = lane_role::both)
      : lane(on),
        role(phases),
        prompts(requests.prompt, length_points::most),
        coarse_prompts(requests.prompt, 9),
        outputs(requests.output, length_points::most / 2) {
    lane.prefix_hits = requests.prefix_hits;
    if (role != lane_role::decode) {
      for (const auto& p : prompts) prefill = prefill + p.weight * lane.prefill(p.tokens);
    }
    double running_output = 0;
    if (role != lane_role::prefill) {
      decode_steps = (std::max)(outputs.mean() - 1, 0.0);
      // Long answers stay longer, so a batch holds more than their share of them.
      running_output = outputs.mean_square() / outputs.mean();
    }
    decode = lane.decode(prompts.mean(), running_output);
    held_tokens = prompts.mean() + running_output;
    slots = std::clamp(floor(lane.cache / lane.reach.at(held_tokens)), 1.0, lane.max_batch);
  }

  /// The most requests that start in the mean step: the token budget and the slots each limit it.
  [[nodiscard]] constexpr double most_arrivals() const {
    const double by_budget =
        lane.token_budget / (std::max)(prefill.prompt_tokens + decode_steps, 1.0);
    return (std::min)(by_budget, slots / (decode_steps + (role == lane_role::decode ? 1e-9 : 1)));
  }
};

struct steady_state {
  double arrivals = 0;     // requests in the mean step
  step_load running;       // the sequences that decode in every step
  double decode_step = 0;  // the time of a step without prefill
  double room = 0;         // prompt tokens that fit in a step
  double group = 1;        // prompts that share a prefill
  double mean_step = 0;
  double rate = 0;    // requests a second
  double starts = 0;  // the chance of prefill after a step without
  double stops = 1;   // the chance of none after a step with

  /// What `prompts` add to the steps that they pass through, in chunks of at most `room`.
  [[nodiscard]] constexpr double delay_from(const step_model& cost,
                                            const step_load& prompts) const {
    if (prompts.prompt_tokens == 0) return 0;
    const auto delay = [&](double share) {
      return cost.time(running + share * prompts) - decode_step;
    };
    const double chunk = room / prompts.prompt_tokens;
    const double full_chunks = (std::max)(ceil(1 / chunk - 1e-9) - 1, 0.0);
    return delay(1 - full_chunks * chunk) + (full_chunks > 0 ? full_chunks * delay(chunk) : 0);
  }
};

/// The delay that a group of prompts adds, sampled at two sizes with about the mean, variance and
/// skew of a Poisson count that is known to be at least 1.
class group_delay {
 public:
  constexpr group_delay(const lane_traffic& t, const steady_state& s, double largest)
      : size_(s.group) {
    const double extra = s.group - 1;
    const double lean = 0.5 + 0.3 * extra;
    const double spread = sqrt(extra * (1 + 0.3 * extra) + lean * lean);
    const double few = (std::max)(s.group + lean - spread, 1.0);
    const double many = (std::min)(s.group + lean + spread, largest);
    of_many_ = of_few_ = delay_of(t, s, few);
    if (many <= few + 1e-6) return;
    of_many_ = delay_of(t, s, many);
    share_of_many_ = (s.group - few) / (many - few);
    slope_ = (of_many_ - of_few_) / (many - few);
  }

  /// For groups of a mean size near the one sampled.
  [[nodiscard]] constexpr double mean(double size) const {
    return of_few_ + share_of_many_ * (of_many_ - of_few_) + slope_ * (size - size_);
  }

  /// The chance that no request arrives during the delay.
  [[nodiscard]] constexpr double chance_of_none(double size, double rate) const {
    const double shift = slope_ * (size - size_);
    return (1 - share_of_many_) * exp(-rate * (std::max)(of_few_ + shift, 0.0)) +
           share_of_many_ * exp(-rate * (std::max)(of_many_ + shift, 0.0));
  }

 private:
  static constexpr double delay_of(const lane_traffic& t, const steady_state& s, double count) {
    const double root = sqrt(count);  // the spread of a sum grows as the root of its terms
    return t.coarse_prompts.mean_of([&](double prompt) {
      return s.delay_from(t.lane.cost, (count - root) * t.prefill + root * t.lane.prefill(prompt));
    });
  }

  double size_;
  double of_few_ = 0;
  double of_many_ = 0;
  double share_of_many_ = 0;
  double slope_ = 0;
};

/// Prompts that arrive during one step share the next, and with it the fixed cost of a prefill.
/// Their number follows from a chain of two states: the next step has prefill, or it has none.
constexpr void settle_groups(const lane_traffic& t, steady_state& s) {
  const double chunks = (std::max)(t.prefill.prompt_tokens / s.room, 1.0);
  const double largest = std::clamp(s.room / t.prefill.prompt_tokens, 1.0, t.slots);
  s.group = std::clamp(s.group, 1.0, largest);
  const group_delay delay(t, s, largest);
  const auto next_group = [&](double group) {
    s.group = group;
    s.mean_step = s.decode_step + s.arrivals * (std::max)(delay.mean(group), 0.0) / group;
    s.rate = s.arrivals / s.mean_step;
    s.starts = -expm1(-s.rate * s.decode_step);
    s.stops = (1 - s.starts) * delay.chance_of_none(group, s.rate);
    return std::clamp(s.arrivals * (chunks + s.stops / s.starts), 1.0, largest);
  };
  double group = s.group;
  for (int round = 0; round < 8; ++round) {  // Steffensen's iteration
    const double once = next_group(group);
    if (abs(once - group) < 1e-4 * group) return;
    const double gain = (next_group(once) - once) / (once - group);
    group = std::clamp(group + (once - group) / (1 - (std::min)(gain, 0.9)), 1.0, largest);
  }
}

/// The state in which `arrivals` requests start in the mean step and `batch` sequences decode.
/// `group` is that of a state nearby, or 0.
constexpr steady_state settle(const lane_traffic& t, double arrivals, double batch,
                              double group = 0) {
  steady_state s{.arrivals = arrivals, .running = batch * t.decode};
  s.mean_step = s.decode_step = t.lane.cost.time(s.running);
  s.room = (std::max)(t.lane.token_budget - batch, 1.0);
  s.rate = arrivals / s.mean_step;
  if (t.role == lane_role::decode) return s;
  s.group = group > 0 ? group : 1 + arrivals;
  settle_groups(t, s);
  if (group == 0) settle_groups(t, s);
  return s;
}

/// By Little's law, the batch is the arrivals in a step times the steps that each stays.
constexpr steady_state settle(const lane_traffic& t, double arrivals) {
  return settle(t, arrivals, arrivals * t.decode_steps);
}

}  // namespace plenum::detail

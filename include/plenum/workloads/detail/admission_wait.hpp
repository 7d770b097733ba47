#pragma once

// The wait for a place in the batch, when the KV cache or the batch limit is full.

#include <algorithm>

#include "plenum/workloads/detail/lane_traffic.hpp"

namespace plenum::detail {

/// Exponential, for the share of requests that wait at all.
struct admission_wait {
  double chance = 0;
  double mean = 1;

  [[nodiscard]] constexpr double chance_above(double time) const {
    return chance == 0 ? 0 : chance * exp(-(std::max)(time, 0.0) / mean);
  }
};

/// Erlang's C formula for servers that slow down as the batch grows. Unequal requests fill the
/// cache in larger lumps, as in Hayward's approximation, and unequal work lengthens the wait, as
/// in Allen and Cunneen's.
constexpr admission_wait admission_wait_of(const lane_traffic& t, const steady_state& now,
                                           const steady_state& full) {
  if (t.decode_steps == 0) return {};
  const double prompt = t.prompts.mean();
  const double prompt_variance = t.prompts.mean_square() - square(prompt);
  const auto relative_square = [&](double output) {
    return (square(prompt + output) + prompt_variance) / square(t.held_tokens);
  };
  const double output = t.outputs.mean();
  constexpr double blocking =
      1.5;  // a large request holds up small ones; set against the simulator
  const double unevenness =
      t.outputs.mean_of([&](double n) { return n / output * relative_square(n); }) - 1;
  const double lump = t.slots < t.lane.max_batch ? 1 + blocking * unevenness : 1;
  const double work_square =
      t.outputs.mean_of([&](double n) { return square(n / output) * relative_square(n); });

  const double batch = now.running.sequences;
  const double slope =
      (full.mean_step - now.mean_step) / (std::max)(full.running.sequences - batch, 1e-9);
  const auto departures = [&](double sequences) {
    const double step = (std::max)(now.mean_step + slope * (sequences - batch), 1e-9);
    return sequences / (t.decode_steps * step);
  };
  const double places = (std::max)(t.slots - (lump - 1), 1.0);
  double states_below = 0;  // their chance, over that of a full batch
  double state = 1;
  for (int below = 0; places > below * lump && state > 1e-6 * states_below; ++below) {
    state *= departures(places - below * lump) / now.rate;
    states_below += state;
    if (states_below > 1e9) return {};
  }
  const double spare = (std::max)(1 - now.rate / departures(places), 1e-4);
  return {.chance = 1 / (1 + spare * states_below),
          .mean = work_square / (2 * departures(places) * spare)};
}

}  // namespace plenum::detail

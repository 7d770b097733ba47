#pragma once

#include <algorithm>
#include <cstdint>

#include "plenum/math/detail/roots.hpp"

namespace plenum::detail {

/// The first count from `low` on that passes, if all above it do; `high`, untried, if none does.
template <class Passes>
std::int64_t bisected(std::int64_t low, std::int64_t high, Passes passes) {
  return high - last_count_where([&](std::int64_t fewer) { return passes(high - fewer); }, 0,
                                 high - low + 1);
}

struct least_count {
  std::int64_t best;
  std::int64_t lowest_tried;  ///< Every count from this one up to `best`, which is left out, fails.
};

/// The least count from `least` on that passes, or `enough` if none below that does. A larger
/// cluster can have longer waits, so bisection only finds a first answer; the counts below it are
/// then tried in turn, until `effort` more is spent. `trial` has `passes(count)` and `effort()`.
template <class Trial>
least_count least_passing(Trial& trial, std::int64_t least, std::int64_t enough,
                          std::int64_t effort) {
  std::int64_t best =
      bisected(least, enough, [&](std::int64_t count) { return trial.passes(count); });
  const std::int64_t spent = trial.effort();
  std::int64_t lowest_tried = (std::max)(least, best - 1);
  while (lowest_tried > least && trial.effort() - spent < effort) {
    if (trial.passes(--lowest_tried)) best = lowest_tried;
  }
  return {best, lowest_tried};
}

}  // namespace plenum::detail

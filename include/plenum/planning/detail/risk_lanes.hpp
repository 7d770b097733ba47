#pragma once

// A few plans side by side in one future. Each lane does the same operations in the same order
// whatever the width of the vectors, and none is fused, so every processor gives the same bits.

#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "plenum/planning/detail/expansion_futures.hpp"

namespace plenum::detail::expansion {

inline constexpr std::size_t lane_count = 4;
using lanes = std::array<double, lane_count>;

struct alignas(sizeof(lanes)) group_period {
  lanes capacity{};
  lanes idle_cost{};  ///< The present value of the upkeep of one unit.
  lanes purchases{};
};

struct plan_group {
  std::vector<group_period> periods;
  lanes quota{};
  lanes other_capital{};
  lanes running{};
};

struct group_outcome {
  lanes capital{};
  lanes running{};
  lanes energy{};
  lanes rental{};
  lanes penalty{};
  lanes idle{};
  lanes short_sum{};
  lanes short_peak{};

  [[nodiscard]] double cost(std::size_t lane) const {
    return capital[lane] + running[lane] + energy[lane] + rental[lane] + penalty[lane];
  }
};

struct group_run {
  const plan_group& group;
  const future& world;
  double weight;  ///< Added to `short_periods` wherever a plan is short.
  std::span<lanes> short_periods;
  group_outcome& outcome;
};

/// The lanes from `first` that fit a `Pack`, which is a double or a vector of them.
template <class Pack>
PLENUM_INLINE inline void run_lanes(const group_run& run, std::size_t first) {
  constexpr std::size_t size = sizeof(Pack);
  const Pack zero{};
  const Pack weight = zero + run.weight;
  const std::span<const future_period> world = run.world.periods;
  const std::span<const group_period> plans = run.group.periods;
  const std::span<lanes> short_periods = run.short_periods;
  Pack quota;
  Pack capital;
  std::memcpy(&quota, &run.group.quota[first], size);
  std::memcpy(&capital, &run.group.other_capital[first], size);
  Pack energy{};
  Pack rental{};
  Pack penalty{};
  Pack idle{};
  Pack short_sum{};
  Pack short_peak{};
  for (std::size_t t = 0; t < world.size(); ++t) {
    const future_period& now = world[t];
    Pack capacity;
    Pack idle_cost;
    Pack purchases;
    Pack counted;
    std::memcpy(&capacity, &plans[t].capacity[first], size);
    std::memcpy(&idle_cost, &plans[t].idle_cost[first], size);
    std::memcpy(&purchases, &plans[t].purchases[first], size);
    std::memcpy(&counted, &short_periods[t][first], size);
    const Pack needed = now.needed - zero;
    const Pack working = now.up * capacity;
    const Pack served = working < needed ? working : needed;
    const Pack over = needed - served;
    const Pack rented = over < quota ? over : quota;
    const Pack missing = over - rented;
    capital += now.price * purchases;
    energy += now.energy * served;
    rental += now.rental * rented;
    penalty += now.shortfall * missing;
    idle += idle_cost * (working - served);
    short_sum += missing;
    short_peak = short_peak > missing ? short_peak : missing;
    counted += missing > negligible ? weight : zero;
    std::memcpy(&short_periods[t][first], &counted, size);
  }
  std::memcpy(&run.outcome.capital[first], &capital, size);
  std::memcpy(&run.outcome.energy[first], &energy, size);
  std::memcpy(&run.outcome.rental[first], &rental, size);
  std::memcpy(&run.outcome.penalty[first], &penalty, size);
  std::memcpy(&run.outcome.idle[first], &idle, size);
  std::memcpy(&run.outcome.short_sum[first], &short_sum, size);
  std::memcpy(&run.outcome.short_peak[first], &short_peak, size);
}

#if defined(__GNUC__)
using narrow_pack [[gnu::vector_size(16)]] = double;
#else
using narrow_pack = double;
#endif

inline void run_narrow(const group_run& run) {
  for (std::size_t first = 0; first < lane_count; first += sizeof(narrow_pack) / sizeof(double)) {
    run_lanes<narrow_pack>(run, first);
  }
}

#if defined(__GNUC__) && defined(__x86_64__)
using wide_pack [[gnu::vector_size(sizeof(lanes))]] = double;

[[gnu::target("avx2")]] inline void run_wide(const group_run& run) { run_lanes<wide_pack>(run, 0); }
#endif

inline void run_group(const group_run& run) {
  run.outcome.running = run.group.running;
#if defined(__GNUC__) && defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return run_wide(run);
#endif
  run_narrow(run);
}

}  // namespace plenum::detail::expansion

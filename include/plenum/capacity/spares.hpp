#pragma once

#include <cstdint>

#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// How nodes fail and come back.
struct repair_cycle {
  duration node_mtbf = detail::required<duration>;  ///< Between failures that take a node out.
  duration repair = 24_h;  ///< Until it is back, on average; an assumption.
};

/// Nodes on standby.
struct spare_pool {
  std::int64_t nodes = 0;
  double in_repair = 0;  ///< On average.
  fraction coverage{};   ///< The share of time in which every failed node has been replaced.
};

/// The fewest spares that keep `nodes` running for a share of the time. The number in repair is
/// Poisson, whatever the distribution of repair times (Palm's theorem). That is slightly safe,
/// since fewer nodes run, and fail, while the spares are used up.
[[nodiscard]] constexpr spare_pool spares_of(std::int64_t nodes, const repair_cycle& cycle,
                                             fraction coverage = 99_pct) {
  detail::require_non_negative("the number of nodes", nodes);
  detail::require_positive("repair_cycle.node_mtbf", cycle.node_mtbf);
  detail::require_non_negative("repair_cycle.repair", cycle.repair);
  detail::require(coverage > 0 && coverage < 1, "the coverage", coverage,
                  "above 0 and below 100 %");
  const double mean = nodes * cycle.repair / cycle.node_mtbf;
  detail::require(mean <= 1e9, "the mean number of nodes in repair", mean, "at most 1e9");

  // Weights are relative to the least count that matters, so none underflows.
  const std::int64_t least = mean > 100 ? floor_count(mean - 10 * detail::sqrt(mean)) : 0;
  double total = 0;
  double weight = 1;
  for (std::int64_t count = least; weight > 1e-18 * total;) {
    total += weight;
    weight *= mean / static_cast<double>(++count);
  }
  std::int64_t spares = least;
  double covered = 1;
  for (weight = 1; covered < coverage * total; covered += weight) {
    weight *= mean / static_cast<double>(++spares);
  }
  return {.nodes = spares, .in_repair = mean, .coverage = fraction{covered / total}};
}

}  // namespace plenum

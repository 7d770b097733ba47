#pragma once

// How errors hang together from step to step, which decides a peak and a first crossing.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "plenum/units/detail/check.hpp"

namespace plenum::detail {

/// The normal score of a step's error has three parts, whose shares of its variance add up to 1.
struct error_dependence {
  double lasting = 0;      ///< The same at every step: the level was misjudged.
  double wandering = 0;    ///< A random walk, scaled to a variance of 1.
  double persistence = 0;  ///< The correlation from one step to the next of the rest.
};

/// The correlation of the scores that lie `lag` apart, and what a random walk's would be.
struct lagged_correlation {
  double lag = 0;
  double seen = 0;
  double of_walk = 0;
};

inline std::vector<lagged_correlation> lagged_correlations(
    const std::vector<std::vector<double>>& scores, std::size_t reach) {
  std::vector<lagged_correlation> found;
  for (std::size_t lag = 1; lag == 1 || 3 * lag <= 2 * reach; lag *= 2) {
    double products = 0;
    double squares = 0;
    double walk = 0;
    double pairs = 0;
    for (const std::vector<double>& row : scores) {
      for (std::size_t i = lag; i < row.size(); ++i) {
        if (std::isnan(row[i] + row[i - lag])) continue;
        products += row[i] * row[i - lag];
        squares += (row[i] * row[i] + row[i - lag] * row[i - lag]) / 2;
        walk += std::sqrt(static_cast<double>(i - lag + 1) / static_cast<double>(i + 1));
        pairs += 1;
      }
    }
    if (squares > 0) found.push_back({static_cast<double>(lag), products / squares, walk / pairs});
  }
  return found;
}

/// The parts that match the back-tests' correlations best: at lag 1 exactly, if they can.
inline error_dependence error_dependence_of(const std::vector<std::vector<double>>& scores,
                                            std::size_t reach) {
  constexpr int parts = 20;
  const std::vector<lagged_correlation> lags = lagged_correlations(scores, reach);
  error_dependence best;
  double least_misfit = infinity;
  for (int lasting = 0; lasting < parts && !lags.empty(); ++lasting) {
    for (int wandering = 0; lasting + wandering < parts; ++wandering) {
      error_dependence tried{1.0 * lasting / parts, 1.0 * wandering / parts};
      const double rest = 1 - tried.lasting - tried.wandering;
      const auto unexplained = [&](const lagged_correlation& at) {
        return at.seen - tried.lasting - tried.wandering * at.of_walk;
      };
      tried.persistence = std::clamp(unexplained(lags[0]) / rest, 0.0, 0.99);
      double misfit = 0;
      for (const lagged_correlation& at : lags) {
        const double miss = unexplained(at) - rest * std::pow(tried.persistence, at.lag);
        misfit += miss * miss / std::sqrt(at.lag);
      }
      if (misfit >= least_misfit) continue;
      least_misfit = misfit;
      best = tried;
    }
  }
  return best;
}

}  // namespace plenum::detail

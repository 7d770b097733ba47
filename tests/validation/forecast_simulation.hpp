#pragma once

// Synthetic daily demand with a known law, against which peaks and exhaustion dates are checked.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <vector>

#include "plenum/math/random.hpp"

namespace validation {

/// level + growth x day + a weekly wave + a random walk + noise that fades, or that times e^noise.
struct demand_law {
  std::string_view name;
  double growth = 0;
  double wave = 0;
  double walk = 0;         ///< The standard deviation of a day's step.
  double noise = 0;        ///< The standard deviation of a day's new noise.
  double persistence = 0;  ///< The share of the noise that a day keeps.
  bool multiplies = false;

  [[nodiscard]] std::vector<double> draw(std::size_t days, plenum::random_stream& random) const {
    std::vector<double> values;
    double level = 1000;
    double passing = 0;
    for (std::size_t day = 0; day < days; ++day) {
      level += growth + walk * random.normal();
      passing = persistence * passing + noise * random.normal();
      const double usual =
          level + wave * std::sin(2 * std::numbers::pi * static_cast<double>(day) / 7);
      values.push_back(multiplies ? usual * std::exp(passing) : usual + passing);
    }
    return values;
  }
};

inline constexpr std::array demand_laws{
    demand_law{.name = "weekly wave", .wave = 150, .noise = 40},
    demand_law{.name = "growth and lasting noise",
               .growth = 1,
               .wave = 100,
               .noise = 25,
               .persistence = 0.7},
    demand_law{.name = "random walk", .growth = 0.5, .walk = 8},
    demand_law{.name = "walk under noise", .growth = 1, .wave = 100, .walk = 5, .noise = 30},
    demand_law{.name = "skewed bursts",
               .wave = 200,
               .noise = 0.3,
               .persistence = 0.3,
               .multiplies = true}};

}  // namespace validation

#pragma once

#include <cstdint>
#include <numbers>

#include "plenum/math/detail/elementary.hpp"

namespace plenum {

/// Seeded draws that do not depend on the standard library's or Boost's distributions, which differ
/// between versions. SplitMix64 (Steele, Lea and Flood, 2014): give each thread, rank or future its
/// own `stream`, and the results do not depend on how the work is split.
class random_stream {
 public:
  /// The same seed and stream always give the same draws.
  constexpr explicit random_stream(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(seed + detail::scramble(stream)) {}

  /// 64 random bits.
  constexpr std::uint64_t bits() { return detail::scramble(state_ += 0x9e3779b97f4a7c15U); }

  /// Strictly between 0 and 1.
  constexpr double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

  constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// A whole number from 0 to `count` - 1.
  constexpr std::int64_t below(std::int64_t count) {
    detail::require_positive("count", count);
    return static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(count));
  }

  /// True for that share of calls.
  constexpr bool chance(fraction probability) { return uniform() < probability; }

  /// With a mean of 1.
  double exponential() { return -detail::log(uniform()); }

  /// With a mean of 0 and a standard deviation of 1 (Box and Muller, 1958).
  double normal() {
    const double radius = detail::sqrt(2 * exponential());
    return radius * detail::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::uint64_t state_;
};

}  // namespace plenum

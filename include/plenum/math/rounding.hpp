#pragma once

// Whole counts from ratios. 2.1 / 0.7 is 3.0000000000000004 in binary, and must not buy 4 servers.

#include <cstdint>

#include "plenum/math/detail/elementary.hpp"

namespace plenum {
namespace detail {

/// Two figures this close, relatively, differ only by rounding.
inline constexpr double rounding_tolerance = 1e-12;

constexpr double snap_to_whole(double ratio) {
  require(abs(ratio) < 0x1p62, "a count", ratio, "within 4.6e18 of zero");
  const double nearest = floor(ratio + 0.5);
  return abs(ratio - nearest) <= rounding_tolerance * abs(ratio) ? nearest : ratio;
}

}  // namespace detail

/// How many fit: `floor_count(44_kW / 10.2_kW)` is 4.
[[nodiscard]] constexpr std::int64_t floor_count(double ratio) {
  return static_cast<std::int64_t>(detail::floor(detail::snap_to_whole(ratio)));
}

/// How many it takes: `ceil_count(100_gpu / 8_gpu)` is 13.
[[nodiscard]] constexpr std::int64_t ceil_count(double ratio) {
  return static_cast<std::int64_t>(detail::ceil(detail::snap_to_whole(ratio)));
}

namespace detail {

/// For a count of zero or more and a divisor above zero.
constexpr std::int64_t divide_up(std::int64_t count, std::int64_t each) {
  return count / each + (count % each != 0 ? 1 : 0);
}

}  // namespace detail
}  // namespace plenum

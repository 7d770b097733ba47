#pragma once

// A distribution of lengths as a few weighted points, for sums in place of integrals.

#include <algorithm>
#include <array>
#include <cstddef>

#include "plenum/workloads/detail/tail_chances.hpp"
#include "plenum/workloads/request_mix.hpp"

namespace plenum::detail {

class length_points {
 public:
  struct point {
    double tokens = 0;
    double weight = 0;
  };
  static constexpr std::size_t most = 32;

  /// Each point is the mean of a slice of the distribution, so the overall mean is exact. Slices
  /// narrow towards the long end, which decides the latency percentiles.
  constexpr length_points(const token_lengths& lengths, std::size_t count) {
    const length_curve curve(lengths);
    if (curve.sigma == 0) {
      add(curve.mean, 1);
      return;
    }
    const double cut = log(curve.longest / curve.mean) / curve.sigma + curve.sigma / 2;
    const double top = (std::min)(cut, 3.5);
    double share_above = 1;
    double tokens_above = 1;  // as a share of the uncut mean
    const auto add_slice = [&](double edge) {
      const double share = share_above - normal_tail(edge);
      const double tokens = tokens_above - normal_tail(edge - curve.sigma);
      if (share > 0) add((std::max)(curve.mean * tokens / share, 1.0), share);
      share_above -= share;
      tokens_above -= tokens;
    };
    for (std::size_t i = 1; i + 2 < count; ++i) {
      const double rest = 1 - static_cast<double>(i) / static_cast<double>(count - 2);
      add_slice(top - (top + 2.5) * rest * (1 + rest * rest) / 2);
    }
    add_slice(top);
    if (cut > top) add_slice(cut);
    add(curve.longest, share_above);
  }

  [[nodiscard]] constexpr const point* begin() const { return points_.data(); }
  [[nodiscard]] constexpr const point* end() const { return points_.data() + size_; }

  template <class Function>
  [[nodiscard]] constexpr double mean_of(Function function) const {
    double sum = 0;
    for (const point& p : *this) sum += p.weight * function(p.tokens);
    return sum;
  }
  [[nodiscard]] constexpr double mean() const {
    return mean_of([](double tokens) { return tokens; });
  }
  [[nodiscard]] constexpr double mean_square() const { return mean_of(square); }

 private:
  constexpr void add(double tokens, double weight) { points_[size_++] = {tokens, weight}; }

  std::array<point, most> points_{};
  std::size_t size_ = 0;
};

}  // namespace plenum::detail

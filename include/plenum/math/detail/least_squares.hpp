#pragma once

#include <array>
#include <cstddef>

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

/// Least squares in a few coefficients that may not be negative. It solves the normal equations for
/// each subset of them, and keeps the best solution that is allowed.
template <std::size_t N>
class non_negative_fit {
 public:
  using vector = std::array<double, N>;

  constexpr void add(const vector& terms, double target) {
    for (std::size_t i = 0; i < N; ++i) {
      moments_[i] += terms[i] * target;
      for (std::size_t j = 0; j < N; ++j) gram_[i][j] += terms[i] * terms[j];
    }
  }

  [[nodiscard]] constexpr vector coefficients() const {
    vector best{};
    double most_explained = 0;
    for (unsigned subset = 1; subset < 1U << N; ++subset) {
      const vector candidate = solve(subset);
      double explained = 0;
      for (std::size_t i = 0; i < N; ++i) {
        explained += candidate[i] >= 0 ? candidate[i] * moments_[i] : -infinity;
      }
      // A further term must explain more than rounding does.
      if (explained > most_explained * (1 + 1e-13)) {
        best = candidate;
        most_explained = explained;
      }
    }
    return best;
  }

 private:
  /// Gauss-Jordan elimination. Zero if the chosen terms are not independent.
  [[nodiscard]] constexpr vector solve(unsigned subset) const {
    const auto chosen = [subset](std::size_t i) { return (subset >> i & 1U) != 0; };
    std::array<vector, N> matrix = gram_;
    vector x = moments_;
    for (std::size_t pivot = 0; pivot < N; ++pivot) {
      if (!chosen(pivot)) continue;
      if (matrix[pivot][pivot] <= 1e-12 * gram_[pivot][pivot]) return {};
      for (std::size_t row = 0; row < N; ++row) {
        if (row == pivot) continue;
        const double factor = matrix[row][pivot] / matrix[pivot][pivot];
        for (std::size_t j = 0; j < N; ++j) matrix[row][j] -= factor * matrix[pivot][j];
        x[row] -= factor * x[pivot];
      }
    }
    for (std::size_t i = 0; i < N; ++i) x[i] = chosen(i) ? x[i] / matrix[i][i] : 0;
    return x;
  }

  std::array<vector, N> gram_{};
  vector moments_{};
};

}  // namespace plenum::detail

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace plenum::detail {

/// Whole parts of `total` in proportion to `weights`, by Hamilton's method of largest remainders:
/// they add up exactly, and each is within 1 of its share. Ties go to the earlier. All are zero if
/// the weights are.
inline std::vector<std::int64_t> whole_shares(std::int64_t total, std::span<const double> weights) {
  std::vector<std::int64_t> parts(weights.size());
  const long double sum = std::accumulate(weights.begin(), weights.end(), 0.0L);
  std::vector<std::pair<long double, std::size_t>> shortfalls;
  std::int64_t left = total;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    const long double exact = static_cast<long double>(total) * (weights[i] / sum);
    parts[i] = static_cast<std::int64_t>(exact);
    left -= parts[i];
    shortfalls.emplace_back(static_cast<long double>(parts[i]) - exact, i);
  }
  std::ranges::sort(shortfalls);
  for (const auto& [shortfall, i] : shortfalls) parts[i] += left-- > 0 ? 1 : 0;
  return parts;
}

}  // namespace plenum::detail

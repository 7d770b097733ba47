#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace plenum::detail::expansion {

/// A value and its weight.
using weighted = std::pair<double, double>;

/// Rising. A decision sorts thousands of samples, and dealing each into buckets first saves most
/// of the comparisons.
inline void sort_values(std::vector<weighted>& values) {
  if (std::is_sorted(values.begin(), values.end())) return;
  double least = values[0].first;
  double most = least;
  for (const weighted& each : values) {
    least = (std::min)(least, each.first);
    most = (std::max)(most, each.first);
  }
  const double scale = static_cast<double>(values.size()) / (most - least);
  if (!std::isnormal(scale)) return std::sort(values.begin(), values.end());
  const auto bucket_of = [=](const weighted& each) {
    return static_cast<std::size_t>((each.first - least) * scale);
  };
  std::vector<std::ptrdiff_t> starts(values.size() + 2);
  for (const weighted& each : values) ++starts[bucket_of(each)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<weighted> dealt(values.size());
  for (const weighted& each : values) dealt.begin()[--starts[bucket_of(each)]] = each;
  for (std::size_t b = 0; b + 1 < starts.size(); ++b) {
    if (starts[b + 1] - starts[b] > 1)
      std::sort(dealt.begin() + starts[b], dealt.begin() + starts[b + 1]);
  }
  values = std::move(dealt);
}

/// The least value that has at least `share` of the weight at or below it. It sorts them.
inline double weighted_quantile(std::vector<weighted>& values, double share) {
  sort_values(values);
  double total = 0;
  for (const weighted& each : values) total += each.second;
  double below = 0;
  for (const weighted& each : values) {
    below += each.second;
    if (below >= total * (share - 1e-9)) return each.first;
  }
  return values.back().first;
}

}  // namespace plenum::detail::expansion

#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace plenum {

/// A history as a forecaster sees it: evenly spaced, oldest first, with no gap and nothing
/// negative.
struct even_history {
  std::span<const double> values{};
  std::span<const std::int64_t> periods{};  ///< Of its seasons, in steps, shortest first.
};

/// Anything that predicts the `steps` values that follow a history of one value or more.
/// `forecast_of` calls it on ever shorter parts of the history, and makes ranges from its errors.
template <class T>
concept forecaster = requires(const T& method, const even_history& history, std::int64_t steps) {
  { method.predict(history, steps) } -> std::convertible_to<std::vector<double>>;
};

}  // namespace plenum

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// Equally likely futures of one series. Step 0 is the first interval after the present.
class sample_paths {
 public:
  sample_paths() = default;

  /// All zero.
  sample_paths(std::int64_t paths, std::int64_t steps, duration interval)
      : paths_(paths), steps_(steps), interval_(interval) {
    detail::require_positive("paths", paths);
    detail::require_positive("steps", steps);
    detail::require_positive("interval", interval);
    detail::require(paths <= max_values / steps, "paths", paths, "at most 2^28 over the steps");
    values_.resize(static_cast<std::size_t>(paths * steps));
  }

  /// The number of futures.
  [[nodiscard]] std::int64_t paths() const { return paths_; }
  /// The number of values in each.
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  /// The length of a step.
  [[nodiscard]] duration interval() const { return interval_; }

  /// The values of one future, numbered from 0.
  [[nodiscard]] std::span<double> operator[](std::int64_t path) {
    return std::span(values_).subspan(first_of(path), static_cast<std::size_t>(steps_));
  }
  [[nodiscard]] std::span<const double> operator[](std::int64_t path) const {
    return std::span(values_).subspan(first_of(path), static_cast<std::size_t>(steps_));
  }

 private:
  static constexpr std::int64_t max_values = std::int64_t{1} << 28;

  [[nodiscard]] std::size_t first_of(std::int64_t path) const {
    detail::require(path >= 0 && path < paths_, "path", path, "from 0 to the last path");
    return static_cast<std::size_t>(path * steps_);
  }

  std::int64_t paths_ = 0;
  std::int64_t steps_ = 0;
  duration interval_{};
  std::vector<double> values_;
};

}  // namespace plenum

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/forecast/sample_paths.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// Levels of demand that are equally likely, or last equally long: a load-duration curve. They are
/// in the series' own unit, which sourcing takes to be GPUs.
class demand_distribution {
 public:
  /// In any order. There must be at least one, and none below zero.
  explicit demand_distribution(std::vector<double> levels) : levels_(std::move(levels)) {
    detail::require_positive("the number of demand levels", levels_.size());
    for (const double level : levels_) detail::require_non_negative("demand", level);
    std::ranges::sort(levels_);
    sums_.reserve(levels_.size() + 1);
    sums_.push_back(0);
    for (const double level : levels_) sums_.push_back(sums_.back() + level);
    detail::require_non_negative("the sum of demand", sums_.back());
  }

  /// Every step of every path.
  explicit demand_distribution(const sample_paths& futures)
      : demand_distribution(pooled(futures)) {}

  /// Least first.
  [[nodiscard]] std::span<const double> levels() const { return levels_; }
  /// The highest level.
  [[nodiscard]] double peak() const { return levels_.back(); }
  /// Over all levels, each with the same weight.
  [[nodiscard]] double mean() const { return sums_.back() / size(); }

  /// The share of the time for which demand is above a level.
  [[nodiscard]] fraction share_above(double level) const {
    return fraction{static_cast<double>(levels_.size() - count_within(level)) / size()};
  }

  /// The mean of the demand that so much capacity serves.
  [[nodiscard]] double mean_served(double capacity) const {
    if (capacity >= peak()) return mean();
    return sums_[count_within(capacity)] / size() + capacity * share_above(capacity);
  }

  /// The least level that demand is above for no more than a share of the time.
  [[nodiscard]] double level_exceeded(fraction share) const {
    detail::require_share("the share of time", share);
    const auto above = static_cast<std::size_t>(floor_count(share * size()));
    return above < levels_.size() ? levels_[levels_.size() - 1 - above] : 0;
  }

 private:
  static std::vector<double> pooled(const sample_paths& futures) {
    std::vector<double> all;
    all.reserve(static_cast<std::size_t>(futures.paths() * futures.steps()));
    for (std::int64_t path = 0; path < futures.paths(); ++path) {
      all.insert(all.end(), futures[path].begin(), futures[path].end());
    }
    return all;
  }

  [[nodiscard]] double size() const { return static_cast<double>(levels_.size()); }

  [[nodiscard]] std::size_t count_within(double level) const {
    detail::require(level >= 0, "a level of demand", level, "zero or more");
    return static_cast<std::size_t>(std::ranges::upper_bound(levels_, level) - levels_.begin());
  }

  std::vector<double> levels_;
  std::vector<double> sums_;  ///< Of the least 0, 1, 2... levels.
};

/// A level that is paid for at 1 a unit whether it is used or not, with the demand above it bought
/// at a premium. Costs are means over the demand's levels.
struct commitment_level {
  double level = 0;
  double unused = 0;    ///< The mean part of the level that stands idle.
  double overflow = 0;  ///< The mean demand above it.
  double cost = 0;      ///< The level, plus the premium times the overflow.
};

/// What one level costs.
[[nodiscard]] inline commitment_level commitment_level_of(const demand_distribution& demand,
                                                          double premium, double level) {
  detail::require_non_negative("the premium", premium);
  detail::require_non_negative("the level", level);
  const double served = demand.mean_served(level);
  const double overflow = demand.mean() - served;
  return {level, level - served, overflow, level + premium * overflow};
}

/// The cheapest level, and the least of those that tie. It is the newsvendor's: one more unit pays
/// while demand is above it for more than 1 / premium of the time.
[[nodiscard]] inline commitment_level best_commitment_of(const demand_distribution& demand,
                                                         double premium) {
  detail::require_non_negative("the premium", premium);
  return commitment_level_of(demand, premium,
                             demand.level_exceeded(fraction{1 / (std::max)(premium, 1.0)}));
}

}  // namespace plenum

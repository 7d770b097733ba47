#pragma once

// How a review's figures are put into words.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/planning/detail/in_words.hpp"
#include "plenum/planning/review_results.hpp"
#include "plenum/report/detail/counts.hpp"
#include "plenum/report/detail/document.hpp"

namespace plenum::detail {

inline std::string_view noun_of(scarce_unit unit) {
  return unit == scarce_unit::gpus ? "GPU" : "processor";
}

inline std::string sized(std::int64_t count, const review& result) {
  const bool one_of_several = result.usage.scale.types.size() > 1;
  if (!one_of_several) return counted(count, noun_of(result.unit));
  return counted(count, (result.gpu_type.empty() ? "untyped" : result.gpu_type) + " GPU");
}

inline bool is_calibrated(const review& result) {
  return result.waits && result.waits->calibration;
}

/// For a replay under EASY on one pool.
inline wait_correction textbook_correction(const review& result) {
  return is_calibrated(result) ? result.waits->calibration->correction : wait_correction{};
}

/// The one on the review's own waits.
inline wait_correction applied_correction(const review& result) {
  return result.waits ? result.waits->rules_correction.value_or(textbook_correction(result))
                      : wait_correction{};
}

/// A size class ends at the cluster's size, or at the largest job.
inline std::int64_t top_of(const class_waits& sizes, const review& result) {
  return (std::min)(sizes.largest, (std::max)(result.units.value_or(0), result.largest_job));
}

inline std::string sizes_in(const class_waits& sizes, const review& result) {
  const std::int64_t top = top_of(sizes, result);
  return top <= sizes.smallest ? whole(sizes.smallest)
                               : whole(sizes.smallest) + " to " + whole(top);
}

}  // namespace plenum::detail

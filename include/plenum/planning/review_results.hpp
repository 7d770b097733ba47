#pragma once

// What a review holds. `review_of`, in review.hpp, makes one.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/assumption.hpp"
#include "plenum/planning/size_curve.hpp"
#include "plenum/planning/size_review.hpp"
#include "plenum/planning/usage_review.hpp"
#include "plenum/telemetry/totals.hpp"

namespace plenum {

/// What a log says of a cluster. A part that the evidence cannot support is absent.
struct review {
  label site_name{};
  std::vector<std::string> sources{};
  read_report rows{};
  log_totals totals{};
  scarce_unit unit = scarce_unit::processors;
  std::int64_t jobs_replayed = 0;
  std::int64_t holding_nothing = 0;  ///< As in `logged_jobs`.
  std::int64_t incomplete = 0;       ///< As in `logged_jobs`.
  std::int64_t largest_job = 0;
  log_coverage coverage{};
  wait_promise target{};  ///< The site's, or the default.

  std::optional<std::int64_t> units{};     ///< Today's size.
  std::optional<queue_review> recorded{};  ///< Absent if the log records no starts.
  std::optional<queue_review> replayed{};  ///< At today's size, if that can run every job.
  std::optional<size_review> size{};       ///< Absent if the log covers under 14 days.
  std::vector<assumption> assumptions{};

  std::string gpu_type{};           ///< Of the pool that is replayed and sized.
  std::int64_t of_other_types = 0;  ///< As in `logged_jobs`.
  usage_review usage{};
  std::optional<wait_review> waits{};     ///< Absent if today's size is unknown.
  std::vector<class_promise> promises{};  ///< For each size class; empty if `waits` is absent.
  size_curve wait_curve{};                ///< Empty only if no job can be replayed.
  std::vector<traffic_review> traffic{};  ///< From request logs and serving engines' counters.
};

namespace detail {

/// A shorter log misses the weekly rhythm, so it is neither sized nor annualised.
inline constexpr duration shortest_sized_log = 14_day;

}  // namespace detail

}  // namespace plenum

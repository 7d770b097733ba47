#pragma once

// The effective-supply waterfall of a schedule.

#include <cstdint>
#include <optional>

namespace plenum {

/// Where a cluster's capacity went, in mean units of its scarce resource. Every figure from
/// `maintenance` to `idle` adds up to `nominal`; an unknown loss hides in the others. It is
/// measured, where a `waterfall` is computed from losses: `losses_of` leads from this to that.
struct supply_account {
  std::int64_t nominal = 0;
  std::optional<double> maintenance{};
  std::optional<double> reserved{};
  std::optional<double> failed_jobs{};
  double fragmentation = 0;
  double gang_waits = 0;
  double unexplained = 0;  ///< Idle although the oldest job would fit.
  std::optional<double> data_staging{};
  double useful = 0;
  double idle = 0;  ///< With no job that wants it.

  /// What the losses leave, whether or not work used it.
  [[nodiscard]] constexpr double effective() const { return useful + idle; }
};

}  // namespace plenum

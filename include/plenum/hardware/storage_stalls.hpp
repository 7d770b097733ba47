#pragma once

// The GPU time that jobs lose when storage cannot keep up.

#include <algorithm>
#include <optional>

#include "plenum/capacity/assess.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/hardware/storage_demand.hpp"

namespace plenum {

/// What waiting for data costs.
struct read_stall {
  fraction lost{};       ///< Of the GPUs' time: a share for the `data_staging` loss.
  limit limited_by{};    ///< The tightest of throughput, IOPS and metadata.
  bool complete = true;  ///< If not, one of the three is unknown, and more may be lost.
};

/// What writing checkpoints costs.
struct checkpoint_stall {
  duration write{};  ///< Of one checkpoint.
  duration stall{};  ///< For which the GPUs stop, each time.
  fraction lost{};   ///< Of the GPUs' time.
};

/// The time to copy a dataset out of a storage system, by each of the things that bound it. A bound
/// that is unknown is absent.
struct staging_time {
  duration throughput{};
  std::optional<duration> requests{};
  std::optional<duration> metadata{};
  std::optional<duration> link{};

  /// They overlap, so the slowest decides.
  [[nodiscard]] constexpr duration total() const {
    return (std::max)({throughput, requests.value_or(duration{}), metadata.value_or(duration{}),
                       link.value_or(duration{})});
  }
};

/// With prefetching, reading overlaps computing, and the slower of the two sets the pace.
[[nodiscard]] constexpr read_stall stall_of(const dataset_reads& reads,
                                            const storage_system& store) {
  const auto rates = detail::set_against(reads.needs().without(kind::storage_capacity), bundle<>{},
                                         store.provides());
  if (rates.limits.empty()) return {.limited_by = {.kind = &kind_info_of<kind::storage_read_t>}};
  const limit tightest = rates.bottleneck();
  const double pace = detail::require_known("storage_system.read", tightest.binds_at());
  return {.lost = fraction{1 - (std::min)(pace, 1.0)},
          .limited_by = tightest,
          .complete = rates.limits_that(outcome::unchecked).empty()};
}

/// A background write that outlasts the interval holds up the next checkpoint.
[[nodiscard]] constexpr checkpoint_stall stall_of(const checkpoint_bursts& saves,
                                                  const storage_system& store) {
  static_cast<void>(saves.needs());  // checks its fields
  const duration write =
      saves.size /
      detail::require_known("storage_system.write", store.provides().find(kind::storage_write));
  const duration stall = saves.snapshot_time
                             ? *saves.snapshot_time + (std::max)(write - saves.interval, duration{})
                             : write;
  return {write, stall, fraction{stall / (saves.interval + stall)}};
}

/// `link` is whatever else the data must pass: a wide-area link, or the disks that receive it.
[[nodiscard]] constexpr staging_time staging_time_of(const file_set& data,
                                                     const storage_system& source,
                                                     std::optional<bandwidth> link = {}) {
  detail::require_positive("the link's bandwidth", link);
  const auto in_a_second = dataset_reads{.data = data, .rate = data.size / 1_s}.needs();
  const auto offered = source.provides();
  const auto time_for = [&](auto of) {
    const auto rate = offered.find(of);
    return rate ? std::optional{in_a_second[of] / *rate * 1_s} : std::nullopt;
  };
  return {.throughput = detail::require_known("storage_system.read", time_for(kind::storage_read)),
          .requests = time_for(kind::storage_iops),
          .metadata = time_for(kind::metadata_rate),
          .link = link ? std::optional{data.size / *link} : std::nullopt};
}

}  // namespace plenum

#pragma once

// What jobs ask of storage, and the GPU time that they lose when it cannot keep up.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/assess.hpp"
#include "plenum/hardware/storage.hpp"

namespace plenum {

/// Data that is kept in files.
struct file_set {
  data_size size = detail::required<data_size>;
  data_size file_size = detail::required<data_size>;  ///< On average.
  data_size request_size = 1_MiB;                     ///< Of one read, at most; an assumption.
  io_count metadata_per_file = 2_op;                  ///< An open and a close; an assumption.
};

/// A workload: jobs that stream a dataset.
struct dataset_reads {
  file_set data{};
  bandwidth rate =
      detail::required<bandwidth>;  ///< That all their GPUs consume, if never kept waiting.
  fraction hit_rate{};              ///< Of the nodes' caches; see `hit_rate_of`.

  [[nodiscard]] constexpr auto needs() const {
    detail::require_positive("file_set.size", data.size);
    detail::require_positive("file_set.file_size", data.file_size);
    detail::require_positive("file_set.request_size", data.request_size);
    detail::require_non_negative("file_set.metadata_per_file", data.metadata_per_file);
    detail::require_non_negative("dataset_reads.rate", rate);
    detail::require_share("dataset_reads.hit_rate", hit_rate);
    const bandwidth misses = rate * (1 - hit_rate);
    const frequency files = misses / data.file_size;
    return kind::storage_capacity(data.size) + kind::storage_read(misses) +
           kind::storage_iops(files * (ceil_count(data.file_size / data.request_size) * 1_op)) +
           kind::metadata_rate(files * data.metadata_per_file);
  }
};

/// A workload: the checkpoints of one job.
struct checkpoint_bursts {
  data_size size = detail::required<data_size>;
  duration interval = detail::required<duration>;  ///< Of computing, between two.
  /// The time in which one must be written. By default, the interval: only the mean rate.
  std::optional<duration> window{};
  std::int64_t kept = 1;  ///< Complete ones. Room is needed for another while it is written.
  /// If given, the job stops only this long, to copy its state to host memory, and the write goes
  /// on in the background. If not, it stops for the whole write.
  std::optional<duration> snapshot_time{};

  [[nodiscard]] constexpr auto needs() const {
    detail::require_positive("checkpoint_bursts.size", size);
    detail::require_positive("checkpoint_bursts.interval", interval);
    detail::require_positive("checkpoint_bursts.window", window);
    detail::require_positive("checkpoint_bursts.kept", kept);
    detail::require_non_negative("checkpoint_bursts.snapshot_time", snapshot_time);
    return kind::storage_capacity(size * kept + size) +
           kind::storage_write(size / (std::min)(interval, window.value_or(interval)));
  }
};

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

#pragma once

// What jobs ask of storage.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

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

  /// Room for the data, and the throughput, IOPS and metadata operations of the reads that miss the
  /// cache.
  [[nodiscard]] constexpr auto needs() const {
    detail::require_positive("file_set.size", data.size);
    detail::require_positive("file_set.file_size", data.file_size);
    detail::require_positive("file_set.request_size", data.request_size);
    detail::require_non_negative("file_set.metadata_per_file", data.metadata_per_file);
    detail::require_non_negative("dataset_reads.rate", rate);
    detail::require_share("dataset_reads.hit_rate", hit_rate);
    const bandwidth misses = rate * (1 - hit_rate);
    const frequency files = misses / data.file_size;
    return detail::slots::gather(
        kind::storage_capacity(data.size), kind::storage_read(misses),
        kind::storage_iops(files * (ceil_count(data.file_size / data.request_size) * 1_op)),
        kind::metadata_rate(files * data.metadata_per_file));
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

  /// Room for one more than are kept, and the throughput that writes one within the window.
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

}  // namespace plenum

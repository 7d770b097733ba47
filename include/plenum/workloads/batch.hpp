#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/label.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What a job uses beside each of its GPUs. A figure that is left out is no need.
struct gpu_footprint {
  std::optional<core_count> cores{};
  std::optional<data_size> host_memory{};
  std::optional<data_size> gpu_memory{};
  std::optional<bandwidth> east_west{};
  std::optional<bandwidth> north_south{};
  std::optional<bandwidth> storage_read{};
  std::optional<bandwidth> storage_write{};
  std::optional<io_rate> storage_iops{};
  std::optional<io_rate> metadata_rate{};

  /// The needs of one busy GPU, itself included.
  [[nodiscard]] constexpr auto per_gpu() const {
    return detail::slots::gather(
        kind::gpus(1_gpu), kind::cores(cores), kind::host_memory(host_memory),
        kind::gpu_memory(gpu_memory), kind::east_west(east_west), kind::north_south(north_south),
        kind::storage_read(storage_read), kind::storage_write(storage_write),
        kind::storage_iops(storage_iops), kind::metadata_rate(metadata_rate));
  }
};

/// Jobs that are measured, not modelled: so many a month, of so many GPU-hours each.
struct batch {
  label name{};
  frequency volume = detail::required<frequency>;
  gpu_time intensity = detail::required<gpu_time>;  ///< Useful work in one job.
  fraction ceiling = 100_pct;  ///< The highest utilization at which its waits are acceptable.
  std::optional<std::int64_t> largest_job{};  ///< In GPUs.
  gpu_footprint footprint{};
  std::optional<data_size> stored{};  ///< Data that it keeps.

  /// The footprint of the GPUs that volume times intensity keeps busy, and the stored data.
  [[nodiscard]] constexpr auto useful() const {
    detail::require_non_negative("batch.volume", volume);
    detail::require_positive("batch.intensity", intensity);
    detail::require_positive("batch.largest_job", largest_job);
    const double busy_gpus = volume * intensity / 1_gpu;
    const auto gang = kind::gang_size(detail::times_unit(largest_job, 1_gpu));
    return (footprint.per_gpu() + gang) * busy_gpus + kind::storage_capacity(stored);
  }

  /// The ceiling keeps room for bursts, in which all that a job uses rises with its GPUs.
  [[nodiscard]] constexpr auto needs() const {
    detail::require_positive_share("batch.ceiling", ceiling);
    return useful().without(kind::storage_capacity) * (1 / ceiling) +
           kind::storage_capacity(stored);
  }
};

}  // namespace plenum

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

  friend constexpr bool operator==(const gpu_footprint&, const gpu_footprint&) = default;
};

/// Jobs that are measured, not modelled: so many a month, of so many GPU-hours or core-hours
/// each. Give `intensity`, `core_intensity` or both.
struct batch {
  label name{};
  frequency volume = detail::required<frequency>;
  gpu_time intensity{};        ///< Useful work in one job, on GPUs.
  fraction ceiling = 100_pct;  ///< The highest utilization at which its waits are acceptable.
  std::optional<std::int64_t> largest_job{};  ///< In GPUs.
  gpu_footprint footprint{};
  std::optional<data_size> stored{};  ///< Data that it keeps.
  core_time core_intensity{};  ///< Useful work in one job, on cores other than the `footprint`'s.

  /// The GPUs, with their footprint, and the cores that the jobs keep busy; and the stored data.
  [[nodiscard]] constexpr auto useful() const {
    check();
    const double busy_gpus = volume * intensity / 1_gpu;
    const auto gang = kind::gang_size(detail::times_unit(largest_job, 1_gpu));
    const auto cores = kind::cores(
        core_intensity > 0_core_h ? std::optional{volume * core_intensity} : std::nullopt);
    return (footprint.per_gpu() + gang) * busy_gpus + cores + kind::storage_capacity(stored);
  }

  /// The ceiling keeps room for bursts, in which all that a job uses rises together.
  [[nodiscard]] constexpr auto needs() const {
    detail::require_positive_share("batch.ceiling", ceiling);
    return useful().without(kind::storage_capacity) * (1 / ceiling) +
           kind::storage_capacity(stored);
  }

 private:
  constexpr void check() const {
    detail::require_non_negative("batch.volume", volume);
    detail::require_non_negative("batch.intensity", intensity);
    detail::require_non_negative("batch.core_intensity", core_intensity);
    detail::require_positive("batch.largest_job", largest_job);
    if (intensity > 0_gpu_h) return;
    detail::require(core_intensity > 0_core_h, "batch.intensity", intensity,
                    "above zero, unless core_intensity is");
    detail::require(!largest_job, "batch.largest_job", largest_job.value_or(0),
                    "left out of work without GPUs, as it counts GPUs");
    if (footprint != gpu_footprint{}) {
      detail::fail("batch.footprint is for each GPU; it must be left out of work without GPUs");
    }
  }
};

}  // namespace plenum

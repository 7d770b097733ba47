#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/label.hpp"
#include "plenum/hardware/precision.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// Dense rates, without sparsity. A format that is unsupported or unknown is absent.
struct rates_by_precision {
  std::optional<flop_rate> fp64{};
  std::optional<flop_rate> fp32{};
  std::optional<flop_rate> tf32{};
  std::optional<flop_rate> fp16{};
  std::optional<flop_rate> bf16{};
  std::optional<flop_rate> fp8{};
  std::optional<flop_rate> int8{};
  std::optional<flop_rate> fp4{};

  /// The rate for a format that is chosen at run time.
  [[nodiscard]] constexpr std::optional<flop_rate> operator[](precision format) const {
    switch (format) {
      case precision::fp64: return fp64;
      case precision::fp32: return fp32;
      case precision::tf32: return tf32;
      case precision::fp16: return fp16;
      case precision::bf16: return bf16;
      case precision::fp8: return fp8;
      case precision::int8: return int8;
      case precision::fp4: break;
    }
    return fp4;
  }
};

/// The fixed parts that a GPU can be cut into, as with NVIDIA's Multi-Instance GPU (MIG).
struct gpu_slices {
  std::int64_t compute = 0;
  std::int64_t memory = 0;
};

/// One GPU, or any other accelerator.
struct accelerator {
  label name{};
  std::optional<data_size> memory{};  ///< The maker's figure: "80 GB" is 80_GB.
  std::optional<bandwidth> memory_bandwidth{};
  rates_by_precision peak{};
  rates_by_precision best_matmul{};  ///< The best measured matrix product: the real ceiling.
  std::optional<bandwidth> scale_up_bandwidth{};  ///< One direction, over all of its links.
  std::optional<plenum::power> power{};           ///< Thermal design power.
  std::optional<gpu_slices> slices{};             ///< Absent if it cannot be partitioned.
};

}  // namespace plenum

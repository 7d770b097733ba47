#pragma once

#include <array>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// A number format that matrices are multiplied or stored in.
enum class precision : unsigned char { fp64, fp32, tf32, fp16, bf16, fp8, int8, fp4 };

/// The size of one value.
[[nodiscard]] constexpr data_size size_of(precision format) {
  switch (format) {
    case precision::fp64: return data_size{8};
    case precision::fp32:
    case precision::tf32: return data_size{4};
    case precision::fp16:
    case precision::bf16: return data_size{2};
    case precision::fp8:
    case precision::int8: return data_size{1};
    case precision::fp4: break;
  }
  return data_size{0.5};
}

namespace detail {

/// In the order of the enumerators.
inline constexpr std::array precision_names{"fp64", "fp32", "tf32", "fp16",
                                            "bf16", "fp8",  "int8", "fp4"};

}  // namespace detail

}  // namespace plenum

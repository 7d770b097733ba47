#pragma once

// How far off an estimate of serving may be, and when that is not known.

#include "plenum/hardware/platform.hpp"
#include "plenum/math/estimate_range.hpp"
#include "plenum/workloads/model_server.hpp"
#include "plenum/workloads/request_mix.hpp"

namespace plenum {

/// The ways in which a replica lies outside the measurements that the model was checked against.
/// With any of them, the ranges may be too narrow.
struct serving_caveats {
  bool many_gpus = false;     ///< More than 8 GPUs, or more than one scale-up domain.
  bool pipeline = false;      ///< Few such runs were measured, and they were slower than predicted.
  bool long_context = false;  ///< Prompts over 32,768 tokens, or answers over 8,192, on average.
  bool prefix_cache = false;  ///< No measurement states its hit rate.
  bool number_format = false;   ///< 32-bit, INT8, a 4-bit cache, or weight-only in dense layers.
  bool separate_pools = false;  ///< Prefill and decode on different GPUs.
  bool lockstep = false;  ///< Copies of attention wait for each other's prefill; sizing omits that.

  /// False if the replica is like those that were measured.
  [[nodiscard]] constexpr bool any() const {
    return many_gpus || pipeline || long_context || prefix_cache || number_format ||
           separate_pools || lockstep;
  }
};

namespace detail {

/// The 10th and 90th percentiles of measured over predicted, as `fit_inference` prints them.
struct serving_errors {
  double low;
  double high;

  template <class Q>
  [[nodiscard]] constexpr estimate_range<Q> around(Q expected) const {
    return {expected * low, expected, expected * high};
  }
};

inline constexpr serving_errors first_token_errors{0.66, 3.28};
inline constexpr serving_errors per_token_errors{0.82, 1.25};
inline constexpr serving_errors throughput_errors{0.71, 1.17};

constexpr serving_caveats caveats_of(const model_server& server, const platform& machine,
                                     const request_mix& requests) {
  const quantization& formats = server.quantization;
  const bool weight_only =
      size_of(formats.weights) < 2_B &&
      (!machine.node.gpu.peak[formats.weights] ||
       size_of(formats.arithmetic.value_or(formats.weights)) > size_of(formats.weights));
  const std::int64_t gpus = server.layout.gpus();
  return {.many_gpus = gpus > 8 || gpus > machine.node.scale_up_size(),
          .pipeline = server.layout.pipeline > 1,
          .long_context = requests.prompt.mean > 32'768_tok || requests.output.mean > 8192_tok,
          .prefix_cache = requests.prefix_hits > 0,
          .number_format = weight_only || formats.weights == precision::int8 ||
                           size_of(formats.weights) > 2_B || size_of(formats.kv_cache) < 1_B};
}

}  // namespace detail
}  // namespace plenum

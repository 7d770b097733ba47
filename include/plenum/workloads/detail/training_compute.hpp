#pragma once

// The time that one GPU computes for, on one micro-batch.

#include <algorithm>

#include "plenum/hardware/accelerator.hpp"
#include "plenum/workloads/detail/training_shape.hpp"
#include "plenum/workloads/training_constants.hpp"

namespace plenum::detail {

/// The A100: the last GPU that could hold its clocks, and the one that early kernels were made for.
inline constexpr flop_rate reference_peak = 312_Tflop_s;
inline constexpr power reference_power = 400_W;

/// What a GPU sustains over a whole run.
struct training_rates {
  flop_rate peak{};       ///< At the job's precision.
  flop_rate wide_peak{};  ///< At 16 bits or more.
  double best_share = 1;  ///< The best measured product, over the peak.
  flop_rate matmul{};     ///< At the job's precision.
  flop_rate wide{};       ///< Of the products that are never quantised.
  flop_rate attention{};  ///< Of a fused kernel.
  bandwidth memory{};
  bandwidth elementwise{};  ///< Of the bytes that fused kernels would move.
};

constexpr training_rates rates_of(const training_job& job, const accelerator& gpu,
                                  const training_constants& constants) {
  training_rates rates;
  rates.peak = require_known("the GPU's peak at the job's precision", gpu.peak[job.precision]);
  rates.memory = require_known("gpu.memory_bandwidth", gpu.memory_bandwidth);
  const flop_rate half = gpu.peak.bf16.value_or(gpu.peak.fp16.value_or(rates.peak));
  const bool narrow = size_of(job.precision) < 2_B;
  rates.wide_peak = narrow ? half : rates.peak;
  rates.best_share = gpu.best_matmul.bf16.value_or(gpu.best_matmul.fp16.value_or(half)) / half;
  require_positive("gpu.peak", (std::min)(rates.peak, half));
  require_positive("gpu.best_matmul", rates.best_share);
  require_positive("gpu.memory_bandwidth", rates.memory);
  require_positive("gpu.power", gpu.power);

  // Assumed: an unknown power limit is an H100's, and a run reaches 95 % of the best product.
  const double watts = gpu.power.value_or(700_W) / reference_power * (reference_peak / half);
  const double clock = pow((std::min)(watts, 1.0), constants.power_exponent);
  const double share = (std::min)(constants.matmul_efficiency * clock, 0.95 * rates.best_share) /
                       constants.compute_factor;
  rates.wide = rates.wide_peak * share;
  // Assumed: narrow products draw less, which wins back the fourth root of the lost clock, and
  // 4-bit ones lose a fifth to their block scales.
  rates.matmul = narrow ? rates.peak * share / sqrt(sqrt(clock)) : rates.wide;
  if (job.precision == precision::fp4) rates.matmul *= 0.8;

  rates.attention = rates.wide * constants.attention_efficiency;
  if (job.software.attention == attention_kernel::first_generation) {
    // Bound by the softmax, these gain only the root of a newer GPU's peak.
    const double gain = rates.wide_peak / reference_peak;
    rates.attention = reference_peak * (std::min)(gain, sqrt(gain)) *
                      constants.early_attention_efficiency / constants.compute_factor;
  }
  rates.memory /= constants.compute_factor;
  rates.elementwise =
      rates.memory / (job.software.fused_elementwise ? 1 : constants.unfused_traffic);
  return rates;
}

/// Forward and backward.
struct compute_time {
  duration matmul{};
  duration attention{};
  duration elementwise{};

  [[nodiscard]] constexpr duration total() const { return matmul + attention + elementwise; }
};

/// One job on one kind of GPU: what the costs of any layout are worked out from.
struct training_compute {
  const training_job& job;
  const training_constants& constants;
  training_shape shape;
  training_rates rates;

  [[nodiscard]] constexpr compute_time layer(const parallel_layout& layout,
                                             const training_shard& gpu) const {
    return {matmul(layout, gpu), attention(layout, gpu), elementwise(layout, gpu)};
  }

  /// The output head and the loss, which are never quantised or recomputed.
  [[nodiscard]] constexpr compute_time head(const training_shard& gpu) const {
    const double heads = real(1 + job.mtp_layers);
    const data_size logits = 20_B * gpu.tokens * job.model.vocab / gpu.tensor;
    return {.matmul = heads * (2_flop * products() * gpu.tokens * gpu.head_weights / rates.wide +
                               weight_traffic(gpu.head_weights, 2)),
            .elementwise = heads * logits * constants.elementwise_cost / rates.elementwise};
  }

  /// The host's time for a layer. Tensor collectives add half; routing and experts, one and a half.
  [[nodiscard]] constexpr duration launch(const parallel_layout& layout) const {
    const double kernels = 1 + (layout.tensor > 1 ? 0.5 : 0) + 1.5 * shape.moe_share;
    return constants.layer_launch * constants.compute_factor * kernels * (2 + forwards(layout)) / 3;
  }

  /// Scaling, clipping, Adam and the copy back, once a step.
  [[nodiscard]] constexpr duration optimizer(const parallel_layout& layout,
                                             const training_shard& gpu) const {
    return 50_B * trained_weights(job, gpu).kept(gpu, layout.sharding != sharding::none) /
           rates.memory;
  }

  /// The model's own FLOPs for one token, forward and backward.
  [[nodiscard]] constexpr flop_count useful_per_token() const {
    const double weights = shape.shared_weights + shape.routed_weights;
    const double attention = shape.keys * (shape.query_width + shape.output_width);
    return 2_flop * (real(shape.layers) * (products() * weights + 3 * attention) +
                     real(1 + job.mtp_layers) * products() * shape.head_weights);
  }

 private:
  static constexpr double forwards(const parallel_layout& layout) {
    return layout.recompute == recompute::full ? 2 : 1;
  }

  /// Products with each weight: forward, the input's gradient and, unless frozen, its own.
  [[nodiscard]] constexpr double products() const { return job.lora ? 2 : 3; }

  /// Each pass reads the weights. Trained ones add to a gradient; quantised frozen ones are
  /// unpacked.
  [[nodiscard]] constexpr duration weight_traffic(double weights, double reads) const {
    const data_size moved = reads * shape.value_size + (job.lora ? 0_B : 8_B);
    const data_size unpacked = shape.weight_size < size_of(job.precision)
                                   ? reads * (shape.weight_size + shape.value_size)
                                   : 0_B;
    return weights * (moved * constants.weight_traffic_exposure + unpacked) / rates.memory;
  }

  [[nodiscard]] constexpr duration matmul(const parallel_layout& layout,
                                          const training_shard& gpu) const {
    double weights = gpu.shared_weights;
    if (shape.routed_width > 0) {
      // Grouped products lose to their edges, so in proportion to perimeter over area.
      const double width = real(job.model.expert_ffn) / real(gpu.expert_stride);
      const double edges = 1500 * (1 / shape.hidden + 1 / width);
      weights += shape.routed_weights / gpu.tensor * (1 + constants.expert_cost * edges);
    }
    const double adapters = (2 + forwards(layout)) * shape.adapter_weights / gpu.tensor;
    return 2_flop * gpu.tokens *
               ((products() - 1 + forwards(layout)) * weights / rates.matmul +
                adapters / rates.wide) +
           weight_traffic(gpu.shared_weights + gpu.expert_weights, 1 + forwards(layout));
  }

  [[nodiscard]] constexpr duration attention(const parallel_layout& layout,
                                             const training_shard& gpu) const {
    const double sequence = real(job.sequence);
    const double queries = gpu.tokens / gpu.tensor;
    const flop_count per_key = 2_flop * queries * (shape.query_width + shape.output_width);
    if (job.software.attention == attention_kernel::unfused) {
      const double passes = layout.recompute == recompute::none ? 3 : 4;
      const data_size scores = constants.score_traffic * queries * job.model.heads;
      return passes * sequence * (per_key / rates.wide + scores / rates.memory);
    }
    // The backward pass finds the scores again, and tiles on the mask's edge are computed whole.
    constexpr double tile = 256;
    return (2.5 + forwards(layout)) * (shape.keys + tile) * per_key / rates.attention;
  }

  /// Bytes of one pass: norms and residuals, rotary positions, activations, and sorting by expert.
  [[nodiscard]] constexpr duration elementwise(const parallel_layout& layout,
                                               const training_shard& gpu) const {
    const double mlp_values = shape.mlp_matrices * (shape.mlp_width + shape.routed_width);
    const double routed = shape.routed_copies * shape.hidden;
    const double values = 10 * shape.hidden / gpu.sequence_ranks +
                          (2 * (shape.query_width + shape.key_value_width) + 1.25 * mlp_values +
                           4 * routed + 2 * shape.adapter_width) /
                              gpu.tensor;
    const double again = layout.recompute == recompute::selective ? 0.5 : 0;
    const double passes = 2 + forwards(layout) + again;
    const double quantised =
        shape.narrow
            ? 4 * shape.hidden + (shape.attention_width() + mlp_values + 2 * routed) / gpu.tensor
            : 0;
    return gpu.tokens * passes *
           (values * shape.value_size * constants.elementwise_cost / rates.elementwise +
            quantised * 1_B / rates.memory);
  }
};

}  // namespace plenum::detail

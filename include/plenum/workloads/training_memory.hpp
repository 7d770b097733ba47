#pragma once

// Activations follow Korthikanti et al., "Reducing Activation Recomputation in Large Transformer
// Models" (arXiv 2205.05198), counted from the shape; states follow ZeRO (arXiv 1910.02054).

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "plenum/workloads/detail/training_shape.hpp"

namespace plenum {

/// One term of a GPU's memory.
struct training_memory_term {
  std::string_view name;  ///< Of static text.
  data_size size{};
};

/// The peak allocation on the fullest GPU.
struct training_memory {
  data_size weights{};
  data_size gradients{};
  data_size optimizer{};    ///< Master weights and two moments.
  data_size activations{};  ///< Kept for the backward pass, with the logits.
  data_size workspace{};    ///< Gathered weights, and gradients on their way.
  data_size available{};    ///< What they must fit in.

  /// Each term with its name.
  [[nodiscard]] constexpr std::array<training_memory_term, 5> terms() const {
    return {{{"weights", weights},
             {"gradients", gradients},
             {"optimizer state", optimizer},
             {"activations", activations},
             {"workspace", workspace}}};
  }
  /// The sum of the terms.
  [[nodiscard]] constexpr data_size total() const {
    return weights + gradients + optimizer + activations + workspace;
  }
  /// Whether the sum is within what is available.
  [[nodiscard]] constexpr bool fits() const { return total() <= available; }
  /// If they do not fit, the largest term.
  [[nodiscard]] constexpr std::optional<training_memory_term> overflow() const {
    if (fits()) return std::nullopt;
    const std::array<training_memory_term, 5> all = terms();
    return *std::max_element(all.begin(), all.end(),
                             [](const auto& a, const auto& b) { return a.size < b.size; });
  }
};

namespace detail {

/// What one token leaves in one layer on one GPU, without and with selective recomputation.
constexpr data_size layer_activations(const training_job& job, const training_shape& shape,
                                      const training_shard& gpu, bool selective) {
  const data_size value = shape.value_size;
  const data_size matrix_input = shape.narrow ? 1_B : value;
  const data_size cheap_input = selective ? 0_B : matrix_input;
  // A frozen matrix without an adapter needs no input to find its gradient.
  const data_size mlp_input = job.lora && !job.lora->on_mlp ? 0_B : cheap_input;
  const bool expands_again = selective && shape.latent_width > 0;
  const bool keeps_scores = !selective && job.software.attention == attention_kernel::unfused;

  const data_size between = shape.hidden * (2 * value + cheap_input + mlp_input) +
                            shape.latent_width * (value + matrix_input);
  const data_size attention =
      (expands_again ? 0 : shape.query_width + shape.key_value_width) * value +
      shape.output_width * (value + (shape.narrow ? 1_B : 0_B)) +
      (keeps_scores ? (2 * value + 1_B) * job.model.heads * job.sequence : 0_B);
  const data_size mlp =
      (shape.mlp_width + shape.routed_width) * ((shape.mlp_matrices - 1) * value + mlp_input) +
      shape.routed_copies * shape.hidden * matrix_input;
  return between / gpu.sequence_ranks + (attention + mlp) / gpu.tensor;
}

/// The first stage has the most micro-batches in flight, and the last has the logits.
constexpr data_size activation_memory(const training_job& job, const training_shape& shape,
                                      const parallel_layout& layout, const training_shard& gpu) {
  const data_size whole = layer_activations(job, shape, gpu, false);
  data_size kept = whole;
  if (layout.recompute == recompute::selective) kept = layer_activations(job, shape, gpu, true);
  if (layout.recompute == recompute::full) {
    kept = shape.value_size * shape.hidden / gpu.sequence_ranks;
  }
  const data_size micro_batch = gpu.layers * kept * (1 - layout.offload);
  const data_size working = whole - kept * (1 - layout.offload);

  const double stages = real(layout.pipeline);
  const double chunks = real(layout.virtual_stages);
  const bool interleaved = layout.virtual_stages > 1;
  const double first = interleaved ? stages + (stages - 1) / chunks : stages;
  const double last = interleaved ? stages - (stages - 1) / chunks : 1;
  const data_size logits = 4_B * job.model.vocab * (1 + job.mtp_layers) / gpu.tensor;
  return gpu.tokens *
         (working + (std::max)(micro_batch * (std::min)(first, gpu.micro_batches),
                               micro_batch * (std::min)(last, gpu.micro_batches) + logits));
}

constexpr training_memory memory_of(const training_job& job, const training_shape& shape,
                                    const parallel_layout& layout, const training_shard& gpu,
                                    data_size available) {
  const held_weights trained = trained_weights(job, gpu);
  const bool gathers = layout.sharding == sharding::weights;
  // 32-bit weights are their own master copy. FSDP holds only that, and gradients to match it.
  const bool master_only = !job.lora && (gathers || shape.weight_size == 4_B);
  const double layer = gpu.shared_weights + gpu.expert_weights;
  const data_size gradient = master_only ? 4_B : size_of(job.software.gradients);
  return {.weights = all_weights(gpu).kept(gpu, gathers) * (master_only ? 4_B : shape.weight_size) +
                     (job.lora ? trained.shared * shape.value_size : 0_B),
          .gradients = trained.kept(gpu, layout.sharding >= sharding::gradients) * gradient,
          .optimizer = trained.kept(gpu, layout.sharding >= sharding::optimizer) *
                       (master_only ? 8_B : 12_B),
          .activations = activation_memory(job, shape, layout, gpu),
          // One layer's gradients, or dequantised weights; FSDP also holds this layer and the next.
          .workspace = shape.value_size * (layer * (gathers ? 3 : 1) + gpu.head_weights),
          .available = available};
}

}  // namespace detail
}  // namespace plenum

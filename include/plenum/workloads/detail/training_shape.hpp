#pragma once

// A job as one mean layer, and the part of it that one GPU holds.

#include <algorithm>
#include <cstdint>

#include "plenum/math/rounding.hpp"
#include "plenum/workloads/parallel_layout.hpp"

namespace plenum::detail {

constexpr double real(std::int64_t count) { return static_cast<double>(count); }

/// Widths count the values of one token, and weights those of one layer. Both are means over dense
/// and expert layers.
struct training_shape {
  parameter_count parameters{};
  std::int64_t layers = 0;  ///< With multi-token prediction.
  double hidden = 0;
  double moe_share = 0;
  double query_width = 0;
  double key_value_width = 0;  ///< As attention reads them: latent ones are expanded.
  double output_width = 0;
  double latent_width = 0;
  double mlp_width = 0;      ///< Dense and shared.
  double routed_width = 0;   ///< Of the experts that a token visits.
  double routed_copies = 0;  ///< Of a token, sent to experts.
  double mlp_matrices = 0;
  double shared_weights = 0;  ///< Those that every token passes through.
  double expert_weights = 0;
  double routed_weights = 0;  ///< Of the experts that a token visits.
  double keys = 0;            ///< That the mean query sees.
  double adapter_width = 0;   ///< Inputs and outputs of the matrices that have adapters.
  double adapter_weights = 0;
  double head_weights = 0;
  bool narrow = false;      ///< Matrix inputs are quantised to under 16 bits.
  data_size value_size{};   ///< Of an activation that is not quantised.
  data_size weight_size{};  ///< As held for computing. A quantised one is held both ways round.

  [[nodiscard]] constexpr double attention_width() const {
    return query_width + key_value_width + output_width;
  }
};

constexpr training_shape shape_of(const training_job& job) {
  const transformer& model = job.model;
  training_shape shape{.parameters = parameters_of(model)};
  check_settings(job);
  const double layers = real(model.layers);
  const double moe = real(model.moe_layer_count()) / layers;
  const std::int64_t kv_heads = model.kv_lora_rank > 0 ? model.heads : model.kv_head_count();
  shape.layers = model.layers + job.mtp_layers;
  shape.hidden = real(model.hidden);
  shape.moe_share = moe;
  shape.query_width = real(model.heads * model.key_width());
  shape.key_value_width = real(kv_heads * (model.key_width() + model.value_width()));
  shape.output_width = real(model.heads * model.value_width());
  shape.latent_width = real(model.q_lora_rank + model.kv_lora_rank);
  shape.mlp_width = (1 - moe) * real(model.ffn) + moe * real(model.shared_expert_ffn);
  shape.routed_copies = moe * real(model.top_k);
  shape.routed_width = shape.routed_copies * real(model.expert_ffn);
  shape.mlp_matrices = real(model.mlp_matrices());
  shape.shared_weights = real(shape.parameters.attention + shape.parameters.mlp) / layers;
  shape.expert_weights = real(shape.parameters.routed_experts) / layers;
  shape.routed_weights = shape.mlp_matrices * shape.hidden * shape.routed_width;
  shape.keys = keys_in_all_layers(model, real(job.sequence)) / layers;
  shape.head_weights = real(shape.parameters.embedding);
  shape.narrow = size_of(job.precision) < 2_B;
  shape.value_size = (std::max)(size_of(job.precision), 2_B);
  shape.weight_size = job.lora ? size_of(job.lora->frozen_weights) : shape.value_size;
  if (job.lora) {
    const bool on_mlp = job.lora->on_mlp && shape.mlp_width > 0;
    shape.adapter_width = 4 * shape.hidden + shape.attention_width() +
                          (on_mlp ? shape.mlp_matrices * (shape.hidden + shape.mlp_width) : 0);
    shape.adapter_weights = real(job.lora->rank) * shape.adapter_width;
  }
  return shape;
}

/// The weights that the optimizer updates, in the whole model.
constexpr double trained_weights(const training_job& job, const training_shape& shape) {
  if (job.lora) return real(shape.layers) * shape.adapter_weights;
  return real(shape.parameters.total()) +
         real(job.mtp_layers) * (shape.shared_weights + shape.expert_weights);
}

/// One GPU of the fullest pipeline stage.
struct training_shard {
  double tokens = 0;         ///< In a micro-batch.
  double micro_batches = 0;  ///< In a step.
  double layers = 0;
  double tensor = 1;          ///< The ranks that divide its matrix products.
  double sequence_ranks = 1;  ///< The ranks that divide the work between them.
  double shared_weights = 0;  ///< Of one layer, as are the next two.
  double expert_weights = 0;
  double trained_shared = 0;
  double head_weights = 0;
  double embedding_weights = 0;  ///< Input and output, as far as this stage holds them.
  std::int64_t replicas = 1;     ///< GPUs with the same shared weights.
  std::int64_t expert_replicas = 1;
  std::int64_t expert_stride = 1;  ///< Between the ranks of an expert-parallel group.
};

constexpr training_shard training_shard_of(const training_job& job, const training_shape& shape,
                                           const parallel_layout& layout) {
  const double tensor = real(layout.tensor);
  const std::int64_t stride = layout.split_experts ? layout.tensor : 1;
  const std::int64_t replicas = layout.data * layout.context;
  const bool both_ends = layout.pipeline == 1 && !job.model.tied_embeddings;
  return {.tokens = real(layout.micro_batch * job.sequence) / real(layout.context),
          .micro_batches = real(divide_up(job.global_batch, layout.data * layout.micro_batch)),
          .layers = real(divide_up(shape.layers, layout.pipeline)),
          .tensor = tensor,
          .sequence_ranks = layout.sequence_parallel ? tensor : 1,
          .shared_weights = shape.shared_weights / tensor,
          .expert_weights = shape.expert_weights / real(layout.expert * stride),
          .trained_shared = (job.lora ? shape.adapter_weights : shape.shared_weights) / tensor,
          .head_weights = shape.head_weights / tensor,
          .embedding_weights = shape.head_weights / tensor * (both_ends ? 2 : 1),
          .replicas = replicas,
          .expert_replicas = replicas * layout.tensor / (layout.expert * stride),
          .expert_stride = stride};
}

/// Weights on one GPU, apart by the group that holds copies of them.
struct held_weights {
  double shared = 0;
  double expert = 0;

  /// What one GPU keeps of them.
  [[nodiscard]] constexpr double kept(const training_shard& gpu, bool sharded) const {
    return sharded ? shared / real(gpu.replicas) + expert / real(gpu.expert_replicas)
                   : shared + expert;
  }
};

constexpr held_weights all_weights(const training_shard& gpu) {
  return {gpu.layers * gpu.shared_weights + gpu.embedding_weights, gpu.layers * gpu.expert_weights};
}

constexpr held_weights trained_weights(const training_job& job, const training_shard& gpu) {
  return job.lora ? held_weights{gpu.layers * gpu.trained_shared, 0} : all_weights(gpu);
}

}  // namespace plenum::detail

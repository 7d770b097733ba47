#pragma once

// The part of a served model that one GPU works on, over all of the pipeline's stages.

#include <algorithm>

#include "plenum/workloads/detail/serving_step.hpp"
#include "plenum/workloads/model_server.hpp"

namespace plenum::detail {

/// 4-bit formats keep an 8-bit scale for every 16 values.
constexpr double stored_bytes(precision format) {
  return size_of(format) / 1_B + (format == precision::fp4 ? 1.0 / 16 : 0);
}

struct serving_shard {
  double dense = 0;        // parameters that every token multiplies
  double experts = 0;      // parameters of routed experts
  double output_head = 0;  // parameters
  double dense_bytes = 0;
  double expert_bytes = 0;
  double cache_bytes = 0;  // of one token in one layer
  attention_reach reach;
};

/// Tensor parallelism cannot split a key head, or a latent: beyond that, GPUs hold copies.
constexpr serving_shard shard_of(const model_server& server) {
  const transformer& model = server.model;
  const parameter_count count = parameters_of(model);
  const auto real = [](std::int64_t n) { return static_cast<double>(n); };
  const double tensor = real(server.layout.tensor);
  const double cache_ways =
      model.kv_lora_rank > 0 ? 1 : (std::min)(tensor, real(model.kv_head_count()));
  const double into_cache =
      real(model.layers) * real(model.hidden) * real(cached_values(model) + model.q_lora_rank);

  serving_shard shard{
      .dense = (real(count.attention + count.mlp) - into_cache) / tensor + into_cache / cache_ways,
      .experts = real(count.routed_experts) / tensor / real(server.layout.attention_data),
      .output_head = real(count.embedding) / tensor,
      .reach = {real(model.layers - model.sliding_layer_count()), real(model.sliding_layer_count()),
                real(model.sliding_window)}};
  const quantization& formats = server.quantization;
  shard.dense_bytes = shard.dense * stored_bytes(formats.weights);
  shard.expert_bytes = shard.experts * stored_bytes(formats.experts.value_or(formats.weights));
  shard.cache_bytes = real(cached_values(model)) / cache_ways * stored_bytes(formats.kv_cache);
  return shard;
}

}  // namespace plenum::detail

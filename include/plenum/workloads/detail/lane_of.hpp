#pragma once

// From a replica on a platform to the coefficients of its steps.

#include <algorithm>
#include <cstdint>

#include "plenum/hardware/collectives.hpp"
#include "plenum/workloads/serving_memory.hpp"

namespace plenum::detail {

/// What a GPU sustains, in bytes and FLOP a second.
struct serving_speeds {
  double memory = 0;
  double half = 0;  // 16-bit products
  double dense = 0;
  double experts = 0;
};

constexpr serving_speeds speeds_of(const model_server& server, const accelerator& gpu) {
  const serving_constants& k = server.engine.constants;
  const flop_rate peak =
      require_known("node.gpu.peak.fp16", gpu.peak.fp16 ? gpu.peak.fp16 : gpu.peak.bf16);
  const bandwidth memory = require_known("node.gpu.memory_bandwidth", gpu.memory_bandwidth);
  require_positive("node.gpu.peak.fp16", peak);
  require_positive("node.gpu.memory_bandwidth", memory);
  require_positive("node.gpu.best_matmul.bf16", gpu.best_matmul.bf16);
  constexpr double typical_best = 0.8;  // measured on H100, H200 and B200: 0.78 to 0.80
  const double sustained = gpu.best_matmul.bf16 ? *gpu.best_matmul.bf16 / peak : typical_best;

  const auto rate_for = [&](precision stored) {
    const precision asked = server.quantization.arithmetic.value_or(stored);
    const auto rate = gpu.peak[size_of(asked) > size_of(stored) ? asked : stored];
    require_positive("node.gpu.peak", rate);
    return rate.value_or(peak);
  };
  const precision expert_format = server.quantization.experts.value_or(server.quantization.weights);
  const bool unpacked = size_of(expert_format) < 2_B && rate_for(expert_format) <= peak;
  return {.memory = memory.base * k.memory_efficiency,
          .half = peak.base * sustained,
          .dense = rate_for(server.quantization.weights).base * sustained,
          .experts = rate_for(expert_format).base * sustained * k.expert_efficiency *
                     (unpacked ? k.unpacking_efficiency : 1.0)};
}

/// Kernels in a step, counted from the architecture.
constexpr double kernels_of(const model_server& server) {
  const transformer& model = server.model;
  constexpr int dense = 9;       // two norms, four products, rotation, attention, activation
  constexpr int quantizing = 2;  // activations; the rest is fused into norms
  constexpr int latent = 8;      // two more projections with norms, two absorptions, copies
  constexpr int routing = 5;     // router, top-k, sort, gather, combine
  constexpr int shared = 3;      // a second MLP
  const int every_layer = dense + (size_of(server.quantization.weights) < 2_B ? quantizing : 0) +
                          (model.kv_lora_rank > 0 ? latent : 0);
  const int expert_layer = routing + (model.shared_expert_ffn > 0 ? shared : 0);
  return static_cast<double>(model.layers * every_layer + model.moe_layer_count() * expert_layer);
}

/// Bytes that one token moves outside matrix products, in 16-bit values. Every GPU passes eight
/// times over a layer's residual stream and four over each routed copy, but splits the rest.
constexpr double elementwise_bytes(const model_server& server) {
  const transformer& m = server.model;
  const std::int64_t routed = m.moe_layer_count() * m.top_k;
  const std::int64_t mlp_width = (m.layers - m.moe_layer_count()) * m.ffn + routed * m.expert_ffn +
                                 m.moe_layer_count() * m.shared_expert_ffn;
  const std::int64_t split =
      m.layers * m.heads * (m.key_width() + m.value_width()) + m.mlp_matrices() * mlp_width;
  return 2 * (static_cast<double>(m.hidden * (8 * m.layers + 4 * routed)) +
              static_cast<double>(split) / static_cast<double>(server.layout.tensor));
}

/// The collectives of one token.
struct token_traffic {
  double latency = 0;
  double transfer = 0;
  data_size scale_out{};  // sent by each GPU of a lane
};

/// Two all-reduces a layer, and with copies of attention, an all-to-all to the experts and back.
constexpr token_traffic traffic_of(const model_server& server, const platform& machine) {
  const serving_constants& k = server.engine.constants;
  const replica_layout& layout = server.layout;
  interconnect links = interconnect_of(machine);
  const bool pcie = links.scale_up.bandwidth < 100_GB_s;
  links.scale_up.bandwidth *= pcie ? k.pcie_efficiency : k.link_efficiency;
  links.scale_out.bandwidth *= k.link_efficiency;

  token_traffic sum;
  const auto add = [&](std::int64_t layers, const collective_time& each) {
    const double calls = 2 * static_cast<double>(layers);
    sum.latency += calls * each.latency.base * k.latency_factor;
    sum.transfer += calls * (each.total() - each.latency).base;
    sum.scale_out += calls * each.scale_out_traffic;
  };
  const data_size hidden_state = server.model.hidden * 2_B;
  const std::int64_t domain = machine.node.scale_up_size();
  add(server.model.layers,
      time_of(collective::all_reduce, hidden_state, {layout.tensor, domain}, links));
  if (server.model.moe_layer_count() > 0) {
    const std::int64_t copies = layout.expert > 1
                                    ? (std::min)(server.model.top_k, layout.attention_data)
                                    : layout.attention_data;
    const rank_group peers{layout.attention_data,
                           std::max<std::int64_t>(domain / layout.tensor, 1)};
    add(server.model.moe_layer_count(),
        time_of(collective::all_to_all, copies * hidden_state, peers, links));
  }
  return sum;
}

constexpr expert_cost expert_cost_of(const model_server& server, const matrix_cost& all) {
  if (server.model.moe_layer_count() == 0) return {};
  const auto experts = static_cast<double>(server.model.experts);
  const auto groups = (std::min)(static_cast<double>(server.layout.expert), experts);
  const double share = static_cast<double>(server.model.top_k) / experts;
  // A coarser expert is like several fine ones, and the shapes of gamma variables add.
  // The expected largest of n standard normals is within 0.07 of sqrt(2 ln n) - 0.6 up to n = 64.
  return {.all = all,
          .route_share = share,
          .hit_rate = -log((std::max)(1 - share, 1e-9)),
          .evenness = server.engine.constants.expert_evenness * 32 * share,
          .experts_per_gpu = experts / groups,
          .slowest_gpu = groups > 1 ? sqrt(2 * log(groups)) - 0.6 : 0};
}

/// The constants for the engine's generation.
constexpr serving_constants constants_of(const serving_engine& engine) {
  serving_constants k = engine.constants;
  if (engine.generation == engine_generation::modern) return k;
  k.kernel_time *= k.early_kernel_factor;
  k.eager_kernel_time = {};  // no step was captured, so `kernel_time` holds it
  k.decode_attention_efficiency.base *= k.early_attention_factor;
  if (engine.generation == engine_generation::python_2024) k.sequence_time *= k.early_python_factor;
  return k;
}

/// Modern kernels multiply the query heads that share a key head as one tile, of 16 rows or more.
constexpr double decode_heads_of(const model_server& server) {
  const transformer& model = server.model;
  const auto tensor = static_cast<double>(server.layout.tensor);
  const double heads = static_cast<double>(model.heads) / tensor;
  if (server.engine.generation != engine_generation::modern) return heads;
  const double key_heads =
      model.kv_lora_rank > 0 ? 1
                             : (std::max)(static_cast<double>(model.kv_head_count()) / tensor, 1.0);
  return (std::max)(heads, 16 * key_heads);
}

constexpr step_model step_model_of(const model_server& server, const serving_shard& shard,
                                   const platform& machine) {
  const transformer& model = server.model;
  const serving_constants k = constants_of(server.engine);
  const serving_speeds speed = speeds_of(server, machine.node.gpu);
  const token_traffic traffic = traffic_of(server, machine);
  const double prefill = server.engine.prefill_factor;
  const double decode = server.engine.decode_factor;
  const auto matrices = [&](double parameters, double bytes, double rate) {
    return matrix_cost{decode * bytes / speed.memory, prefill * 2 * parameters / rate};
  };

  const double heads = static_cast<double>(model.heads) / static_cast<double>(server.layout.tensor);
  const std::int64_t head_width = model.key_width() + model.value_width();
  // In decode, every head of latent attention works on the whole latent.
  const std::int64_t decode_width =
      model.kv_lora_rank > 0 ? 2 * model.kv_lora_rank + model.qk_rope_dim : head_width;
  const double narrow_cache = size_of(server.quantization.kv_cache) < 2_B ? 2 : 1;
  const double decode_rate = speed.half * narrow_cache * k.decode_attention_efficiency;
  return {
      .dense = matrices(shard.dense, shard.dense_bytes, speed.dense),
      .output_head = matrices(shard.output_head, 2 * shard.output_head, speed.half),
      .experts = expert_cost_of(server, matrices(shard.experts, shard.expert_bytes, speed.experts)),
      .expert_lanes = static_cast<double>(server.layout.attention_data),
      .per_cache_read = decode * roofline(shard.cache_bytes / speed.memory,
                                          2 * decode_heads_of(server) *
                                              static_cast<double>(decode_width) / decode_rate),
      .per_prompt_read = prefill * 2 * heads * static_cast<double>(head_width) /
                         (speed.half * k.prefill_attention_efficiency),
      .elementwise_per_token =
          prefill * k.elementwise_factor * elementwise_bytes(server) / speed.memory,
      .communication_latency = decode * traffic.latency,
      .communication_per_token = prefill * traffic.transfer,
      .launch = decode * kernels_of(server) * k.kernel_time.base,
      .eager_floor = prefill * kernels_of(server) * k.eager_kernel_time.base,
      .host_per_sequence = decode * k.sequence_time.base};
}

constexpr serving_lane lane_of(const model_server& server, const platform& machine) {
  const serving_shard shard = shard_of(server);
  const data_size available = require_known("node.gpu.memory", machine.node.gpu.memory);
  return {.cost = step_model_of(server, shard, machine),
          .reach = shard.reach,
          .cache = cache_room(server, available, weights_on_gpu(server, shard)) / shard.cache_bytes,
          .token_budget = server.engine.token_budget / 1_tok,
          .max_batch = static_cast<double>(server.engine.max_batch),
          .front_end = server.engine.prefill_factor * server.engine.constants.front_end_time.base};
}

}  // namespace plenum::detail

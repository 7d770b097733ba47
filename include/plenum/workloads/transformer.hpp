#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/label.hpp"
#include "plenum/hardware/accelerator.hpp"
#include "plenum/units/detail/check.hpp"

namespace plenum {

/// The shape of a decoder-only transformer. A width or count of zero means that it has none.
struct transformer {
  label name{};
  std::int64_t layers = 0;
  std::int64_t hidden = 0;
  std::int64_t heads = 0;
  std::optional<std::int64_t> kv_heads{};  ///< Fewer than `heads` is grouped-query attention.
  std::optional<std::int64_t> head_dim{};  ///< By default, hidden / heads.
  std::int64_t ffn = 0;                    ///< The width of a dense layer's MLP.
  bool gated = true;                       ///< An MLP has three matrices, not two.
  std::int64_t vocab = 0;
  bool tied_embeddings = false;  ///< The output head reuses the input embedding.

  std::int64_t experts = 0;                  ///< Routed experts in a layer that has them.
  std::int64_t top_k = 0;                    ///< How many of them a token visits.
  std::int64_t expert_ffn = 0;               ///< The width of one.
  std::int64_t shared_expert_ffn = 0;        ///< The total width of those that every token visits.
  std::optional<std::int64_t> moe_layers{};  ///< Layers with experts; by default, all.

  std::int64_t q_lora_rank = 0;              ///< Latent attention's query bottleneck.
  std::int64_t kv_lora_rank = 0;             ///< Above zero is latent attention.
  std::int64_t qk_rope_dim = 0;              ///< What latent attention adds to a query and a key.
  std::optional<std::int64_t> v_head_dim{};  ///< By default, `head_dim`.

  std::int64_t sliding_window = 0;               ///< In tokens.
  std::optional<std::int64_t> sliding_layers{};  ///< Layers with that window; by default, all.

  // These change only the exact parameter count.
  std::int64_t learned_positions = 0;
  std::int64_t norms_per_layer = 2;
  bool norm_bias = false;        ///< Layer norms, not RMS norms.
  bool qkv_bias = false;         ///< On the projections from the hidden state into attention.
  bool output_bias = false;      ///< On the projection out of attention.
  bool mlp_bias = false;         ///< On MLPs, experts and routers.
  bool qk_norm = false;          ///< A query norm and a key norm, each one head wide.
  bool attention_sinks = false;  ///< One learned value a head.

  /// Key and value heads.
  [[nodiscard]] constexpr std::int64_t kv_head_count() const { return kv_heads.value_or(heads); }
  /// The width of a query or key head, with its rotary part.
  [[nodiscard]] constexpr std::int64_t key_width() const {
    return (head_dim ? *head_dim : hidden / std::max<std::int64_t>(heads, 1)) + qk_rope_dim;
  }
  /// The width of a value head.
  [[nodiscard]] constexpr std::int64_t value_width() const {
    return v_head_dim ? *v_head_dim : key_width() - qk_rope_dim;
  }
  /// Layers that hold experts.
  [[nodiscard]] constexpr std::int64_t moe_layer_count() const {
    return moe_layers.value_or(experts > 0 ? layers : 0);
  }
  /// Layers that see only the sliding window.
  [[nodiscard]] constexpr std::int64_t sliding_layer_count() const {
    return sliding_layers.value_or(sliding_window > 0 ? layers : 0);
  }
  /// The matrices in an MLP or an expert.
  [[nodiscard]] constexpr std::int64_t mlp_matrices() const { return gated ? 3 : 2; }
};

/// A model's parameters, by where they are.
struct parameter_count {
  std::int64_t embedding = 0;       ///< Of the input tokens.
  std::int64_t head = 0;            ///< Of the output; zero if it is tied to the embedding.
  std::int64_t attention = 0;       ///< The projections of all layers.
  std::int64_t mlp = 0;             ///< Dense MLPs, shared experts and routers.
  std::int64_t routed_experts = 0;  ///< Their matrices.
  std::int64_t other = 0;           ///< Norms, biases, sinks and learned positions.
  std::int64_t unrouted = 0;        ///< The part of all these in experts that a token skips.

  /// Matrices and token embeddings.
  [[nodiscard]] constexpr std::int64_t matrices() const {
    return embedding + head + attention + mlp + routed_experts;
  }
  /// Every parameter.
  [[nodiscard]] constexpr std::int64_t total() const { return matrices() + other; }
  /// Those that one token passes through, with the whole embedding.
  [[nodiscard]] constexpr std::int64_t active() const { return total() - unrouted; }
};

namespace detail {

constexpr void check_sizes(const transformer& model) {
  const auto within = [](const char* field, std::int64_t size, std::int64_t least) {
    require(size >= least && size <= 10'000'000, field, size,
            least > 0 ? "from 1 to 10,000,000" : "from 0 to 10,000,000");
  };
  within("transformer.layers", model.layers, 1);
  within("transformer.hidden", model.hidden, 1);
  within("transformer.heads", model.heads, 1);
  within("transformer.kv_heads", model.kv_head_count(), 1);
  within("transformer.head_dim", model.head_dim.value_or(1), 1);
  within("transformer.v_head_dim", model.v_head_dim.value_or(1), 1);
  within("transformer.ffn", model.ffn, model.moe_layer_count() < model.layers ? 1 : 0);
  within("transformer.vocab", model.vocab, 1);
  const std::int64_t routed = model.moe_layer_count() > 0 ? 1 : 0;
  within("transformer.experts", model.experts, routed);
  within("transformer.top_k", model.top_k, routed);
  within("transformer.expert_ffn", model.expert_ffn, routed);
  within("transformer.shared_expert_ffn", model.shared_expert_ffn, 0);
  within("transformer.q_lora_rank", model.q_lora_rank, 0);
  within("transformer.kv_lora_rank", model.kv_lora_rank, 0);
  within("transformer.qk_rope_dim", model.qk_rope_dim, 0);
  within("transformer.sliding_window", model.sliding_window, model.sliding_layers > 0 ? 1 : 0);
  within("transformer.learned_positions", model.learned_positions, 0);
  within("transformer.norms_per_layer", model.norms_per_layer, 0);
}

constexpr void check(const transformer& model) {
  check_sizes(model);
  require(model.head_dim || model.hidden % model.heads == 0, "transformer.heads", model.heads,
          "a divisor of hidden, unless head_dim is given");
  require(model.kv_head_count() <= model.heads, "transformer.kv_heads", model.kv_head_count(),
          "at most heads");
  require(model.top_k <= model.experts, "transformer.top_k", model.top_k, "at most experts");
  require(model.moe_layer_count() >= 0 && model.moe_layer_count() <= model.layers,
          "transformer.moe_layers", model.moe_layer_count(), "from 0 to layers");
  require(model.sliding_layer_count() >= 0 && model.sliding_layer_count() <= model.layers,
          "transformer.sliding_layers", model.sliding_layer_count(), "from 0 to layers");
  require(model.kv_lora_rank > 0 || model.q_lora_rank + model.qk_rope_dim == 0,
          "transformer.kv_lora_rank", model.kv_lora_rank,
          "above zero if q_lora_rank or qk_rope_dim is");
  // No parameter count may overflow.
  const std::int64_t widths = model.heads * (model.key_width() + model.value_width()) + model.ffn +
                              model.experts * model.expert_ffn + model.shared_expert_ffn +
                              model.q_lora_rank + model.kv_lora_rank + model.norms_per_layer;
  const double bound = static_cast<double>(widths) * static_cast<double>(model.layers) *
                       static_cast<double>(model.hidden + model.q_lora_rank + model.kv_lora_rank);
  require(bound < 1e17, "a transformer's layers x hidden x widths", bound, "below 1e17");
}

/// One layer's projections into and out of attention.
constexpr std::int64_t attention_matrices(const transformer& model) {
  const std::int64_t queries = model.heads * model.key_width();
  const std::int64_t query_and_output =
      (model.q_lora_rank > 0 ? model.q_lora_rank * (model.hidden + queries)
                             : model.hidden * queries) +
      model.heads * model.value_width() * model.hidden;
  const std::int64_t key_and_value = model.key_width() + model.value_width();
  if (model.kv_lora_rank == 0) {
    return query_and_output + model.hidden * model.kv_head_count() * key_and_value;
  }
  return query_and_output + model.hidden * (model.kv_lora_rank + model.qk_rope_dim) +
         model.kv_lora_rank * model.heads * (key_and_value - model.qk_rope_dim);
}

/// The values that one token leaves in one layer's KV cache.
constexpr std::int64_t cached_values(const transformer& model) {
  return model.kv_lora_rank > 0 ? model.kv_lora_rank + model.qk_rope_dim
                                : model.kv_head_count() * (model.key_width() + model.value_width());
}

constexpr std::int64_t mlp_biases(const transformer& model, std::int64_t width) {
  return model.mlp_bias && width > 0 ? (model.mlp_matrices() - 1) * width + model.hidden : 0;
}

constexpr std::int64_t vector_parameters(const transformer& model) {
  const std::int64_t norm = model.norm_bias ? 2 : 1;
  const std::int64_t query =
      model.kv_lora_rank > 0 ? model.q_lora_rank : model.heads * model.key_width();
  const std::int64_t every_layer =
      norm * (model.norms_per_layer * model.hidden + model.q_lora_rank + model.kv_lora_rank) +
      (model.qk_norm ? norm * 2 * model.key_width() : 0) +
      (model.qkv_bias ? query + cached_values(model) : 0) + (model.output_bias ? model.hidden : 0) +
      (model.attention_sinks ? model.heads : 0);
  const std::int64_t moe_layer = model.experts * mlp_biases(model, model.expert_ffn) +
                                 mlp_biases(model, model.shared_expert_ffn) +
                                 (model.mlp_bias ? model.experts : 0);
  return model.layers * every_layer + model.moe_layer_count() * moe_layer +
         (model.layers - model.moe_layer_count()) * mlp_biases(model, model.ffn) +
         (norm + model.learned_positions) * model.hidden;
}

/// The mean number of keys that a query sees in a causal sequence, within a window.
constexpr double mean_keys(double sequence, double window) {
  const double seen = (std::min)(sequence, window);
  return seen * (1 - seen / (2 * sequence));
}

/// The same, summed over the layers.
constexpr double keys_in_all_layers(const transformer& model, double sequence) {
  const auto sliding = static_cast<double>(model.sliding_layer_count());
  return (static_cast<double>(model.layers) - sliding) * sequence / 2 +
         sliding * mean_keys(sequence, static_cast<double>(model.sliding_window));
}

}  // namespace detail

/// Exact counts. They leave out multi-token prediction modules.
[[nodiscard]] constexpr parameter_count parameters_of(const transformer& model) {
  detail::check(model);
  const std::int64_t per_width = model.mlp_matrices() * model.hidden;
  const std::int64_t moe_layers = model.moe_layer_count();
  const std::int64_t expert = per_width * model.expert_ffn;
  return {.embedding = model.vocab * model.hidden,
          .head = model.tied_embeddings ? 0 : model.vocab * model.hidden,
          .attention = model.layers * detail::attention_matrices(model),
          .mlp = (model.layers - moe_layers) * per_width * model.ffn +
                 moe_layers * (per_width * model.shared_expert_ffn + model.hidden * model.experts),
          .routed_experts = moe_layers * model.experts * expert,
          .other = detail::vector_parameters(model),
          .unrouted = moe_layers * (model.experts - model.top_k) *
                      (expert + detail::mlp_biases(model, model.expert_ffn))};
}

/// The matrix work of a forward pass, by where it is. Training does three times as much.
struct forward_flops {
  flop_count layers{};     ///< Multiplying by the weights of the layers.
  flop_count attention{};  ///< Scores and weighted values, under the causal mask and the window.
  flop_count head{};       ///< Multiplying by the output head.

  /// All of it.
  [[nodiscard]] constexpr flop_count total() const { return layers + attention + head; }
};

/// The mean for one token of a sequence of this length. The mask is taken to halve attention.
[[nodiscard]] constexpr forward_flops flops_per_token_of(const transformer& model,
                                                         token_count sequence) {
  const parameter_count count = parameters_of(model);
  detail::require_positive("a sequence's length", sequence);
  const std::int64_t routed =
      model.experts > 0 ? count.routed_experts / model.experts * model.top_k : 0;
  const double keys = detail::keys_in_all_layers(model, sequence.base);
  constexpr flop_count multiply_add{2};
  return {
      .layers = multiply_add * (count.attention + count.mlp + routed),
      .attention = multiply_add * keys * model.heads * (model.key_width() + model.value_width()),
      .head = multiply_add * count.embedding};
}

/// The KV cache of one sequence with this much context. Sliding layers keep only their window.
[[nodiscard]] constexpr data_size kv_cache_of(const transformer& model, token_count context,
                                              precision format = precision::bf16) {
  detail::check(model);
  detail::require_non_negative("a sequence's context", context);
  const auto sliding = static_cast<double>(model.sliding_layer_count());
  const double entries =
      (static_cast<double>(model.layers) - sliding) * context.base +
      sliding * (std::min)(context.base, static_cast<double>(model.sliding_window));
  return size_of(format) * entries * detail::cached_values(model);
}

}  // namespace plenum

#pragma once

// How each architecture of Hugging Face Transformers turns its configuration into layers. A key
// that is left out takes that library's default only where the default is a rule; a size is never
// assumed.

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "plenum/telemetry/detail/model_config.hpp"
#include "plenum/workloads/transformer.hpp"

namespace plenum::detail::architectures {

inline transformer decoder(const model_config& config) {
  return {.layers = config.count("num_hidden_layers"),
          .hidden = config.count("hidden_size"),
          .heads = config.count("num_attention_heads"),
          .kv_heads = config.find_count("num_key_value_heads"),
          .head_dim = config.find_count("head_dim"),
          .ffn = config.count("intermediate_size"),
          .vocab = config.count("vocab_size"),
          .tied_embeddings = config.flag("tie_word_embeddings", false)};
}

/// For architectures whose default is some fixed number of key and value heads, not one a query
/// head.
inline transformer grouped_decoder(const model_config& config) {
  transformer model = decoder(config);
  if (!config.has("num_key_value_heads")) model.kv_heads = config.count("num_key_value_heads");
  return model;
}

inline void read_attention_bias(transformer& model, const model_config& config, bool absent) {
  model.qkv_bias = model.output_bias = config.flag("attention_bias", absent);
}

/// `layer_types` says which layers slide; older files leave that to the architecture's rule.
inline void read_window(transformer& model, const model_config& config, std::int64_t by_rule) {
  const std::vector<config_value> types = config.list("layer_types");
  require(types.empty() || std::ssize(types) == model.layers, "the length of layer_types",
          types.size(), "num_hidden_layers");
  std::int64_t sliding = types.empty() ? by_rule : 0;
  for (const config_value& each : types) {
    if (each.text == "sliding_attention") {
      ++sliding;
    } else if (each.text != "full_attention") {
      model_config::refuse("an entry of layer_types", each, "full_attention or sliding_attention");
    }
  }
  if (sliding == 0) return;
  model.sliding_window = config.count("sliding_window");
  model.sliding_layers = sliding;
}

inline void read_optional_window(transformer& model, const model_config& config) {
  read_window(model, config, config.find_count("sliding_window") ? model.layers : 0);
}

inline void add_experts(transformer& model, const model_config& config, const char* count_key,
                        const char* width_key, std::int64_t layers) {
  if (layers == 0) return;
  model.experts = config.count(count_key);
  model.top_k = config.count("num_experts_per_tok");
  model.expert_ffn = config.count(width_key);
  model.moe_layers = layers;
  if (layers == model.layers) model.ffn = 0;
}

inline transformer llama(const model_config& config) {
  transformer model = decoder(config);
  read_attention_bias(model, config, false);
  model.mlp_bias = config.flag("mlp_bias", false);
  return model;
}

inline transformer phi3(const model_config& config) {
  transformer model = decoder(config);
  read_optional_window(model, config);
  return model;
}

/// Its default window is a size, so the key must be there, if only as null.
inline transformer mistral(const model_config& config) {
  transformer model = grouped_decoder(config);
  const bool none = config.has("sliding_window") && !config.find_count("sliding_window");
  read_window(model, config, none ? 0 : model.layers);
  return model;
}

inline transformer mixtral(const model_config& config) {
  transformer model = grouped_decoder(config);
  read_optional_window(model, config);
  add_experts(model, config, "num_local_experts", "intermediate_size", model.layers);
  return model;
}

inline transformer qwen(const model_config& config) {
  transformer model = grouped_decoder(config);
  if (config.flag("use_sliding_window", false) && config.find_count("sliding_window")) {
    const std::int64_t full = (std::min)(model.layers, config.count("max_window_layers", 0));
    read_window(model, config, model.layers - full);
  }
  return model;
}

inline void add_qwen_experts(transformer& model, const model_config& config) {
  if (config.flag("use_sliding_window", false) && config.list("layer_types").empty()) {
    fail("use_sliding_window is true, so layer_types must say which layers slide");
  }
  const std::int64_t step = config.find_count("decoder_sparse_step").value_or(1);
  std::set<std::int64_t> kept_dense;
  for (const config_value& each : config.list("mlp_only_layers")) {
    const std::int64_t layer = model_config::count_in("an entry of mlp_only_layers", each, 0);
    if (layer < model.layers && (layer + 1) % step == 0) kept_dense.insert(layer);
  }
  add_experts(model, config, config.has("num_local_experts") ? "num_local_experts" : "num_experts",
              "moe_intermediate_size", model.layers / step - std::ssize(kept_dense));
}

inline transformer qwen2(const model_config& config) {
  transformer model = qwen(config);
  model.qkv_bias = true;
  return model;
}

inline transformer qwen2_moe(const model_config& config) {
  transformer model = qwen(config);
  model.qkv_bias = config.flag("qkv_bias", true);
  add_qwen_experts(model, config);
  require(model.moe_layer_count() == model.layers, "the number of layers with experts",
          model.moe_layer_count(), "num_hidden_layers in this architecture");
  model.shared_expert_ffn = config.count("shared_expert_intermediate_size", 0);
  ++model.norms_per_layer;  // the shared expert's gate is one more vector of a norm's size
  return model;
}

inline transformer qwen3_attention(const model_config& config) {
  transformer model = qwen(config);
  read_attention_bias(model, config, false);
  model.qk_norm = true;
  return model;
}

inline transformer qwen3(const model_config& config) {
  transformer model = qwen3_attention(config);
  model.head_dim = config.count("head_dim");
  return model;
}

inline transformer qwen3_moe(const model_config& config) {
  transformer model = qwen3_attention(config);
  add_qwen_experts(model, config);
  return model;
}

inline transformer deepseek(const model_config& config) {
  transformer model = decoder(config);
  read_attention_bias(model, config, false);
  model.head_dim = config.count("qk_nope_head_dim");
  model.qk_rope_dim = config.count("qk_rope_head_dim", 0);
  model.v_head_dim = config.count("v_head_dim");
  model.kv_lora_rank = config.count("kv_lora_rank");
  model.q_lora_rank = config.has("q_lora_rank") ? config.find_count("q_lora_rank").value_or(0)
                                                : config.count("q_lora_rank");
  const std::int64_t first = (std::min)(model.layers, config.count("first_k_dense_replace", 0));
  const std::int64_t step = config.find_count("moe_layer_freq").value_or(1);
  add_experts(model, config, "n_routed_experts", "moe_intermediate_size",
              (model.layers + step - 1) / step - (first + step - 1) / step);
  model.shared_expert_ffn = model.expert_ffn * config.count("n_shared_experts", 0);
  return model;
}

inline transformer gpt_oss(const model_config& config) {
  transformer model = grouped_decoder(config);
  model.head_dim = config.count("head_dim");
  read_attention_bias(model, config, true);
  read_window(model, config, (model.layers + 1) / 2);
  add_experts(model, config, "num_local_experts", "intermediate_size", model.layers);
  model.mlp_bias = model.attention_sinks = true;
  return model;
}

inline transformer gemma(const model_config& config) {
  transformer model = grouped_decoder(config);
  model.head_dim = config.count("head_dim");
  model.tied_embeddings = config.flag("tie_word_embeddings", true);
  read_attention_bias(model, config, false);
  return model;
}

inline transformer gemma2(const model_config& config) {
  transformer model = gemma(config);
  model.norms_per_layer = 4;
  read_window(model, config, (model.layers + 1) / 2);
  return model;
}

inline transformer gemma3(const model_config& config) {
  transformer model = gemma(config);
  model.norms_per_layer = 4;
  model.qk_norm = true;
  const std::int64_t full_every = config.find_count("sliding_window_pattern").value_or(6);
  read_window(model, config, model.layers - model.layers / full_every);
  return model;
}

inline transformer gpt_neox(const model_config& config) {
  transformer model = decoder(config);
  read_attention_bias(model, config, true);
  model.gated = false;
  model.norm_bias = model.mlp_bias = true;
  return model;
}

inline transformer gpt2(const model_config& config) {
  if (config.flag("add_cross_attention", false)) {
    fail("add_cross_attention is true; only decoder-only models are known");
  }
  const std::int64_t hidden = config.count("n_embd");
  return {.layers = config.count("n_layer"),
          .hidden = hidden,
          .heads = config.count("n_head"),
          .ffn = config.find_count("n_inner").value_or(4 * hidden),
          .gated = false,
          .vocab = config.count("vocab_size"),
          .tied_embeddings = config.flag("tie_word_embeddings", true),
          .learned_positions = config.count("n_positions"),
          .norm_bias = true,
          .qkv_bias = true,
          .output_bias = true,
          .mlp_bias = true};
}

}  // namespace plenum::detail::architectures

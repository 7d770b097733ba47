#pragma once

// Shapes of open-weight models, as collected on 2026-12-25 from the source that each one names: its
// own config.json on Hugging Face, or litgpt/config.py in Lightning AI's LitGPT.

#include <array>

#include "plenum/workloads/transformer.hpp"

namespace plenum::catalog {

/// From OpenAI's release.
inline constexpr transformer gpt2_124m{.name = "GPT-2-124M",
                                       .layers = 12,
                                       .hidden = 768,
                                       .heads = 12,
                                       .ffn = 3072,
                                       .gated = false,
                                       .vocab = 50'257,
                                       .tied_embeddings = true,
                                       .learned_positions = 1024,
                                       .norm_bias = true,
                                       .qkv_bias = true,
                                       .output_bias = true,
                                       .mlp_bias = true};

/// From LitGPT.
inline constexpr transformer llama_2_7b{.name = "Llama-2-7B",
                                        .layers = 32,
                                        .hidden = 4096,
                                        .heads = 32,
                                        .ffn = 11'008,
                                        .vocab = 32'000};

/// From LitGPT.
inline constexpr transformer llama_2_13b{.name = "Llama-2-13B",
                                         .layers = 40,
                                         .hidden = 5120,
                                         .heads = 40,
                                         .ffn = 13'824,
                                         .vocab = 32'000};

/// From LitGPT.
inline constexpr transformer llama_2_70b{.name = "Llama-2-70B",
                                         .layers = 80,
                                         .hidden = 8192,
                                         .heads = 64,
                                         .kv_heads = 8,
                                         .ffn = 28'672,
                                         .vocab = 32'000};

/// From LitGPT.
inline constexpr transformer llama_3_2_1b{.name = "Llama-3.2-1B",
                                          .layers = 16,
                                          .hidden = 2048,
                                          .heads = 32,
                                          .kv_heads = 8,
                                          .ffn = 8192,
                                          .vocab = 128'256,
                                          .tied_embeddings = true};

/// From its config.json.
inline constexpr transformer llama_3_1_8b{.name = "Llama-3.1-8B",
                                          .layers = 32,
                                          .hidden = 4096,
                                          .heads = 32,
                                          .kv_heads = 8,
                                          .ffn = 14'336,
                                          .vocab = 128'256};

/// From its config.json.
inline constexpr transformer llama_3_1_70b{.name = "Llama-3.1-70B",
                                           .layers = 80,
                                           .hidden = 8192,
                                           .heads = 64,
                                           .kv_heads = 8,
                                           .ffn = 28'672,
                                           .vocab = 128'256};

/// From its config.json.
inline constexpr transformer llama_3_1_405b{.name = "Llama-3.1-405B",
                                            .layers = 126,
                                            .hidden = 16'384,
                                            .heads = 128,
                                            .kv_heads = 8,
                                            .ffn = 53'248,
                                            .vocab = 128'256};

/// From LitGPT.
inline constexpr transformer mistral_7b{.name = "Mistral-7B",
                                        .layers = 32,
                                        .hidden = 4096,
                                        .heads = 32,
                                        .kv_heads = 8,
                                        .ffn = 14'336,
                                        .vocab = 32'000,
                                        .sliding_window = 4096};

/// From its config.json.
inline constexpr transformer mixtral_8x7b{.name = "Mixtral-8x7B",
                                          .layers = 32,
                                          .hidden = 4096,
                                          .heads = 32,
                                          .kv_heads = 8,
                                          .vocab = 32'000,
                                          .experts = 8,
                                          .top_k = 2,
                                          .expert_ffn = 14'336};

/// From LitGPT.
inline constexpr transformer qwen2_5_7b{.name = "Qwen2.5-7B",
                                        .layers = 28,
                                        .hidden = 3584,
                                        .heads = 28,
                                        .kv_heads = 4,
                                        .ffn = 18'944,
                                        .vocab = 152'064,
                                        .qkv_bias = true};

/// From LitGPT.
inline constexpr transformer qwen2_5_72b{.name = "Qwen2.5-72B",
                                         .layers = 80,
                                         .hidden = 8192,
                                         .heads = 64,
                                         .kv_heads = 8,
                                         .ffn = 29'568,
                                         .vocab = 152'064,
                                         .qkv_bias = true};

/// From its config.json.
inline constexpr transformer qwen3_0_6b{.name = "Qwen3-0.6B",
                                        .layers = 28,
                                        .hidden = 1024,
                                        .heads = 16,
                                        .kv_heads = 8,
                                        .head_dim = 128,
                                        .ffn = 3072,
                                        .vocab = 151'936,
                                        .tied_embeddings = true,
                                        .qk_norm = true};

/// From its config.json.
inline constexpr transformer qwen3_32b{.name = "Qwen3-32B",
                                       .layers = 64,
                                       .hidden = 5120,
                                       .heads = 64,
                                       .kv_heads = 8,
                                       .head_dim = 128,
                                       .ffn = 25'600,
                                       .vocab = 151'936,
                                       .qk_norm = true};

/// From its config.json.
inline constexpr transformer qwen3_30b_a3b{.name = "Qwen3-30B-A3B",
                                           .layers = 48,
                                           .hidden = 2048,
                                           .heads = 32,
                                           .kv_heads = 4,
                                           .head_dim = 128,
                                           .vocab = 151'936,
                                           .experts = 128,
                                           .top_k = 8,
                                           .expert_ffn = 768,
                                           .qk_norm = true};

/// From its config.json.
inline constexpr transformer qwen3_235b_a22b{.name = "Qwen3-235B-A22B",
                                             .layers = 94,
                                             .hidden = 4096,
                                             .heads = 64,
                                             .kv_heads = 4,
                                             .head_dim = 128,
                                             .vocab = 151'936,
                                             .experts = 128,
                                             .top_k = 8,
                                             .expert_ffn = 1536,
                                             .qk_norm = true};

/// From its config.json.
inline constexpr transformer deepseek_v3{.name = "DeepSeek-V3",
                                         .layers = 61,
                                         .hidden = 7168,
                                         .heads = 128,
                                         .head_dim = 128,
                                         .ffn = 18'432,
                                         .vocab = 129'280,
                                         .experts = 256,
                                         .top_k = 8,
                                         .expert_ffn = 2048,
                                         .shared_expert_ffn = 2048,
                                         .moe_layers = 58,
                                         .q_lora_rank = 1536,
                                         .kv_lora_rank = 512,
                                         .qk_rope_dim = 64};

/// From its config.json.
inline constexpr transformer gpt_oss_20b{.name = "gpt-oss-20b",
                                         .layers = 24,
                                         .hidden = 2880,
                                         .heads = 64,
                                         .kv_heads = 8,
                                         .head_dim = 64,
                                         .vocab = 201'088,
                                         .experts = 32,
                                         .top_k = 4,
                                         .expert_ffn = 2880,
                                         .sliding_window = 128,
                                         .sliding_layers = 12,
                                         .qkv_bias = true,
                                         .output_bias = true,
                                         .mlp_bias = true,
                                         .attention_sinks = true};

/// From its config.json.
inline constexpr transformer gpt_oss_120b{.name = "gpt-oss-120b",
                                          .layers = 36,
                                          .hidden = 2880,
                                          .heads = 64,
                                          .kv_heads = 8,
                                          .head_dim = 64,
                                          .vocab = 201'088,
                                          .experts = 128,
                                          .top_k = 4,
                                          .expert_ffn = 2880,
                                          .sliding_window = 128,
                                          .sliding_layers = 18,
                                          .qkv_bias = true,
                                          .output_bias = true,
                                          .mlp_bias = true,
                                          .attention_sinks = true};

/// Every model above.
inline constexpr std::array models{gpt2_124m,    llama_2_7b,   llama_2_13b,   llama_2_70b,
                                   llama_3_2_1b, llama_3_1_8b, llama_3_1_70b, llama_3_1_405b,
                                   mistral_7b,   mixtral_8x7b, qwen2_5_7b,    qwen2_5_72b,
                                   qwen3_0_6b,   qwen3_32b,    qwen3_30b_a3b, qwen3_235b_a22b,
                                   deepseek_v3,  gpt_oss_20b,  gpt_oss_120b};

}  // namespace plenum::catalog

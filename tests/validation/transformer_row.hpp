#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "plenum/workloads/transformer.hpp"
#include "validation/csv_table.hpp"

namespace validation {

/// The transformer that a row's shape columns describe. It has no name, so that no prediction can
/// depend on one, and no biases, as the columns give none.
inline plenum::transformer transformer_of(const csv_row& row) {
  const auto given = [&](const std::string& column) {
    return row.text(column).empty() ? std::nullopt : std::optional{row.count(column)};
  };
  return {.layers = row.count("layers"),
          .hidden = row.count("hidden"),
          .heads = row.count("heads"),
          .kv_heads = given("kv_heads"),
          .head_dim = given("head_dim"),
          .ffn = row.count_or("ffn", 0),
          .gated = row.count("gated") != 0,
          .vocab = row.count("vocab"),
          .tied_embeddings = row.count_or("tied_embeddings", 0) != 0,
          .experts = row.count_or("experts", 0),
          .top_k = row.count_or("top_k", 0),
          .expert_ffn = row.count_or("expert_ffn", 0),
          .shared_expert_ffn = row.count_or("shared_expert_ffn", 0),
          .moe_layers = given("moe_layers"),
          .q_lora_rank = row.count_or("q_lora_rank", 0),
          .kv_lora_rank = row.count_or("kv_lora_rank", 0),
          .qk_rope_dim = row.count_or("qk_rope_dim", 0),
          .v_head_dim = given("v_head_dim"),
          .sliding_window = row.count_or("sliding_window", 0),
          .sliding_layers = given("sliding_layers")};
}

}  // namespace validation

#pragma once

// One replica of a served model: what it is, how it is stored and split, and what runs it.

#include <cstdint>
#include <optional>

#include "plenum/hardware/accelerator.hpp"
#include "plenum/workloads/serving_constants.hpp"
#include "plenum/workloads/transformer.hpp"

namespace plenum {

/// How one replica is spread over GPUs. It has `pipeline * attention_data` lanes: batches that
/// advance side by side, each with an equal share of the requests and of the KV cache.
struct replica_layout {
  std::int64_t tensor = 1;          ///< GPUs that split each matrix.
  std::int64_t pipeline = 1;        ///< Stages that split the layers.
  std::int64_t attention_data = 1;  ///< Copies of everything but the routed experts.
  std::int64_t expert = 1;          ///< Groups that each hold whole experts; it reuses those GPUs.

  /// All that one replica holds.
  [[nodiscard]] constexpr std::int64_t gpus() const { return tensor * pipeline * attention_data; }

  /// The batches that one replica advances side by side.
  [[nodiscard]] constexpr std::int64_t lanes() const { return pipeline * attention_data; }

  friend constexpr bool operator==(const replica_layout&, const replica_layout&) = default;
};

/// The number formats of a served model. Embeddings and the output head keep 16 bits. `fp4` stands
/// for any 4-bit format, and takes 4.5 bits with its scales.
struct quantization {
  precision weights = precision::bf16;
  precision kv_cache = precision::bf16;
  std::optional<precision> experts{};  ///< Of routed experts, if unlike `weights`.
  /// The narrowest format that matrices are multiplied in: `bf16` for weight-only quantization.
  /// By default it is the stored format, or 16 bits on a GPU that lacks it.
  std::optional<precision> arithmetic{};
};

/// Serving software became much faster after 2024, with captured graphs, kernels for grouped
/// queries and scheduling that overlaps the GPU's work.
enum class engine_generation : unsigned char {
  modern,
  compiled_2024,  ///< Such as TensorRT-LLM up to 0.11.
  python_2024     ///< Such as vLLM up to 0.5.
};

/// The serving software and its settings. The default settings are assumptions.
struct serving_engine {
  token_count token_budget = 8192_tok;  ///< Of one step; longer prompts are prefilled in chunks.
  std::int64_t max_batch = 2048;        ///< Sequences in one lane.
  fraction kv_share = 95_pct;           ///< Of the memory that is left free, for the KV cache.
  engine_generation generation = engine_generation::modern;
  serving_constants constants{};
  /// Multiplies the times that grow with the tokens in a step; `recalibrated` sets it.
  double prefill_factor = 1;
  /// Multiplies the other times of a step; `recalibrated` sets it.
  double decode_factor = 1;
};

/// One replica.
struct model_server {
  transformer model{};
  replica_layout layout{};
  plenum::quantization quantization{};
  serving_engine engine{};
};

namespace detail {

constexpr void check(const replica_layout& layout) {
  const auto require_ways = [](const char* field, std::int64_t ways) {
    require(ways >= 1 && ways <= 4096, field, ways, "from 1 to 4096");
  };
  require_ways("layout.tensor", layout.tensor);
  require_ways("layout.pipeline", layout.pipeline);
  require_ways("layout.attention_data", layout.attention_data);
  require_ways("layout.expert", layout.expert);
  require(layout.tensor * layout.attention_data % layout.expert == 0, "layout.expert",
          layout.expert, "a divisor of tensor x attention_data");
}

constexpr void check(const serving_engine& engine) {
  require(engine.token_budget >= 16_tok && engine.token_budget <= 1e9_tok, "engine.token_budget",
          engine.token_budget, "from 16 to a billion tokens");
  require(engine.max_batch >= 1 && engine.max_batch <= 65'536, "engine.max_batch", engine.max_batch,
          "from 1 to 65,536");
  require_positive_share("engine.kv_share", engine.kv_share);
  require_positive("engine.prefill_factor", engine.prefill_factor);
  require_positive("engine.decode_factor", engine.decode_factor);
  check(engine.constants);
}

constexpr void check(const model_server& server) {
  check(server.model);
  check(server.layout);
  check(server.engine);
  require(server.layout.tensor <= server.model.heads, "layout.tensor", server.layout.tensor,
          "at most the number of attention heads");
  require(server.layout.pipeline <= server.model.layers, "layout.pipeline", server.layout.pipeline,
          "at most the number of layers");
}

}  // namespace detail
}  // namespace plenum

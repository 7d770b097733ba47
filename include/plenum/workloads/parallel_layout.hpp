#pragma once

#include <cstdint>

#include "plenum/workloads/training_job.hpp"

namespace plenum {

/// What data-parallel ranks divide among themselves. Each level includes those before it.
enum class sharding : unsigned char {
  none,
  optimizer,  ///< ZeRO-1, or Megatron's distributed optimizer.
  gradients,  ///< ZeRO-2.
  weights     ///< ZeRO-3, or FSDP.
};

/// What the backward pass computes again rather than keep.
enum class recompute : unsigned char {
  none,
  selective,  ///< Attention scores, norms and activations: little work for much memory.
  full        ///< All but each layer's input.
};

/// How a job is spread over GPUs. Ranks are placed tensor first, then context, data and pipeline.
struct parallel_layout {
  std::int64_t data = 1;
  std::int64_t tensor = 1;
  std::int64_t pipeline = 1;
  std::int64_t context = 1;
  std::int64_t expert = 1;          ///< Reuses the GPUs of a pipeline stage, so it adds none.
  std::int64_t virtual_stages = 1;  ///< Chunks of layers on each pipeline rank (interleaving).
  std::int64_t micro_batch = 1;     ///< In sequences.
  plenum::sharding sharding = plenum::sharding::optimizer;
  plenum::recompute recompute = plenum::recompute::none;
  bool sequence_parallel = true;  ///< Tensor ranks also divide the work between matrix products.
  bool split_experts = false;     ///< Tensor ranks divide each expert, instead of its tokens.
  fraction offload = 0_pct;       ///< Of the kept activations, moved to host memory at no cost.

  /// All that the job holds.
  [[nodiscard]] constexpr std::int64_t gpus() const { return data * tensor * pipeline * context; }

  friend constexpr bool operator==(const parallel_layout&, const parallel_layout&) = default;
};

namespace detail {

/// The largest job that the models take.
inline constexpr std::int64_t most_training_gpus = std::int64_t{1} << 24;

constexpr void check(const parallel_layout& layout, const training_job& job) {
  const auto within = [](const char* field, std::int64_t count, std::int64_t most,
                         const char* allowed) {
    require(count >= 1 && count <= most, field, count, allowed);
  };
  const std::int64_t layers = job.model.layers + job.mtp_layers;
  within("layout.data", layout.data, job.global_batch, "from 1 to the global batch");
  within("layout.tensor", layout.tensor, job.model.heads, "from 1 to the model's heads");
  within("layout.pipeline", layout.pipeline, layers, "from 1 to the model's layers");
  within("layout.context", layout.context, job.sequence, "from 1 to the sequence's length");
  within("layout.virtual_stages", layout.virtual_stages, layers, "from 1 to the model's layers");
  within("layout.micro_batch", layout.micro_batch, job.global_batch / layout.data,
         "from 1 to global_batch / data");
  const gpu_count gpus = 1_gpu * layout.data * layout.tensor * layout.pipeline * layout.context;
  require(gpus <= 1_gpu * most_training_gpus, "the layout's size", gpus, "at most 16,777,216");
  within("layout.expert", layout.expert, std::max<std::int64_t>(job.model.experts, 1),
         "from 1 to the model's experts");
  within("layout.expert", layout.expert,
         layout.data * layout.context * (layout.split_experts ? 1 : layout.tensor),
         "at most the GPUs of a pipeline stage that hold different tokens");
  require_share("layout.offload", layout.offload);
}

}  // namespace detail
}  // namespace plenum

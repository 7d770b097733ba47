#pragma once

#include <cstdint>
#include <optional>

#include "plenum/units/literals.hpp"
#include "plenum/workloads/transformer.hpp"

namespace plenum {

/// How attention is computed.
enum class attention_kernel : unsigned char {
  unfused,           ///< The scores are written to memory.
  first_generation,  ///< Fused, as in 2022 and 2023: bound by the work between the matrix products.
  tuned              ///< Fused, and written for the GPU at hand.
};

/// What the training framework does well. The defaults describe a tuned stack of 2025 or later.
struct training_software {
  attention_kernel attention = attention_kernel::tuned;
  bool fused_elementwise = true;  ///< Norms, activations and the loss make few passes over memory.
  bool overlap_data_parallel = true;   ///< Gradients and weights travel beside computation.
  bool overlap_model_parallel = true;  ///< So does tensor, pipeline, context and expert traffic.
  bool merged_dispatch = true;  ///< A token crosses the fabric once a node, not once an expert.
  precision gradients = precision::fp32;  ///< What they are accumulated in.
};

/// A well-configured stack of that year.
[[nodiscard]] constexpr training_software training_software_of(std::int64_t year) {
  detail::require(year >= 2000, "the software's year", year, "2000 or later");
  return {.attention = year >= 2024 ? attention_kernel::tuned : attention_kernel::first_generation,
          .fused_elementwise = year >= 2025,
          .overlap_model_parallel = year >= 2024,
          .merged_dispatch = year >= 2025};
}

/// Low-rank adapters on frozen weights. Routed experts and embeddings get none.
struct lora_adapters {
  std::int64_t rank = 16;
  bool on_mlp = true;                          ///< As well as on attention.
  precision frozen_weights = precision::bf16;  ///< `fp4` stands for QLoRA.
};

/// What one optimizer step computes. The optimizer is Adam, with 32-bit master weights and moments.
struct training_job {
  transformer model{};
  std::int64_t sequence = 0;                              ///< In tokens.
  std::int64_t global_batch = 0;                          ///< In sequences.
  plenum::precision precision = plenum::precision::bf16;  ///< Of the layers' matrix products.
  std::optional<lora_adapters> lora{};                    ///< Without it, every weight is trained.
  std::int64_t mtp_layers = 0;  ///< Multi-token prediction: each adds a layer and a loss.
  training_software software{};
  data_size input_per_token = 4_B;  ///< Read from storage. Images and audio take far more.

  /// The tokens in one step.
  [[nodiscard]] constexpr token_count tokens_per_step() const {
    return 1_tok * sequence * global_batch;
  }
};

namespace detail {

/// All but the model, which `parameters_of` checks.
constexpr void check_settings(const training_job& job) {
  const auto within = [](const char* field, std::int64_t count) {
    require(count >= 1 && count <= 1'000'000'000, field, count, "from 1 to 1,000,000,000");
  };
  within("training_job.sequence", job.sequence);
  within("training_job.global_batch", job.global_batch);
  if (job.lora) within("training_job.lora.rank", job.lora->rank);
  require(job.mtp_layers >= 0 && job.mtp_layers <= job.model.layers, "training_job.mtp_layers",
          job.mtp_layers, "from 0 to the model's layers");
  require_non_negative("training_job.input_per_token", job.input_per_token);
}

}  // namespace detail
}  // namespace plenum

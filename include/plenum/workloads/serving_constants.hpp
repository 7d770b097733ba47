#pragma once

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// Every fitted constant of the inference model. The defaults are what `fit_inference` gives on
/// published measurements of vLLM, SGLang and TensorRT-LLM; see docs/inference.md.
struct serving_constants {
  /// Of peak memory bandwidth, in reading weights and the KV cache.
  fraction memory_efficiency = 87.7_pct;
  /// Of the best matrix product, in the attention of a prompt.
  fraction prefill_attention_efficiency = 56.5_pct;
  /// Of the best matrix product, in attending to the KV cache, which has few rows to multiply.
  fraction decode_attention_efficiency = 12.3_pct;
  /// Of the best matrix product, in the grouped products of routed experts.
  fraction expert_efficiency = 61_pct;
  /// A further factor on experts that are stored in one format and unpacked to 16 bits.
  fraction unpacking_efficiency = 56.8_pct;
  /// Of a GPU link's or a NIC's bandwidth, in collectives.
  fraction link_efficiency = 85.2_pct;
  /// The same over PCIe, where GPUs share the path.
  fraction pcie_efficiency = 59.4_pct;
  /// A collective's delay over the platform's hop latencies.
  double latency_factor = 2.05;
  /// Memory traffic of norms, activations and routing, over the least that they need.
  double elementwise_factor = 3.22;
  /// The shape of the gamma distribution of the popularity of experts that each get one token in
  /// 32: large is even, small is skewed.
  double expert_evenness = 0.278;
  /// The fixed time of one kernel in a captured graph.
  duration kernel_time = 4.03_us;
  /// The host's time for one kernel outside a graph: the floor of a step with prefill.
  duration eager_kernel_time = 88.2_us;
  /// The host's time for one sequence in one step: sampling, scheduling and streaming.
  duration sequence_time = 6.63_us;
  /// From a request's arrival to its place in the queue, and from its first token to the client.
  duration front_end_time = 23.8_ms;
  /// What each client of a closed-loop test adds to that, when the clients send together.
  duration client_time = 2.42_ms;
  /// Memory for activations, graphs and buffers, less the GPU's surplus over its label.
  data_size workspace = 0.934_GB;
  /// `kernel_time` of the engines of 2024, as a multiple.
  double early_kernel_factor = 2.44;
  /// `decode_attention_efficiency` of the engines of 2024, as a share.
  fraction early_attention_factor = 17.8_pct;
  /// `sequence_time` of the engines of 2024 that scheduled in Python, as a multiple.
  double early_python_factor = 13.2;
};

namespace detail {

constexpr void check(const serving_constants& k) {
  require_positive("constants.memory_efficiency", k.memory_efficiency);
  require_positive("constants.prefill_attention_efficiency", k.prefill_attention_efficiency);
  require_positive("constants.decode_attention_efficiency", k.decode_attention_efficiency);
  require_positive("constants.expert_efficiency", k.expert_efficiency);
  require_positive("constants.unpacking_efficiency", k.unpacking_efficiency);
  require_positive("constants.link_efficiency", k.link_efficiency);
  require_positive("constants.pcie_efficiency", k.pcie_efficiency);
  require_non_negative("constants.latency_factor", k.latency_factor);
  require_non_negative("constants.elementwise_factor", k.elementwise_factor);
  require_positive("constants.expert_evenness", k.expert_evenness);
  require_non_negative("constants.kernel_time", k.kernel_time);
  require_non_negative("constants.eager_kernel_time", k.eager_kernel_time);
  require_non_negative("constants.sequence_time", k.sequence_time);
  require_non_negative("constants.front_end_time", k.front_end_time);
  require_non_negative("constants.client_time", k.client_time);
  require_non_negative("constants.workspace", k.workspace);
  require_positive("constants.early_kernel_factor", k.early_kernel_factor);
  require_positive("constants.early_attention_factor", k.early_attention_factor);
  require_positive("constants.early_python_factor", k.early_python_factor);
}

}  // namespace detail
}  // namespace plenum

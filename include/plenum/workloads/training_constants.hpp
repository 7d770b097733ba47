#pragma once

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The constants of the training model, which docs/training-model.md explains.
struct training_constants {
  // Fitted to published runs by tests/validation/fit_training.cpp.

  /// The share of its peak that a GPU sustains in matrix products when power does not limit it.
  double matmul_efficiency = 0.813;
  /// How that share falls with the watts for each FLOP/s of peak: clocks drop to stay within them.
  double power_exponent = 0.486;
  /// A tuned attention kernel's rate, over that of 16-bit matrix products.
  double attention_efficiency = 0.773;
  /// A first-generation attention kernel's share of an A100's peak.
  double early_attention_efficiency = 0.336;
  /// Memory traffic for one score of unfused attention in one pass.
  data_size score_traffic = 14.3_B;
  /// Elementwise work's time, over its bytes at the full memory bandwidth.
  double elementwise_cost = 1.02;
  /// The extra time of routed experts' products, as a multiple, for matrices of 3,000 by 3,000.
  double expert_cost = 1.05;
  /// The host's time to launch one dense layer's kernels, forward and backward.
  duration layer_launch = 3.26_ms;
  /// The wait for the slowest GPU, as a share of the step, for each doubling of the job.
  double straggler_cost = 0.0041;
  /// The 80 % interval of a dense model's throughput reaches this factor to either side.
  double dense_interval = 1.12;
  /// The same for a mixture of experts.
  double moe_interval = 1.23;

  // Assumptions, which the published runs constrain too little to fit.

  /// The share of a link's bandwidth that collectives reach.
  fraction link_efficiency = 80_pct;
  /// What overlap leaves exposed of tensor, pipeline and expert traffic.
  fraction model_parallel_exposure = 40_pct;
  /// What even fully hidden data-parallel traffic costs, as its kernels share the GPU.
  fraction data_parallel_exposure = 10_pct;
  /// The part of the weights' and gradients' memory traffic that matrix products do not hide.
  fraction weight_traffic_exposure = 40_pct;
  /// How many times the memory traffic of fused elementwise kernels unfused ones make.
  double unfused_traffic = 2;

  // Set by `recalibrated`.

  double compute_factor = 1;        ///< Multiplies the time of all work on a GPU or its host.
  double communication_factor = 1;  ///< Multiplies the time of all transfers.
};

namespace detail {

constexpr void check(const training_constants& constants) {
  require_positive_share("constants.matmul_efficiency", fraction{constants.matmul_efficiency});
  require_non_negative("constants.power_exponent", constants.power_exponent);
  require_positive("constants.attention_efficiency", constants.attention_efficiency);
  require_positive("constants.early_attention_efficiency", constants.early_attention_efficiency);
  require_non_negative("constants.score_traffic", constants.score_traffic);
  require_non_negative("constants.elementwise_cost", constants.elementwise_cost);
  require_non_negative("constants.expert_cost", constants.expert_cost);
  require_non_negative("constants.layer_launch", constants.layer_launch);
  require_non_negative("constants.straggler_cost", constants.straggler_cost);
  require(constants.dense_interval >= 1, "constants.dense_interval", constants.dense_interval,
          "1 or more");
  require(constants.moe_interval >= 1, "constants.moe_interval", constants.moe_interval,
          "1 or more");
  require_positive_share("constants.link_efficiency", constants.link_efficiency);
  require_share("constants.model_parallel_exposure", constants.model_parallel_exposure);
  require_share("constants.data_parallel_exposure", constants.data_parallel_exposure);
  require_share("constants.weight_traffic_exposure", constants.weight_traffic_exposure);
  require_positive("constants.unfused_traffic", constants.unfused_traffic);
  require_positive("constants.compute_factor", constants.compute_factor);
  require_positive("constants.communication_factor", constants.communication_factor);
}

}  // namespace detail
}  // namespace plenum

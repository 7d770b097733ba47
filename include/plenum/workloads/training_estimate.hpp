#pragma once

#include <string_view>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/math/estimate_range.hpp"
#include "plenum/workloads/training_memory.hpp"
#include "plenum/workloads/training_step.hpp"

namespace plenum {

/// How fast a job runs in one layout, and whether it fits. Failures are not in it.
struct training_estimate {
  parallel_layout layout{};
  training_step step{};
  training_memory memory{};
  estimate_range<token_rate> per_gpu{};  ///< Throughput, with an 80 % interval.
  fraction mfu{};  ///< Causal model FLOPs, without recomputation, over the peak at this precision.
  /// What no published run behind the model had. Any entry doubles the interval, by assumption.
  bounded_list<std::string_view, 8> caveats{};

  /// Of the whole job.
  [[nodiscard]] constexpr token_rate throughput() const { return per_gpu.expected * layout.gpus(); }
};

namespace detail {

/// The published runs are on NVLink systems from the A100 to the GB300.
constexpr void add_caveats(training_estimate& estimate, const training_compute& compute,
                           const accelerator& gpu) {
  const auto flag = [&](bool outside, const char* what) {
    if (outside) estimate.caveats.push_back(what);
  };
  const training_job& job = compute.job;
  const training_step& step = estimate.step;
  const std::int64_t parameters = compute.shape.parameters.total();
  flag(job.lora.has_value(), "LoRA");
  flag(size_of(job.precision) > 2_B || job.precision == precision::int8, "this precision");
  flag(compute.rates.wide_peak < reference_peak || compute.rates.wide_peak > 2500_Tflop_s ||
           compute.rates.best_share < 0.7 || gpu.scale_up_bandwidth.value_or(0_GB_s) < 300_GB_s,
       "an accelerator unlike those measured");
  flag(estimate.layout.gpus() > 16'384, "over 16,384 GPUs");
  flag(job.sequence < 512 || job.sequence > 131'072, "a sequence outside 512 to 131,072 tokens");
  flag(parameters < 100'000'000 || parameters > 1'100'000'000'000,
       "a model outside 0.1 to 1,100 billion parameters");
  flag(step.communication() + step.launch > 0.5 * step.total(),
       "a step that mostly waits for the network or the host");
  flag(step.input_stall > 0_s, "a step that waits for storage");
}

constexpr training_estimate estimate_with(const training_timer& model,
                                          const parallel_layout& layout, const accelerator& gpu,
                                          data_size available) {
  const training_compute& compute = model.compute();
  const training_job& job = compute.job;
  const training_shard share = training_shard_of(job, compute.shape, layout);
  training_estimate estimate{.layout = layout,
                             .step = model.step(layout, share),
                             .memory = memory_of(job, compute.shape, layout, share, available)};
  const token_rate per_gpu = job.tokens_per_step() / estimate.step.total() / layout.gpus();
  estimate.mfu = fraction{compute.useful_per_token() * (per_gpu / 1_tok) / compute.rates.peak};
  add_caveats(estimate, compute, gpu);
  double reach = compute.shape.moe_share > 0 ? compute.constants.moe_interval
                                             : compute.constants.dense_interval;
  if (!estimate.caveats.empty()) reach *= reach;
  estimate.per_gpu = {per_gpu / reach, per_gpu, per_gpu * reach};
  return estimate;
}

}  // namespace detail

/// Step time and memory. A layout that overflows the GPU is still timed: see `memory.fits()`.
[[nodiscard]] constexpr training_estimate estimate_of(const training_job& job,
                                                      const platform& machine,
                                                      const parallel_layout& layout,
                                                      const training_constants& constants = {}) {
  const detail::training_timer model(job, machine, constants);
  detail::check(layout, job);
  return detail::estimate_with(model, layout, machine.node.gpu,
                               detail::require_known("gpu.memory", machine.node.gpu.memory));
}

}  // namespace plenum

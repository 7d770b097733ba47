#pragma once

// The pipeline's schedule follows Narayanan et al., "Efficient Large-Scale Language Model Training
// on GPU Clusters Using Megatron-LM" (arXiv 2104.04473).

#include <algorithm>

#include "plenum/workloads/detail/training_compute.hpp"
#include "plenum/workloads/detail/training_traffic.hpp"

namespace plenum {

/// Where the time of one optimizer step goes, on the mean GPU. Traffic counts only where exposed.
struct training_step {
  duration matmul{};
  duration attention{};
  duration elementwise{};  ///< Work bound by memory, with the loss.
  duration optimizer{};
  duration launch{};  ///< Waiting for the host to launch kernels.

  duration tensor_traffic{};
  duration context_traffic{};
  duration expert_traffic{};
  duration pipeline_traffic{};
  duration data_traffic{};
  duration stragglers{};  ///< Waiting for the slowest GPU.

  duration bubble{};  ///< Filling and draining the pipeline, and waiting for its slowest stage.
  duration input_stall{};  ///< Waiting for storage.

  data_size scale_out{};  ///< What one GPU sends over the fabric in a step.

  /// The first five terms.
  [[nodiscard]] constexpr duration compute() const {
    return matmul + attention + elementwise + optimizer + launch;
  }
  /// Exposed traffic, with the wait for stragglers.
  [[nodiscard]] constexpr duration communication() const {
    return tensor_traffic + context_traffic + expert_traffic + pipeline_traffic + data_traffic +
           stragglers;
  }
  /// The step's time.
  [[nodiscard]] constexpr duration total() const {
    return compute() + communication() + bubble + input_stall;
  }
};

namespace detail {

// What `work` adds to `cover` when the two run side by side. Neither is spread evenly in time, so
// some shows before it is the longer: the pair takes their 4-norm, or 2-norm if they are bursty.
constexpr duration beyond(duration work, duration cover) {
  if (work == duration{}) return {};
  return cover * (sqrt(sqrt(1 + square(square(work / cover)))) - 1);
}

constexpr duration beyond_bursty(duration work, duration cover) {
  return cover * (sqrt(1 + square(work / cover)) - 1);
}

/// One job on one platform, checked, and ready to time any layout.
class training_timer {
 public:
  constexpr training_timer(const training_job& job, const platform& machine,
                           const training_constants& constants)
      : compute_{job, checked(constants), shape_of(job),
                 rates_of(job, machine.node.gpu, constants)},
        links_(achieved_links(machine, constants)),
        domain_(machine.node.scale_up_size()) {
    require_positive("platform.storage_read", machine.storage_read);
    if (machine.storage_read) {
      input_ = job.input_per_token * job.sequence * job.global_batch / *machine.storage_read;
    }
  }

  [[nodiscard]] constexpr const training_compute& compute() const { return compute_; }

  [[nodiscard]] constexpr training_step step(const parallel_layout& layout,
                                             const training_shard& gpu) const {
    const training_traffic traffic{compute_.job, compute_.shape, layout, gpu, links_, domain_};
    const training_step layer = one_layer(traffic);
    const compute_time head = compute_.head(gpu);
    const transfer sends = traffic.pipeline();
    const duration send = sends.time * exposure(layout.virtual_stages > 1);

    const double stages = real(layout.pipeline);
    const double layers = real(compute_.shape.layers) / stages;
    const double runs = gpu.micro_batches * layers;
    training_step step{
        .matmul = runs * layer.matmul + gpu.micro_batches * head.matmul / stages,
        .attention = runs * layer.attention,
        .elementwise = runs * layer.elementwise + gpu.micro_batches * head.elementwise / stages,
        .optimizer = compute_.optimizer(layout, gpu),
        .launch = runs * layer.launch,
        .tensor_traffic = runs * layer.tensor_traffic,
        .context_traffic = runs * layer.context_traffic,
        .expert_traffic = runs * layer.expert_traffic,
        .pipeline_traffic = gpu.micro_batches * send,
        .scale_out = runs * layer.scale_out + gpu.micro_batches * sends.scale_out};

    // The last stage has the head, and whatever layers the others leave.
    const double last = (std::max)(real(compute_.shape.layers) - gpu.layers * (stages - 1), 0.0);
    const duration each = layer.total();
    const duration slowest = (std::max)(gpu.layers * each, last * each + head.total());
    const duration uneven = (std::max)(slowest - layers * each - head.total() / stages, duration{});
    const duration fill = (stages - 1) / real(layout.virtual_stages) * (layers * each + send);
    if (layout.pipeline > 1) step.bubble = gpu.micro_batches * uneven + fill;

    add_data_parallel(step, traffic, slowest + send);
    step.stragglers = step.total() * compute_.constants.straggler_cost * log2(real(layout.gpus()));
    step.input_stall = (std::max)(input_ - step.total(), duration{});
    return step;
  }

 private:
  static constexpr const training_constants& checked(const training_constants& constants) {
    check(constants);
    return constants;
  }

  [[nodiscard]] constexpr double exposure(bool can_overlap) const {
    return can_overlap && compute_.job.software.overlap_model_parallel
               ? compute_.constants.model_parallel_exposure.base
               : 1;
  }

  [[nodiscard]] constexpr training_step one_layer(const training_traffic& traffic) const {
    const compute_time work = compute_.layer(traffic.layout, traffic.gpu);
    const transfer tensor = traffic.tensor();
    const transfer expert = traffic.expert();
    transfer context = traffic.context_ring();
    if (compute_.job.software.overlap_model_parallel) {
      context.time = beyond(context.time, work.attention);
    } else if (const transfer exchange = traffic.context_exchange(); exchange.time < context.time) {
      context = exchange;
    }
    training_step layer{.matmul = work.matmul,
                        .attention = work.attention,
                        .elementwise = work.elementwise,
                        .tensor_traffic = tensor.time * exposure(traffic.layout.sequence_parallel),
                        .context_traffic = context.time,
                        .expert_traffic = expert.time * exposure(true),
                        .scale_out = (tensor + context + expert).scale_out};
    layer.launch = beyond(compute_.launch(traffic.layout), layer.total());
    return layer;
  }

  /// Whatever is sharded travels for every micro-batch. The rest travels once, beside the first
  /// forward passes and the last backward ones.
  constexpr void add_data_parallel(training_step& step, const training_traffic& traffic,
                                   duration micro_batch) const {
    const training_job& job = compute_.job;
    const parallel_layout& layout = traffic.layout;
    const training_shard& gpu = traffic.gpu;
    const transfer half = traffic.replicas(trained_weights(job, gpu), compute_.shape.value_size);
    transfer often;
    transfer once;
    switch (layout.sharding) {
      case sharding::none: once = 4 * half; break;  // an all-reduce in 32 bits
      case sharding::optimizer: once = 3 * half; break;
      case sharding::gradients: often = once = half; break;
      case sharding::weights:
        often = half + 2 * (job.lora ? traffic.replicas(all_weights(gpu), traffic.shape.weight_size)
                                     : half);
        break;
    }
    const auto exposed = [&](duration time, duration cover) {
      if (!job.software.overlap_data_parallel) return time;
      return (std::min)(
          time, beyond_bursty(time, cover) + time * compute_.constants.data_parallel_exposure);
    };
    const double window =
        layout.virtual_stages > 1 ? (std::min)(gpu.micro_batches, real(layout.pipeline)) : 1;
    step.data_traffic = gpu.micro_batches * exposed(often.time, micro_batch) +
                        exposed(once.time, window * micro_batch);
    step.scale_out += (gpu.micro_batches * often + once).scale_out;
  }

  training_compute compute_;
  interconnect links_;
  std::int64_t domain_;
  duration input_{};
};

}  // namespace detail
}  // namespace plenum

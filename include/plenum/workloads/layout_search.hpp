#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>

#include "plenum/workloads/training_estimate.hpp"

namespace plenum {

/// Bounds on the layouts to try. Set one to 1 if your framework lacks that kind of parallelism.
struct layout_limits {
  std::int64_t tensor = 16;  ///< It also stays within a scale-up domain.
  std::int64_t pipeline = 64;
  std::int64_t context = 64;
  std::int64_t expert = 256;
  std::int64_t virtual_stages = 16;
  std::int64_t micro_batch = 64;
  fraction memory = 90_pct;  ///< Of a GPU's. The rest is for fragmentation and the model's error.
};

namespace detail {

constexpr void check(const layout_limits& limits) {
  require_positive("layout_limits.tensor", limits.tensor);
  require_positive("layout_limits.pipeline", limits.pipeline);
  require_positive("layout_limits.context", limits.context);
  require_positive("layout_limits.expert", limits.expert);
  require_positive("layout_limits.virtual_stages", limits.virtual_stages);
  require_positive("layout_limits.micro_batch", limits.micro_batch);
  require_positive_share("layout_limits.memory", limits.memory);
}

/// Calls `visit` with each divisor of `count` up to `most`.
template <class Visit>
constexpr void for_each_divisor(std::int64_t count, std::int64_t most, Visit visit) {
  for (std::int64_t divisor = 1; divisor <= (std::min)(count, most); ++divisor) {
    if (count % divisor == 0) visit(divisor);
  }
}

/// Tries every layout that frameworks accept, and keeps the fastest that fits and the leanest.
class layout_search {
 public:
  constexpr layout_search(const training_timer& model, const layout_limits& limits,
                          data_size available)
      : model_(model), job_(model.compute().job), limits_(limits), available_(available) {}

  constexpr std::optional<parallel_layout> run(std::int64_t gpus, std::int64_t domain) {
    const std::int64_t heads = job_.model.kv_lora_rank > 0
                                   ? job_.model.heads
                                   : std::gcd(job_.model.heads, job_.model.kv_head_count());
    const std::int64_t stages = (std::min)(limits_.pipeline, model_.compute().shape.layers);
    // A ring balances its load only if each rank keeps a few attention tiles.
    const std::int64_t rings = std::clamp<std::int64_t>(job_.sequence / 1024, 1, limits_.context);
    for_each_divisor(std::gcd(gpus, heads), (std::min)(limits_.tensor, domain), [&](auto tensor) {
      for_each_divisor(gpus / tensor, stages, [&](auto pipeline) {
        const std::int64_t rest = gpus / tensor / pipeline;
        for_each_divisor(std::gcd(rest, job_.sequence), rings, [&](auto context) {
          try_experts({rest / context, tensor, pipeline, context});
        });
      });
    });
    return fastest_ ? fastest_ : leanest_;
  }

 private:
  constexpr void try_experts(parallel_layout layout) {
    if (job_.global_batch % layout.data != 0) return;
    const std::int64_t experts = job_.model.moe_layer_count() > 0 ? job_.model.experts : 1;
    const std::int64_t stage = layout.gpus() / layout.pipeline;
    for_each_divisor(std::gcd(stage, experts), limits_.expert, [&](auto expert) {
      layout.expert = expert;
      layout.split_experts = false;
      try_schedules(layout);
      if (experts > 1 && layout.tensor > 1 && stage / layout.tensor % expert == 0) {
        layout.split_experts = true;
        try_schedules(layout);
      }
    });
  }

  constexpr void try_schedules(parallel_layout layout) {
    const std::int64_t sequences = job_.global_batch / layout.data;
    const std::int64_t layers = divide_up(model_.compute().shape.layers, layout.pipeline);
    for_each_divisor(sequences, limits_.micro_batch, [&](auto micro_batch) {
      layout.micro_batch = micro_batch;
      const bool interleaves = layout.pipeline > 1 && sequences / micro_batch >= layout.pipeline;
      const training_shard gpu = training_shard_of(job_, model_.compute().shape, layout);
      for_each_divisor(layers, interleaves ? limits_.virtual_stages : 1, [&](auto chunks) {
        layout.virtual_stages = chunks;
        for (const auto level : {sharding::optimizer, sharding::gradients, sharding::weights}) {
          layout.sharding = level;
          try_recomputing(layout, gpu);
          if (layout.data * layout.context == 1) break;
        }
      });
    });
  }

  /// Recomputing more only costs time, so the first level that fits is the one to time.
  constexpr void try_recomputing(parallel_layout layout, const training_shard& gpu) {
    for (const auto level : {recompute::none, recompute::selective, recompute::full}) {
      layout.recompute = level;
      const data_size size =
          memory_of(job_, model_.compute().shape, layout, gpu, available_).total();
      if (size <= available_) {
        if (const duration time = model_.step(layout, gpu).total(); time < least_time_) {
          least_time_ = time;
          fastest_ = layout;
        }
        return;
      }
      if (size < least_memory_) {
        least_memory_ = size;
        leanest_ = layout;
      }
    }
  }

  const training_timer& model_;
  const training_job& job_;
  const layout_limits& limits_;
  data_size available_;
  std::optional<parallel_layout> fastest_{};
  std::optional<parallel_layout> leanest_{};
  duration least_time_{infinity};
  data_size least_memory_{infinity};
};

}  // namespace detail

/// The fastest layout that fits on exactly this many GPUs. If none fits, the one that needs the
/// least memory, whose `memory.overflow()` names the term. Empty if no layout divides the job
/// evenly among them.
[[nodiscard]] constexpr std::optional<training_estimate> best_layout_of(
    const training_job& job, const platform& machine, std::int64_t gpus,
    const layout_limits& limits = {}, const training_constants& constants = {}) {
  const detail::training_timer model(job, machine, constants);
  detail::check(limits);
  detail::require(gpus >= 1 && gpus <= detail::most_training_gpus, "the job's GPUs", gpus,
                  "from 1 to 16,777,216");
  const accelerator& gpu = machine.node.gpu;
  const data_size available = detail::require_known("gpu.memory", gpu.memory) * limits.memory;
  const std::optional<parallel_layout> layout =
      detail::layout_search(model, limits, available).run(gpus, machine.node.scale_up_size());
  if (!layout) return std::nullopt;
  return detail::estimate_with(model, *layout, gpu, available);
}

}  // namespace plenum

#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/deadline.hpp"
#include "plenum/capacity/spares.hpp"
#include "plenum/workloads/training_estimate.hpp"

namespace plenum {

/// How a run fails, and what it does about it. The defaults are assumptions, but for the MTBF.
struct training_resilience {
  duration gpu_mtbf = typical_gpu_mtbf;
  /// Storage should take or give a checkpoint in this time, and does where its speed is unknown.
  duration checkpoint_window = 1_min;
  /// Each GPU's copy to its host, if checkpoints are written in the background.
  std::optional<bandwidth> snapshot{};
  std::optional<duration> interval{};  ///< Work between checkpoints; by default, the best.
  duration relaunch = 10_min;          ///< After a failure, before the checkpoint is loaded.
  duration repair = 24_h;              ///< Of the node, which every failure is taken to need.
  std::int64_t checkpoints_kept = 3;
};

/// One whole run on a number of GPUs.
struct training_run {
  training_estimate estimate{};
  data_size checkpoint{};  ///< The trained weights at 16 bits, and their optimizer state.
  plenum::checkpointing checkpointing{};
  plenum::goodput goodput{};
  duration work{};               ///< Its steps alone, without checkpoints or failures.
  std::int64_t spare_nodes = 0;  ///< Enough to replace failed nodes 99 % of the time.

  /// Those that it holds.
  [[nodiscard]] constexpr std::int64_t gpus() const { return estimate.layout.gpus(); }
  /// From start to end, on average.
  [[nodiscard]] constexpr duration expected() const { return work / goodput.useful; }
  /// What it holds for that long.
  [[nodiscard]] constexpr gpu_time used() const { return 1_gpu * gpus() * expected(); }
  /// The chance that failures let it end by then, if it runs at the estimated speed.
  [[nodiscard]] constexpr fraction chance_within(duration deadline) const {
    return deadline_chance_of(work, checkpointing, goodput.mtbf, deadline);
  }
};

namespace detail {

constexpr training_run run_at(const training_estimate& estimate, const training_job& job,
                              token_count tokens, const platform& machine,
                              const training_resilience& resilience) {
  require_positive("training.tokens", tokens);
  require_positive("training_resilience.checkpoint_window", resilience.checkpoint_window);
  require_positive("training_resilience.checkpoints_kept", resilience.checkpoints_kept);
  const std::int64_t gpus = estimate.layout.gpus();
  training_run run{.estimate = estimate,
                   .checkpoint = 14_B * trained_weights(job, shape_of(job)),
                   .work = tokens / estimate.throughput()};
  const bandwidth wanted = run.checkpoint / resilience.checkpoint_window;
  run.checkpointing =
      checkpointing_of(run.checkpoint, {.write = machine.storage_write.value_or(wanted),
                                        .read = machine.storage_read.value_or(wanted),
                                        .snapshot = times_known(gpus, resilience.snapshot),
                                        .relaunch = resilience.relaunch});
  run.checkpointing.interval = resilience.interval;
  run.goodput = goodput_of(run.checkpointing, job_mtbf_of(gpus, resilience.gpu_mtbf));
  const repair_cycle cycle{resilience.gpu_mtbf / machine.node.gpus, resilience.repair};
  run.spare_nodes = spares_of(divide_up(gpus, machine.node.gpus), cycle).nodes;
  return run;
}

}  // namespace detail
}  // namespace plenum

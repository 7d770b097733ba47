#pragma once

#include <array>
#include <cstddef>
#include <string>

#include <fmt/format.h>

#include "plenum/units/format.hpp"
#include "plenum/workloads/training_scaling.hpp"

namespace size_training {

using namespace plenum;

inline std::string describe(const parallel_layout& layout) {
  constexpr std::array shardings{"no sharding", "ZeRO-1", "ZeRO-2", "FSDP"};
  constexpr std::array recomputations{"no", "selective", "full"};
  std::string text = fmt::format("data {}", layout.data);
  const auto add = [&](const char* name, std::int64_t degree) {
    if (degree > 1) text += fmt::format(", {} {}", name, degree);
  };
  add("tensor", layout.tensor);
  add("pipeline", layout.pipeline);
  add("virtual stages", layout.virtual_stages);
  add("context", layout.context);
  add("expert", layout.expert);
  add("micro-batch", layout.micro_batch);
  return fmt::format("{}, {}, {} recomputation", text,
                     shardings.at(static_cast<std::size_t>(layout.sharding)),
                     recomputations.at(static_cast<std::size_t>(layout.recompute)));
}

inline double billions(std::int64_t parameters) { return static_cast<double>(parameters) / 1e9; }

inline void print_memory(const training_memory& memory) {
  fmt::print("\nMemory of a GPU: {:.3} of the {:.3} allowed\n", memory.total(), memory.available);
  for (const training_memory_term& term : memory.terms())
    fmt::print("  {:<22}{:>10.3}\n", term.name, term.size);
}

inline void print_run(const training_run& run) {
  const training_estimate& estimate = run.estimate;
  fmt::print("  layout      {}\n", describe(estimate.layout));
  fmt::print("  throughput  {:.0f} tokens/s per GPU (80 % interval {:.0f} to {:.0f}), MFU {:.2}\n",
             estimate.per_gpu.expected / 1_tok_s, estimate.per_gpu.low / 1_tok_s,
             estimate.per_gpu.high / 1_tok_s, estimate.mfu);
  fmt::print("  time        {:.3} ({:.3} to {:.3}), {:.0f} GPU-hours\n", run.expected(),
             run.expected() * (estimate.per_gpu.expected / estimate.per_gpu.high),
             run.expected() * (estimate.per_gpu.expected / estimate.per_gpu.low),
             run.used() / 1_gpu_h);
  fmt::print("  goodput     {:.3}: a failure every {:.2}, a checkpoint of {:.3} every {:.2}\n",
             run.goodput.useful, run.goodput.mtbf, run.checkpoint, run.goodput.interval);
  fmt::print("  spare nodes {}\n", run.spare_nodes);
  for (const auto what : estimate.caveats) fmt::print("  not validated: {}\n", what);

  const training_step& step = estimate.step;
  const auto share = [&](const char* name, duration time) {
    fmt::print("  {:<22}{:>8.1f} %\n", name, 100 * time / step.total());
  };
  fmt::print("\nStep: {:.3}\n", step.total());
  share("compute", step.compute());
  share("exposed communication", step.communication());
  share("pipeline bubble", step.bubble);
  share("input stall", step.input_stall);
}

inline void print_path(training work, const platform& machine, const training_run& run) {
  work.layout = run.estimate.layout;
  const auto needs = work.needs(machine);
  const auto line = [&](auto kind) { fmt::print("  {:<26}{:>10.3}\n", kind.name, needs[kind]); };
  fmt::print("\nIt also needs\n");
  line(kind::east_west);
  line(kind::storage_read);
  line(kind::storage_write);
  line(kind::storage_capacity);
}

inline void print_scaling(const training& work, const platform& machine) {
  const training_curve curve = training_curve_of(work, machine);
  if (curve.points.empty()) return;
  fmt::print("\n{:>8}{:>14}{:>12}{:>9}  layout\n", "GPUs", "time", "efficiency", "goodput");
  const std::int64_t knee = curve.knee()->run.gpus();
  for (const auto& [run, efficiency] : curve.points) {
    if (run.gpus() > 4 * knee) break;
    fmt::print("{:>8}{:>14.3}{:>12.2}{:>9.2}  {}\n", run.gpus(), run.expected(), efficiency,
               run.goodput.useful, describe(run.estimate.layout));
  }
  fmt::print("More GPUs than {} do not pay at this batch size.\n", knee);
}

inline void print_thresholds(const training& work, const platform& machine) {
  constexpr std::array tiers{"GPU", "node", "scale-up domain", "pod"};
  fmt::print("\n");
  for (const training_threshold& each : training_thresholds_of(work, machine)) {
    fmt::print("One {} ", tiers.at(static_cast<std::size_t>(each.tier)));
    if (each.overflow) {
      fmt::print("overflows with {} ({:.3} a GPU)", each.overflow->name, each.overflow->size);
    } else {
      fmt::print("holds it, with sequences of up to {} tokens", each.longest_sequence);
    }
    if (each.most_parameters > 0) {
      fmt::print("; at this width it holds {:.1f}B parameters", billions(each.most_parameters));
    }
    fmt::print(".\n");
  }
}

/// Prints the answer and its reasons. Returns whether the run fits and meets its deadline.
inline bool report(const training& work, const platform& machine) {
  const training_run run = run_of(work, machine);
  fmt::print("{}, {:g} tokens in {:.3}, on {}\n\n", work.job.model.name.view(), work.tokens / 1_tok,
             *work.deadline, machine.node.name.view());
  bool met = false;
  if (const auto overflow = run.estimate.memory.overflow()) {
    fmt::print("No layout fits. The leanest, on {} GPUs, overflows with {}.\n", run.gpus(),
               overflow->name);
    print_memory(run.estimate.memory);
  } else {
    const fraction chance = run.chance_within(*work.deadline);
    met = chance >= work.confidence;
    if (!met && !work.gpus) fmt::print("No size meets the deadline. The fastest:\n");
    fmt::print("GPUs: {}. Nodes: {}. The deadline is {}.\n", run.gpus(),
               ceil_count(run.gpus() * 1_gpu / (machine.node.gpus * 1_gpu)),
               met ? "met" : "missed");
    fmt::print("  on time     {:.1f} % of runs, at the estimated speed\n", 100 * chance);
    print_run(run);
    print_memory(run.estimate.memory);
    print_path(work, machine, run);
  }
  print_scaling(work, machine);
  print_thresholds(work, machine);
  return met;
}

}  // namespace size_training

#pragma once

// A published training run, from the columns that describe its set-up.

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/catalog/accelerators.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/workloads/layout_search.hpp"
#include "plenum/workloads/training_calibration.hpp"
#include "validation/transformer_row.hpp"

namespace validation {
namespace training_columns {

using namespace plenum;

template <class T>
T choice(const csv_row& row, const std::string& column,
         std::initializer_list<std::pair<std::string_view, T>> options) {
  const std::string cell = row.text(column);
  for (const auto& [name, value] : options) {
    if (name == cell) return value;
  }
  row.refuse(fmt::format("{} is \"{}\", which is not known", column, cell));
}

/// A blank year is read as recent. A run without any overlap is taken to be an untuned one.
inline training_software software_of(const csv_row& row, precision format) {
  const std::int64_t year = row.count_or("year", 2025);
  training_software software = training_software_of(year);
  if (row.count_or("fused_attention", year >= 2023 ? 1 : 0) == 0) {
    software.attention = attention_kernel::unfused;
  }
  if (!row.text("overlap").empty()) {
    const bool overlap = row.count("overlap") != 0;
    software.overlap_data_parallel = software.overlap_model_parallel = overlap;
    software.fused_elementwise = software.fused_elementwise && overlap;
  }
  // No column gives it; recipes that quantise their products also keep 16-bit gradients.
  if (size_of(format) < 2_B) software.gradients = precision::bf16;
  return software;
}

inline training_job job_of(const csv_row& row) {
  const auto format = choice<precision>(row, "precision",
                                        {{"", precision::bf16},
                                         {"bf16", precision::bf16},
                                         {"fp16", precision::fp16},
                                         {"fp32", precision::fp32},
                                         {"tf32", precision::tf32},
                                         {"fp8", precision::fp8},
                                         {"mxfp8", precision::fp8},
                                         {"fp4", precision::fp4},
                                         {"nvfp4", precision::fp4},
                                         {"mxfp4", precision::fp4}});
  return {.model = transformer_of(row),
          .sequence = row.count("sequence"),
          .precision = format,
          .mtp_layers = row.count_or("mtp_layers", 0),
          .software = software_of(row, format)};
}

/// A blank NIC is the one that such a GPU is usually sold with.
inline platform machine_of(const csv_row& row) {
  const std::string name = row.text("gpu");
  const auto* gpu = std::ranges::find_if(
      catalog::accelerators, [&](const accelerator& each) { return each.name == name; });
  if (gpu == catalog::accelerators.end())
    row.refuse("gpu \"" + name + "\" is not in the catalogue");
  const std::int64_t gpus = row.count_or("gpus_per_node", 8);
  bandwidth nic = gpu->peak.fp8 ? 400_Gbps : 200_Gbps;
  for (const node& system : catalog::systems) {
    if (system.gpu.name == name) nic = system.nic_speed.value_or(nic);
  }
  if (const auto gbps = row.find_number("nic_gbps_per_gpu")) nic = *gbps * 1_Gbps;
  return {.node = {.gpu = *gpu,
                   .gpus = gpus,
                   .scale_up_gpus = row.count_or("scale_up_gpus", gpus),
                   .nics = gpus,
                   .nic_speed = nic}};
}

inline parallel_layout layout_of(const csv_row& row, const training_job& job) {
  parallel_layout layout{.tensor = row.count_or("tp", 1),
                         .pipeline = row.count_or("pp", 1),
                         .context = row.count_or("cp", 1),
                         .expert = row.count_or("ep", 1),
                         .micro_batch = row.count_or("micro_batch", 1)};
  const std::int64_t replica = std::max<std::int64_t>(layout.gpus(), 1);
  layout.data = row.text("dp").empty() ? row.count("gpus") / replica : row.count("dp");
  if (row.text("tp").empty() && layout.gpus() > 0) {
    layout.tensor = std::max<std::int64_t>(row.count("gpus") / layout.gpus(), 1);
  }
  const std::int64_t layers = job.model.layers / std::max<std::int64_t>(layout.pipeline, 1);
  const bool recent = row.count_or("year", 2025) >= 2023;
  layout.virtual_stages = row.count_or(
      "virtual_stages", recent && layout.pipeline > 1 ? std::clamp<std::int64_t>(layers, 1, 4) : 1);
  layout.sequence_parallel = row.count_or("sequence_parallel", recent ? 1 : 0) != 0;
  layout.split_experts = layout.expert == 1 || (!job.software.merged_dispatch &&
                                                layout.expert <= layout.data * layout.context);
  layout.sharding = choice<sharding>(row, "sharding",
                                     {{"", sharding::optimizer},
                                      {"none", sharding::none},
                                      {"ddp", sharding::none},
                                      {"zero1", sharding::optimizer},
                                      {"zero2", sharding::gradients},
                                      {"zero3", sharding::weights},
                                      {"fsdp", sharding::weights},
                                      {"hsdp", sharding::weights}});
  layout.recompute = choice<recompute>(row, "recompute",
                                       {{"", recompute::none},
                                        {"none", recompute::none},
                                        {"selective", recompute::selective},
                                        {"full", recompute::full}});
  return layout;
}

/// A run that gives no layout is taken to have used the best, if one fits.
inline void search_blank_layout(const csv_row& row, training_measurement& run) {
  if (!(row.text("tp") + row.text("pp") + row.text("dp")).empty()) return;
  const auto best = best_layout_of(run.job, run.platform, row.count("gpus"));
  if (!best || !best->memory.fits()) return;
  const recompute stated = run.layout.recompute;
  run.layout = best->layout;
  if (!row.text("recompute").empty()) run.layout.recompute = stated;
}

inline training_memory memory_of(const training_measurement& run) {
  return estimate_of(run.job, run.platform, run.layout).memory;
}

/// Nobody feeds a GPU a few hundred tokens at a time when more would fit.
inline void grow_micro_batch(training_measurement& run) {
  for (training_measurement larger = run;; run = larger) {
    const std::int64_t size = larger.layout.micro_batch *= 2;
    if (size * run.job.sequence > 8192 * run.layout.tensor) return;
    if (run.job.global_batch % (size * run.layout.data) != 0 || !memory_of(larger).fits()) return;
  }
}

/// The run took place, so its blank settings were ones that fit: takes the cheapest of those.
inline void settle_blanks(const csv_row& row, training_measurement& run) {
  if (const training_memory memory = memory_of(run);
      row.text("sharding").empty() && memory.total() - memory.activations > memory.available) {
    run.layout.sharding = sharding::weights;
  }
  if (row.text("micro_batch").empty() && run.layout.pipeline == 1) grow_micro_batch(run);
  if (!memory_of(run).fits()) run.job.software.gradients = precision::bf16;
  for (const auto level : {recompute::selective, recompute::full}) {
    // Within the memory model's error, the cheaper setting is the likelier.
    const training_memory memory = memory_of(run);
    if (row.text("recompute").empty() && memory.total() > 1.15 * memory.available) {
      run.layout.recompute = level;
    }
  }
  // No column gives offloading, which changes no time. The summary names the rows that need it.
  for (int percent = 1; percent <= 100 && !memory_of(run).fits(); ++percent) {
    run.layout.offload = fraction{percent / 100.0};
  }
}

}  // namespace training_columns

/// Its `per_gpu` is left unset: nothing here reads a measured column, a name or a note.
inline plenum::training_measurement training_run_of(const csv_row& row) {
  using namespace training_columns;
  plenum::training_measurement run{.job = job_of(row), .platform = machine_of(row)};
  run.layout = layout_of(row, run.job);
  // A blank batch is one that keeps a pipeline's bubble to about an eighth.
  run.job.global_batch = row.count_or(
      "global_batch", run.layout.data * run.layout.micro_batch * (8 * run.layout.pipeline - 7));
  try {
    search_blank_layout(row, run);
    settle_blanks(row, run);
  } catch (const plenum::input_error& error) {
    row.refuse(error.what());
  }
  return run;
}

}  // namespace validation

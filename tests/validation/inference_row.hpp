#pragma once

// A row of published inference measurements, as inputs of the public API.

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "plenum/catalog/accelerators.hpp"
#include "plenum/math/statistics.hpp"
#include "plenum/workloads/serving_estimate.hpp"
#include "validation/csv_table.hpp"
#include "validation/transformer_row.hpp"

namespace validation::serving {

using namespace plenum::literals;

/// What was run. It comes from neither the measured columns nor id, source, model and notes.
struct run {
  plenum::model_server server;
  plenum::platform machine;
  plenum::serving_benchmark benchmark;
};

inline std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

inline plenum::precision format_in(const csv_row& row, const std::string& column,
                                   plenum::precision blank) {
  const std::string name = lower_case(row.text(column));
  if (name.empty()) return blank;
  if (name == "fp32") return plenum::precision::fp32;
  if (name == "fp16") return plenum::precision::fp16;
  if (name == "bf16") return plenum::precision::bf16;
  if (name == "int8") return plenum::precision::int8;
  if (name.ends_with("fp8")) return plenum::precision::fp8;
  if (name.ends_with("fp4") || name.starts_with("int4")) return plenum::precision::fp4;
  row.refuse(column + " must be fp32, fp16, bf16, fp8, int8, nvfp4, mxfp4 or int4");
}

/// A blank KV precision is read as FP8 beside floating-point weights of 8 bits or fewer.
inline plenum::quantization quantization_of(const csv_row& row, const plenum::accelerator& gpu) {
  using plenum::precision;
  const std::string name = lower_case(row.text("weight_precision"));
  plenum::quantization formats{.weights = format_in(row, "weight_precision", precision::bf16)};
  if (name.starts_with("int4")) formats.arithmetic = precision::bf16;
  if (name == "mxfp4" && row.count_or("experts", 0) > 0) {  // only the experts, with FP8 inputs
    formats = {.experts = precision::fp4,
               .arithmetic = gpu.peak.fp4 ? precision::fp8 : precision::bf16};
  }
  const bool narrow = size_of(formats.weights) < 2_B && !name.starts_with("int");
  formats.kv_cache = format_in(row, "kv_precision", narrow ? precision::fp8 : precision::bf16);
  return formats;
}

inline plenum::replica_layout layout_of(const csv_row& row) {
  plenum::replica_layout layout{.pipeline = row.count_or("pp", 1),
                                .attention_data = row.count_or("attention_dp", 1)};
  const auto lanes = std::max<std::int64_t>(layout.lanes(), 1);
  layout.tensor = row.count_or("tp", row.count_or("gpus", lanes) / lanes);
  layout.expert = std::gcd(row.count_or("ep", 1), layout.tensor * layout.attention_data);
  return layout;
}

/// A blank year is read as recent.
inline plenum::engine_generation generation_of(const csv_row& row) {
  if (row.find_number("year").value_or(2025) >= 2025) return plenum::engine_generation::modern;
  return lower_case(row.text("engine")).starts_with("tensorrt")
             ? plenum::engine_generation::compiled_2024
             : plenum::engine_generation::python_2024;
}

/// The rows name no system: 8 GPUs a node, or an NVL72 rack, with 400 Gbit/s for each.
inline plenum::platform machine_of(const csv_row& row) {
  const std::string name = lower_case(row.text("gpu"));
  for (const plenum::accelerator& gpu : plenum::catalog::accelerators) {
    if (lower_case(std::string(gpu.name.view())) != name) continue;
    const std::int64_t gpus = name.starts_with("gb") ? 72 : 8;
    return {.node = {.gpu = gpu, .gpus = gpus, .nics = gpus, .nic_speed = 400_Gbps}};
  }
  row.refuse("gpu is not in the catalogue");
}

/// Lengths are uniform from `min_length_ratio` to 1; for prompts, only the mean matters.
inline plenum::serving_benchmark benchmark_of(const csv_row& row) {
  const double share = (1 + row.find_number("min_length_ratio").value_or(1)) / 2;
  const auto mean_of = [&](const std::string& column) {
    return std::max(row.number(column) * share, 1.0) * 1_tok;
  };
  const double variation = (1 / share - 1) / std::numbers::sqrt3;
  plenum::serving_benchmark benchmark{
      .concurrency = row.count_or("concurrency", 0),
      .requests = {.prompt = {mean_of("input_tokens")},
                   .output = {mean_of("output_tokens"), variation}}};
  const std::string mode = lower_case(row.text("mode"));
  if (mode == "max_throughput" || row.text("concurrency").empty()) {
    benchmark.load = plenum::serving_load::max_throughput;
  } else if (mode == "static_batch") {
    benchmark.load = plenum::serving_load::static_batch;
  } else if (!mode.empty() && mode != "fixed_concurrency") {
    row.refuse("mode must be static_batch, fixed_concurrency or max_throughput");
  }
  return benchmark;
}

inline run run_of(const csv_row& row) {
  const plenum::platform machine = machine_of(row);
  return {.server = {.model = transformer_of(row),
                     .layout = layout_of(row),
                     .quantization = quantization_of(row, machine.node.gpu),
                     .engine = {.generation = generation_of(row)}},
          .machine = machine,
          .benchmark = benchmark_of(row)};
}

inline constexpr std::array figure_columns{"ttft_ms", "tpot_ms", "output_tokens_per_s",
                                           "batch_latency_s"};

/// In the order and units of `figure_columns`.
inline std::array<double, 4> figures_of(const plenum::serving_estimate& estimate) {
  return {estimate.first_token.expected / 1_ms, estimate.per_token.expected / 1_ms,
          estimate.throughput.expected / 1_tok_s, estimate.request_time / 1_s};
}

/// The median of |predicted / measured - 1| in percent, from logarithms of that ratio.
inline double median_error(std::vector<double> log_ratios) {
  for (double& ratio : log_ratios) ratio = 100 * std::abs(std::expm1(ratio));
  return plenum::percentile(log_ratios, 50_pct);
}

}  // namespace validation::serving

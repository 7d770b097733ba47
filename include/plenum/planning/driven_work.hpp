#pragma once

// A class of work as its drivers will have changed it.

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>
#include <variant>

#include "plenum/capacity/workload.hpp"
#include "plenum/planning/pipeline.hpp"

namespace plenum {
namespace detail {

inline double compounded(fraction yearly, duration time) {
  return std::pow(1 + yearly, time / 1_year);
}

/// What drivers do to a class apart from its volume, as multiples of today's figures.
struct work_shape {
  double model = 1;
  double context = 1;
  double data = 1;
  double memory = 1;
  std::optional<precision> format{};

  friend bool operator==(const work_shape&, const work_shape&) = default;
};

inline bool is_language_model(const any_workload& work) {
  return std::holds_alternative<training>(work) || std::holds_alternative<inference>(work);
}

/// Only what bears on this class, so that equal shapes mean equal needs.
inline work_shape shape_after(const any_workload& work, const demand_drivers& drivers,
                              duration time) {
  // The workload models refuse shapes far beyond any that exists.
  const auto grown = [time](fraction yearly) {
    return std::clamp(compounded(yearly, time), 1e-2, 1e3);
  };
  const double data = std::holds_alternative<inference>(work) ? 1 : grown(drivers.data);
  if (!is_language_model(work)) return {.data = data, .memory = grown(drivers.memory)};
  work_shape shape{grown(drivers.model_size), grown(drivers.context), data};
  if (drivers.precision && time >= drivers.precision->after) shape.format = drivers.precision->to;
  return shape;
}

inline double volume_after(const demand_drivers& drivers, duration time, bool trains = false) {
  return compounded(trains ? drivers.retraining : drivers.users, time) /
         compounded(drivers.efficiency, time);
}

/// The nearest multiple of `step`, or of 1 if `count` is not one itself.
inline std::int64_t scaled_count(std::int64_t count, double factor, std::int64_t step) {
  if (count == 0) return 0;
  const std::int64_t each = count % step == 0 ? step : 1;
  const double steps = static_cast<double>(count) * factor / static_cast<double>(each);
  return each * std::max<std::int64_t>(1, std::llround(steps));
}

/// Depth and width each take the cube root, as from Llama 3's 8B to its 405B. The heads stay, so
/// that the same splits divide them, and the MLPs make up the parameters.
inline transformer grown_model(transformer model, double factor) {
  if (factor == 1) return model;
  const auto total = [&model] { return static_cast<double>(parameters_of(model).total()); };
  const double wanted = total() * factor;
  const std::int64_t layers = scaled_count(model.layers, std::cbrt(factor), 4);
  for (auto* const some : {&model.moe_layers, &model.sliding_layers}) {
    if (*some) *some = divide_up(**some * layers, model.layers);
  }
  if (model.ffn == 0) model.moe_layers.reset();
  model.layers = layers;
  model.head_dim = model.key_width() - model.qk_rope_dim;
  model.hidden = scaled_count(model.hidden, std::cbrt(factor), 128);
  const parameter_count parts = parameters_of(model);
  const auto in_mlps = static_cast<double>(parts.mlp + parts.routed_experts);
  const double wider = (std::max)(0.01, 1 + (wanted - total()) / in_mlps);
  for (auto* const width : {&model.ffn, &model.expert_ffn, &model.shared_expert_ffn})
    *width = scaled_count(*width, wider, 16);
  return model;
}

inline void reshape(batch& work, const work_shape& by) {
  work.stored = times_known(by.data, work.stored);
  work.footprint.host_memory = times_known(by.memory, work.footprint.host_memory);
  work.footprint.gpu_memory = times_known(by.memory, work.footprint.gpu_memory);
}

inline void reshape(simulation& work, const work_shape& by) {
  work.stored = times_known(by.data, work.stored);
  work.each.output.size *= by.data;
  work.each.memory = times_known(by.memory, work.each.memory);
}

inline void reshape(interactive& work, const work_shape& by) {
  work.seat.host_memory = times_known(by.memory, work.seat.host_memory);
  work.seat.gpu_memory = times_known(by.memory, work.seat.gpu_memory);
}

inline void reshape(service& work, const work_shape& by) {
  work.replica.host_memory = times_known(by.memory, work.replica.host_memory);
  work.replica.gpu_memory = times_known(by.memory, work.replica.gpu_memory);
}

inline void reshape(training& work, const work_shape& by) {
  work.tokens *= by.data;
  work.dataset = times_known(by.data, work.dataset);
  work.job.precision = by.format.value_or(work.job.precision);
  if (by.model == 1 && by.context == 1) return;
  work.job.model = grown_model(work.job.model, by.model);
  work.job.sequence = scaled_count(work.job.sequence, by.context, 256);
  if (work.layout) work.gpus = work.layout->gpus();
  work.layout.reset();
  if (work.volume || work.deadline) work.gpus.reset();
}

inline void reshape(inference& work, const work_shape& by) {
  if (by.format) work.quantization = {.weights = *by.format, .kv_cache = *by.format};
  if (by.model == 1 && by.context == 1) return;
  work.model = grown_model(work.model, by.model);
  token_lengths& prompt = work.requests.prompt;
  prompt.mean = (std::max)(1_tok, prompt.mean * by.context);
  if (prompt.longest) prompt.longest = (std::max)(prompt.mean, *prompt.longest * by.context);
  work.layout.reset();
  work.prefill_layout.reset();
}

inline any_workload reshaped(any_workload work, const work_shape& by) {
  std::visit([&by](auto& held) { reshape(held, by); }, work);
  return work;
}

}  // namespace detail

/// The work after some time under its drivers. A model whose size or context has changed is laid
/// out afresh, so its needs jump where it outgrows a GPU or a node.
[[nodiscard]] inline scaled_workload<any_workload> driven_work_of(const any_workload& work,
                                                                  const demand_drivers& drivers,
                                                                  duration after) {
  detail::check(drivers);
  detail::require_non_negative("the time under the drivers", after);
  return {detail::reshaped(work, detail::shape_after(work, drivers, after)),
          detail::volume_after(drivers, after, std::holds_alternative<training>(work))};
}

}  // namespace plenum

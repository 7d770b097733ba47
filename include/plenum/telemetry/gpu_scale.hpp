#pragma once

// How the hours of unlike GPUs may be added: as hours of one named GPU.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/catalog/accelerators.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/scarce_unit.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum {

/// One GPU of `type` does the work of `weight` reference GPUs.
struct gpu_weight {
  std::string type{};
  double weight = detail::required<double>;
};

/// What a site knows of its GPUs' worth. Types are as the log has them, in any letter case.
struct gpu_weights {
  std::string reference{};  ///< Needed with `weights`. By default, the type that was held longest.
  std::vector<gpu_weight> weights{};
};

/// Where a type's weight comes from.
enum class weight_source : std::uint8_t {
  unknown,    ///< Neither given nor in the catalogue.
  reference,  ///< It is the reference.
  given,      ///< In `gpu_weights`.
  peak_rate,  ///< The catalogue's dense 16-bit peaks, which overstate the gap for most work.
};

/// One type of GPU in a log.
struct scaled_gpu_type {
  std::string type{};           ///< Empty for untyped GPUs, unless `sole_gpu_type_of` names them.
  plenum::gpu_time gpu_time{};  ///< In its own hours, over the whole log.
  std::optional<double> weight{};  ///< In reference GPUs.
  weight_source from = weight_source::unknown;
};

/// The GPU in which totals are stated, and the worth of each type in it.
struct gpu_scale {
  std::string reference{};
  std::vector<scaled_gpu_type> types{};  ///< The one held longest comes first.
};

namespace detail {

/// The words of a GPU's name that tell its speed, such as "h100" or "h100 pcie".
inline std::string gpu_model_of(std::string_view name) {
  std::string lower(name);
  std::ranges::transform(lower, lower.begin(), to_lower);
  std::string model;
  for (const std::string_view word : split_words(lower, "_- ")) {
    const bool maker = word == "nvidia" || word == "tesla" || word == "amd" || word == "instinct";
    const std::size_t digits = word.find_first_not_of("0123456789");
    const bool memory =
        word.starts_with("hbm") || (digits < word.size() && word.substr(digits) == "gb");
    if (maker || memory || word.starts_with("sxm")) continue;
    model.append(model.empty() ? "" : " ").append(word);
  }
  return model;
}

/// Nothing for a name with any word that the catalogue lacks, such as "nvl" or a MIG profile.
inline std::optional<flop_rate> peak_rate_of(std::string_view type) {
  const std::string model = gpu_model_of(type);
  for (const accelerator& listed : catalog::accelerators) {
    if (gpu_model_of(listed.name) == model) return listed.peak.fp16;
  }
  return std::nullopt;
}

inline void weigh(scaled_gpu_type& each, const std::string& reference, const gpu_weights& given) {
  const auto is_it = [&](std::string_view type) { return equal_ignoring_case(type, each.type); };
  const auto stated = std::ranges::find_if(given.weights, is_it, &gpu_weight::type);
  const std::optional<flop_rate> own = peak_rate_of(each.type);
  const std::optional<flop_rate> unit = peak_rate_of(reference);
  if (is_it(reference)) {
    each.weight = 1;
    each.from = weight_source::reference;
  } else if (stated != given.weights.end()) {
    each.weight = stated->weight;
    each.from = weight_source::given;
  } else if (own && unit) {
    each.weight = *own / *unit;
    each.from = weight_source::peak_rate;
  }
}

inline void check(const gpu_weights& given) {
  if (!given.weights.empty() && given.reference.empty())
    fail("GPU weights need a reference: the type of GPU that they are counted in");
  for (const gpu_weight& each : given.weights) {
    require_positive("a GPU type's weight", each.weight);
    require(each.weight == 1 || !equal_ignoring_case(each.type, given.reference),
            "the reference GPU's weight", each.weight, "1");
  }
}

/// The types that a log's jobs held, the one held longest first.
inline std::vector<scaled_gpu_type> held_gpu_types(const job_log& log) {
  std::map<name_id, gpu_time> held;
  const name_id sole = sole_gpu_type_of(log);
  for (const job_record& attempt : log.attempts) {
    if (attempt.started && *attempt.gpus > gpu_count{})
      held[gpu_type_of(attempt, sole)] += *attempt.gpus * attempt.run_time.value_or({});
  }
  std::vector<scaled_gpu_type> types;
  types.reserve(held.size());
  for (const auto& [type, time] : held) types.push_back({std::string(log.names[type]), time});
  sort_by(types, [](const auto& each) { return -each.gpu_time.base; });
  return types;
}

}  // namespace detail

/// Weighs each type of GPU in a log. One that is neither given nor in the catalogue has no weight:
/// it is never guessed.
[[nodiscard]] inline gpu_scale gpu_scale_of(const job_log& log, const gpu_weights& given = {}) {
  detail::check(given);
  gpu_scale scale{given.reference, detail::held_gpu_types(log)};
  if (scale.reference.empty() && !scale.types.empty()) scale.reference = scale.types[0].type;
  for (scaled_gpu_type& each : scale.types) detail::weigh(each, scale.reference, given);
  return scale;
}

}  // namespace plenum

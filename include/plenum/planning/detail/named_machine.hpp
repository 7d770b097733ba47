#pragma once

// The node that a review plans with: the user's, or one that the log's GPU type points to.

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "plenum/catalog/systems.hpp"
#include "plenum/planning/detail/assumption_log.hpp"
#include "plenum/planning/site.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"
#include "plenum/telemetry/totals.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

/// For a type such as "h100" or "nvidia_h100_80gb_hbm3". Any other word in it ("pcie", "nvl",
/// "1g.10gb") may mean another machine, so it gives nothing.
inline std::optional<node> usual_node_for(std::string_view gpu_type) {
  struct model {
    std::string_view word;
    const node* system;
  };
  static constexpr auto models = std::to_array<model>({{"a100", &catalog::dgx_a100},
                                                       {"h100", &catalog::dgx_h100},
                                                       {"h200", &catalog::dgx_h200},
                                                       {"b200", &catalog::dgx_b200},
                                                       {"b300", &catalog::dgx_b300}});
  static constexpr auto harmless =
      std::to_array<std::string_view>({"nvidia", "sxm", "sxm4", "sxm5", "80gb", "hbm3"});
  std::optional<node> found;
  for (const std::string_view word : split_words(gpu_type, "_-")) {
    const auto is_word = [word](std::string_view other) {
      return equal_ignoring_case(word, other);
    };
    if (std::ranges::any_of(harmless, is_word)) continue;
    const auto* const match = std::ranges::find_if(models, is_word, &model::word);
    if (match == models.end() || found) return std::nullopt;
    found = *match->system;
  }
  return found;
}

inline std::vector<std::string> gpu_types_of(const log_totals& totals) {
  std::vector<std::string> types;
  for (const gpu_type_time& each : totals.gpu_time_by_type) {
    if (!each.type.empty()) types.push_back(each.type);
  }
  return types;
}

inline std::optional<node> named_machine(std::string_view gpu_type, const site& place,
                                         assumption_log& notes) {
  if (place.node) {
    check(*place.node);
    notes.given("node", place.node->name);
    return place.node;
  }
  const std::optional<node> usual = usual_node_for(gpu_type);
  if (usual)
    notes.assume("node", usual->name, fmt::format("the log's GPUs are of type {}", gpu_type));
  return usual;
}

inline std::int64_t units_in(const node& machine, scarce_unit unit) {
  if (unit == scarce_unit::processors) return require_known("node.cores", machine.cores);
  require(machine.gpus > 0, "node.gpus", machine.gpus, "above zero, as the log's jobs hold GPUs");
  return machine.gpus;
}

}  // namespace plenum::detail

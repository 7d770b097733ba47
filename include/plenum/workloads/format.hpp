#pragma once

// fmt formatters for what limits a served model, and for the caveats of its estimate.

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "plenum/workloads/serving_accuracy.hpp"
#include "plenum/workloads/serving_memory.hpp"
#include "plenum/workloads/token_promise.hpp"

/// Words that follow "limited by": "the first token", "throughput".
template <>
struct fmt::formatter<plenum::serving_limit> : fmt::formatter<fmt::string_view> {
  /// Called by fmt.
  template <class Context>
  auto format(plenum::serving_limit limit, Context& context) const {
    constexpr std::array words{"the first token", "the time per token", "throughput", "memory"};
    return formatter<fmt::string_view>::format(words.at(static_cast<std::size_t>(limit)), context);
  }
};

/// "weights", "workspace" or "KV cache".
template <>
struct fmt::formatter<plenum::serving_memory_term> : fmt::formatter<fmt::string_view> {
  /// Called by fmt.
  template <class Context>
  auto format(plenum::serving_memory_term term, Context& context) const {
    constexpr std::array words{"weights", "workspace", "KV cache"};
    return formatter<fmt::string_view>::format(words.at(static_cast<std::size_t>(term)), context);
  }
};

/// Those that apply, as in "pipelines, prefix caching"; or "none".
template <>
struct fmt::formatter<plenum::serving_caveats> : fmt::formatter<fmt::string_view> {
  /// Called by fmt.
  template <class Context>
  auto format(const plenum::serving_caveats& caveats, Context& context) const {
    std::string list;
    for (const auto& [applies, what] :
         {std::pair{caveats.many_gpus, "replicas this large"},
          {caveats.pipeline, "pipelines"},
          {caveats.long_context, "requests this long"},
          {caveats.prefix_cache, "prefix caching"},
          {caveats.number_format, "this number format on this GPU"},
          {caveats.separate_pools, "separate pools"},
          {caveats.lockstep, "copies of attention under a promise"}}) {
      if (applies) list.append(list.empty() ? "" : ", ").append(what);
    }
    return formatter<fmt::string_view>::format(list.empty() ? "none" : list, context);
  }
};

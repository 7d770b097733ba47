#pragma once

// fmt formatters for what limits a served model.

#include <array>
#include <cstddef>

#include <fmt/format.h>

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

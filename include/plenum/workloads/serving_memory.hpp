#pragma once

#include <algorithm>
#include <optional>

#include "plenum/hardware/platform.hpp"
#include "plenum/workloads/detail/serving_shard.hpp"
#include "plenum/workloads/request_mix.hpp"

namespace plenum {

/// What fills a serving GPU's memory, in the order in which it is claimed.
enum class serving_memory_term : unsigned char { weights, workspace, kv_cache };

/// The memory of each GPU of a replica.
struct serving_memory {
  data_size available{};
  data_size weights{};
  data_size workspace{};
  data_size least_kv_cache{};  ///< What the longest request needs, at the engine's `kv_share`.
  data_size kv_cache{};        ///< What the cache gets.
  token_count kv_capacity{};   ///< Of the whole replica, in requests of the mean length.
  std::optional<serving_memory_term> overflow{};  ///< The first term that does not fit.

  /// The least memory that would do.
  [[nodiscard]] constexpr data_size needed() const { return weights + workspace + least_kv_cache; }

  /// Whether that is within what is available.
  [[nodiscard]] constexpr bool fits() const { return !overflow; }
};

namespace detail {

constexpr double cache_room(const model_server& server, data_size available, data_size weights) {
  const data_size unused = available - weights - server.engine.constants.workspace;
  return (std::max)(unused / 1_B, 0.0) * server.engine.kv_share;
}

constexpr data_size weights_on_gpu(const model_server& server, const serving_shard& shard) {
  const double embeddings = 2 * shard.output_head * (server.model.tied_embeddings ? 1 : 2);
  return (shard.dense_bytes + shard.expert_bytes + embeddings) * 1_B / server.layout.pipeline;
}

}  // namespace detail

/// A prefix that requests share is counted once for each of them.
[[nodiscard]] constexpr serving_memory memory_of(const model_server& server,
                                                 const platform& machine,
                                                 const request_mix& requests) {
  detail::check(server);
  detail::check(requests);
  detail::check(machine.node);
  const detail::serving_shard shard = detail::shard_of(server);
  const auto cache_for = [&](double tokens) {
    return shard.reach.at(tokens) * shard.cache_bytes * 1_B / server.layout.pipeline;
  };
  const double longest =
      detail::length_curve(requests.prompt).longest + detail::length_curve(requests.output).longest;
  serving_memory memory{
      .available = detail::require_known("node.gpu.memory", machine.node.gpu.memory),
      .weights = detail::weights_on_gpu(server, shard),
      .workspace = server.engine.constants.workspace,
      .least_kv_cache = cache_for(longest) / server.engine.kv_share};
  memory.kv_cache = detail::cache_room(server, memory.available, memory.weights) * 1_B;
  const token_count mean_length = requests.prompt.mean + requests.output.mean;
  memory.kv_capacity =
      memory.kv_cache / cache_for(mean_length / 1_tok) * mean_length * server.layout.attention_data;

  if (memory.weights > memory.available) {
    memory.overflow = serving_memory_term::weights;
  } else if (memory.weights + memory.workspace > memory.available) {
    memory.overflow = serving_memory_term::workspace;
  } else if (memory.needed() > memory.available) {
    memory.overflow = serving_memory_term::kv_cache;
  }
  return memory;
}

}  // namespace plenum

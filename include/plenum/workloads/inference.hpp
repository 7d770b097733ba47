#pragma once

// A language model served at a rate of requests, under a promise on latency.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/workloads/broken_promises.hpp"
#include "plenum/workloads/detail/whole_nodes.hpp"
#include "plenum/workloads/serving_pool.hpp"

namespace plenum {

/// A workload whose service unit is a request. Requests arrive at random (a Poisson process).
struct inference {
  label name{};
  transformer model{};
  request_rate volume = detail::required<request_rate>;  ///< In the busy hour.
  request_mix requests{};
  token_promise promise{};
  plenum::quantization quantization{};
  /// Of a replica, or with separate pools of a decode replica. By default, the cheapest.
  std::optional<replica_layout> layout{};
  bool separate_pools = false;                     ///< Prefill runs on replicas of its own.
  std::optional<replica_layout> prefill_layout{};  ///< Of those. By default, the cheapest.
  serving_engine engine{};
  reserve_policy reserve{};
  std::optional<data_size> transferred{};  ///< By one request and its response: north-south.

  /// One replica of the service.
  [[nodiscard]] constexpr model_server server(const replica_layout& split) const {
    return {model, split, quantization, engine};
  }

  /// The same service at a multiple of the rate. Its fleet does not grow in proportion.
  [[nodiscard]] constexpr inference scaled_by(double factor) const {
    detail::require_non_negative("the factor of a workload", factor);
    inference result = *this;
    result.volume *= factor;
    return result;
  }

  /// The expected fleet, reserve included, and the traffic of a spike. If no fleet keeps the
  /// promise, `kind::broken_promises` fails an assessment.
  [[nodiscard]] constexpr auto needs(const platform& machine) const;

  /// The GPUs that the requests would keep busy, with no promise and no reserve.
  [[nodiscard]] constexpr auto useful(const platform& machine) const;
};

/// What an `inference` service needs on a platform.
struct inference_sizing {
  serving_pool serving{};                 ///< With separate pools, the decode replicas.
  std::optional<serving_pool> prefill{};  ///< Only with separate pools.
  estimate_range<std::int64_t> gpus{};    ///< Of both pools; zero if the promise cannot be kept.
  estimate_range<std::int64_t> nodes{};   ///< Of both pools, which share none.
  bandwidth east_west{};                  ///< Collectives between nodes, and KV caches handed over.
  serving_caveats caveats{};

  /// If not, a pool's `limited_by` or `memory.overflow` says why.
  [[nodiscard]] constexpr bool keeps_promise() const {
    return serving.keeps_promise() && (!prefill || prefill->keeps_promise());
  }
};

namespace detail {

/// Engines give each GPU whole heads, and refuse to start otherwise.
constexpr void check_heads(const char* field, const std::optional<replica_layout>& layout,
                           const transformer& model) {
  if (!layout) return;
  check(*layout);
  require(model.heads % layout->tensor == 0, field, layout->tensor,
          "a divisor of the number of attention heads");
}

constexpr void check(const inference& service) {
  check(service.server({}));
  require_non_negative("inference.volume", service.volume);
  check(service.requests);
  check(service.promise);
  check(service.reserve);
  require_non_negative("inference.transferred", service.transferred);
  check_heads("layout.tensor", service.layout, service.model);
  check_heads("prefill_layout.tensor", service.prefill_layout, service.model);
  if (service.prefill_layout && !service.separate_pools) {
    fail("inference.prefill_layout is given, but separate_pools is false");
  }
  require(!service.separate_pools || service.requests.output.mean >= 2_tok, "requests.output.mean",
          service.requests.output.mean, "2 tokens or more with separate pools");
}

constexpr serving_pool pool_for(const inference& service, const platform& machine, lane_role role,
                                bool complete) {
  const model_server server = service.server({});
  const pool_problem problem{
      server, machine, service.requests, service.promise, service.reserve, service.volume, role};
  const auto& layout = role == lane_role::prefill ? service.prefill_layout : service.layout;
  const serving_pool outline = layout ? problem.outline(*layout) : best_pool(problem);
  return complete ? problem.completed(outline) : outline;
}

constexpr bandwidth east_west_of(const inference& service, const platform& machine,
                                 const inference_sizing& sizing) {
  const auto sent = [&](const replica_layout& layout, token_count tokens) {
    return traffic_of(service.server(layout), machine).scale_out * layout.tensor * (tokens / 1_tok);
  };
  const token_count prompt = service.requests.prompt.mean;
  data_size each = sent(sizing.serving.layout, service.requests.output.mean) +
                   sent(sizing.prefill.value_or(sizing.serving).layout,
                        prompt * (1 - service.requests.prefix_hits));
  if (sizing.prefill) each += kv_cache_of(service.model, prompt, service.quantization.kv_cache);
  return service.volume / 1_req * each;
}

/// Unless `complete`, it leaves out the latencies and the ends of the ranges.
constexpr inference_sizing size_service(const inference& service, const platform& machine,
                                        bool complete) {
  check(service);
  const lane_role role = service.separate_pools ? lane_role::decode : lane_role::both;
  inference_sizing sizing{.serving = pool_for(service, machine, role, complete)};
  if (service.separate_pools) {
    sizing.prefill = std::optional{pool_for(service, machine, lane_role::prefill, complete)};
  }
  const serving_pool& prefilling = sizing.prefill ? *sizing.prefill : sizing.serving;
  const bool larger = prefilling.layout.gpus() > sizing.serving.layout.gpus();
  sizing.caveats = caveats_of(service.server(larger ? prefilling.layout : sizing.serving.layout),
                              machine, service.requests);
  sizing.caveats.separate_pools = service.separate_pools;
  sizing.caveats.lockstep = prefilling.layout.attention_data > 1 && service.model.experts > 0;
  if (!sizing.keeps_promise()) return sizing;

  const estimate_range<fleet> a = sizing.serving.fleet;
  const estimate_range<fleet> b = sizing.prefill ? sizing.prefill->fleet : estimate_range<fleet>{};
  const auto sum = [&](std::int64_t fleet::*count) {
    return estimate_range<std::int64_t>{a.low.*count + b.low.*count,
                                        a.expected.*count + b.expected.*count,
                                        a.high.*count + b.high.*count};
  };
  sizing.gpus = sum(&fleet::gpus);
  sizing.nodes = sum(&fleet::nodes);
  sizing.east_west = east_west_of(service, machine, sizing);
  return sizing;
}

/// What a sizing needs beside its GPUs.
constexpr auto beside_gpus(const inference& service, const inference_sizing& sizing) {
  const auto must_fit = [](const serving_pool& replicas) {
    return kind::gpu_memory(replicas.memory.needed()) +
           kind::gang_size(replicas.layout.gpus() * 1_gpu);
  };
  return (must_fit(sizing.serving) + must_fit(sizing.prefill.value_or(sizing.serving)) +
          kind::east_west(sizing.east_west) +
          kind::north_south(service.transferred.value_or(0_B) * service.volume / 1_req)) *
         (service.volume > 0_req_s ? 1 : 0);
}

}  // namespace detail

/// The replicas, GPUs and nodes that keep the service's promise through its reserve policy.
[[nodiscard]] constexpr inference_sizing sizing_of(const inference& service,
                                                   const platform& machine) {
  return detail::size_service(service, machine, true);
}

constexpr auto inference::needs(const platform& machine) const {
  const inference_sizing sizing = detail::size_service(*this, machine, false);
  const std::int64_t nodes = sizing.nodes.expected;
  const auto held =
      detail::exceeds(nodes, machine) ? nodes * machine.node.gpus : sizing.gpus.expected;
  return kind::gpus(held * 1_gpu) + detail::beside_gpus(*this, sizing) * (1 + reserve.spike) +
         kind::broken_promises(sizing.keeps_promise() || volume == 0_req_s ? 0.0 : 1.0);
}

constexpr auto inference::useful(const platform& machine) const {
  const inference_sizing sizing = detail::size_service(*this, machine, false);
  const auto busy = [&](const serving_pool& replicas) {
    return sizing.keeps_promise()
               ? volume / replicas.saturation_rate * 1_gpu * replicas.layout.gpus()
               : 0_gpu;
  };
  return kind::gpus(busy(sizing.serving) + (sizing.prefill ? busy(*sizing.prefill) : 0_gpu)) +
         detail::beside_gpus(*this, sizing);
}

}  // namespace plenum

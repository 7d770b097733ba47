#pragma once

// How many replicas of one layout a rate of requests needs.

#include <algorithm>
#include <cstdint>

#include "plenum/workloads/detail/lane_of.hpp"
#include "plenum/workloads/detail/open_lane.hpp"
#include "plenum/workloads/reserve.hpp"
#include "plenum/workloads/serving_accuracy.hpp"

namespace plenum {

/// Replicas of one layout, behind a router that picks among them at random.
struct serving_pool {
  replica_layout layout{};
  serving_memory memory{};
  request_rate replica_rate{};     ///< That keeps the promise; zero if no rate does.
  request_rate saturation_rate{};  ///< Of one replica, with no promise.
  serving_limit limited_by = serving_limit::memory;
  /// At the promise's percentile, with `fleet.expected.for_load` replicas. If no rate keeps the
  /// promise, on an idle replica.
  token_latency latency{};
  /// For software as fast and as slow as the 80 % range of the time per token.
  estimate_range<plenum::fleet> fleet{};
  /// At the slow end no fleet keeps the promise, and `fleet.high` only makes up for throughput.
  bool fragile = false;
  /// The promise is under twice an idle replica's latency, where the count may be unreliable:
  /// check it with `simulated_replicas_of`.
  bool tight_promise = false;
  /// One prefill takes over a fiftieth of the time that `per_token` allows an answer. The count may
  /// then be too low, severalfold for answers of a few tokens: check it likewise.
  bool short_answers = false;

  /// If not, even an idle replica misses it or the model does not fit, and the fleet is empty.
  [[nodiscard]] constexpr bool keeps_promise() const { return replica_rate > 0_req_s; }
};

namespace detail {

/// The memory of a pool that serves some of a request's phases.
constexpr serving_memory pool_memory(const model_server& server, const platform& machine,
                                     request_mix requests, lane_role role) {
  if (role == lane_role::prefill) requests.output = {.mean = 1_tok};
  return memory_of(server, machine, requests);
}

/// The seconds that it takes to send one token's cache in one layer to a decode pool: each of the
/// GPUs that hold it sends its part through its own NIC.
constexpr double handover_of(const model_server& prefill, const platform& machine) {
  const bandwidth nic = interconnect_of(machine).scale_out.bandwidth;
  require_positive("the scale-out bandwidth (nics x nic_speed) of separate pools", nic);
  return shard_of(prefill).cache_bytes / static_cast<double>(prefill.layout.pipeline) /
         (nic.base * prefill.engine.constants.link_efficiency);
}

/// All that the size of a pool depends on, but for the layout.
struct pool_problem {
  const model_server& server;
  const platform& machine;
  const request_mix& requests;
  const token_promise& promise;
  const reserve_policy& reserve;
  request_rate rate;
  lane_role role;

  [[nodiscard]] constexpr model_server server_with(const replica_layout& layout) const {
    model_server result = server;
    result.layout = layout;
    return result;
  }

  [[nodiscard]] constexpr open_lane lane_with(const replica_layout& layout,
                                              double slowdown = 1) const {
    model_server slowed = server_with(layout);
    slowed.engine.prefill_factor *= slowdown;
    slowed.engine.decode_factor *= slowdown;
    return {lane_traffic(lane_of(slowed, machine), requests, role),
            role == lane_role::prefill ? handover_of(slowed, machine) : 0};
  }

  [[nodiscard]] constexpr replica_packing packing(const replica_layout& layout) const {
    return {.gpus_per_replica = layout.gpus(), .gpus_per_node = machine.node.gpus};
  }

  /// What choosing a layout needs: the rates and the expected fleet.
  [[nodiscard]] constexpr serving_pool outline(const replica_layout& layout) const {
    serving_pool result{.layout = layout,
                        .memory = pool_memory(server_with(layout), machine, requests, role)};
    if (result.memory.overflow) return result;
    const open_lane lane = lane_with(layout);
    const lane_capacity capacity = lane.capacity(promise);
    result.limited_by = capacity.limit;
    result.replica_rate = capacity.rate * 1_req_s * layout.lanes();
    result.saturation_rate = lane.saturation() * 1_req_s * layout.lanes();
    if (result.keeps_promise()) {
      result.fleet.expected = fleet_of(rate / result.replica_rate, packing(layout), reserve);
    }
    return result;
  }

  /// Adds the latencies and the ends of the range.
  [[nodiscard]] constexpr serving_pool completed(serving_pool result) const {
    if (result.memory.overflow) return result;
    const replica_layout& layout = result.layout;
    const std::int64_t lanes = result.fleet.expected.for_load * layout.lanes();
    const double lane_rate = lanes > 0 ? rate / lanes / 1_req_s : 0;
    const open_lane lane = lane_with(layout);
    result.latency = lane.latency(lane_rate, promise.share);
    result.tight_promise = lane.is_tight(promise);
    result.short_answers = lane.has_short_answers(promise);
    if (!result.keeps_promise()) return result;
    // An answer of a few tokens meets a prefill or it does not, and where that is rare the fitted
    // tail overshoots. The promise holds at a higher rate, so it bounds the latency at this one.
    duration& per_token = result.latency.per_token;
    per_token = (std::min)(per_token, promise.per_token.value_or(per_token));

    const double expected = rate / result.replica_rate;
    const auto replicas_at = [&](double slowdown) {
      const double each = lane_with(layout, slowdown).capacity(promise).rate;
      result.fragile = result.fragile || each == 0;
      return each > 0 ? rate / layout.lanes() / (each * 1_req_s) : expected * slowdown;
    };
    result.fleet =
        fleet_range_of({.low = (std::min)(replicas_at(per_token_errors.low), expected),
                        .expected = expected,
                        .high = (std::max)(replicas_at(per_token_errors.high), expected)},
                       packing(layout), reserve);
    return result;
  }
};

constexpr request_rate rate_per_gpu(const serving_pool& replicas) {
  return replicas.replica_rate / replicas.layout.gpus();
}

/// Of two that keep the promise, the one with fewer GPUs; else whichever gets further.
constexpr bool is_better(const serving_pool& a, const serving_pool& b) {
  if (a.keeps_promise() != b.keeps_promise()) return a.keeps_promise();
  if (!a.keeps_promise()) return !a.memory.overflow || b.memory.overflow;
  if (a.fleet.expected.gpus != b.fleet.expected.gpus) {
    return a.fleet.expected.gpus < b.fleet.expected.gpus;
  }
  return rate_per_gpu(a) > rate_per_gpu(b);
}

/// Widens tensor parallelism within a scale-up domain until the rate per GPU falls. Tries copies of
/// attention for a decode pool of experts, and pipelines only while nothing fits.
constexpr serving_pool best_pool(const pool_problem& problem) {
  const transformer& model = problem.server.model;
  const std::int64_t domain = std::min<std::int64_t>(problem.machine.node.scale_up_size(), 64);
  serving_pool best = problem.outline({});
  const auto consider = [&](const replica_layout& layout) {
    const serving_pool candidate = problem.outline(layout);
    const bool past_peak = rate_per_gpu(candidate) < rate_per_gpu(best);
    if (is_better(candidate, best)) best = candidate;
    return past_peak;
  };
  std::int64_t widest = 1;
  for (std::int64_t gpus = 2; gpus <= domain && model.heads % gpus == 0; gpus *= 2) {
    if (consider({.tensor = widest = gpus})) break;
  }
  if (problem.role == lane_role::decode) {
    for (std::int64_t gpus = 2; gpus <= (std::min)(domain, model.experts); gpus *= 2) {
      consider({.attention_data = gpus, .expert = gpus});
    }
  }
  const std::int64_t deepest = std::min<std::int64_t>(model.layers, 8);
  for (std::int64_t stages = 2; best.memory.overflow && stages <= deepest; ++stages) {
    consider({.tensor = widest, .pipeline = stages});
  }
  return best;
}

}  // namespace detail
}  // namespace plenum

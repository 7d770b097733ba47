#pragma once

// The answer, its terms, and a simulated load test of it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "plenum/simulate/serving_search.hpp"
#include "plenum/units/format.hpp"
#include "plenum/workloads/format.hpp"

namespace size_inference {

using namespace plenum;

inline std::string text_of(const replica_layout& layout) {
  std::string text = fmt::format("{} (tensor {}", layout.gpus() * 1_gpu, layout.tensor);
  if (layout.pipeline > 1) text += fmt::format(", pipeline {}", layout.pipeline);
  if (layout.expert > 1) text += fmt::format(", expert {}", layout.expert);
  return text + ")";
}

inline std::string text_of(const token_latency& latency) {
  std::string text;
  if (latency.first_token > 0_s) text = fmt::format("first token {:.3}", latency.first_token);
  if (latency.per_token > 0_s) {
    text += fmt::format("{}{:.3} a token", text.empty() ? "" : ", ", latency.per_token);
  }
  return text;
}

inline void print_pool(std::string_view title, const serving_pool& replicas) {
  const serving_memory& memory = replicas.memory;
  fmt::print("\n{} of {}\n", title, text_of(replicas.layout));
  if (memory.overflow) {
    constexpr std::array terms{"the weights", "the workspace", "the longest request's KV cache"};
    fmt::print("  No room for {}: each GPU needs {:.3} and has {:.3}.\n",
               terms.at(static_cast<std::size_t>(*memory.overflow)), memory.needed(),
               memory.available);
    return;
  }
  fmt::print("  Each GPU holds {:.3} of weights and {:.3} of KV cache.\n", memory.weights,
             memory.kv_cache);
  if (!replicas.keeps_promise()) {
    fmt::print("  Even idle, it misses {}: {}.\n", replicas.limited_by, text_of(replicas.latency));
    return;
  }
  const fleet& all = replicas.fleet.expected;
  fmt::print("  One takes {:.3} within the promise, limited by {}; flat out, {:.3}.\n",
             replicas.replica_rate, replicas.limited_by, replicas.saturation_rate);
  fmt::print("  {} replicas: {} for the load, {} for spikes, {} for rollouts, {} for failover.\n",
             all.replicas, all.for_load, all.for_spikes, all.for_rollouts, all.for_failover);
  fmt::print("  On those for the load alone: {}.\n", text_of(replicas.latency));
  if (replicas.tight_promise) fmt::print("  The promise is near an idle replica's latency.\n");
  if (replicas.short_answers) {
    fmt::print(
        "  Answers are short beside a prefill, so the count may be low: see the load test.\n");
  }
  if (replicas.fragile) fmt::print("  On slower software, no fleet would keep it.\n");
}

/// Simulates the replicas that still serve after the worst loss, during a rollout.
inline void print_load_test(const inference& service, const platform& machine,
                            const inference_sizing& sizing) {
  const auto left = [](const serving_pool& replicas) {
    return replicas.fleet.expected.for_load + replicas.fleet.expected.for_spikes;
  };
  const serving_setup setup{.replicas = left(sizing.serving),
                            .prefill_replicas = sizing.prefill ? left(*sizing.prefill) : 0};
  const std::int64_t largest_pool = std::max(setup.replicas, setup.prefill_replicas);
  if (largest_pool > 500) {
    fmt::print("\nNo load test: it would take too long on more than 500 replicas.\n");
    return;
  }
  const std::int64_t count = std::max<std::int64_t>(200'000, 4000 * largest_pool);
  const auto run_at = [&](request_rate first, request_rate last) {
    const auto trace = trace_of({service.requests, first, last, count}, 1);
    return serving_run_of(service, machine, trace, setup);
  };
  const request_rate spike = service.volume * (1 + service.reserve.spike);
  const serving_run steady = run_at(spike, spike);
  fmt::print("\nSimulated load test on the {} replicas left by a failure during a rollout\n",
             setup.replicas + setup.prefill_replicas);
  fmt::print("  At a spike of {:.3} the promise {}: {}.\n", spike,
             steady.keeps_promise ? "holds" : "breaks", text_of(steady.latency));
  const request_rate top = 1.5 * sizing.serving.replica_rate * setup.replicas;
  const auto broken = first_break_of(run_at(spike / 2, top), service.promise, count / 40);
  if (broken) {
    fmt::print("  On a ramp it first breaks at {:.3}, on {}.\n", broken->rate, broken->limited_by);
  } else {
    fmt::print("  On a ramp it holds up to {:.3}.\n", top);
  }
}

/// False if no fleet keeps the promise.
inline bool report(const inference& service, const platform& machine) {
  const inference_sizing sizing = sizing_of(service, machine);
  fmt::print("{} on {}: {} with mean prompts of {} and answers of {}.\n", service.model.name.view(),
             machine.node.name.view(), service.volume, service.requests.prompt.mean,
             service.requests.output.mean);
  fmt::print("The promise, for {} of requests: {}.\n\n", service.promise.share,
             text_of({service.promise.first_token.value_or(0_s),
                      service.promise.per_token.value_or(0_s)}));
  if (sizing.keeps_promise()) {
    fmt::print("{} GPUs on {} nodes (80 % range: {} to {} GPUs, {} to {} nodes).\n",
               sizing.gpus.expected, sizing.nodes.expected, sizing.gpus.low, sizing.gpus.high,
               sizing.nodes.low, sizing.nodes.high);
    fmt::print("That is sized for a spike of {}, a rollout and the loss of {}.\n",
               service.reserve.spike, service.reserve.zones > 1 ? "a zone" : "a node");
    if (sizing.caveats.any()) fmt::print("Not checked against measurements: {}.\n", sizing.caveats);
  } else {
    fmt::print("No number of these nodes keeps the promise.\n");
  }
  if (sizing.prefill) print_pool("Prefill replicas", *sizing.prefill);
  print_pool(sizing.prefill ? "Decode replicas" : "Replicas", sizing.serving);
  if (sizing.keeps_promise()) print_load_test(service, machine, sizing);
  return sizing.keeps_promise();
}

}  // namespace size_inference

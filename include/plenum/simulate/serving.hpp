#pragma once

// A request-level simulator of an `inference` service, with the steps that `sizing_of` assumes.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/simulate/detail/lane_simulator.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/request_traffic.hpp"
#include "plenum/workloads/inference.hpp"

namespace plenum {

/// How a request picks its lane.
enum class request_routing : unsigned char {
  random,       ///< As `sizing_of` assumes, and as routing by session or prefix appears.
  round_robin,  ///< In turn.
  least_of_two  ///< Of two at random, the one with fewer requests in hand.
};

/// The replicas to simulate. Their layouts are those that `sizing_of` gives.
struct serving_setup {
  std::int64_t replicas = 0;
  std::int64_t prefill_replicas = 0;  ///< With separate pools, where `replicas` only decode.
  request_routing routing = request_routing::random;
  std::uint64_t seed = 1;  ///< Of the routing.
};

/// What became of one request. One that is too long for a lane's memory has infinite latencies.
struct served_request {
  duration arrival{};
  token_latency latency{};  ///< An answer of one token has a `per_token` of zero.
};

/// The result of a simulation.
struct serving_run {
  std::vector<served_request> requests{};  ///< In order of arrival.
  std::int64_t refused = 0;                ///< Too long for a lane's memory.
  token_latency latency{};                 ///< At the promise's percentile.
  bool keeps_promise = false;
  token_rate throughput{};  ///< Output tokens, from the first arrival to the last token.
};

namespace detail {

/// The nearest rank, which infinite latencies do not spoil as interpolation would.
inline token_latency latency_at(std::span<const served_request> requests, fraction share) {
  std::vector<double> times(requests.size());
  const auto rank = times.begin() + ceil_count(static_cast<double>(times.size()) * share) - 1;
  const auto ranked = [&](duration token_latency::*figure) {
    std::ranges::transform(requests, times.begin(),
                           [&](const served_request& r) { return (r.latency.*figure).base; });
    std::nth_element(times.begin(), rank, times.end());
    return duration{*rank};
  };
  return {ranked(&token_latency::first_token), ranked(&token_latency::per_token)};
}

constexpr std::optional<serving_limit> broken_limit(const token_latency& latency,
                                                    const token_promise& promise) {
  if (latency.first_token.base == infinity) return serving_limit::memory;
  if (promise.first_token && latency.first_token > *promise.first_token) {
    return serving_limit::first_token;
  }
  if (promise.per_token && latency.per_token > *promise.per_token) return serving_limit::per_token;
  return std::nullopt;
}

inline std::vector<lane_request> lane_requests_of(std::span<const traced_request> trace) {
  require_positive("the number of requests", trace.size());
  std::vector<lane_request> requests;
  requests.reserve(trace.size());
  for (const auto& [arrival, prompt, output] : trace) {
    require(arrival >= 0_s && arrival <= 1000_year, "a request's arrival", arrival,
            "from 0 to 1,000 years");
    require(prompt >= 1_tok && prompt <= 1e9_tok, "a request's prompt", prompt,
            "from 1 to a billion tokens");
    require(output >= 1_tok && output <= 1e9_tok, "a request's output", output,
            "from 1 to a billion tokens");
    requests.push_back({.arrival = arrival.base,
                        .prompt = std::round(prompt.base),
                        .output = std::round(output.base)});
  }
  sort_by(requests, [](const lane_request& request) { return request.arrival; });
  return requests;
}

/// One pool of a simulation.
struct simulated_pool {
  serving_lane lane;
  lane_role role;
  std::int64_t lanes;
  double longest_cache;  // a pipeline's lanes draw on the same memory

  simulated_pool(const inference& service, const platform& machine, const replica_layout& layout,
                 lane_role phases, std::int64_t replicas)
      : lane(lane_of(service.server(layout), machine)),
        role(phases),
        lanes(replicas * layout.lanes()),
        longest_cache(lane.cache * static_cast<double>(layout.pipeline)) {
    lane.prefix_hits = service.requests.prefix_hits;
  }

  /// Serves requests in order of arrival; those that it refuses never get a token.
  void serve(std::span<lane_request* const> requests, const serving_setup& setup) const {
    std::vector<lane_simulator> all(static_cast<std::size_t>(lanes), lane_simulator(lane, role));
    random_stream random(setup.seed, 1 + static_cast<std::uint64_t>(role));
    const auto any = [&] { return &all[static_cast<std::size_t>(random.below(lanes))]; };
    std::size_t turn = 0;
    for (lane_request* request : requests) {
      lane_simulator* chosen =
          setup.routing == request_routing::round_robin ? &all[turn++ % all.size()] : any();
      if (chosen->cache_of(*request) > longest_cache) {
        request->first_token = request->last_token = infinity;
        continue;
      }
      if (setup.routing == request_routing::least_of_two) {
        lane_simulator* other = any();
        chosen->run_until(request->arrival);
        other->run_until(request->arrival);
        if (other->outstanding() < chosen->outstanding()) chosen = other;
      }
      chosen->submit(*request);
    }
    for (lane_simulator& each : all) each.run_until(infinity);
  }
};

/// Prefill does not depend on decode, so the prefill pool is run to the end first. Leaves in
/// `queue` the requests that go on, in the order in which their caches reach the decode pool.
inline void prefill_apart(const simulated_pool& prefill, double handover,
                          const serving_setup& setup, std::vector<lane_request*>& queue) {
  prefill.serve(queue, setup);
  for (lane_request* request : queue) {
    request->first_token += handover * prefill.lane.reach.at(request->prompt);
    request->arrival = request->last_token = request->first_token;
  }
  std::erase_if(queue, [](auto* r) { return r->first_token == infinity || r->output < 2; });
  sort_by(queue, [](const lane_request* request) { return request->arrival; });
}

inline void summarise(std::span<const lane_request> requests, double front_end,
                      const token_promise& promise, serving_run& run) {
  double tokens = 0;
  double end = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const lane_request& r = requests[i];
    served_request& served = run.requests[i];
    if (r.first_token == infinity) {
      served.latency = {duration{infinity}, duration{infinity}};
      ++run.refused;
      continue;
    }
    served.latency = {duration{r.first_token + front_end} - served.arrival,
                      duration{(r.last_token - r.first_token) / (std::max)(r.output - 1, 1.0)}};
    tokens += r.output;
    end = (std::max)(end, r.last_token);
  }
  if (tokens > 0) run.throughput = tokens * 1_tok / (duration{end} - run.requests[0].arrival);
  run.latency = latency_at(run.requests, promise.share);
  run.keeps_promise = !broken_limit(run.latency, promise);
}

constexpr void check(const serving_setup& setup, bool separate_pools) {
  require(setup.replicas >= 1 && setup.replicas <= 100'000, "serving_setup.replicas",
          setup.replicas, "from 1 to 100,000");
  const std::int64_t prefill = setup.prefill_replicas;
  require(separate_pools ? prefill >= 1 && prefill <= 100'000 : prefill == 0,
          "serving_setup.prefill_replicas", prefill,
          separate_pools ? "from 1 to 100,000" : "0 without separate pools");
}

}  // namespace detail

/// Replays a trace, in any order, on replicas that start idle. The service's `volume` and lengths
/// matter only in choosing a layout that it leaves open.
[[nodiscard]] inline serving_run serving_run_of(const inference& service, const platform& machine,
                                                std::span<const traced_request> trace,
                                                const serving_setup& setup) {
  using detail::lane_role;
  detail::check(setup, service.separate_pools);
  const inference_sizing sizing = detail::size_service(service, machine, false);
  std::vector<detail::lane_request> requests = detail::lane_requests_of(trace);
  serving_run run;
  std::vector<detail::lane_request*> queue;
  run.requests.reserve(requests.size());
  queue.reserve(requests.size());
  for (detail::lane_request& request : requests) {
    run.requests.push_back({.arrival = duration{request.arrival}});
    queue.push_back(&request);
  }
  if (sizing.prefill) {
    const replica_layout& layout = sizing.prefill->layout;
    detail::prefill_apart({service, machine, layout, lane_role::prefill, setup.prefill_replicas},
                          detail::handover_of(service.server(layout), machine), setup, queue);
  }
  const detail::simulated_pool serving(service, machine, sizing.serving.layout,
                                       sizing.prefill ? lane_role::decode : lane_role::both,
                                       setup.replicas);
  serving.serve(queue, setup);
  detail::summarise(requests, serving.lane.front_end, service.promise, run);
  return run;
}

}  // namespace plenum

#pragma once

// What a replica would measure in the three usual kinds of benchmark.

#include <algorithm>
#include <cstdint>

#include "plenum/workloads/detail/lane_of.hpp"
#include "plenum/workloads/detail/lane_traffic.hpp"
#include "plenum/workloads/serving_accuracy.hpp"

namespace plenum {

/// How a benchmark offers its requests.
enum class serving_load : unsigned char {
  static_batch,   ///< `concurrency` prompts start together, with no server in front.
  closed_loop,    ///< `concurrency` clients each send a request when their last one ends.
  max_throughput  ///< The queue is never empty, and the engine picks the batch.
};

/// A load on one replica.
struct serving_benchmark {
  serving_load load = serving_load::closed_loop;
  std::int64_t concurrency = 0;  ///< Not used by `max_throughput`.
  request_mix requests{};
  /// Requests that each client of a closed loop sends. The first ones arrive together and queue.
  std::int64_t rounds = 10;
};

/// Means over the requests, each with the range that held 80 % of the measurements left out of the
/// fit. If the weights do not fit, only `memory` is filled.
struct serving_estimate {
  serving_memory memory{};
  /// For a static batch, of its last prompt. At maximum throughput, from leaving the queue.
  estimate_range<duration> first_token{};
  estimate_range<duration> per_token{};     ///< Stalls for other requests' prefill included.
  estimate_range<token_rate> throughput{};  ///< Output tokens, of all the replica's GPUs.
  duration request_time{};  ///< To the last token; for a static batch, of all of it.
  double batch = 0;         ///< Sequences that decode at once, in all lanes.
  serving_caveats caveats{};
};

namespace detail {

/// For one lane, in seconds and tokens.
struct lane_means {
  double first_token;
  double per_token;
  double throughput;
  double batch;
};

/// A batch that overflows the cache runs in equal waves.
constexpr lane_means static_batch_means(const lane_traffic& t, double requests) {
  const double waves = ceil((std::max)(requests, 1.0) / t.slots);
  const double batch = (std::max)(requests / waves, 1.0);
  const double prefill = t.lane.cost.time(batch * t.prefill);
  const double step = t.lane.cost.time(batch * t.decode);
  const double decode = t.decode_steps * step;
  const double total = waves * (prefill + decode);
  return {total - decode, step, requests * t.outputs.mean() / total, batch};
}

/// Half of the step in progress, one that is already scheduled, and the request's own.
constexpr double unqueued_first_token(const lane_traffic& t, const steady_state& s) {
  const double own_steps = ceil(t.prefill.prompt_tokens / s.room);
  return t.lane.front_end + (1.5 + own_steps) * s.decode_step +
         s.delay_from(t.lane.cost, t.prefill);
}

constexpr lane_means max_throughput_means(const lane_traffic& t) {
  const steady_state s = settle(t, t.most_arrivals());
  return {unqueued_first_token(t, s), s.mean_step, s.rate * t.outputs.mean(), s.running.sequences};
}

/// In the steady state a client queues only behind the others' prefill, as in an M/D/1 queue that
/// the finite number of clients bounds. In the first round it queues behind half of them.
constexpr lane_means closed_loop_means(const lane_traffic& t, double clients, double rounds,
                                       double client_time) {
  const double others = (std::max)(clients - 1, 0.0);
  const double steps_a_prompt = t.prefill.prompt_tokens / t.lane.token_budget;
  const double prefill = steps_a_prompt * t.lane.cost.time((1 / steps_a_prompt) * t.prefill);
  const double opening = (std::min)(others, t.slots - 1) / 2 * prefill / rounds;
  const double most = t.most_arrivals();

  double arrivals = (others + 1) / (t.decode_steps + 1);
  lane_means means{};
  for (int round = 0; round < 3; ++round) {
    const bool full = arrivals > most;
    arrivals = (std::min)(arrivals, most);
    const steady_state s = settle(t, arrivals, (std::max)(arrivals * t.decode_steps, 1.0));
    const double share = others / (others + 1);
    const double load = (std::min)(s.rate * prefill * share, 0.99);
    const double queue = prefill * (std::min)(load / (1 - load), sqrt(others)) / 2;
    means.batch = s.running.sequences;
    means.per_token = s.decode_step + (s.mean_step - s.decode_step) * share;
    means.first_token = unqueued_first_token(t, s) + queue + opening + client_time;
    const double decode = t.decode_steps * means.per_token;
    arrivals = (others + 1) * s.mean_step / (means.first_token + decode);
    if (full) means.first_token = (std::max)(means.first_token, clients / s.rate - decode);
    means.throughput = clients * t.outputs.mean() / (means.first_token + decode);
  }
  return means;
}

constexpr lane_means means_of(const lane_traffic& t, const model_server& server,
                              const serving_benchmark& test) {
  if (test.load == serving_load::max_throughput) return max_throughput_means(t);
  const auto requests = static_cast<double>(test.concurrency);
  const double in_lane = requests / static_cast<double>(server.layout.lanes());
  if (test.load == serving_load::static_batch) return static_batch_means(t, in_lane);
  // Clients reach the front end together in the first round, and again in every later one if
  // their answers are of one length.
  const auto rounds = static_cast<double>(test.rounds);
  const double in_step = exp(-test.requests.output.variation * t.outputs.mean());
  const double bursts = (1 + (rounds - 1) * in_step) / rounds;
  const duration crowding = bursts * requests * server.engine.constants.client_time;
  return closed_loop_means(t, in_lane, rounds, crowding / 1_s * server.engine.prefill_factor);
}

}  // namespace detail

/// What `test` would measure. If the weights fit and little else does, requests run one at a time,
/// and `memory.overflow` says so.
[[nodiscard]] constexpr serving_estimate estimate_of(const model_server& server,
                                                     const platform& machine,
                                                     const serving_benchmark& test) {
  if (test.load != serving_load::max_throughput) {
    detail::require_positive("serving_benchmark.concurrency", test.concurrency);
  }
  detail::require_positive("serving_benchmark.rounds", test.rounds);
  serving_estimate result{.memory = memory_of(server, machine, test.requests),
                          .caveats = detail::caveats_of(server, machine, test.requests)};
  if (result.memory.overflow == serving_memory_term::weights) return result;

  const detail::lane_traffic traffic(detail::lane_of(server, machine), test.requests);
  const detail::lane_means means = detail::means_of(traffic, server, test);
  const auto lanes = static_cast<double>(server.layout.lanes());
  result.first_token = detail::first_token_errors.around(means.first_token * 1_s);
  result.per_token = detail::per_token_errors.around(means.per_token * 1_s);
  result.throughput = detail::throughput_errors.around(means.throughput * lanes * 1_tok_s);
  result.request_time = (means.first_token + traffic.decode_steps * means.per_token) * 1_s;
  result.batch = means.batch * lanes;
  if (test.load != serving_load::max_throughput) {
    result.batch = (std::min)(result.batch, static_cast<double>(test.concurrency));
  }
  return result;
}

}  // namespace plenum

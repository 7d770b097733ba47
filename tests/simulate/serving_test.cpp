#include "plenum/simulate/serving.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/simulate/serving_search.hpp"
#include "plenum/workloads/engine_step.hpp"
#include "support/checks.hpp"

namespace serving_test {

using namespace plenum;
using test::near;

constexpr platform h100{.node = catalog::dgx_h100};
constexpr inference chat{.model = catalog::llama_3_1_70b,
                         .volume = 30_req_s,
                         .requests = {.prompt = {1000_tok, 0.8}, .output = {200_tok, 0.7}},
                         .promise = {.first_token = 2_s, .per_token = 50_ms},
                         .quantization = {.weights = precision::fp8, .kv_cache = precision::fp8},
                         .layout = replica_layout{.tensor = 4},
                         .reserve = no_reserve};
constexpr duration front_end = chat.engine.constants.front_end_time;

duration time_of_step(const engine_step& step) {
  return time_of(step, chat.server(*chat.layout), h100).total();
}

/// A plain engine that takes every step by itself, for prompts of 512 tokens
/// and answers of 40.
std::vector<token_latency> step_by_step(const std::vector<traced_request>& trace,
                                        std::size_t max_batch) {
  std::vector<duration> first(trace.size());
  std::vector<token_latency> result(trace.size());
  std::vector<int> tokens(trace.size());
  duration now;
  for (std::size_t done = 0, started = 0; done < trace.size();) {
    if (done == started) now = std::max(now, trace[started].arrival);
    const std::size_t decoding = started - done;
    std::size_t prompts = 0;
    for (; started < trace.size() && trace[started].arrival <= now && started - done < max_batch;
         ++started) {
      ++prompts;
    }
    now += time_of_step({static_cast<std::int64_t>(decoding), 532_tok,
                         static_cast<std::int64_t>(prompts), 512_tok});
    for (std::size_t i = done; i < started; ++i) {
      if (++tokens[i] == 1) first[i] = now;
      if (tokens[i] < 40) continue;
      result[i] = {first[i] - trace[i].arrival + front_end, (now - first[i]) / 39};
      ++done;
    }
  }
  return result;
}

TEST_CASE("striding over like steps gives what taking each step does") {
  inference service = chat;
  service.engine.max_batch = 12;
  const auto trace = trace_of({{{512_tok}, {40_tok}}, 1_req_s, 12_req_s, 300}, 1);
  const serving_run run = serving_run_of(service, h100, trace, {.replicas = 1});
  const auto expected = step_by_step(trace, 12);
  for (std::size_t i = 0; i < trace.size(); ++i) {
    CHECK(near(run.requests[i].latency.first_token, expected[i].first_token, 1e-9));
    CHECK(near(run.requests[i].latency.per_token, expected[i].per_token, 1e-9));
  }
}

TEST_CASE("one prompt at a time is an M/D/1 queue") {
  inference service = chat;
  service.engine.max_batch = 1;
  const duration each = time_of_step({.prompts = 1, .prompt = 2000_tok});
  const auto trace = trace_of({{{2000_tok}, {1_tok}}, 0.5_req / each, {}, 50'000}, 2);
  duration sum;
  for (const auto& request : serving_run_of(service, h100, trace, {1}).requests) {
    sum += request.latency.first_token - front_end - each;
  }
  CHECK(near(sum / 50'000, each * 0.5 / (2 * (1 - 0.5)), 0.04));
}

TEST_CASE("a long prompt is prefilled in chunks, and one that memory cannot hold is refused") {
  const std::vector<traced_request> trace{
      {100_s, 9e6_tok, 10_tok}, {1_s, 40'000_tok, 1_tok}, {0_s, 10_tok, 200_tok}};
  const serving_run run = serving_run_of(chat, h100, trace, {1});
  const duration whole = time_of_step({.prompts = 1, .prompt = 40'000_tok});
  CHECK(run.requests[1].latency.first_token > whole);
  CHECK(run.requests[1].latency.first_token < 1.1 * whole);
  CHECK(run.requests[0].latency.per_token > whole / 199);
  CHECK(run.refused == 1);
  CHECK(!run.keeps_promise);
}

TEST_CASE("synthetic traffic has the lengths and the rates asked for") {
  const auto trace = trace_of({chat.requests, 10_req_s, 30_req_s, 40'000}, 3);
  std::vector<token_count> prompts(trace.size());
  std::ranges::transform(trace, prompts.begin(), &traced_request::prompt);
  CHECK(near(token_lengths_of(prompts).mean, 1000_tok, 0.02));
  CHECK(near(token_lengths_of(prompts).variation, 0.8, 0.04));
  CHECK(near(trace.back().arrival, 2000_s, 0.02));
  CHECK(near(trace[15'000].arrival, 1000_s, 0.03));  // at a mean of 15 a second
  CHECK(trace_of({chat.requests, 10_req_s, 30_req_s, 40'000}, 3).back().arrival ==
        trace.back().arrival);
}

/// Whether the analytic count keeps the promise, and one replica or 5 % more is all that it adds.
void check_against_simulator(const inference& service) {
  const std::int64_t analytic = sizing_of(service, h100).serving.fleet.expected.for_load;
  CAPTURE(analytic);
  const auto trace = trace_of({service.requests, service.volume, {}, 3000 * analytic}, 4);
  CHECK(serving_run_of(service, h100, trace, {analytic}).keeps_promise);
  const std::int64_t too_few = analytic - std::max<std::int64_t>(1, analytic / 21) - 1;
  if (too_few > 0) CHECK(!serving_run_of(service, h100, trace, {too_few}).keeps_promise);
}

TEST_CASE("the analytic count is safe, and within one replica or 5 % of the simulator's") {
  for (const token_promise& promise :
       {chat.promise, token_promise{1_s, 30_ms, 99_pct}, token_promise{600_ms, {}, 95_pct}}) {
    for (const request_rate volume : {5_req_s, 30_req_s, 80_req_s, 200_req_s}) {
      inference service = chat;
      service.promise = promise;
      service.volume = volume;
      check_against_simulator(service);
    }
  }
}

TEST_CASE("separate pools are safe: decode within one replica, prefill within 15 %") {
  inference service = chat.scaled_by(8);
  service.separate_pools = true;
  service.promise = {700_ms, 25_ms};
  const inference_sizing sizing = sizing_of(service, h100);
  const std::int64_t decode = sizing.serving.fleet.expected.for_load;
  const std::int64_t prefill = sizing.prefill->fleet.expected.for_load;
  const auto trace = trace_of({service.requests, service.volume, {}, 60'000}, 5);
  CHECK(serving_run_of(service, h100, trace, {decode, prefill}).keeps_promise);
  CHECK(!serving_run_of(service, h100, trace, {decode - 2, prefill}).keeps_promise);
  CHECK(!serving_run_of(service, h100, trace, {decode, prefill * 85 / 100}).keeps_promise);
}

TEST_CASE("with answers of two tokens, the promise holds and the latency given is within it") {
  inference service = chat;
  service.requests = {{60_tok}, {2_tok}};
  service.promise = {.per_token = 100_ms, .share = 99_pct};
  for (const request_rate volume : {1_req_s, 3_req_s, 10_req_s, 300_req_s}) {
    service.volume = volume;
    const serving_pool sized = sizing_of(service, h100).serving;
    const auto trace = trace_of({service.requests, volume, {}, 5000}, 8);
    const serving_run run = serving_run_of(service, h100, trace, {sized.fleet.expected.for_load});
    CHECK(run.keeps_promise);
    CHECK(sized.latency.per_token <= 100_ms);
  }
}

TEST_CASE("long prompts with short answers are sized safely, and within 30 %") {
  const inference summaries{.model = catalog::llama_3_1_8b,
                            .volume = 30_req_s,
                            .requests = {{5600_tok}, {50_tok, 0.7}},
                            .promise = {.per_token = 40_ms, .share = 99_pct},
                            .layout = replica_layout{}};
  const std::int64_t analytic = sizing_of(summaries, h100).serving.fleet.expected.for_load;
  const auto trace = trace_of({summaries.requests, summaries.volume, {}, 30'000}, 9);
  const std::int64_t simulated = simulated_replicas_of(summaries, h100, trace, {analytic}).value();
  CHECK(analytic >= simulated);
  CHECK(analytic * 100 <= simulated * 130);
}

TEST_CASE("a ramp breaks the promise near the analytic rate") {
  const request_rate each = sizing_of(chat, h100).serving.replica_rate;
  const auto trace = trace_of({chat.requests, each, 3 * each, 60'000}, 6);
  const auto broken = first_break_of(serving_run_of(chat, h100, trace, {2}), chat.promise, 3000);
  REQUIRE(broken);
  CHECK(near(broken->rate, 2 * each, 0.1));
  CHECK(broken->limited_by == serving_limit::per_token);
  CHECK(!first_break_of(serving_run_of(chat, h100, trace, {4}), chat.promise, 3000));
}

TEST_CASE("the fewest replicas are found from either side, and routers even out the load") {
  const auto trace = trace_of({chat.requests, 50_req_s, {}, 8000}, 7);
  const std::int64_t fewest = simulated_replicas_of(chat, h100, trace, {1}).value();
  CHECK(simulated_replicas_of(chat, h100, trace, {20}) == fewest);
  CHECK(!serving_run_of(chat, h100, trace, {fewest - 1}).keeps_promise);
  const auto latency = [&](request_routing routing) {
    return serving_run_of(chat, h100, trace, {fewest, 0, routing}).latency;
  };
  const token_latency at_random = latency(request_routing::random);
  CHECK(latency(request_routing::round_robin).first_token < at_random.first_token);
  CHECK(latency(request_routing::least_of_two).per_token < at_random.per_token);
}

TEST_CASE("a bad trace or setup is refused") {
  const std::vector<traced_request> trace{{0_s, 10_tok, 0_tok}};
  CHECK_REFUSED("a request's output", serving_run_of(chat, h100, trace, {1}));
  CHECK_REFUSED("number of requests", serving_run_of(chat, h100, {}, {1}));
  CHECK_REFUSED("serving_setup.replicas", serving_run_of(chat, h100, trace, {}));
  CHECK_REFUSED("prefill_replicas", serving_run_of(chat, h100, trace, {1, 1}));
  CHECK_REFUSED("request_ramp.rate", trace_of({chat.requests, 0_req_s}, 1));
}

}  // namespace serving_test

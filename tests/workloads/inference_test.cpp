#include "plenum/workloads/inference.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "plenum/capacity/assess.hpp"
#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/math/random.hpp"
#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/engine_step.hpp"
#include "plenum/workloads/serving_calibration.hpp"
#include "support/checks.hpp"

namespace inference_test {

using namespace plenum;
using test::near;

constexpr platform h100{.node = catalog::dgx_h100};
constexpr quantization fp8{.weights = precision::fp8, .kv_cache = precision::fp8};
constexpr model_server llama{catalog::llama_3_1_70b, {.tensor = 2}, fp8};
constexpr request_mix even{.prompt = {1000_tok}, .output = {1000_tok}};
constexpr inference chat{.model = catalog::llama_3_1_70b,
                         .volume = 100_req_s,
                         .requests = {.prompt = {1500_tok, 0.8}, .output = {300_tok, 0.7}},
                         .promise = {.first_token = 1_s, .per_token = 50_ms},
                         .quantization = fp8};

template <class Value, class Change>
Value changed(Value value, Change change) {
  change(value);
  return value;
}

TEST_CASE("a small decode step reads the weights and the cache once") {
  constexpr model_server small{catalog::llama_2_7b};
  const bandwidth speed = 3350_GB_s * small.engine.constants.memory_efficiency;
  constexpr engine_step_time step = time_of({.sequences = 1, .context = 4096_tok}, small, h100);
  CHECK(near(step.matrices, 2_B * (6.738e9 - 32'000 * 4096) / speed, 0.001));
  CHECK(near(step.attention, 4096 * 512_KiB / speed, 0.15));
  CHECK(step.communication == 0_s);
}

TEST_CASE("a large prefill does two FLOPs for each parameter and token") {
  const engine_step_time step = time_of({.prompts = 8, .prompt = 4096_tok}, llama, h100);
  const flop_rate best = 1979_Tflop_s * 794.5 / 989;
  CHECK(near(step.matrices, 2_flop * 68.45e9 * 8 * 4096 / 2 / best, 0.001));
  // An all-reduce over two GPUs sends the whole hidden state, twice a layer.
  const bandwidth link = 450_GB_s * llama.engine.constants.link_efficiency;
  CHECK(near(step.communication, 2 * 80 * 8192 * 2_B * 8 * 4096 / link, 0.01));
}

TEST_CASE("with even routing, the experts read are those of the occupancy formula") {
  model_server mixtral{catalog::mixtral_8x7b, {.tensor = 2}};
  mixtral.engine.constants.expert_evenness = 1e6;
  const auto experts = [&](std::int64_t n) { return time_of({n, 1_tok}, mixtral, h100).experts; };
  for (const std::int64_t n : {2, 4, 16}) {
    CHECK(near(experts(n) / experts(1), (1 - std::pow(0.75, n)) / 0.25, 0.05));
  }
  const duration split = experts(4);
  mixtral.layout.expert = 2;
  CHECK(experts(4) > split);
}

TEST_CASE("memory follows the model's size and its KV cache") {
  constexpr serving_memory memory = memory_of(llama, h100, even);
  CHECK(near(memory.weights, (68.45_GB + 2 * 2.101_GB) / 2, 0.001));
  CHECK(near(memory.kv_capacity, 2 * memory.kv_cache / 160_KiB * 1_tok));
  // A latent cannot be split, so each GPU holds the whole cache.
  const serving_memory latent = memory_of({catalog::deepseek_v3, {8, 2}, fp8}, h100, even);
  CHECK(near(latent.kv_capacity, 2 * latent.kv_cache / (576_B * 61) * 1_tok));
}

TEST_CASE("a model that does not fit names the term that overflows") {
  model_server one{catalog::llama_3_1_70b};
  CHECK(memory_of(one, h100, even).overflow == serving_memory_term::weights);
  CHECK(estimate_of(one, h100, {.concurrency = 1, .requests = even}).throughput.high == 0_tok_s);
  one.quantization = fp8;
  CHECK(!memory_of(one, h100, even).overflow);
  CHECK(memory_of(one, h100, {{100'000_tok}, {100_tok}}).overflow == serving_memory_term::kv_cache);
  one.engine.constants.workspace = 10_GB;
  CHECK(memory_of(one, h100, even).overflow == serving_memory_term::workspace);
}

TEST_CASE("throughput is near NVIDIA's figures for Llama 3.3 70B on two H100s") {
  // TensorRT-LLM 0.20, docs/source/performance/perf-overview.md. These rows are in the fit.
  const std::array<std::array<double, 3>, 4> published{
      {{128, 128, 6217}, {1000, 1000, 4247}, {5000, 500, 863}, {20'000, 2000, 416}}};
  for (const auto& [prompt, output, tokens] : published) {
    const request_mix requests{{prompt * 1_tok}, {output * 1_tok}};
    const auto estimate = estimate_of(llama, h100, {serving_load::max_throughput, 0, requests});
    CHECK(near(estimate.throughput.expected, tokens * 1_tok_s, 0.15));
    CHECK(!estimate.caveats.any());
  }
}

TEST_CASE("a static batch is one prefill and its decode steps, in waves once the cache is full") {
  const auto batch_of = [](std::int64_t size) {
    return estimate_of(llama, h100, {serving_load::static_batch, size, even});
  };
  const duration prefill = time_of({.prompts = 200, .prompt = 1000_tok}, llama, h100).total();
  const duration step = time_of({200, 1500_tok}, llama, h100).total();
  CHECK(near(batch_of(200).request_time, prefill + 999 * step, 1e-9));
  CHECK(near(batch_of(400).request_time, 2 * (prefill + 999 * step), 1e-9));
}

TEST_CASE("a closed loop keeps Little's law, and more clients slow it down") {
  serving_estimate last;
  for (std::int64_t clients = 1; clients <= 4096; clients *= 2) {
    const auto now = estimate_of(llama, h100, {.concurrency = clients, .requests = even});
    CHECK(near(now.throughput.expected * now.request_time, clients * 1000_tok, 1e-9));
    CHECK(now.first_token.expected > last.first_token.expected);
    CHECK(now.per_token.expected >= last.per_token.expected * 0.999);
    last = now;
  }
  const auto most = estimate_of(llama, h100, {serving_load::max_throughput, 0, even});
  CHECK(near(last.throughput.expected, most.throughput.expected, 0.001));
}

TEST_CASE("recalibration recovers a slower stack from one measurement") {
  model_server slow = llama;
  slow.engine.prefill_factor = 1.6;
  slow.engine.decode_factor = 1.2;
  constexpr serving_benchmark test{.concurrency = 16, .requests = even};
  const serving_estimate seen = estimate_of(slow, h100, test);
  serving_measurement measured{test, seen.first_token.expected, seen.per_token.expected};
  const serving_engine both = recalibrated(llama, h100, std::array{measured});
  CHECK(near(both.prefill_factor, 1.6, 0.03));
  CHECK(near(both.decode_factor, 1.2, 0.03));

  measured.first_token.reset();
  slow.engine = recalibrated(llama, h100, std::array{measured});
  CHECK(near(slow.engine.prefill_factor, slow.engine.decode_factor, 1e-3));
  CHECK(near(estimate_of(slow, h100, test).per_token.expected, seen.per_token.expected, 1e-3));

  measured.per_token = 20_s;
  CHECK_REFUSED("units", recalibrated(llama, h100, std::array{measured}));
}

TEST_CASE("observed lengths give their mean, variation and maximum") {
  constexpr token_lengths lengths = token_lengths_of(std::array{100_tok, 300_tok});
  CHECK(lengths.mean == 200_tok);
  CHECK(near(lengths.variation, 0.5));
  CHECK(lengths.longest == 300_tok);
}

TEST_CASE("the chosen layout needs no more GPUs than any other") {
  const inference_sizing best = sizing_of(chat, h100);
  CHECK(best.gpus.low < best.gpus.expected);
  CHECK(best.gpus.expected < best.gpus.high);
  CHECK(best.serving.latency.per_token <= 50_ms);
  for (const std::int64_t tensor : {2, 4, 8}) {
    const auto given = changed(chat, [&](auto& s) { s.layout = {.tensor = tensor}; });
    CHECK(best.gpus.expected <= sizing_of(given, h100).gpus.expected);
  }
}

TEST_CASE("an easier service never has a lower rate") {
  random_stream random(4);
  for (int i = 0; i < 40; ++i) {
    inference hard = chat;
    hard.layout = {.tensor = 4};
    hard.requests = {{random.uniform(50, 4000) * 1_tok, random.uniform(0, 1.2)},
                     {random.uniform(2, 1500) * 1_tok, random.uniform(0, 1.2)}};
    hard.promise = {random.uniform(0.5, 5) * 1_s, random.uniform(20, 120) * 1_ms, 99_pct};
    const serving_pool sized = sizing_of(hard, h100).serving;
    CHECK(sized.replica_rate < sized.saturation_rate);
    const auto check_easier = [&](auto change) {
      CHECK(sizing_of(changed(hard, change), h100).serving.replica_rate >=
            0.995 * sized.replica_rate);
    };
    check_easier([](inference& s) { s.promise.share = 95_pct; });
    check_easier([](inference& s) { s.promise.first_token.reset(); });
    check_easier([](inference& s) { *s.promise.per_token *= 1.2; });
    check_easier([](inference& s) { s.requests.prefix_hits = 50_pct; });
  }
}

TEST_CASE("a replica is never given more than it can clear from a backlog") {
  inference cramped{.model = catalog::mistral_7b,
                    .volume = 1_req_s,
                    .requests = {{12_tok}, {300_tok}},
                    .promise = {.per_token = 15_ms}};
  cramped.engine.token_budget = 32_tok;
  const serving_pool sized = sizing_of(cramped, h100).serving;
  CHECK(sized.replica_rate < sized.saturation_rate);
}

TEST_CASE("a promise that no fleet keeps is a result, and never passes an assessment") {
  const auto strict = changed(chat, [](auto& s) { s.promise.per_token = 2_ms; });
  const inference_sizing sizing = sizing_of(strict, h100);
  CHECK(!sizing.keeps_promise());
  CHECK(sizing.serving.limited_by == serving_limit::per_token);
  CHECK(sizing.serving.latency.per_token > 2_ms);
  constexpr pool cluster{.node = catalog::dgx_h100, .nodes = 1000};
  CHECK(assess(strict, cluster)[kind::broken_promises].outcome == outcome::fails);

  const auto cramped = changed(chat, [](auto& s) {
    s.quantization = {};
    s.layout = replica_layout{};
  });
  CHECK(sizing_of(cramped, h100).serving.memory.overflow == serving_memory_term::weights);
  CHECK(assess(cramped, cluster).bottleneck().is(kind::gpu_memory));
}

TEST_CASE("inference is a workload whose reserve does not scale with its volume") {
  static_assert(workload<inference>);
  constexpr pool cluster{.node = catalog::dgx_h100, .nodes = 64};
  const gpu_count alone = sizing_of(chat, h100).gpus.expected * 1_gpu;
  const batch tuning{.volume = 1 / 1_h, .intensity = 10_gpu_h};
  CHECK(near(needs_of(portfolio{chat, tuning}, cluster)[kind::gpus], alone + 10_gpu));
  CHECK(useful_of(chat, cluster)[kind::gpus] < alone);
  CHECK(needs_of(scaled(chat, 4), cluster)[kind::gpus] < 4 * alone);
  CHECK(needs_of(scaled(chat, 0), cluster)[kind::gpus] == 0_gpu);
  CHECK(assess(chat, pool{.node = catalog::dgx_h100, .nodes = 4}).outcome() == outcome::fails);
}

TEST_CASE("separate pools send every prompt's KV cache over the fabric") {
  const auto apart = changed(chat, [](auto& s) { s.separate_pools = true; });
  const inference_sizing sizing = sizing_of(apart, h100);
  CHECK(near(sizing.east_west, 100 * 1500 * 160_KiB / 1_s));
  CHECK(sizing.gpus.expected ==
        sizing.serving.fleet.expected.gpus + sizing.prefill->fleet.expected.gpus);
  CHECK(sizing.caveats.separate_pools);
}

TEST_CASE("what requests transfer is a north-south need, spike included") {
  const auto streamed = changed(chat, [](auto& s) { s.transferred = 50_kB; });
  CHECK(near(streamed.useful(h100)[kind::north_south], 5_MB / 1_s));
  CHECK(near(streamed.needs(h100)[kind::north_south], 6_MB / 1_s));
}

TEST_CASE("answers of one token have no time per token to limit them") {
  const auto classifier = changed(chat, [](auto& s) { s.requests.output.mean = 1_tok; });
  const serving_pool sized = sizing_of(classifier, h100).serving;
  CHECK(sized.limited_by == serving_limit::first_token);
  CHECK(sized.latency.per_token == 0_s);
}

TEST_CASE("answers that a few prefills decide are flagged") {
  CHECK(!sizing_of(chat, h100).serving.short_answers);
  auto labels = changed(chat, [](auto& s) { s.requests.output.mean = 8_tok; });
  CHECK(sizing_of(labels, h100).serving.short_answers);
  labels.promise.per_token.reset();
  CHECK(!sizing_of(labels, h100).serving.short_answers);
}

TEST_CASE("a nonsensical service is refused by its field") {
  const auto size = [](auto change) { return sizing_of(changed(chat, change), h100); };
  CHECK_REFUSED("inference.volume", size([](auto& s) { s.volume = -1_req_s; }));
  CHECK_REFUSED("requests.output.mean", size([](auto& s) { s.requests.output = {}; }));
  CHECK_REFUSED("prompt.longest", size([](auto& s) { s.requests.prompt.longest = 9_tok; }));
  CHECK_REFUSED("prefix_hits", size([](auto& s) { s.requests.prefix_hits = 130_pct; }));
  CHECK_REFUSED("promise.share", size([](auto& s) { s.promise.share = 100_pct; }));
  CHECK_REFUSED("layout.expert", size([](auto& s) { s.layout = {.tensor = 2, .expert = 4}; }));
  CHECK_REFUSED("attention heads", size([](auto& s) { s.layout = {.tensor = 3}; }));
  CHECK_REFUSED("separate_pools", size([](auto& s) { s.prefill_layout = replica_layout{}; }));
  CHECK_REFUSED("concurrency", estimate_of(llama, h100, {.requests = even}));
}

}  // namespace inference_test

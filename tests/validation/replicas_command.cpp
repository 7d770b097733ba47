// validate replicas EVERY: the replicas that `sizing_of` gives against the fewest that keep the
// promise in the simulator, for every EVERY-th case of a grid. `validate random-replicas EVERY`
// does the same for services that played no part in setting the formulas.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/simulate/serving_search.hpp"
#include "validation/commands.hpp"

namespace validation {
namespace replica_grid {

using namespace plenum;

constexpr platform machine{.node = catalog::dgx_h100};
constexpr quantization fp8{.weights = precision::fp8, .kv_cache = precision::fp8};

/// Roomy, short of memory, without grouped queries, and with experts.
constexpr std::array servers{
    model_server{.model = catalog::llama_3_1_70b, .layout = {.tensor = 4}, .quantization = fp8},
    model_server{.model = catalog::llama_3_1_70b, .layout = {.tensor = 2}, .quantization = fp8},
    model_server{.model = catalog::llama_2_7b},
    model_server{.model = catalog::qwen3_235b_a22b, .layout = {.tensor = 8}, .quantization = fp8}};

/// Chat, retrieval with a prefix cache, long answers, and a benchmark's fixed lengths.
constexpr std::array mixes{request_mix{{1000_tok, 0.8}, {300_tok, 0.7}},
                           request_mix{{4000_tok, 0.6}, {200_tok, 0.6}, 50_pct},
                           request_mix{{300_tok, 0.8}, {800_tok, 0.8}},
                           request_mix{{1024_tok}, {256_tok}}};

constexpr std::array promises{token_promise{2_s, 50_ms, 95_pct}, token_promise{2_s, 30_ms, 99_pct},
                              token_promise{500_ms, 100_ms, 95_pct},
                              token_promise{1_s, 100_ms, 99_pct}};

/// Each service at loads that fill these shares of a replica that never idles.
constexpr std::array loads{2.0, 8.0, 24.0};

inline std::vector<plenum::inference> services() {
  std::vector<plenum::inference> all;
  for (const model_server& server : servers) {
    for (const request_mix& mix : mixes) {
      for (const token_promise& promise : promises) {
        plenum::inference service{.model = server.model,
                                  .volume = 1_req_s,
                                  .requests = mix,
                                  .promise = promise,
                                  .quantization = server.quantization,
                                  .layout = server.layout,
                                  .reserve = no_reserve};
        service.volume = sizing_of(service, machine).serving.saturation_rate;
        for (const double load : loads) all.push_back(service.scaled_by(load));
      }
    }
  }
  return all;
}

/// Each at a load that fills 24 replicas. Promises that are tight or cannot be kept are redrawn.
inline std::vector<plenum::inference> random_services() {
  constexpr std::array others{
      model_server{.model = catalog::qwen2_5_7b},
      model_server{.model = catalog::llama_2_13b},
      model_server{.model = catalog::qwen3_32b, .layout = {.tensor = 2}, .quantization = fp8},
      model_server{.model = catalog::qwen2_5_72b, .layout = {.tensor = 4}},
      model_server{.model = catalog::mixtral_8x7b, .quantization = fp8},
      model_server{.model = catalog::gpt_oss_120b, .layout = {.tensor = 4}}};
  random_stream random(2);
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, random.uniform(0, 1));
  };
  std::vector<plenum::inference> all;
  while (all.size() < 60) {
    const model_server& server = others.at(all.size() % others.size());
    plenum::inference service{.model = server.model,
                              .volume = 1_req_s,
                              .requests = {{between(200, 6000) * 1_tok, random.uniform(0, 1.1)},
                                           {between(60, 1200) * 1_tok, random.uniform(0, 1.1)}},
                              .promise = {between(0.5, 4) * 1_s, between(25, 120) * 1_ms,
                                          random.below(2) == 0 ? 95_pct : 99_pct},
                              .quantization = server.quantization,
                              .layout = server.layout,
                              .reserve = no_reserve};
    const serving_pool sized = sizing_of(service, machine).serving;
    service.volume = loads.back() * sized.saturation_rate;
    if (sized.keeps_promise() && !sized.tight_promise) all.push_back(service);
  }
  return all;
}

inline void compare(const std::vector<plenum::inference>& services, const std::string& word) {
  std::size_t every = 0;
  if (std::from_chars(word.data(), word.data() + word.size(), every).ptr !=
          word.data() + word.size() ||
      every < 1 || every > 1000) {
    throw input_error("EVERY must be a whole number from 1 to 1,000");
  }
  int cases = 0;
  int safe = 0;
  int close = 0;
  fmt::print("case,requests_per_s,limit,tight,short_answers,analytic,simulated\n");
  for (std::size_t i = 0; i < services.size(); i += every) {
    const auto& service = services[i];
    const serving_pool sized = sizing_of(service, machine).serving;
    const std::int64_t analytic = sized.fleet.expected.for_load;
    // Many times a replica's batch, so that the idle start hardly counts.
    const std::int64_t count = std::max<std::int64_t>(8000 * analytic, 100'000);
    const auto trace = trace_of({service.requests, service.volume, {}, count}, i);
    const std::int64_t simulated =
        simulated_replicas_of(service, machine, trace, {analytic}).value();
    fmt::print("{},{:.4g},{},{:d},{:d},{},{}\n", i, service.volume / 1_req_s,
               sized.limited_by == serving_limit::per_token ? "per_token" : "first_token",
               sized.tight_promise, sized.short_answers, analytic, simulated);
    ++cases;
    safe += analytic >= simulated ? 1 : 0;
    close += std::abs(analytic - simulated) <= std::max<std::int64_t>(1, simulated / 20) ? 1 : 0;
  }
  fmt::print(stderr, "{} cases: {} on the safe side, {} within one replica or 5 %\n", cases, safe,
             close);
}

}  // namespace replica_grid

void replicas(arguments words) { replica_grid::compare(replica_grid::services(), words[0]); }

void random_replicas(arguments words) {
  replica_grid::compare(replica_grid::random_services(), words[0]);
}

const command replicas_entry{"replicas", {"EVERY"}, replicas};

const command random_replicas_entry{"random-replicas", {"EVERY"}, random_replicas};

}  // namespace validation

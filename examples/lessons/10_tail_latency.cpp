// One replica can serve so many requests a second. Why not divide the traffic by that?

#include <initializer_list>

#include <fmt/format.h>

#include <plenum/catalog/models.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/units/format.hpp>
#include <plenum/workloads/inference.hpp>

using namespace plenum;

namespace {

constexpr request_rate arrivals = 100_req_s;
constexpr duration first_token = 1_s;

/// Replicas of two H100s each, with none kept for spikes or failures.
serving_pool replicas_for(token_promise promise) {
  const inference chat{.model = catalog::llama_3_1_70b,
                       .volume = arrivals,
                       .requests = {.prompt = {.mean = 2'000_tok, .variation = 0.7},
                                    .output = {.mean = 300_tok, .variation = 0.7}},
                       .promise = promise,
                       .quantization = {.weights = precision::fp8, .kv_cache = precision::fp8},
                       .layout = replica_layout{.tensor = 2},
                       .reserve = no_reserve};
  return sizing_of(chat, platform{.node = catalog::dgx_h100}).serving;
}

}  // namespace

int main() {
  fmt::print("How many GPUs serve {} with the first token within {}?\n\n", arrivals, first_token);
  fmt::print("  kept for   req/s a replica   of flat out   GPUs\n");
  for (const fraction share : {50_pct, 90_pct, 95_pct, 99_pct}) {
    const serving_pool sized = replicas_for({.first_token = first_token, .share = share});
    fmt::print("  {:>8} {:>17.1f} {:>13.2} {:>6}\n", share, sized.replica_rate / 1_req_s,
               fraction{sized.replica_rate / sized.saturation_rate}, sized.fleet.expected.gpus);
  }

  const token_promise strict{.first_token = first_token, .share = 99_pct};
  const serving_pool flat_out = replicas_for({});
  const serving_pool kept = replicas_for(strict);
  // Where no rate can keep a promise, the latency reported is that of an idle replica.
  const serving_pool idle = replicas_for({.first_token = 1_ms, .share = strict.share});
  fmt::print("\nFlat out, a replica serves {:.2}, and {} GPUs would keep up.\n",
             flat_out.saturation_rate, flat_out.fleet.expected.gpus);
  fmt::print("But one prompt in a hundred takes {:.2} or more even on an idle replica,\n",
             idle.latency.first_token);
  fmt::print("and others queue behind it. Keeping the promise for {} takes {} GPUs.\n",
             strict.share, kept.fleet.expected.gpus);
  fmt::print("Faster or slower software would need from {} to {}.\n", kept.fleet.low.gpus,
             kept.fleet.high.gpus);
}

#include "plenum/workloads/transformer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "plenum/catalog/models.hpp"
#include "support/checks.hpp"

namespace transformer_test {

using namespace plenum;

TEST_CASE("the catalogue's parameter counts are those of the released models") {
  struct released {
    transformer model;
    std::int64_t total;
    std::int64_t active;
  };
  const std::array table{released{catalog::gpt2_124m, 124'439'808, 124'439'808},
                         released{catalog::llama_3_2_1b, 1'235'814'400, 1'235'814'400},
                         released{catalog::llama_3_1_405b, 405'853'388'800, 405'853'388'800},
                         released{catalog::qwen2_5_7b, 7'615'616'512, 7'615'616'512},
                         released{catalog::mixtral_8x7b, 46'702'792'704, 12'879'925'248},
                         released{catalog::qwen3_235b_a22b, 235'093'634'560, 22'190'763'520},
                         released{catalog::deepseek_v3, 671'026'404'352, 37'552'282'624},
                         released{catalog::gpt_oss_120b, 116'829'156'672, 5'711'982'912}};
  for (const auto& [model, total, active] : table) {
    CHECK(parameters_of(model).total() == total);
    CHECK(parameters_of(model).active() == active);
  }
}

TEST_CASE("a GPT's FLOPs are those of Kaplan et al. (2020), table 1") {
  constexpr transformer gpt{
      .layers = 96, .hidden = 12'288, .heads = 96, .ffn = 49'152, .gated = false, .vocab = 50'000};
  constexpr forward_flops flops = flops_per_token_of(gpt, 2048_tok);
  CHECK(flops.layers == 2 * 12_flop * 96 * 12'288 * 12'288);
  CHECK(flops.attention == 2_flop * 96 * 2048 * 12'288);
  CHECK(flops.head == 2_flop * 12'288 * 50'000);
}

TEST_CASE("a sliding window's FLOPs are those of counting the keys of every query") {
  double keys = 0;
  for (int query = 0; query < 10'000; ++query) keys += std::min(query + 0.5, 4096.0);
  CHECK(test::near(flops_per_token_of(catalog::mistral_7b, 10'000_tok).attention,
                   4_flop * 32 * 4096 * keys / 10'000));
}

TEST_CASE("the KV cache follows the kind of attention") {
  static_assert(kv_cache_of(catalog::llama_2_7b, 1_tok) == 512_KiB);
  CHECK(kv_cache_of(catalog::llama_3_1_70b, 131'072_tok) == 40_GiB);
  CHECK(kv_cache_of(catalog::llama_3_1_70b, 1_tok, precision::fp8) == 160_KiB);
  CHECK(kv_cache_of(catalog::deepseek_v3, 1_tok) == 2_B * 576 * 61);
  CHECK(kv_cache_of(catalog::gpt_oss_20b, 1000_tok) == 2_KiB * 12 * (1000 + 128));
}

TEST_CASE("an impossible shape is refused by its field") {
  const auto count_with = [](auto change) {
    transformer model = catalog::mixtral_8x7b;
    change(model);
    return parameters_of(model);
  };
  CHECK_REFUSED("transformer.layers is 0", parameters_of({}));
  CHECK_REFUSED("transformer.top_k is 9", count_with([](auto& model) { model.top_k = 9; }));
  CHECK_REFUSED("transformer.ffn is 0", count_with([](auto& model) { model.moe_layers = 30; }));
  CHECK_REFUSED("transformer.heads is 33", count_with([](auto& model) { model.heads = 33; }));
  CHECK_REFUSED("below 1e17",
                count_with([](auto& model) { model.experts = model.expert_ffn = 9'000'000; }));
}

}  // namespace transformer_test

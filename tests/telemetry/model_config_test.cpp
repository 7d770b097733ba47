#include <sstream>
#include <string>

#include "plenum/telemetry/json.hpp"
#include "support/checks.hpp"

namespace model_config_test {

using namespace plenum;

transformer read(const std::string& text) {
  std::istringstream stream(text);
  return read_transformer(stream, "models/mine/config.json");
}

struct sizes {
  int layers, hidden, heads, kv_heads, ffn, vocab;
};

/// A configuration with the usual keys, and `more`.
std::string config(const std::string& model_type, sizes size, const std::string& more = "{}") {
  nlohmann::json keys{{"model_type", model_type},
                      {"num_hidden_layers", size.layers},
                      {"hidden_size", size.hidden},
                      {"num_attention_heads", size.heads},
                      {"num_key_value_heads", size.kv_heads},
                      {"intermediate_size", size.ffn},
                      {"vocab_size", size.vocab}};
  keys.update(nlohmann::json::parse(more));
  return keys.dump();
}

std::int64_t parameters(const std::string& text) { return parameters_of(read(text)).total(); }

constexpr sizes llama_8b{32, 4096, 32, 8, 14336, 128256};

// The counts are those of the published weights.
TEST_CASE("dense architectures give their published parameter counts") {
  CHECK(parameters(config("llama", llama_8b)) == 8'030'261'248);
  CHECK(parameters(config("mistral", {32, 4096, 32, 8, 14336, 32000},
                          R"({"sliding_window": 4096})")) == 7'241'732'096);
  CHECK(parameters(config("qwen2", {28, 3584, 28, 4, 18944, 152064})) == 7'615'616'512);
  CHECK(parameters(config("qwen3", {64, 5120, 64, 8, 25600, 151936}, R"({"head_dim": 128})")) ==
        32'762'123'264);
  CHECK(parameters(config("phi3", {32, 3072, 32, 32, 8192, 32064})) == 3'821'079'552);
  CHECK(parameters(config("gemma", {28, 3072, 16, 16, 24576, 256000}, R"({"head_dim": 256})")) ==
        8'537'680'896);
  CHECK(parameters(config("gemma2", {42, 3584, 16, 8, 14336, 256000},
                          R"({"head_dim": 256, "sliding_window": 4096})")) == 9'241'705'984);
  CHECK(parameters(config("gemma3_text", {26, 1152, 4, 1, 6912, 262144},
                          R"({"head_dim": 256, "sliding_window": 512})")) == 999'885'952);
  CHECK(parameters(config("gpt_neox", {6, 512, 8, 8, 2048, 50304})) == 70'426'624);  // Pythia
  CHECK(parameters(R"({"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12,
                       "n_positions": 1024, "vocab_size": 50257})") == 124'439'808);
}

TEST_CASE("mixtures of experts give their published parameter counts") {
  CHECK(parameters(config("mixtral", {32, 4096, 32, 8, 14336, 32000},
                          R"({"num_local_experts": 8, "num_experts_per_tok": 2})")) ==
        46'702'792'704);
  CHECK(parameters(config("qwen2_moe", {24, 2048, 16, 16, 5632, 151936}, R"({"num_experts": 60,
      "num_experts_per_tok": 4, "moe_intermediate_size": 1408,
      "shared_expert_intermediate_size": 5632})")) == 14'315'784'192);
  CHECK(parameters(config("deepseek_v2", {27, 2048, 16, 16, 10944, 102400}, R"({
      "q_lora_rank": null, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64,
      "v_head_dim": 128, "first_k_dense_replace": 1, "n_routed_experts": 64, "n_shared_experts": 2,
      "num_experts_per_tok": 6, "moe_intermediate_size": 1408})")) == 15'706'484'224);
  CHECK(parameters(config("gpt_oss", {24, 2880, 64, 8, 2880, 201088}, R"({"head_dim": 64,
      "num_local_experts": 32, "num_experts_per_tok": 4, "sliding_window": 128})")) ==
        20'914'757'184);
}

TEST_CASE("each architecture's rule picks the layers that slide or hold experts") {
  const auto sliding = [](const char* type, const char* more) {
    return read(config(type, {12, 64, 4, 4, 128, 100}, more)).sliding_layer_count();
  };
  CHECK(sliding("mistral", R"({"sliding_window": 8})") == 12);
  CHECK(sliding("mistral", R"({"sliding_window": null})") == 0);
  CHECK(sliding("qwen2", R"({"sliding_window": 8, "max_window_layers": 9})") == 0);
  CHECK(sliding("qwen2", R"({"sliding_window": 8, "max_window_layers": 9,
                             "use_sliding_window": true})") == 3);
  CHECK(sliding("gemma2", R"({"sliding_window": 8, "head_dim": 16})") == 6);
  CHECK(sliding("gemma3_text", R"({"sliding_window": 8, "head_dim": 16})") == 10);
  CHECK(read(config("qwen3_moe", llama_8b, R"({"num_experts": 8, "num_experts_per_tok": 2,
      "moe_intermediate_size": 64, "decoder_sparse_step": 2, "mlp_only_layers": [0, 1, 1]})"))
            .moe_layer_count() == 15);
}

TEST_CASE("a byte-order mark, comments and whole decimals change nothing") {
  const std::string text = config("Llama", llama_8b, R"({"hidden_size": 4096.0})");
  CHECK(parameters("\xef\xbb\xbf// mine\r\n" + text) == 8'030'261'248);
  CHECK(read(text).name == "mine");
}

TEST_CASE("an unknown architecture is refused by name") {
  CHECK_REFUSED("config.json: model_type names \"mamba\"", read(config("mamba", llama_8b)));
  CHECK_REFUSED(
      "architectures names \"LlamaForSequenceClassification\"",
      read(config("llama", llama_8b, R"({"architectures": ["LlamaForSequenceClassification"]})")));
  CHECK_REFUSED("names \"a?[2J\"", read(config("a\x1b[2J", llama_8b)));
  CHECK_REFUSED("no architectures or model_type", read("{}"));
}

TEST_CASE("errors name the file, the key and the cause") {
  const auto with = [](const char* more) { return read(config("llama", llama_8b, more)); };
  CHECK_REFUSED("models/mine/config.json: vocab_size is missing", with(R"({"vocab_size": null})"));
  CHECK_REFUSED("hidden_size is -1; it must be a whole", with(R"({"hidden_size": -1})"));
  CHECK_REFUSED("hidden_size is 1.5", with(R"({"hidden_size": 1.5})"));
  CHECK_REFUSED("hidden_size is the text \"4k\"", with(R"({"hidden_size": "4k"})"));
  CHECK_REFUSED("mlp_bias is a list", with(R"({"mlp_bias": []})"));
  CHECK_REFUSED("kv_heads is 64", with(R"({"num_key_value_heads": 64})"));
  CHECK_REFUSED("sliding_window is missing", read(config("mistral", llama_8b)));
  CHECK_REFUSED("layer_types is 1", read(config("phi3", llama_8b, R"({"layer_types": ["x"]})")));
  CHECK_REFUSED("\"a\" is given twice", read(R"({"a": 1, "a": 2})"));
  CHECK_REFUSED("not valid JSON: parse error at line 2", read("{\n\"a\" 1}"));
  CHECK_REFUSED("one JSON object", read("[]"));
  CHECK_REFUSED("cannot be opened", read_transformer("no/such/config.json"));
}

TEST_CASE("a file past the limits is refused") {
  CHECK_REFUSED("limit of 32", read("{\"a\": " + std::string(100'000, '[')));
  CHECK_REFUSED("limit of 4 MiB", read(std::string(5'000'000, ' ')));
}

}  // namespace model_config_test

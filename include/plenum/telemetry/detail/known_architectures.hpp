#pragma once

// Which architecture a configuration names.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/architectures.hpp"

namespace plenum::detail::architectures {

struct entry {
  std::string_view model_type;
  std::string_view class_name;
  transformer (*read)(const model_config&);
};

inline constexpr std::array known{entry{"deepseek_v2", "DeepseekV2ForCausalLM", deepseek},
                                  entry{"deepseek_v3", "DeepseekV3ForCausalLM", deepseek},
                                  entry{"gemma", "GemmaForCausalLM", gemma},
                                  entry{"gemma2", "Gemma2ForCausalLM", gemma2},
                                  entry{"gemma3_text", "Gemma3ForCausalLM", gemma3},
                                  entry{"gpt2", "GPT2LMHeadModel", gpt2},
                                  entry{"gpt_neox", "GPTNeoXForCausalLM", gpt_neox},
                                  entry{"gpt_oss", "GptOssForCausalLM", gpt_oss},
                                  entry{"llama", "LlamaForCausalLM", llama},
                                  entry{"mistral", "MistralForCausalLM", mistral},
                                  entry{"mixtral", "MixtralForCausalLM", mixtral},
                                  entry{"phi3", "Phi3ForCausalLM", phi3},
                                  entry{"qwen2", "Qwen2ForCausalLM", qwen2},
                                  entry{"qwen2_moe", "Qwen2MoeForCausalLM", qwen2_moe},
                                  entry{"qwen3", "Qwen3ForCausalLM", qwen3},
                                  entry{"qwen3_moe", "Qwen3MoeForCausalLM", qwen3_moe}};

/// The class decides, where one is named: a classifier or a variant may share a `model_type`.
inline const entry& named_in(const model_config& config) {
  const std::vector<config_value> classes = config.list("architectures");
  const std::optional<std::string> name =
      classes.empty() ? config.find_text("model_type") : classes.front().text;
  if (!name) fail("there is no architectures or model_type key; is this a model's config.json?");
  std::string all;
  for (const entry& each : known) {
    const std::string_view its_name = classes.empty() ? each.model_type : each.class_name;
    if (equal_ignoring_case(trim(*name), its_name)) return each;
    all.append(all.empty() ? "" : ", ").append(its_name);
  }
  fail(std::string(classes.empty() ? "model_type" : "architectures") + " names " + quote(*name) +
       ", whose layout is not known; give its shape as a transformer, or use one of " + all);
}

}  // namespace plenum::detail::architectures

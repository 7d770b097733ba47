// The language model of planned training or inference.

#include "plenum/catalog/models.hpp"
#include "plenum/telemetry/json.hpp"
#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, transformer& to) {
  std::vector<key> keys{key{"config"},
                        {"name", to.name},
                        {"layers", to.layers, required},
                        {"hidden", to.hidden, required},
                        {"heads", to.heads, required},
                        {"kv_heads", to.kv_heads},
                        {"head_dim", to.head_dim},
                        {"ffn", to.ffn},
                        {"gated", to.gated},
                        {"vocab", to.vocab, required},
                        {"tied_embeddings", to.tied_embeddings},
                        {"experts", to.experts},
                        {"top_k", to.top_k},
                        {"expert_ffn", to.expert_ffn},
                        {"shared_expert_ffn", to.shared_expert_ffn},
                        {"moe_layers", to.moe_layers},
                        {"q_lora_rank", to.q_lora_rank},
                        {"kv_lora_rank", to.kv_lora_rank},
                        {"qk_rope_dim", to.qk_rope_dim},
                        {"v_head_dim", to.v_head_dim},
                        {"sliding_window", to.sliding_window},
                        {"sliding_layers", to.sliding_layers},
                        {"learned_positions", to.learned_positions},
                        {"norms_per_layer", to.norms_per_layer},
                        {"norm_bias", to.norm_bias},
                        {"qkv_bias", to.qkv_bias},
                        {"output_bias", to.output_bias},
                        {"mlp_bias", to.mlp_bias},
                        {"qk_norm", to.qk_norm},
                        {"attention_sinks", to.attention_sinks}};
  if (const auto config = from.find("config")) {
    if (from.find("catalog")) config->refuse("a model comes from config or catalog; keep one");
    std::string path;
    read(*config, path);
    config->check([&] { to = read_transformer(from.file().parent_path() / path); });
    for (key& each : keys) each.needed = false;
  }
  read_listed(from, to, catalog::models, keys);
  from.check([&] { detail::check(to); });
}

}  // namespace site_file

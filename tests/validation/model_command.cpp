// validate model FILE: the shape and parameter counts in a Hugging Face config.json.

#include <array>

#include <fmt/format.h>

#include "plenum/telemetry/json.hpp"
#include "validation/commands.hpp"

namespace validation {

void model_config(arguments words) {
  const plenum::transformer shape = plenum::read_transformer(words[0]);
  const plenum::parameter_count count = parameters_of(shape);
  fmt::print(
      "layers,hidden,heads,kv_heads,ffn,experts,top_k,moe_layers,kv_lora_rank,sliding_window,"
      "sliding_layers,matrix_parameters,parameters,active_parameters\n{}\n",
      fmt::join(std::array{shape.layers, shape.hidden, shape.heads, shape.kv_head_count(),
                           shape.ffn, shape.experts, shape.top_k, shape.moe_layer_count(),
                           shape.kv_lora_rank, shape.sliding_window, shape.sliding_layer_count(),
                           count.matrices(), count.total(), count.active()},
                ","));
}

const command model_entry{"model", {"FILE"}, model_config};

}  // namespace validation

// [[planned]] inference.

#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, token_lengths& to) {
  from.read_keys(
      {{"mean", to.mean, required}, {"variation", to.variation}, {"longest", to.longest}});
}

void read(const entry& from, request_mix& to) {
  from.read_keys({{"prompt", to.prompt, required},
                  {"output", to.output, required},
                  {"prefix_hits", to.prefix_hits}});
}

void read(const entry& from, token_promise& to) {
  from.read_keys(
      {{"first_token", to.first_token}, {"per_token", to.per_token}, {"share", to.share}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, quantization& to) {
  from.read_keys({{"weights", to.weights},
                  {"kv_cache", to.kv_cache},
                  {"experts", to.experts},
                  {"arithmetic", to.arithmetic}});
}

void read(const entry& from, replica_layout& to) {
  from.read_keys({{"tensor", to.tensor},
                  {"pipeline", to.pipeline},
                  {"attention_data", to.attention_data},
                  {"expert", to.expert}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, engine_generation& to) {
  read_word(from, to,
            {{"modern", engine_generation::modern},
             {"compiled_2024", engine_generation::compiled_2024},
             {"python_2024", engine_generation::python_2024}});
}

void read(const entry& from, serving_constants& to) {
  from.read_keys({{"memory_efficiency", to.memory_efficiency},
                  {"prefill_attention_efficiency", to.prefill_attention_efficiency},
                  {"decode_attention_efficiency", to.decode_attention_efficiency},
                  {"expert_efficiency", to.expert_efficiency},
                  {"unpacking_efficiency", to.unpacking_efficiency},
                  {"link_efficiency", to.link_efficiency},
                  {"pcie_efficiency", to.pcie_efficiency},
                  {"latency_factor", to.latency_factor},
                  {"elementwise_factor", to.elementwise_factor},
                  {"expert_evenness", to.expert_evenness},
                  {"kernel_time", to.kernel_time},
                  {"eager_kernel_time", to.eager_kernel_time},
                  {"sequence_time", to.sequence_time},
                  {"front_end_time", to.front_end_time},
                  {"client_time", to.client_time},
                  {"workspace", to.workspace},
                  {"early_kernel_factor", to.early_kernel_factor},
                  {"early_attention_factor", to.early_attention_factor},
                  {"early_python_factor", to.early_python_factor}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, serving_engine& to) {
  from.read_keys({{"token_budget", to.token_budget},
                  {"max_batch", to.max_batch},
                  {"kv_share", to.kv_share},
                  {"generation", to.generation},
                  {"constants", to.constants},
                  {"prefill_factor", to.prefill_factor},
                  {"decode_factor", to.decode_factor}});
}

void read(const entry& from, inference& to) {
  from.read_keys({key{"class"},
                  {"name", to.name, required},
                  {"model", to.model, required},
                  {"volume", to.volume, required},
                  {"requests", to.requests, required},
                  {"promise", to.promise},
                  {"quantization", to.quantization},
                  {"layout", to.layout},
                  {"separate_pools", to.separate_pools},
                  {"prefill_layout", to.prefill_layout},
                  {"engine", to.engine},
                  {"reserve", to.reserve},
                  {"transferred", to.transferred}});
  from.check([&] { detail::check(to); });
  if (const auto layout = from.find("prefill_layout"))
    layout->check([&] { detail::check(to.server(*to.prefill_layout)); });
}

}  // namespace site_file

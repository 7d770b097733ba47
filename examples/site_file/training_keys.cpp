// [[planned]] training.

#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, attention_kernel& to) {
  read_word(from, to,
            {{"unfused", attention_kernel::unfused},
             {"first_generation", attention_kernel::first_generation},
             {"tuned", attention_kernel::tuned}});
}

void read(const entry& from, training_software& to) {
  from.read_keys({{"attention", to.attention},
                  {"fused_elementwise", to.fused_elementwise},
                  {"overlap_data_parallel", to.overlap_data_parallel},
                  {"overlap_model_parallel", to.overlap_model_parallel},
                  {"merged_dispatch", to.merged_dispatch},
                  {"gradients", to.gradients}});
}

void read(const entry& from, lora_adapters& to) {
  from.read_keys({{"rank", to.rank}, {"on_mlp", to.on_mlp}, {"frozen_weights", to.frozen_weights}});
}

void read(const entry& from, training_job& to) {
  from.read_keys({{"model", to.model, required},
                  {"sequence", to.sequence, required},
                  {"global_batch", to.global_batch, required},
                  {"precision", to.precision},
                  {"lora", to.lora},
                  {"mtp_layers", to.mtp_layers},
                  {"software", to.software},
                  {"input_per_token", to.input_per_token}});
  from.check([&] { detail::check_settings(to); });
}

void read(const entry& from, sharding& to) {
  read_word(from, to,
            {{"none", sharding::none},
             {"optimizer", sharding::optimizer},
             {"gradients", sharding::gradients},
             {"weights", sharding::weights}});
}

void read(const entry& from, recompute& to) {
  read_word(
      from, to,
      {{"none", recompute::none}, {"selective", recompute::selective}, {"full", recompute::full}});
}

void read(const entry& from, parallel_layout& to) {
  from.read_keys({{"data", to.data},
                  {"tensor", to.tensor},
                  {"pipeline", to.pipeline},
                  {"context", to.context},
                  {"expert", to.expert},
                  {"virtual_stages", to.virtual_stages},
                  {"micro_batch", to.micro_batch},
                  {"sharding", to.sharding},
                  {"recompute", to.recompute},
                  {"sequence_parallel", to.sequence_parallel},
                  {"split_experts", to.split_experts},
                  {"offload", to.offload}});
}

void read(const entry& from, training_resilience& to) {
  from.read_keys({{"gpu_mtbf", to.gpu_mtbf},
                  {"checkpoint_window", to.checkpoint_window},
                  {"snapshot", to.snapshot},
                  {"interval", to.interval},
                  {"relaunch", to.relaunch},
                  {"repair", to.repair},
                  {"checkpoints_kept", to.checkpoints_kept}});
}

void read(const entry& from, layout_limits& to) {
  from.read_keys({{"tensor", to.tensor},
                  {"pipeline", to.pipeline},
                  {"context", to.context},
                  {"expert", to.expert},
                  {"virtual_stages", to.virtual_stages},
                  {"micro_batch", to.micro_batch},
                  {"memory", to.memory}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, training_constants& to) {
  from.read_keys({{"matmul_efficiency", to.matmul_efficiency},
                  {"power_exponent", to.power_exponent},
                  {"attention_efficiency", to.attention_efficiency},
                  {"early_attention_efficiency", to.early_attention_efficiency},
                  {"score_traffic", to.score_traffic},
                  {"elementwise_cost", to.elementwise_cost},
                  {"expert_cost", to.expert_cost},
                  {"layer_launch", to.layer_launch},
                  {"straggler_cost", to.straggler_cost},
                  {"dense_interval", to.dense_interval},
                  {"moe_interval", to.moe_interval},
                  {"link_efficiency", to.link_efficiency},
                  {"model_parallel_exposure", to.model_parallel_exposure},
                  {"data_parallel_exposure", to.data_parallel_exposure},
                  {"weight_traffic_exposure", to.weight_traffic_exposure},
                  {"unfused_traffic", to.unfused_traffic},
                  {"compute_factor", to.compute_factor},
                  {"communication_factor", to.communication_factor}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, training& to) {
  from.read_keys({key{"class"},
                  {"name", to.name, required},
                  {"job", to.job, required},
                  {"tokens", to.tokens, required},
                  {"volume", to.volume},
                  {"deadline", to.deadline},
                  {"confidence", to.confidence},
                  {"gpus", to.gpus},
                  {"layout", to.layout},
                  {"ceiling", to.ceiling},
                  {"dataset", to.dataset},
                  {"resilience", to.resilience},
                  {"limits", to.limits},
                  {"constants", to.constants}});
}

}  // namespace site_file

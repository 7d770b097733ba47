// Each key of format_1/site.toml reaches the field of the same name. That file is never edited or
// regenerated: see stored_files_test.cpp.

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include <toml++/toml.h>

#include "plenum/units/parse.hpp"
#include "site_file/read_site.hpp"
#include "support/checks.hpp"

namespace stored_keys_test {

using namespace plenum;
using namespace plenum::literals;

/// Sets fields against a second, plain reading of the file.
class comparison {
 public:
  explicit comparison(const std::filesystem::path& file)
      : document_(toml::parse_file(file.string())) {}

  /// `names` is the source text of `fields`, each of which ends in its key.
  template <class... Fields>
  void compare(const std::string& table, std::string_view names, const Fields&... fields) {
    const auto words = detail::split_words(names, ", ");
    auto name = words.begin();
    const auto next_path = [&] {
      const std::string_view word = *name++;
      return table + std::string(word.substr(word.find_last_of(".>") + 1));
    };
    (compare_one(next_path(), fields), ...);
  }

  /// For a key whose field is not a copy of its value.
  void expect(const std::string& path, bool arrived) {
    const toml::node* given = document_.at_path(path).node();
    CHECK_MESSAGE((given != nullptr && arrived), path);
    seen_.insert(given);
  }

  void check_all_seen() const { check_seen(document_); }

 private:
  template <class T>
  void compare_one(const std::string& path, const std::optional<T>& field) {
    field ? compare_one(path, *field) : expect(path, false);
  }

  void compare_one(const std::string& path, const std::vector<std::string>& list) {
    compare_one(path + "[0]", list.at(0));
  }

  template <class T>
  void compare_one(const std::string& path, const T& field) {
    const auto given = document_.at_path(path);
    if constexpr (std::is_arithmetic_v<T>) {
      expect(path, given.value<T>() == field);
    } else if constexpr (std::is_same_v<T, label> || std::is_same_v<T, std::string>) {
      expect(path, field == given.value_or(std::string{"?"}));
    } else {
      expect(path, parse<T>(given.value_or(std::string{})) == field);
    }
  }

  void check_seen(const toml::node& held) const {
    if (const auto* table = held.as_table()) {
      for (const auto& [name, value] : *table) check_seen(value);
    } else if (const auto* list = held.as_array()) {
      for (const toml::node& item : *list) check_seen(item);
    } else {
      CHECK_MESSAGE(seen_.contains(&held), "not compared: line ", held.source().begin.line);
    }
  }

  toml::table document_;
  std::set<const toml::node*> seen_;
};

#define SAME(table, ...) file.compare(table, #__VA_ARGS__, __VA_ARGS__)

void compare_node(comparison& file, const node& n) {
  SAME("node.", n.name, n.gpus, n.cores, n.memory, n.power, n.scale_up_gpus, n.nics, n.nic_speed,
       n.hosts, n.cpu, n.cpus, n.local_disk, n.local_disk_read, n.storage_bandwidth,
       n.front_end_bandwidth, n.expected_power, n.idle_power, n.peak_power, n.power_supplies,
       n.power_supplies_needed, n.heat_to_liquid, n.airflow, n.max_inlet, n.max_coolant, n.weight,
       n.rack_units, n.whole_rack);
  const accelerator& g = n.gpu;
  SAME("node.gpu.", g.name, g.memory, g.memory_bandwidth, g.scale_up_bandwidth, g.power);
  SAME("node.gpu.slices.", g.slices->compute, g.slices->memory);
  SAME("node.gpu.peak.", g.peak.fp64, g.peak.fp32, g.peak.tf32, g.peak.fp16, g.peak.bf16,
       g.peak.fp8, g.peak.int8, g.peak.fp4);
  SAME("node.gpu.best_matmul.", g.best_matmul.bf16);
}

void compare_fabric_and_storage(comparison& file, const fabric& f, const storage_system& s) {
  SAME("fabric.", f.name, f.nodes, f.rails, f.planes, f.nics_per_rail, f.oversubscription,
       f.core_oversubscription, f.nodes_per_unit, f.min_tiers, f.link_speed, f.north_south,
       f.copper_to_nodes, f.optic_power, f.switches_per_rack);
  const network_switch& m = f.switch_model;
  SAME("fabric.switch_model.", m.name, m.ports, m.port_speed, m.ports_per_cage, m.power,
       m.typical_power, m.weight, m.rack_units);
  SAME("storage.", s.name, s.appliances, s.raw_capacity, s.fill_limit, s.read, s.write, s.iops,
       s.metadata_rate, s.power, s.weight, s.rack_units, s.appliances_per_rack, s.in_hall);
  SAME("storage.protection.", s.protection.data, s.protection.parity);
}

void compare_measures(comparison& file, const site& place) {
  const measure_options& m = place.measures;
  SAME("", place.gpu_type);
  SAME("costs.", place.costs.hour_price);
  SAME("measures.gpus.", m.gpus.reference);
  SAME("measures.gpus.weights[0].", m.gpus.weights.at(0).type, m.gpus.weights.at(0).weight);
  SAME("measures.programmes[0].", m.programmes.at(0).name, m.programmes.at(0).accounts);
  const class_rule& r = m.classes.at(0);
  SAME("measures.classes[0].", r.name, r.accounts, r.users, r.partitions, r.tiers, r.name_parts,
       r.smallest, r.largest, r.shortest, r.longest);
}

void compare_hall(comparison& file, const data_hall& h) {
  SAME("hall.", h.name, h.power, h.rack_power, h.cooling, h.racks, h.rack_peak_power, h.power_swing,
       h.air_cooling, h.rack_air_cooling, h.airflow, h.inlet_temperature, h.liquid_cooling,
       h.coolant_temperature, h.rack_units, h.rack_weight, h.floor_loading, h.rack_footprint,
       h.floor_area, h.area_per_rack);
  SAME("hall.existing.", h.existing.power, h.existing.racks, h.existing.heat_to_liquid,
       h.existing.airflow);
  SAME("hall.cdus.", h.cdus->rating, h.cdus->units, h.cdus->facility_water, h.cdus->rated_approach,
       h.cdus->pump_flow, h.cdus->coolant_rise);
  SAME("hall.cdus.coolant.", h.cdus->coolant.heat_capacity);
  file.expect("hall.cdus.redundancy", h.cdus->redundancy == redundancy::n_plus_2);
  SAME("hall.feed.", h.feed->units);
  file.expect("hall.feed.redundancy", h.feed->redundancy == redundancy::two_n);
  const circuit& line = h.feed->circuit;
  SAME("hall.feed.circuit.", line.phases, line.volts, line.breaker, line.derating,
       line.power_factor, line.line_to_neutral);
  const power_chain& c = h.chain.value();
  SAME("hall.chain.", c.power_factor, c.cooling_draw, c.fixed_draw);
  SAME("hall.chain.utility.", c.utility.rating);
  SAME("hall.chain.transformer.", c.transformer->rating);
  SAME("hall.chain.generator.", c.generator->rating);
  SAME("hall.chain.pdu.", c.pdu->rating);
  SAME("hall.chain.ups.", c.ups->rating, c.ups->apparent_rating, c.ups->units, c.ups->derating,
       c.ups->efficiency, c.ups->no_load_loss, c.ups->lead_time);
  file.expect("hall.chain.ups.redundancy", c.ups->redundancy == redundancy::n_plus_1);
}

void compare_work(comparison& file, const std::string& at, const batch& b) {
  SAME(at, b.name, b.volume, b.intensity, b.core_intensity, b.ceiling, b.largest_job, b.stored);
  SAME(at + "footprint.", b.footprint.host_memory);
}

void compare_work(comparison& file, const std::string& at, const simulation& s) {
  SAME(at, s.name, s.volume, s.ceiling, s.bursts_in_time, s.stored);
  const simulation_case& e = s.each;
  SAME(at + "each.", e.memory, e.turnaround, e.nodes, e.on_gpus, e.usable_memory, e.node_speed);
  SAME(at + "each.scaling.", e.scaling.one_node, e.scaling.serial, e.scaling.coherency);
  file.expect(at + "each.scaling.law", e.scaling.law == speedup_law::universal);
  SAME(at + "each.coupling.", e.coupling.steps, e.coupling.halo, e.coupling.reductions,
       e.coupling.reduction_size, e.coupling.transposes, e.coupling.transpose_size);
  SAME(at + "each.output.", e.output.count, e.output.size, e.output.within, e.output.blocking,
       e.output.kept);
}

void compare_work(comparison& file, const std::string& at, const interactive& i) {
  SAME(at, i.name, i.user_hours, i.period, i.peak_to_mean, i.session, i.session_variation, i.idle,
       i.reclaim_after, i.users);
  SAME(at + "promise.", i.promise.within, i.promise.share);
  SAME(at + "seat.", i.seat.gpus, i.seat.sharing, i.seat.cores, i.seat.host_memory,
       i.seat.gpu_memory);
}

void compare_work(comparison& file, const std::string& at, const service& s) {
  SAME(at, s.name, s.volume, s.latency, s.transferred);
  SAME(at + "load_test[0].", s.load_test.points()[0].rate, s.load_test.points()[0].latency);
  SAME(at + "replica.", s.replica.gpus, s.replica.cores, s.replica.host_memory,
       s.replica.gpu_memory);
  SAME(at + "reserve.", s.reserve.spike, s.reserve.rollout, s.reserve.lost_nodes, s.reserve.zones,
       s.reserve.lost_zones);
}

void compare_job(comparison& file, const std::string& at, const training_job& j) {
  SAME(at, j.sequence, j.global_batch, j.mtp_layers, j.input_per_token);
  file.expect(at + "precision", j.precision == precision::fp8);
  SAME(at + "lora.", j.lora->rank, j.lora->on_mlp);
  file.expect(at + "lora.frozen_weights", j.lora->frozen_weights == precision::fp4);
  const training_software& s = j.software;
  SAME(at + "software.", s.fused_elementwise, s.overlap_data_parallel, s.overlap_model_parallel,
       s.merged_dispatch);
  file.expect(at + "software.attention", s.attention == attention_kernel::first_generation);
  file.expect(at + "software.gradients", s.gradients == precision::fp16);
  const transformer& m = j.model;
  SAME(at + "model.", m.name, m.layers, m.hidden, m.heads, m.kv_heads, m.head_dim, m.ffn, m.gated,
       m.vocab, m.tied_embeddings, m.experts, m.top_k, m.expert_ffn, m.shared_expert_ffn,
       m.moe_layers, m.q_lora_rank, m.kv_lora_rank, m.qk_rope_dim, m.v_head_dim, m.sliding_window,
       m.sliding_layers, m.learned_positions, m.norms_per_layer, m.norm_bias, m.qkv_bias,
       m.output_bias, m.mlp_bias, m.qk_norm, m.attention_sinks);
}

void compare_work(comparison& file, const std::string& at, const training& t) {
  SAME(at, t.name, t.tokens, t.volume, t.deadline, t.confidence, t.gpus, t.ceiling, t.dataset);
  compare_job(file, at + "job.", t.job);
  const parallel_layout& l = t.layout.value();
  SAME(at + "layout.", l.data, l.tensor, l.pipeline, l.context, l.expert, l.virtual_stages,
       l.micro_batch, l.sequence_parallel, l.split_experts, l.offload);
  file.expect(at + "layout.sharding", l.sharding == sharding::gradients);
  file.expect(at + "layout.recompute", l.recompute == recompute::selective);
  const training_resilience& r = t.resilience;
  SAME(at + "resilience.", r.gpu_mtbf, r.checkpoint_window, r.snapshot, r.interval, r.relaunch,
       r.repair, r.checkpoints_kept);
  SAME(at + "limits.", t.limits.tensor, t.limits.pipeline, t.limits.context, t.limits.expert,
       t.limits.virtual_stages, t.limits.micro_batch, t.limits.memory);
  const training_constants& k = t.constants;
  SAME(at + "constants.", k.matmul_efficiency, k.power_exponent, k.attention_efficiency,
       k.early_attention_efficiency, k.score_traffic, k.elementwise_cost, k.expert_cost,
       k.layer_launch, k.straggler_cost, k.dense_interval, k.moe_interval, k.link_efficiency,
       k.model_parallel_exposure, k.data_parallel_exposure, k.weight_traffic_exposure,
       k.unfused_traffic, k.compute_factor, k.communication_factor);
}

void compare_work(comparison& file, const std::string& at, const inference& i) {
  SAME(at, i.name, i.volume, i.separate_pools, i.transferred);
  file.expect(at + "model", i.model.name == "Qwen3-30B-A3B" && i.model.experts == 128);
  SAME(at + "requests.", i.requests.prefix_hits);
  SAME(at + "requests.prompt.", i.requests.prompt.mean, i.requests.prompt.variation,
       i.requests.prompt.longest);
  SAME(at + "requests.output.", i.requests.output.mean);
  SAME(at + "promise.", i.promise.first_token, i.promise.per_token);
  file.expect(at + "promise.share", test::near(i.promise.share.base, 0.9));
  file.expect(at + "quantization.weights", i.quantization.weights == precision::fp8);
  file.expect(at + "quantization.kv_cache", i.quantization.kv_cache == precision::int8);
  file.expect(at + "quantization.experts", i.quantization.experts == precision::fp4);
  file.expect(at + "quantization.arithmetic", i.quantization.arithmetic == precision::fp16);
  SAME(at + "layout.", i.layout->tensor, i.layout->pipeline, i.layout->attention_data,
       i.layout->expert);
  SAME(at + "prefill_layout.", i.prefill_layout->tensor);
  SAME(at + "reserve.", i.reserve.zones);
  const serving_engine& e = i.engine;
  SAME(at + "engine.", e.token_budget, e.max_batch, e.kv_share, e.prefill_factor, e.decode_factor);
  file.expect(at + "engine.generation", e.generation == engine_generation::compiled_2024);
  const serving_constants& k = e.constants;
  SAME(at + "engine.constants.", k.memory_efficiency, k.prefill_attention_efficiency,
       k.decode_attention_efficiency, k.expert_efficiency, k.unpacking_efficiency,
       k.link_efficiency, k.pcie_efficiency, k.latency_factor, k.elementwise_factor,
       k.expert_evenness, k.kernel_time, k.eager_kernel_time, k.sequence_time, k.front_end_time,
       k.client_time, k.workspace, k.early_kernel_factor, k.early_attention_factor,
       k.early_python_factor);
}

void compare_pipeline(comparison& file, const site& s) {
  file.expect("unit", s.unit == scarce_unit::gpus);
  SAME("drivers.", s.drivers.data);
  for (std::size_t i = 0; i < s.pipeline.size(); ++i) {
    const std::string at = "pipeline[" + std::to_string(i) + "].work.";
    const auto& work = std::get<batch>(s.pipeline[i].work);
    file.expect(at + "class", true);
    SAME(at, work.name, work.volume, work.intensity);
  }
  file.expect("pipeline[0].start", s.pipeline.at(0).start.likely == 2_month);
  const pipeline_project& p = s.pipeline.at(1);
  SAME("pipeline[1].", p.probability, p.ramp, p.lasts, p.size_error, p.follows, p.correlation);
  SAME("pipeline[1].start.", p.start.likely, p.start.earliest, p.start.latest);
  const demand_drivers& d = p.drivers;
  SAME("pipeline[1].drivers.", d.users, d.retraining, d.model_size, d.context, d.data, d.memory,
       d.efficiency);
  SAME("pipeline[1].drivers.precision.", d.precision->after);
  file.expect("pipeline[1].drivers.precision.to", d.precision->to == precision::fp4);
}

void compare_scenario(comparison& file, const scenario& s) {
  file.expect("scenarios[0].from",
              s.drivers.retraining == scenarios::conservative().drivers.retraining);
  SAME("scenarios[0].", s.name, s.weight, s.project_odds, s.project_delay, s.growth_cap,
       s.supply_delay);
  SAME("scenarios[0].drivers.", s.drivers.users);
  const demand_jump& j = s.jumps.at(0);
  SAME("scenarios[0].jumps[0].", j.factor, j.after, j.lasts, j.classes);
  SAME("scenarios[0].generation.", s.generation->after, s.generation->speed_up,
       s.generation->power);
}

void compare_decision(comparison& file, const decision_terms& d) {
  SAME("decision.", d.horizon, d.service_level, d.budget, d.yearly_budget, d.discount_rate,
       d.lead_time, d.validation, d.support_ends, d.shortfall_price, d.rental_price,
       d.rental_quota);
  file.expect("decision.criterion", d.criterion == plan_criterion::least_regret);
  const capacity_holding& h = d.holdings.at(0);
  SAME("decision.holdings[0].", h.name, h.units, h.ready, h.until, h.running_cost);
  file.expect("decision.holdings[0].kind", h.kind == holding_kind::on_order);
  const capacity_increment& o = d.offers.at(0);
  SAME("decision.offers[0].", o.name, o.units, o.price, o.running_cost, o.lead_time, o.validation,
       o.available_from, o.until, o.life, o.most);
  file.expect("decision.offers[0].kind", o.kind == order_kind::commitment);
}

TEST_CASE("each key of a site file reaches its field") {
  const auto path = std::filesystem::path(__FILE__).replace_filename("format_1/site.toml");
  const site s = site_file::read_site(path);
  comparison file(path);
  file.expect("format", true);  // It has no field.
  SAME("", s.name, s.units, s.wait, s.wait_share, s.nodes, s.nodes_per_rack, s.power_cap, s.stored);
  file.expect("times_from", s.times_from == 1'798'761'600_s);
  file.expect("planned_at", s.planned_at == draw_basis::expected);
  SAME("losses.", s.losses.maintenance, s.losses.reserved, s.losses.data_staging);
  SAME("cabinet.", s.cabinet.weight, s.cabinet.rear_door, s.cabinet.rear_door_coolant,
       s.cabinet.air_per_heat);
  const site_costs& c = s.costs;
  SAME("costs.", c.dollar, c.node_price, c.other_equipment, c.life, c.yearly_support, c.pue,
       c.electricity, c.rack_rent);
  file.expect("costs.currency", c.currency == currency{"CHF"});
  const gpu_footprint& f = s.footprint;
  SAME("footprint.", f.cores, f.host_memory, f.gpu_memory, f.east_west, f.north_south,
       f.storage_read, f.storage_write, f.storage_iops, f.metadata_rate);
  const upgrade& u = s.upgrades.at(0);
  SAME("upgrades[0].", u.lifts, u.action, u.lead_time, u.price);
  file.expect("upgrades[0].increment", u.increment == 350e3);
  compare_node(file, s.node.value());
  compare_fabric_and_storage(file, s.fabric.value(), s.storage.value());
  compare_hall(file, s.hall.value());
  for (std::size_t i = 0; i < s.planned.size(); ++i) {
    const std::string at = "planned[" + std::to_string(i) + "].";
    file.expect(at + "class", s.planned[i].index() == i);
    std::visit([&](const auto& work) { compare_work(file, at, work); }, s.planned[i]);
  }
  compare_measures(file, s);
  compare_pipeline(file, s);
  compare_scenario(file, s.scenarios.at(0));
  compare_decision(file, s.decision);
  file.check_all_seen();
}

#undef SAME

}  // namespace stored_keys_test

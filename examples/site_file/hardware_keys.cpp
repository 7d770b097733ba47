// [node], [cabinet], [fabric] and [storage].

#include "plenum/catalog/accelerators.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, precision& to) {
  read_word(from, to,
            {{"fp64", precision::fp64},
             {"fp32", precision::fp32},
             {"tf32", precision::tf32},
             {"fp16", precision::fp16},
             {"bf16", precision::bf16},
             {"fp8", precision::fp8},
             {"int8", precision::int8},
             {"fp4", precision::fp4}});
}

void read(const entry& from, rates_by_precision& to) {
  from.read_keys({{"fp64", to.fp64},
                  {"fp32", to.fp32},
                  {"tf32", to.tf32},
                  {"fp16", to.fp16},
                  {"bf16", to.bf16},
                  {"fp8", to.fp8},
                  {"int8", to.int8},
                  {"fp4", to.fp4}});
}

void read(const entry& from, gpu_slices& to) {
  from.read_keys({{"compute", to.compute, required}, {"memory", to.memory, required}});
}

void read(const entry& from, accelerator& to) {
  read_listed(from, to, catalog::accelerators,
              {{"name", to.name},
               {"memory", to.memory},
               {"memory_bandwidth", to.memory_bandwidth},
               {"peak", to.peak},
               {"best_matmul", to.best_matmul},
               {"scale_up_bandwidth", to.scale_up_bandwidth},
               {"power", to.power},
               {"slices", to.slices}});
}

void read(const entry& from, node& to) {
  to.name = "the site's node";
  read_listed(from, to, catalog::systems,
              {{"name", to.name},
               {"gpu", to.gpu},
               {"gpus", to.gpus},
               {"cores", to.cores},
               {"memory", to.memory},
               {"power", to.power},
               {"scale_up_gpus", to.scale_up_gpus},
               {"nics", to.nics},
               {"nic_speed", to.nic_speed},
               {"hosts", to.hosts},
               {"cpu", to.cpu},
               {"cpus", to.cpus},
               {"local_disk", to.local_disk},
               {"local_disk_read", to.local_disk_read},
               {"storage_bandwidth", to.storage_bandwidth},
               {"front_end_bandwidth", to.front_end_bandwidth},
               {"expected_power", to.expected_power},
               {"idle_power", to.idle_power},
               {"peak_power", to.peak_power},
               {"power_supplies", to.power_supplies},
               {"power_supplies_needed", to.power_supplies_needed},
               {"heat_to_liquid", to.heat_to_liquid},
               {"airflow", to.airflow},
               {"max_inlet", to.max_inlet},
               {"max_coolant", to.max_coolant},
               {"weight", to.weight},
               {"rack_units", to.rack_units},
               {"whole_rack", to.whole_rack}});
  if (to.gpus == 0 && (from.find("gpu") || !to.cores))
    from.missing("gpus", "give the GPUs in a node, or only its cores if it has none");
  from.check([&] { detail::check(to); });
}

void read(const entry& from, cabinet& to) {
  from.read_keys({{"weight", to.weight},
                  {"rear_door", to.rear_door},
                  {"rear_door_coolant", to.rear_door_coolant},
                  {"air_per_heat", to.air_per_heat}});
  from.check([&] { return facility_needs_of({}, 1, 1, to); });
}

void read(const entry& from, network_switch& to) {
  read_listed(from, to, catalog::switches,
              {{"name", to.name},
               {"ports", to.ports, required},
               {"port_speed", to.port_speed, required},
               {"ports_per_cage", to.ports_per_cage},
               {"power", to.power},
               {"typical_power", to.typical_power},
               {"weight", to.weight},
               {"rack_units", to.rack_units}});
  from.check([&] { detail::check(to); });
}

fabric read_fabric(const entry& from, const node& machine) {
  fabric to;
  from.read_keys({{"name", to.name},
                  {"switch_model", to.switch_model, required},
                  {"nodes", to.nodes},
                  {"rails", to.rails},
                  {"planes", to.planes},
                  {"nics_per_rail", to.nics_per_rail},
                  {"oversubscription", to.oversubscription},
                  {"core_oversubscription", to.core_oversubscription},
                  {"nodes_per_unit", to.nodes_per_unit},
                  {"min_tiers", to.min_tiers},
                  {"link_speed", to.link_speed},
                  {"north_south", to.north_south},
                  {"copper_to_nodes", to.copper_to_nodes},
                  {"optic_power", to.optic_power},
                  {"switches_per_rack", to.switches_per_rack}});
  if (machine.nics == 0) from.refuse("the node has no NICs to connect; give node.nics");
  const fabric usual = fabric_for({.node = machine, .nodes = 1}, to.switch_model);
  if (!from.find("rails")) to.rails = usual.rails;
  if (!from.find("link_speed")) to.link_speed = usual.link_speed;
  if (!from.find("nics_per_rail") && to.rails > 0)
    to.nics_per_rail = detail::divide_up(machine.nics, to.rails);

  fabric built = to;
  if (!from.find("nodes")) built.nodes = 1;
  from.check([&] { return fabric_bill_of(built); });
  return to;
}

void read(const entry& from, data_protection& to) {
  from.read_keys({{"data", to.data}, {"parity", to.parity, required}});
  from.check([&] { return to.overhead(); });
}

void read(const entry& from, storage_system& to) {
  from.read_keys({{"name", to.name},
                  {"appliances", to.appliances},
                  {"raw_capacity", to.raw_capacity},
                  {"protection", to.protection},
                  {"fill_limit", to.fill_limit},
                  {"read", to.read},
                  {"write", to.write},
                  {"iops", to.iops},
                  {"metadata_rate", to.metadata_rate},
                  {"power", to.power},
                  {"weight", to.weight},
                  {"rack_units", to.rack_units},
                  {"appliances_per_rack", to.appliances_per_rack},
                  {"in_hall", to.in_hall}});
  from.check([&] { return to.provides(); });
}

}  // namespace site_file

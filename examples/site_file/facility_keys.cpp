// [hall] and [[upgrades]].

#include <algorithm>
#include <array>

#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, redundancy& to) {
  read_word(from, to,
            {{"N", redundancy::n},
             {"N+1", redundancy::n_plus_1},
             {"N+2", redundancy::n_plus_2},
             {"2N", redundancy::two_n}});
}

void read(const entry& from, existing_load& to) {
  from.read_keys({{"power", to.power},
                  {"racks", to.racks},
                  {"heat_to_liquid", to.heat_to_liquid},
                  {"airflow", to.airflow}});
}

void read(const entry& from, power_stage& to) {
  from.read_keys({{"rating", to.rating},
                  {"apparent_rating", to.apparent_rating},
                  {"units", to.units},
                  {"redundancy", to.redundancy},
                  {"derating", to.derating},
                  {"efficiency", to.efficiency},
                  {"no_load_loss", to.no_load_loss},
                  {"lead_time", to.lead_time}});
  if (!to.rating && !to.apparent_rating) from.missing("rating", "give it, or apparent_rating");
}

void read(const entry& from, power_chain& to) {
  from.read_keys({{"utility", to.utility, required},
                  {"transformer", to.transformer},
                  {"generator", to.generator},
                  {"ups", to.ups},
                  {"pdu", to.pdu},
                  {"power_factor", to.power_factor},
                  {"cooling_draw", to.cooling_draw},
                  {"fixed_draw", to.fixed_draw}});
  from.check([&] { return capacity_of(to); });
}

void read(const entry& from, circuit& to) {
  from.read_keys({{"phases", to.phases, required},
                  {"volts", to.volts, required},
                  {"breaker", to.breaker, required},
                  {"derating", to.derating},
                  {"power_factor", to.power_factor},
                  {"line_to_neutral", to.line_to_neutral}});
  from.check([&] { return capacity_of(to); });
}

void read(const entry& from, rack_feed& to) {
  from.read_keys(
      {{"circuit", to.circuit, required}, {"units", to.units}, {"redundancy", to.redundancy}});
}

void read(const entry& from, fluid& to) {
  if (from.value().is_table())
    return from.read_keys({{"heat_capacity", to.heat_capacity, required}});
  read_word(from, to,
            {{"water", fluids::water},
             {"glycol_30", fluids::glycol_30},
             {"glycol_40", fluids::glycol_40},
             {"glycol_50", fluids::glycol_50}});
}

void read(const entry& from, coolant_units& to) {
  from.read_keys({{"rating", to.rating, required},
                  {"units", to.units},
                  {"redundancy", to.redundancy},
                  {"facility_water", to.facility_water},
                  {"rated_approach", to.rated_approach},
                  {"pump_flow", to.pump_flow},
                  {"coolant", to.coolant},
                  {"coolant_rise", to.coolant_rise}});
  from.check([&] { return capacity_of(to, to.facility_water); });
}

void read(const entry& from, data_hall& to) {
  from.read_keys({{"name", to.name},
                  {"power", to.power},
                  {"rack_power", to.rack_power},
                  {"cooling", to.cooling},
                  {"racks", to.racks},
                  {"existing", to.existing},
                  {"chain", to.chain},
                  {"feed", to.feed},
                  {"rack_peak_power", to.rack_peak_power},
                  {"power_swing", to.power_swing},
                  {"air_cooling", to.air_cooling},
                  {"rack_air_cooling", to.rack_air_cooling},
                  {"airflow", to.airflow},
                  {"inlet_temperature", to.inlet_temperature},
                  {"liquid_cooling", to.liquid_cooling},
                  {"cdus", to.cdus},
                  {"coolant_temperature", to.coolant_temperature},
                  {"rack_units", to.rack_units},
                  {"rack_weight", to.rack_weight},
                  {"floor_loading", to.floor_loading},
                  {"rack_footprint", to.rack_footprint},
                  {"floor_area", to.floor_area},
                  {"area_per_rack", to.area_per_rack}});
  if (to.cdus && to.cdus->facility_water && !to.coolant_temperature)
    from.missing("coolant_temperature", "cdus.facility_water is set against it");
  from.check([&] { return to.provides(); });
}

namespace {

template <class Kind>
void read_increment(const entry& from, upgrade& to) {
  typename Kind::value_type step{};
  read(from, step);
  if (Kind::rule != kind_rule::total)
    from.refuse("this limit does not rise in steps; leave the key out");
  if (step.base == 0) from.expected("an amount above zero");
  to.increment = step.base;
}

/// An upgrade of one of these limits, which go by the names that reports give them.
template <class... Kinds>
upgrade read_upgrade(const entry& from, Kinds... /*kinds*/) {
  upgrade to;
  from.read_keys({key{"lifts", required},
                  {"action", to.action, required},
                  {"lead_time", to.lead_time},
                  key{"increment"},
                  {"price", to.price}});
  const std::array names{std::string_view{Kinds::name}...};
  const std::size_t lifted = from.find("lifts")->index_among(names);
  to.lifts = names[lifted];
  if (const auto step = from.find("increment"))
    std::array{&read_increment<Kinds>...}[lifted](*step, to);
  return to;
}

}  // namespace

std::vector<upgrade> read_upgrades(const entry& from) {
  std::vector<upgrade> all;
  for (const entry& item : from.items()) {
    const upgrade next = read_upgrade(
        item, kind::gpus, kind::cores, kind::host_memory, kind::gpu_memory, kind::gang_size,
        kind::scale_up_size, kind::east_west, kind::north_south, kind::fabric_ports,
        kind::storage_capacity, kind::storage_read, kind::storage_write, kind::storage_iops,
        kind::metadata_rate, kind::power, kind::rack_power, kind::rack_peak_power,
        kind::power_swing, kind::cooling, kind::air_cooling, kind::liquid_cooling,
        kind::rack_air_cooling, kind::airflow, kind::inlet_temperature, kind::coolant_temperature,
        kind::racks, kind::rack_units, kind::rack_weight);
    if (std::ranges::any_of(all,
                            [&](const upgrade& each) { return each.lifts == next.lifts.view(); }))
      item.find("lifts")->refuse("an earlier upgrade lifts the same limit; keep one of the two");
    all.push_back(next);
  }
  return all;
}

}  // namespace site_file

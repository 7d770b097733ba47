// Can this hall take four GB200 racks, and what do we order first?

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "hall_check/answer.hpp"
#include "hall_check/sample_hall.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/units/parse.hpp"
#include "site_file/read_site.hpp"

namespace {

using namespace plenum;

/// "DGX B300 (busbar)" is "dgx-b300-busbar".
std::string key_of(std::string_view name) {
  std::string key;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (c != '(' && c != ')')
      key += std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : '-';
  }
  return key;
}

std::string system_keys() {
  std::vector<std::string> keys;
  keys.reserve(catalog::systems.size());
  for (const node& each : catalog::systems) keys.push_back(key_of(each.name));
  return fmt::format("{}", fmt::join(keys, ", "));
}

node system_named(const std::string& name) {
  for (const node& each : catalog::systems) {
    if (key_of(each.name) == key_of(name)) return each;
  }
  throw input_error("--system must be one of " + system_keys());
}

/// An option whose text is a `Q` with its unit.
template <class Q, class Field>
void add_quantity(CLI::App& group, const std::string& flag, Field& field, const std::string& help) {
  const auto read = [flag, &field](const std::string& text) {
    try {
      field = parse<Q>(text);
    } catch (const input_error& error) {
      throw input_error(flag + ": " + error.what());
    }
  };
  group.add_option_function<std::string>(flag, read, help)->type_name("QUANTITY");
}

/// Options take effect in the order that they are added, so this one goes before its overrides.
const CLI::Option& add_site_option(CLI::App& app, pool& order, data_hall& hall,
                                   std::vector<upgrade>& quotes) {
  const auto read = [&](const std::string& path) {
    const site place = site_file::read_site(path);
    if (place.node) order = site_file::pool_of(place);
    order.power_cap = place.power_cap;
    order.planned_at = place.planned_at;
    order.cabinet = place.cabinet;
    order.nodes_per_rack = place.nodes_per_rack.value_or(order.nodes_per_rack);
    hall = place.hall.value_or(data_hall{});
    quotes = place.upgrades;
  };
  return *app.add_option_function<std::string>(
      "--site", read,
      "A site file, for its nodes, hall and upgrades, but not its fabric or storage. Other flags "
      "override it");
}

void add_pool_options(CLI::App& app, pool& order) {
  app.add_option_function<std::string>(
      "--system",
      [&order](const std::string& name) {
        order.node = system_named(name);
        if (order.node.whole_rack) order.nodes_per_rack = 1;
      },
      "By default hpe-gb200-nvl72. One of " + system_keys());
  app.add_option("--count", order.nodes, "Servers, or rack-scale systems")->capture_default_str();
  app.add_option("--per-rack", order.nodes_per_rack, "Servers in a rack")->capture_default_str();
  add_quantity<power>(app, "--power-cap", order.power_cap, "On each system");
  add_quantity<power>(app, "--rear-door", order.cabinet.rear_door, "Heat that each door removes");
  add_quantity<temperature>(app, "--rear-door-coolant", order.cabinet.rear_door_coolant,
                            "The coolant that it is rated for");
}

void add_hall_options(CLI::App& group, data_hall& hall) {
  add_quantity<power>(group, "--power", hall.power, "For all IT equipment: 1.2MW");
  add_quantity<power>(group, "--rack-power", hall.rack_power, "To one rack: 140kW");
  add_quantity<power>(group, "--rack-peak-power", hall.rack_peak_power, "Likewise, for an instant");
  add_quantity<power>(group, "--power-swing", hall.power_swing,
                      "Transient rise that the UPS takes");
  add_quantity<power>(group, "--cooling", hall.cooling, "Of the plant: 1.3MW or 370tons");
  add_quantity<power>(group, "--air-cooling", hall.air_cooling, "Of the air handlers");
  add_quantity<power>(group, "--liquid-cooling", hall.liquid_cooling, "Of the CDUs; 0kW if none");
  add_quantity<power>(group, "--rack-air-cooling", hall.rack_air_cooling, "By air, from one rack");
  add_quantity<volume_flow>(group, "--airflow", hall.airflow, "Of the air handlers: 130000CFM");
  add_quantity<temperature>(group, "--inlet", hall.inlet_temperature, "Air at the racks: 24C");
  add_quantity<temperature>(group, "--coolant", hall.coolant_temperature, "Coolant at the racks");
  group.add_option("--racks", hall.racks, "Positions on the floor");
  add_quantity<rack_space>(group, "--rack-units", hall.rack_units, "Of one cabinet: 48U");
  add_quantity<mass>(group, "--rack-weight", hall.rack_weight, "The most at one position: 1800kg");
  add_quantity<floor_loading>(group, "--floor-loading", hall.floor_loading, "Or: 250lb/ft2");
  add_quantity<power>(group, "--existing-power", hall.existing.power, "Drawn today");
  add_quantity<power>(group, "--existing-liquid", hall.existing.heat_to_liquid,
                      "Of that, to liquid");
  group.add_option("--existing-racks", hall.existing.racks, "Positions taken today");
}

}  // namespace

int main(int argc, char** argv) {
  pool order{.node = catalog::hpe_gb200_nvl72, .nodes = 4};
  data_hall own;
  std::vector<upgrade> quotes;
  CLI::App app{"Can this hall take these systems, and what do we order first?"};
  const CLI::Option& site_path = add_site_option(app, order, own, quotes);
  add_pool_options(app, order);
  CLI::App& figures = *app.add_option_group(
      "Hall", "Give any of these to replace the sample hall. What you leave out is unchecked.");
  add_hall_options(figures, own);
  try {
    app.parse(argc, argv);
    const bool described = site_path.count() + figures.count_all() > 0;
    hall_check::print_answer(order, described ? own : hall_check::sample_hall, quotes);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const input_error& error) {
    fmt::print(stderr, "hall_check: {}\n", error.what());
    return 2;
  }
}

// The hall has a megawatt to spare. How many servers is that?

#include <fmt/format.h>

#include <plenum/catalog/systems.hpp>
#include <plenum/facility/most_nodes.hpp>
#include <plenum/facility/stranded_capacity.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

// At most four to a rack, and fewer if a rack cannot take them.
constexpr pool servers{.node = catalog::dgx_h100, .nodes_per_rack = 4};
constexpr data_hall as_built{
    .power = 1_MW, .rack_power = 22_kW, .cooling = 750_kW, .racks = 40, .rack_air_cooling = 20_kW};

void print_row(const char* name, const data_hall& hall) {
  const node_ceiling most = most_nodes_of(servers, hall);
  fmt::print("  {:<20} {:>6} {:>8} {:>12.3}   {}\n", name, *most.nodes_per_rack, *most.nodes,
             *stranded_capacity_of(servers, hall).power, most.limited_by->name());
}

}  // namespace

int main() {
  const power each = *servers.node.power;
  fmt::print("{} over {} a server is {}. How many can the hall take?\n\n", *as_built.power, each,
             floor_count(*as_built.power / each));
  fmt::print("                       a rack  servers   power left   limited by\n");

  data_hall hall = as_built;
  print_row("as built", hall);
  hall.rack_air_cooling = 41_kW;
  print_row("+ contained aisles", hall);
  hall.cooling = 1'100_kW;
  print_row("+ a chiller", hall);
  hall.rack_power = 33_kW;
  print_row("+ larger rack feeds", hall);

  fmt::print("\nAs built, air takes {} from a rack, and two servers give off {}.\n",
             *as_built.rack_air_cooling, 2 * each);
  fmt::print("So the floor fills up with {:.2} of the power unused.\n",
             fraction{*stranded_capacity_of(servers, as_built).power / *as_built.power});
}

#pragma once

// A pool with the fabric, storage and hall of its site.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/losses.hpp"
#include "plenum/facility/remedies.hpp"
#include "plenum/planning/detail/review_costs.hpp"

namespace plenum::detail {

template <class Bundle>
struct fixed_needs {
  Bundle amounts;
  [[nodiscard]] Bundle needs() const { return amounts; }
};

/// A fabric, or none: one type for both keeps `assess` to one instantiation.
struct fabric_if_any {
  std::optional<fabric> network;
  bool built_to_size = false;  ///< Then it has just enough ports, which is no finding.

  [[nodiscard]] auto provides() const {
    return network ? network->provides() : decltype(network->provides()){};
  }
  [[nodiscard]] facility_needs needs() const {
    return network ? network->needs() : facility_needs{};
  }
  [[nodiscard]] auto connection_needs(const platform& machine) const {
    return fabric::connection_needs(machine) * (network && !built_to_size ? 1 : 0);
  }
  void equip(platform& machine) const {
    if (network) network->equip(machine);
  }
};

/// A pool in a site. The parts that the site lacks provide and need nothing.
class installation {
 public:
  installation(const pool& nodes, const site& place)
      : nodes_(nodes),
        fabric_{place.fabric, place.fabric && place.fabric->nodes == 0},
        storage_(place.storage.value_or(storage_system{.in_hall = false})),
        place_(place) {
    if (fabric_.built_to_size) fabric_.network->nodes = nodes.nodes;
  }

  // As a resource, it is only something for workloads to run on.
  [[nodiscard]] static bundle<> provides() { return {}; }
  [[nodiscard]] plenum::platform platform() const { return platform_of(nodes_, fabric_, storage_); }

  [[nodiscard]] other_equipment others() const {
    const auto needs = storage_.needs() + fabric_.needs();
    const slot watts = slots::get<kind::power_t>(needs);
    return {power{watts.value}, ceil_count(needs.find(kind::racks).value_or(0_rack) / 1_rack),
            place_.fabric && place_.storage && !watts.partial};
  }

  template <class Bundle>
  void check(const Bundle& needs, std::vector<limit>& limits, std::vector<remedy>& remedies) const {
    const fixed_needs<Bundle> work{needs};
    const auto supply = nodes_ | maintenance{place_.losses.maintenance.value_or(0_pct)} |
                        reserved_capacity{place_.losses.reserved.value_or(0_pct)};
    const data_hall hall = place_.hall.value_or(data_hall{});
    const auto verdict = assess(work, supply, fabric_, storage_, hall);
    for (const limit& each : verdict.ranked()) limits.push_back(each);
    for (const remedy& each : remedies_of(verdict, hall, place_.upgrades)) {
      remedies.push_back(each);
    }
  }

 private:
  pool nodes_;
  fabric_if_any fabric_;
  storage_system storage_;
  const site& place_;
};

/// As many as the hall's racks take, up to what air can cool: NVIDIA's most for the DGX H100 is
/// four, or 40.8 kW.
inline std::int64_t usual_nodes_per_rack(const node& machine,
                                         const std::optional<data_hall>& hall) {
  if (machine.whole_rack || !machine.power) return 1;
  const auto room = hall.value_or(data_hall{}).provides();
  const power most = (std::min)({40.8_kW, room.find(kind::rack_power).value_or(40.8_kW),
                                 room.find(kind::rack_air_cooling).value_or(40.8_kW)});
  const rack_space height = room.find(kind::rack_units).value_or(42_U);
  return std::max<std::int64_t>(1,
                                (std::min)(floor_count(height / machine.rack_units.value_or(1_U)),
                                           floor_count(most / *machine.power)));
}

/// The figures behind the limits that are neither in the log nor in the table of limits itself.
inline void note_site_figures(const site& place, const pool& nodes, assumption_log& notes) {
  const auto each_gpu = [&notes](std::string_view name, const auto& figure) {
    if (figure) notes.given(fmt::format("{} for a GPU", name), *figure);
  };
  each_gpu("cores", place.footprint.cores);
  each_gpu("host memory", place.footprint.host_memory);
  each_gpu("GPU memory", place.footprint.gpu_memory);
  each_gpu("east-west traffic", place.footprint.east_west);
  each_gpu("north-south traffic", place.footprint.north_south);
  each_gpu("reads", place.footprint.storage_read);
  each_gpu("writes", place.footprint.storage_write);
  each_gpu("IOPS", place.footprint.storage_iops);
  each_gpu("metadata operations", place.footprint.metadata_rate);
  if (place.power_cap) notes.given("power cap of a node", *place.power_cap);

  // A site cannot tell a default from the same figure given, so one that is usual counts as
  // assumed.
  const auto unless_changed = [&notes](std::string_view name, auto figure, auto usual) {
    figure == usual ? notes.assume(name, figure, "the usual figure") : notes.given(name, figure);
  };
  if (place.fabric)
    unless_changed("switches in a rack", place.fabric->switches_per_rack,
                   fabric{}.switches_per_rack);
  if (place.storage) {
    unless_changed("appliances in a rack", place.storage->appliances_per_rack,
                   storage_system{}.appliances_per_rack);
  }
  if (!place.hall) return;
  unless_changed("air for each kW", nodes.cabinet.air_per_heat * 1_kW,
                 cabinet{}.air_per_heat * 1_kW);
  unless_changed("weight of a cabinet", nodes.cabinet.weight, cabinet{}.weight);
  if (!place.hall->feed) return;
  unless_changed("breaker derating", place.hall->feed->circuit.derating, circuit{}.derating);
  unless_changed("power factor", place.hall->feed->circuit.power_factor, circuit{}.power_factor);
}

}  // namespace plenum::detail

#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/hardware/accelerator.hpp"

namespace plenum {

/// The unit that is bought and racked: a server, or a whole rack-scale system.
struct node {
  label name{};
  accelerator gpu{};
  std::int64_t gpus = 0;
  std::optional<std::int64_t> cores{};
  std::optional<data_size> memory{};            ///< Of the hosts.
  std::optional<plenum::power> power{};         ///< The most that it draws for long.
  std::optional<std::int64_t> scale_up_gpus{};  ///< GPUs on one scale-up link; by default, all.
  std::int64_t nics = 0;                        ///< On the compute fabric.
  std::optional<bandwidth> nic_speed{};         ///< Of each, in one direction.

  std::int64_t hosts = 1;  ///< Operating systems that share its GPUs, cores and memory evenly.
  label cpu{};             ///< The model of its processors.
  std::optional<std::int64_t> cpus{};              ///< Sockets, over all hosts.
  std::optional<data_size> local_disk{};           ///< Scratch space, over all hosts.
  std::optional<bandwidth> local_disk_read{};      ///< Of all those disks together.
  std::optional<bandwidth> storage_bandwidth{};    ///< Of all its storage NICs, one direction.
  std::optional<bandwidth> front_end_bandwidth{};  ///< Of all its north-south NICs, likewise.

  std::optional<plenum::power> expected_power{};  ///< Under the work that it is bought for.
  std::optional<plenum::power> idle_power{};
  std::optional<plenum::power> peak_power{};  ///< For an instant; for a server, by default `power`.
  std::optional<std::int64_t> power_supplies{};
  std::optional<std::int64_t> power_supplies_needed{};  ///< To run at full speed.

  plenum::power heat_to_liquid{};            ///< The part of `power` that cold plates take.
  std::optional<volume_flow> airflow{};      ///< Through its fans.
  std::optional<temperature> max_inlet{};    ///< Of the air; by default, `recommended_max_inlet`.
  std::optional<temperature> max_coolant{};  ///< Of the liquid supplied to it.

  std::optional<mass> weight{};
  std::optional<rack_space> rack_units{};
  bool whole_rack = false;  ///< It comes in its own cabinet, which `weight` includes.

  /// The GPUs on one scale-up link: `scale_up_gpus`, or else all.
  [[nodiscard]] constexpr std::int64_t scale_up_size() const {
    return scale_up_gpus.value_or(gpus);
  }
};

namespace detail {

/// `count` of a unit, if the count is known.
template <class Q>
constexpr std::optional<Q> times_unit(const std::optional<std::int64_t>& count, Q unit) {
  return count ? std::optional{*count * unit} : std::nullopt;
}

/// A multiple of a figure, if the figure is known.
template <class Q, scalar S>
constexpr std::optional<Q> times_known(S factor, const std::optional<Q>& figure) {
  return figure ? std::optional{*figure * factor} : std::nullopt;
}

/// `lower` may not exceed `upper`, if both are known.
template <class T>
constexpr void require_at_most(const char* field, const std::optional<T>& lower,
                               const std::optional<T>& upper, const char* allowed) {
  if (lower && upper) require(*lower <= *upper, field, *lower, allowed);
}

/// What a node asks of a building.
constexpr void check_physical(const node& machine) {
  require_positive("node.power", machine.power);
  require_positive("node.expected_power", machine.expected_power);
  require_non_negative("node.idle_power", machine.idle_power);
  require_positive("node.peak_power", machine.peak_power);
  require_non_negative("node.heat_to_liquid", machine.heat_to_liquid);
  require_at_most("node.expected_power", machine.expected_power, machine.power,
                  "at most node.power");
  require_at_most("node.idle_power", machine.idle_power, machine.power, "at most node.power");
  require_at_most("node.power", machine.power, machine.peak_power, "at most node.peak_power");
  require(machine.heat_to_liquid <= machine.power.value_or(power{}), "node.heat_to_liquid",
          machine.heat_to_liquid, "a part of node.power");
  require_non_negative("node.airflow", machine.airflow);
  require_positive("node.max_inlet", machine.max_inlet);
  require_positive("node.max_coolant", machine.max_coolant);
  require_positive("node.weight", machine.weight);
  require_positive("node.rack_units", machine.rack_units);
}

constexpr void check(const node& machine) {
  require_non_negative("node.gpus", machine.gpus);
  require_positive("node.cores", machine.cores);
  require_positive("node.memory", machine.memory);
  require_positive("node.scale_up_gpus", machine.scale_up_gpus);
  require_non_negative("node.nics", machine.nics);
  require_positive("node.nic_speed", machine.nic_speed);
  require_positive("node.gpu.memory", machine.gpu.memory);
  require_positive("node.hosts", machine.hosts);
  require_positive("node.cpus", machine.cpus);
  require_non_negative("node.local_disk", machine.local_disk);
  require_positive("node.local_disk_read", machine.local_disk_read);
  require_positive("node.storage_bandwidth", machine.storage_bandwidth);
  require_positive("node.front_end_bandwidth", machine.front_end_bandwidth);
  check_physical(machine);
}

}  // namespace detail
}  // namespace plenum

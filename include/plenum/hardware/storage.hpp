#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/hardware/chassis.hpp"
#include "plenum/hardware/platform.hpp"

namespace plenum {

/// How data survives lost drives: a stripe of data pieces and redundant ones. By default, none.
struct data_protection {
  std::int64_t data = 1;
  std::int64_t parity = 0;  ///< Also how many pieces of a stripe may be lost.

  /// Raw bytes stored, and written, for each usable byte.
  [[nodiscard]] constexpr double overhead() const {
    detail::require_positive("data_protection.data", data);
    detail::require_non_negative("data_protection.parity", parity);
    return 1 + static_cast<double>(parity) / static_cast<double>(data);
  }
};

/// So many whole copies.
[[nodiscard]] constexpr data_protection replication(std::int64_t copies) {
  detail::require_positive("the number of copies", copies);
  return {.data = 1, .parity = copies - 1};
}

/// A code such as 8+2, which is also RAID 6 on ten drives.
[[nodiscard]] constexpr data_protection erasure_coding(std::int64_t data, std::int64_t parity) {
  detail::require_positive("data_protection.data", data);
  detail::require_non_negative("data_protection.parity", parity);
  return {.data = data, .parity = parity};
}

/// A shared file system or object store of identical appliances. Figures are for one appliance, and
/// rates are as its clients see them. One that is left out leaves its need unchecked.
struct storage_system {
  label name{};
  std::int64_t appliances = 1;
  std::optional<data_size> raw_capacity{};
  data_protection protection{};
  fraction fill_limit = 100_pct;  ///< Of what protection leaves; the rest is spare and slack.
  std::optional<bandwidth> read{};
  std::optional<bandwidth> write{};
  std::optional<io_rate> iops{};
  std::optional<io_rate> metadata_rate{};  ///< Opens, creates, stats and the like.
  std::optional<plenum::power> power{};
  std::optional<mass> weight{};
  std::optional<rack_space> rack_units{};
  std::int64_t appliances_per_rack = 8;  ///< An assumption.
  bool in_hall = true;                   ///< If not, it needs nothing of the hall.

  /// Of the whole system, after protection and the fill limit.
  [[nodiscard]] constexpr std::optional<data_size> usable_capacity() const {
    check();
    return detail::times_known(static_cast<double>(appliances) * fill_limit / protection.overhead(),
                               raw_capacity);
  }

  /// Five separate limits.
  [[nodiscard]] constexpr auto provides() const {
    const std::optional<data_size> usable = usable_capacity();
    const auto of_all = [this](const auto& each) { return detail::times_known(appliances, each); };
    return detail::slots::gather(kind::storage_capacity(usable), kind::storage_read(of_all(read)),
                                 kind::storage_write(of_all(write)),
                                 kind::storage_iops(of_all(iops)),
                                 kind::metadata_rate(of_all(metadata_rate)));
  }

  /// Power, cooling and racks of its own.
  [[nodiscard]] constexpr facility_needs needs() const {
    check();
    if (!in_hall) return {};
    return detail::needs_of_racked({.power = power, .weight = weight, .rack_units = rack_units},
                                   appliances, appliances_per_rack, cabinet{});
  }

  /// Sets the throughput that a pool sees: the system's, or what its storage NICs carry if less.
  constexpr void equip(platform& machine) const {
    check();
    const auto reachable = [&machine](bandwidth offered) {
      const std::optional<bandwidth>& link = machine.node.storage_bandwidth;
      return std::optional{link && machine.nodes ? (std::min)(offered, *link * *machine.nodes)
                                                 : offered};
    };
    if (read) machine.storage_read = reachable(appliances * *read);
    if (write) machine.storage_write = reachable(appliances * *write);
  }

 private:
  constexpr void check() const {
    detail::require_positive("storage_system.appliances", appliances);
    detail::require_positive("storage_system.raw_capacity", raw_capacity);
    detail::require_positive_share("storage_system.fill_limit", fill_limit);
    detail::require_positive("storage_system.read", read);
    detail::require_positive("storage_system.write", write);
    detail::require_positive("storage_system.iops", iops);
    detail::require_positive("storage_system.metadata_rate", metadata_rate);
    detail::require_non_negative("storage_system.power", power);
    detail::require_non_negative("storage_system.weight", weight);
    detail::require_non_negative("storage_system.rack_units", rack_units);
    detail::require_positive("storage_system.appliances_per_rack", appliances_per_rack);
  }
};

/// The drives to buy for so much data.
[[nodiscard]] constexpr data_size raw_capacity_of(data_size usable, data_protection protection,
                                                  fraction fill_limit = 100_pct) {
  detail::require_non_negative("the usable capacity", usable);
  detail::require_positive_share("the fill limit", fill_limit);
  return usable * protection.overhead() / fill_limit;
}

}  // namespace plenum

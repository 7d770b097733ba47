#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/resource.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What a workload runs on: a node, with the speeds of its fabric and storage.
struct platform {
  plenum::node node{};
  std::optional<std::int64_t> nodes{};       ///< How many there are, if that is settled.
  double oversubscription = 1;               ///< Of the compute fabric: 2 halves a NIC's share.
  duration scale_up_latency = 1_us;          ///< Of one hop; an assumption.
  duration scale_out_latency = 5_us;         ///< Of one hop; an assumption.
  std::optional<bandwidth> storage_read{};   ///< Of the whole file system.
  std::optional<bandwidth> storage_write{};  ///< Of the whole file system.
  std::optional<std::int64_t> pod_gpus{};    ///< GPUs within two tiers of switches.
};

}  // namespace plenum

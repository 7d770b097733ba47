#pragma once

#include <cstdint>
#include <optional>

#include "plenum/hardware/platform.hpp"

namespace plenum::detail {

/// The needs of holding so many nodes to oneself.
constexpr auto whole_nodes(const node& machine, double count) {
  if (machine.gpus == 0) require_known("node.cores", machine.cores);
  return (kind::gpus(machine.gpus * 1_gpu) + kind::cores(times_unit(machine.cores, 1_core)) +
          kind::host_memory(machine.memory)) *
         count;
}

/// Work that spans more nodes than there are cannot run, however little of them it uses on average.
/// It must then ask for them whole, or its totals would pass.
constexpr bool exceeds(std::int64_t nodes, const platform& machine) {
  return machine.nodes && nodes > *machine.nodes;
}

}  // namespace plenum::detail

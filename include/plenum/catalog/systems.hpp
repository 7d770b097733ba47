#pragma once

#include "plenum/catalog/accelerators.hpp"
#include "plenum/hardware/node.hpp"

namespace plenum::catalog {

/// NVIDIA DGX H100 user guide, as of 2026-12-25.
inline constexpr node dgx_h100{.name = "DGX H100",
                               .gpu = h100,
                               .gpus = 8,
                               .cores = 112,
                               .memory = 2_TB,
                               .power = 10.2_kW,
                               .nics = 8,
                               .nic_speed = 400_Gbps};

}  // namespace plenum::catalog

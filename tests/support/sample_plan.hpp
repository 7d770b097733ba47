#pragma once

// The plan that several tests start from.

#include "plenum/capacity/losses.hpp"
#include "plenum/capacity/workload.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/workloads/batch.hpp"

namespace plenum::test {

inline constexpr pool sample_cluster{.node = catalog::dgx_h100, .nodes = 64, .nodes_per_rack = 4};
inline constexpr data_hall sample_hall{
    .power = 600_kW, .rack_power = 41_kW, .cooling = 650_kW, .racks = 20};
inline constexpr auto sample_losses =
    maintenance{3_pct} | failed_jobs{5_pct} | fragmentation{8_pct};
inline constexpr batch sample_tuning{
    .name = "fine-tuning", .volume = 120 / 1_month, .intensity = 1'500_gpu_h, .ceiling = 90_pct};
inline constexpr batch sample_solver{
    .name = "solver", .volume = 900 / 1_month, .intensity = 40_gpu_h, .ceiling = 70_pct};
inline constexpr portfolio sample_work{sample_tuning, sample_solver};

}  // namespace plenum::test

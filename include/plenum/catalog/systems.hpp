#pragma once

// Servers and rack-scale systems, as collected on 2026-12-25. Airflow is the maker's figure at 80 %
// fan speed where it says so. Local disks and storage and front-end NICs vary by order: those given
// here are assumptions. Any other assumption is named at its entry.

#include <array>

#include "plenum/catalog/accelerators.hpp"
#include "plenum/hardware/node.hpp"

namespace plenum::catalog {

/// NVIDIA DGX A100 user guide, as of 2026-12-25.
inline constexpr node dgx_a100{.name = "DGX A100",
                               .gpu = a100_80gb,
                               .gpus = 8,
                               .cores = 128,
                               .memory = 2_TB,
                               .power = 6.5_kW,
                               .nics = 8,
                               .nic_speed = 200_Gbps,
                               .cpu = "EPYC 7742",
                               .cpus = 2,
                               .local_disk = 30.72_TB,
                               .storage_bandwidth = 200_Gbps,
                               .front_end_bandwidth = 200_Gbps,
                               .power_supplies = 6,
                               .power_supplies_needed = 3,
                               .airflow = 840_cfm,
                               .weight = 123.16_kg,
                               .rack_units = 6_U};

/// NVIDIA DGX H100/H200 user guide, as of 2026-12-25. "DGX SuperPOD Data Center Design"
/// (2025-11-19) expects the full nameplate under AI work.
inline constexpr node dgx_h100{.name = "DGX H100",
                               .gpu = h100,
                               .gpus = 8,
                               .cores = 112,
                               .memory = 2_TB,
                               .power = 10.2_kW,
                               .nics = 8,
                               .nic_speed = 400_Gbps,
                               .cpu = "Xeon 8480C",
                               .cpus = 2,
                               .local_disk = 30.72_TB,
                               .storage_bandwidth = 800_Gbps,
                               .front_end_bandwidth = 400_Gbps,
                               .expected_power = 10.2_kW,
                               .power_supplies = 6,
                               .power_supplies_needed = 4,
                               .airflow = 1'105_cfm,
                               .max_inlet = 30_degC,
                               .weight = 130.45_kg,
                               .rack_units = 8_U};

/// The same chassis, from the same guide.
inline constexpr node dgx_h200 = [] {
  node system = dgx_h100;
  system.name = "DGX H200";
  system.gpu = h200;
  return system;
}();

/// NVIDIA DGX B200 user guide, as of 2026-12-25.
inline constexpr node dgx_b200{.name = "DGX B200",
                               .gpu = b200,
                               .gpus = 8,
                               .cores = 112,
                               .memory = 2_TB,
                               .power = 14.3_kW,
                               .nics = 8,
                               .nic_speed = 400_Gbps,
                               .cpu = "Xeon 8570",
                               .cpus = 2,
                               .local_disk = 30.72_TB,
                               .storage_bandwidth = 800_Gbps,
                               .front_end_bandwidth = 400_Gbps,
                               .power_supplies = 6,
                               .power_supplies_needed = 5,
                               .airflow = 1'550_cfm,
                               .max_inlet = 35_degC,
                               .weight = 142.4_kg,
                               .rack_units = 10_U};

/// NVIDIA DGX B300 user guide, as of 2026-12-25: the model with AC power supplies.
inline constexpr node dgx_b300{.name = "DGX B300",
                               .gpu = b300,
                               .gpus = 8,
                               .cores = 128,
                               .memory = 2_TB,
                               .power = 14.5_kW,
                               .nics = 8,
                               .nic_speed = 800_Gbps,
                               .cpu = "Xeon 6776P",
                               .cpus = 2,
                               .local_disk = 30.72_TB,
                               .storage_bandwidth = 800_Gbps,
                               .front_end_bandwidth = 400_Gbps,
                               .power_supplies = 12,
                               .power_supplies_needed = 6,
                               .airflow = 1'500_cfm,
                               .weight = 168_kg,
                               .rack_units = 10_U};

/// From the same guide: the model for a 54 V DC busbar, whose power shelves are not counted.
inline constexpr node dgx_b300_busbar{.name = "DGX B300 (busbar)",
                                      .gpu = b300,
                                      .gpus = 8,
                                      .cores = 128,
                                      .memory = 2_TB,
                                      .power = 14.5_kW,
                                      .nics = 8,
                                      .nic_speed = 800_Gbps,
                                      .cpu = "Xeon 6776P",
                                      .cpus = 2,
                                      .local_disk = 30.72_TB,
                                      .storage_bandwidth = 800_Gbps,
                                      .front_end_bandwidth = 400_Gbps,
                                      .airflow = 1'350_cfm,
                                      .weight = 123_kg,
                                      .rack_units = 10_U};

/// NVIDIA DGX GB200 user guide, as of 2026-12-25; its power is approximate, and weight and cores
/// are from trade articles. Assumed: the share of heat to liquid of HPE's rack, and coolant up to
/// 45 °C.
inline constexpr node dgx_gb200_nvl72{.name = "DGX GB200 NVL72",
                                      .gpu = gb200,
                                      .gpus = 72,
                                      .cores = 36 * 72,
                                      .power = 120_kW,
                                      .nics = 72,
                                      .nic_speed = 400_Gbps,
                                      .hosts = 18,
                                      .cpu = "Grace",
                                      .cpus = 36,
                                      .power_supplies = 48,
                                      .power_supplies_needed = 24,
                                      .heat_to_liquid = 120_kW * (115.0 / 132),
                                      .max_coolant = 45_degC,
                                      .weight = 1'360_kg,
                                      .whole_rack = true};

/// HPE QuickSpecs a50009224enw (2026). Assumed: the trays and NICs of NVIDIA's rack, a tenth more
/// weight, and coolant up to 45 °C.
inline constexpr node hpe_gb200_nvl72{.name = "HPE GB200 NVL72",
                                      .gpu = gb200,
                                      .gpus = 72,
                                      .cores = 36 * 72,
                                      .power = 132_kW,
                                      .nics = 72,
                                      .nic_speed = 400_Gbps,
                                      .hosts = 18,
                                      .cpu = "Grace",
                                      .cpus = 36,
                                      .peak_power = 192_kW,
                                      .power_supplies = 36,
                                      .heat_to_liquid = 115_kW,
                                      .max_coolant = 45_degC,
                                      .weight = 1'500_kg,
                                      .whole_rack = true};

/// Lenovo Press LP2357 (2026), which gives about 90 % of heat to liquid. Assumed: the trays, the
/// NICs, the weight, and coolant up to 45 °C.
inline constexpr node lenovo_gb300_nvl72{.name = "Lenovo GB300 NVL72",
                                         .gpu = gb300,
                                         .gpus = 72,
                                         .cores = 36 * 72,
                                         .power = 135_kW,
                                         .nics = 72,
                                         .nic_speed = 800_Gbps,
                                         .hosts = 18,
                                         .cpu = "Grace",
                                         .cpus = 36,
                                         .peak_power = 155_kW,
                                         .heat_to_liquid = 135_kW * 90_pct,
                                         .max_coolant = 45_degC,
                                         .weight = 1'500_kg,
                                         .rack_units = 48_U,
                                         .whole_rack = true};

/// Every system above.
inline constexpr std::array systems{dgx_a100,        dgx_h100,        dgx_h200,
                                    dgx_b200,        dgx_b300,        dgx_b300_busbar,
                                    dgx_gb200_nvl72, hpe_gb200_nvl72, lenovo_gb300_nvl72};

}  // namespace plenum::catalog

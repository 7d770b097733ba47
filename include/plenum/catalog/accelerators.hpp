#pragma once

// Makers' dense peaks and measured matrix products, as collected on 2026-12-25 in Stas Bekman's
// "Machine Learning Engineering" (compute/accelerator and network chapters) and in the system files
// of NVIDIA's AIConfigurator. Link bandwidth is one direction; makers quote twice that.
// MIG's seven compute and eight memory slices are not in those sources, and are an assumption.

#include <array>

#include "plenum/hardware/accelerator.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::catalog {

/// NVIDIA's data sheet and Bekman, 2026-12-25. Also sold with 16 GB.
inline constexpr accelerator v100_32gb{.name = "V100-SXM2-32GB",
                                       .memory = 32_GB,
                                       .memory_bandwidth = 900_GB_s,
                                       .peak = {.fp32 = 15.7_Tflop_s, .fp16 = 125_Tflop_s},
                                       .scale_up_bandwidth = 150_GB_s,
                                       .power = 300_W};

/// NVIDIA's data sheet and Bekman, 2026-12-25.
inline constexpr accelerator a100_40gb{.name = "A100-SXM-40GB",
                                       .memory = 40_GB,
                                       .memory_bandwidth = 1555_GB_s,
                                       .peak = {.fp32 = 19.5_Tflop_s,
                                                .tf32 = 156_Tflop_s,
                                                .fp16 = 312_Tflop_s,
                                                .bf16 = 312_Tflop_s,
                                                .int8 = 624_Tflop_s},
                                       .scale_up_bandwidth = 300_GB_s,
                                       .power = 400_W,
                                       .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25.
inline constexpr accelerator a100_80gb{.name = "A100-SXM-80GB",
                                       .memory = 80_GB,
                                       .memory_bandwidth = 2039_GB_s,
                                       .peak = {.fp32 = 19.5_Tflop_s,
                                                .tf32 = 156_Tflop_s,
                                                .fp16 = 312_Tflop_s,
                                                .bf16 = 312_Tflop_s,
                                                .int8 = 624_Tflop_s},
                                       .best_matmul = {.bf16 = 271.2_Tflop_s},
                                       .scale_up_bandwidth = 300_GB_s,
                                       .power = 400_W,
                                       .slices = gpu_slices{7, 8}};

/// Bekman, 2026-12-25. Its link is PCIe 4; its power was not found.
inline constexpr accelerator a100_pcie_80gb{.name = "A100-PCIe-80GB",
                                            .memory = 80_GB,
                                            .memory_bandwidth = 1940_GB_s,
                                            .peak = {.fp32 = 19.5_Tflop_s,
                                                     .tf32 = 156_Tflop_s,
                                                     .fp16 = 312_Tflop_s,
                                                     .bf16 = 312_Tflop_s,
                                                     .int8 = 624_Tflop_s},
                                            .best_matmul = {.bf16 = 252.9_Tflop_s},
                                            .scale_up_bandwidth = 32_GB_s,
                                            .slices = gpu_slices{7, 8}};

/// NVIDIA's data sheet, second-hand, 2026-12-25. Not the A10, which has 125 Tflop/s at 16 bits. Its
/// link is PCIe 4, and the driver reports 23,028 MiB.
inline constexpr accelerator a10g{
    .name = "A10G",
    .memory = 24_GB,
    .memory_bandwidth = 600_GB_s,
    .peak = {.tf32 = 35_Tflop_s, .fp16 = 70_Tflop_s, .bf16 = 70_Tflop_s},
    .scale_up_bandwidth = 32_GB_s,
    .power = 300_W};

/// AIConfigurator and NVIDIA's data sheet, 2026-12-25. Its link is PCIe 4.
inline constexpr accelerator l4{.name = "L4",
                                .memory = 24_GB,
                                .memory_bandwidth = 300_GB_s,
                                .peak = {.fp32 = 30.3_Tflop_s,
                                         .fp16 = 121_Tflop_s,
                                         .bf16 = 121_Tflop_s,
                                         .fp8 = 242_Tflop_s,
                                         .int8 = 242_Tflop_s},
                                .scale_up_bandwidth = 32_GB_s,
                                .power = 72_W};

/// AIConfigurator and Bekman, 2026-12-25. Its link is PCIe 4, and the driver reports 46,068 MiB.
inline constexpr accelerator l40s{.name = "L40S",
                                  .memory = 48_GB,
                                  .memory_bandwidth = 864_GB_s,
                                  .peak = {.fp32 = 91.6_Tflop_s,
                                           .tf32 = 183_Tflop_s,
                                           .fp16 = 362_Tflop_s,
                                           .bf16 = 362_Tflop_s,
                                           .fp8 = 733_Tflop_s,
                                           .int8 = 733_Tflop_s},
                                  .scale_up_bandwidth = 32_GB_s,
                                  .power = 350_W};

/// AIConfigurator and Bekman, 2026-12-25. Without an NVLink bridge: its link is PCIe 5.
inline constexpr accelerator h100_pcie{.name = "H100-PCIe",
                                       .memory = 80_GB,
                                       .memory_bandwidth = 2000_GB_s,
                                       .peak = {.fp32 = 51_Tflop_s,
                                                .tf32 = 378_Tflop_s,
                                                .fp16 = 756_Tflop_s,
                                                .bf16 = 756_Tflop_s,
                                                .fp8 = 1513_Tflop_s,
                                                .int8 = 1513_Tflop_s},
                                       .scale_up_bandwidth = 64_GB_s,
                                       .power = 350_W,
                                       .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25.
inline constexpr accelerator h100{.name = "H100-SXM",
                                  .memory = 80_GB,
                                  .memory_bandwidth = 3350_GB_s,
                                  .peak = {.fp32 = 67_Tflop_s,
                                           .tf32 = 494.5_Tflop_s,
                                           .fp16 = 989_Tflop_s,
                                           .bf16 = 989_Tflop_s,
                                           .fp8 = 1979_Tflop_s,
                                           .int8 = 1979_Tflop_s},
                                  .best_matmul = {.bf16 = 794.5_Tflop_s, .fp8 = 1402.6_Tflop_s},
                                  .scale_up_bandwidth = 450_GB_s,
                                  .power = 700_W,
                                  .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25. The SXM module.
inline constexpr accelerator h200{.name = "H200",
                                  .memory = 141_GB,
                                  .memory_bandwidth = 4800_GB_s,
                                  .peak = {.fp32 = 67_Tflop_s,
                                           .tf32 = 494.5_Tflop_s,
                                           .fp16 = 989_Tflop_s,
                                           .bf16 = 989_Tflop_s,
                                           .fp8 = 1979_Tflop_s,
                                           .int8 = 1979_Tflop_s},
                                  .best_matmul = {.bf16 = 794.5_Tflop_s, .fp8 = 1453.4_Tflop_s},
                                  .scale_up_bandwidth = 450_GB_s,
                                  .power = 700_W,
                                  .slices = gpu_slices{7, 8}};

/// Bekman, 2026-12-25. Power is set for the whole module with its CPU, so none is given.
inline constexpr accelerator gh200_96gb{.name = "GH200-96GB",
                                        .memory = 96_GB,
                                        .memory_bandwidth = 4000_GB_s,
                                        .peak = {.fp32 = 67_Tflop_s,
                                                 .tf32 = 494.5_Tflop_s,
                                                 .fp16 = 989_Tflop_s,
                                                 .bf16 = 989_Tflop_s,
                                                 .fp8 = 1979_Tflop_s,
                                                 .int8 = 1979_Tflop_s},
                                        .scale_up_bandwidth = 450_GB_s,
                                        .slices = gpu_slices{7, 8}};

/// Bekman, 2026-12-25. Power is set for the whole module; the matrix products were measured on one
/// of 900 W.
inline constexpr accelerator gh200_141gb{
    .name = "GH200-141GB",
    .memory = 141_GB,
    .memory_bandwidth = 4800_GB_s,
    .peak = {.fp32 = 67_Tflop_s,
             .tf32 = 494.5_Tflop_s,
             .fp16 = 989_Tflop_s,
             .bf16 = 989_Tflop_s,
             .fp8 = 1979_Tflop_s,
             .int8 = 1979_Tflop_s},
    .best_matmul = {.bf16 = 828.6_Tflop_s, .fp8 = 1535_Tflop_s},
    .scale_up_bandwidth = 450_GB_s,
    .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25. On an HGX board. Its memory bandwidth is also quoted as
/// 8,000 GB/s.
inline constexpr accelerator b200{.name = "B200",
                                  .memory = 180_GB,
                                  .memory_bandwidth = 7700_GB_s,
                                  .peak = {.fp32 = 80_Tflop_s,
                                           .tf32 = 1125_Tflop_s,
                                           .fp16 = 2250_Tflop_s,
                                           .bf16 = 2250_Tflop_s,
                                           .fp8 = 4500_Tflop_s,
                                           .int8 = 4500_Tflop_s,
                                           .fp4 = 9000_Tflop_s},
                                  .best_matmul = {.bf16 = 1745_Tflop_s, .fp8 = 3432.5_Tflop_s},
                                  .scale_up_bandwidth = 900_GB_s,
                                  .power = 1000_W,
                                  .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25. On an HGX board. The driver reports 275,040 MiB. Sources
/// differ on fp4 (12.6 to 15 Pflop/s), on int8, and on power (also 1,000 W).
inline constexpr accelerator b300{.name = "B300",
                                  .memory = 288_GB,
                                  .memory_bandwidth = 7750_GB_s,
                                  .peak = {.fp32 = 80_Tflop_s,
                                           .tf32 = 1125_Tflop_s,
                                           .fp16 = 2250_Tflop_s,
                                           .bf16 = 2250_Tflop_s,
                                           .fp8 = 4500_Tflop_s,
                                           .fp4 = 14000_Tflop_s},
                                  .best_matmul = {.bf16 = 1769_Tflop_s, .fp8 = 3353.3_Tflop_s},
                                  .scale_up_bandwidth = 900_GB_s,
                                  .power = 1100_W,
                                  .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25. One GPU of an NVL72 rack, not the superchip of two. The
/// driver reports 189,471 MiB.
inline constexpr accelerator gb200{.name = "GB200",
                                   .memory = 186_GB,
                                   .memory_bandwidth = 8000_GB_s,
                                   .peak = {.fp32 = 80_Tflop_s,
                                            .tf32 = 1250_Tflop_s,
                                            .fp16 = 2500_Tflop_s,
                                            .bf16 = 2500_Tflop_s,
                                            .fp8 = 5000_Tflop_s,
                                            .int8 = 5000_Tflop_s,
                                            .fp4 = 10000_Tflop_s},
                                   .best_matmul = {.bf16 = 1822_Tflop_s, .fp8 = 3615.6_Tflop_s},
                                   .scale_up_bandwidth = 900_GB_s,
                                   .power = 1200_W,
                                   .slices = gpu_slices{7, 8}};

/// AIConfigurator and Bekman, 2026-12-25. One GPU of an NVL72 rack. The driver reports 284,208 MiB.
/// Sources differ on int8.
inline constexpr accelerator gb300{.name = "GB300",
                                   .memory = 288_GB,
                                   .memory_bandwidth = 8000_GB_s,
                                   .peak = {.fp32 = 80_Tflop_s,
                                            .tf32 = 1250_Tflop_s,
                                            .fp16 = 2500_Tflop_s,
                                            .bf16 = 2500_Tflop_s,
                                            .fp8 = 5000_Tflop_s,
                                            .fp4 = 15000_Tflop_s},
                                   .scale_up_bandwidth = 900_GB_s,
                                   .power = 1400_W,
                                   .slices = gpu_slices{7, 8}};

/// Bekman, 2026-12-25. The whole module, which software sees as two devices of half each. 560 W is
/// its peak; its TDP is 500 W.
inline constexpr accelerator mi250x{
    .name = "MI250X",
    .memory = 128_GB,
    .memory_bandwidth = 3280_GB_s,
    .peak = {.fp32 = 47.9_Tflop_s, .fp16 = 383_Tflop_s, .bf16 = 383_Tflop_s, .int8 = 383_Tflop_s},
    .scale_up_bandwidth = 350_GB_s,
    .power = 560_W};

/// Bekman, 2026-12-25. A full mesh of 64 GB/s to each of 7 peers: a smaller group gets less.
inline constexpr accelerator mi300x{.name = "MI300X",
                                    .memory = 192_GB,
                                    .memory_bandwidth = 5300_GB_s,
                                    .peak = {.fp32 = 163.4_Tflop_s,
                                             .tf32 = 653.7_Tflop_s,
                                             .fp16 = 1307_Tflop_s,
                                             .bf16 = 1307_Tflop_s,
                                             .fp8 = 2610_Tflop_s,
                                             .int8 = 2600_Tflop_s},
                                    .best_matmul = {.bf16 = 668.4_Tflop_s},
                                    .scale_up_bandwidth = 448_GB_s,
                                    .power = 750_W};

/// Bekman, 2026-12-25. A full mesh of 64 GB/s to each of 7 peers: a smaller group gets less.
inline constexpr accelerator mi325x{.name = "MI325X",
                                    .memory = 256_GB,
                                    .memory_bandwidth = 6000_GB_s,
                                    .peak = {.fp32 = 163.4_Tflop_s,
                                             .tf32 = 653.7_Tflop_s,
                                             .fp16 = 1307_Tflop_s,
                                             .bf16 = 1307_Tflop_s,
                                             .fp8 = 2610_Tflop_s,
                                             .int8 = 2600_Tflop_s},
                                    .best_matmul = {.bf16 = 784.9_Tflop_s},
                                    .scale_up_bandwidth = 448_GB_s,
                                    .power = 1000_W};

/// Bekman, 2026-12-25. A full mesh of 76.5 GB/s to each of 7 peers: a smaller group gets less.
inline constexpr accelerator mi355x{.name = "MI355X",
                                    .memory = 288_GB,
                                    .memory_bandwidth = 8000_GB_s,
                                    .peak = {.fp32 = 157.3_Tflop_s,
                                             .fp16 = 2500_Tflop_s,
                                             .bf16 = 2500_Tflop_s,
                                             .fp8 = 5000_Tflop_s,
                                             .int8 = 5000_Tflop_s,
                                             .fp4 = 10100_Tflop_s},
                                    .best_matmul = {.bf16 = 1565_Tflop_s},
                                    .scale_up_bandwidth = 535.5_GB_s,
                                    .power = 1400_W};

/// Every accelerator above.
inline constexpr std::array accelerators{
    v100_32gb, a100_40gb, a100_80gb, a100_pcie_80gb, a10g,        l4,    l40s,
    h100_pcie, h100,      h200,      gh200_96gb,     gh200_141gb, b200,  b300,
    gb200,     gb300,     mi250x,    mi300x,         mi325x,      mi355x};

}  // namespace plenum::catalog

#pragma once

// NVIDIA's switch manuals and data sheets of 2026, as quoted by others and collected on 2026-12-25.
// A figure that was not found is absent.

#include <array>

#include "plenum/hardware/network_switch.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::catalog {

/// InfiniBand NDR, with 32 twin-port cages. NVIDIA, 2026.
inline constexpr network_switch qm9700{.name = "QM9700",
                                       .ports = 64,
                                       .port_speed = 400_Gbps,
                                       .ports_per_cage = 2,
                                       .power = 1.72_kW,
                                       .typical_power = 747_W,
                                       .weight = 14.8_kg,
                                       .rack_units = 1_U};

/// The externally managed QM9700. NVIDIA, 2026.
inline constexpr network_switch qm9790{.name = "QM9790",
                                       .ports = 64,
                                       .port_speed = 400_Gbps,
                                       .ports_per_cage = 2,
                                       .power = 1.61_kW,
                                       .typical_power = 640_W,
                                       .weight = 14.8_kg,
                                       .rack_units = 1_U};

/// InfiniBand XDR. NVIDIA, 2026. Its power, weight, height and cages were not found.
inline constexpr network_switch q3400{.name = "Q3400", .ports = 144, .port_speed = 800_Gbps};

/// Ethernet. NVIDIA, 2026. Its draw with optics was not found: give `fabric::optic_power`.
inline constexpr network_switch sn5600{.name = "SN5600",
                                       .ports = 64,
                                       .port_speed = 800_Gbps,
                                       .typical_power = 940_W,
                                       .weight = 23.5_kg,
                                       .rack_units = 2_U};

/// Ethernet. NVIDIA, 2026. The most is with 64 optical modules.
inline constexpr network_switch sn5610{.name = "SN5610",
                                       .ports = 64,
                                       .port_speed = 800_Gbps,
                                       .power = 2.08_kW,
                                       .typical_power = 900_W,
                                       .weight = 26.9_kg,
                                       .rack_units = 2_U};

/// Ethernet, for in-band management. NVIDIA, 2026.
inline constexpr network_switch sn4600c{.name = "SN4600C",
                                        .ports = 64,
                                        .port_speed = 100_Gbps,
                                        .typical_power = 466_W,
                                        .weight = 14.64_kg,
                                        .rack_units = 2_U};

/// Ethernet, for out-of-band management. NVIDIA, 2026. Its four 100 Gb/s uplinks are not counted.
inline constexpr network_switch sn2201{.name = "SN2201",
                                       .ports = 48,
                                       .port_speed = 1_Gbps,
                                       .typical_power = 98_W,
                                       .weight = 7.41_kg,
                                       .rack_units = 1_U};

/// Every switch above.
inline constexpr std::array switches{qm9700, qm9790, q3400, sn5600, sn5610, sn4600c, sn2201};

}  // namespace plenum::catalog

#pragma once

#include "plenum/facility.hpp"

namespace hall_check {

using namespace plenum::literals;

/// An invented 1 MW hall, a little over half full, with a liquid loop added later. Every figure is
/// an assumption.
inline constexpr plenum::data_hall sample_hall{
    .cooling = 1'300_kW,
    .racks = 80,
    .name = "the sample hall (its figures are assumptions)",
    .existing = {.power = 560_kW, .racks = 62},
    .chain =
        plenum::power_chain{
            .utility = {.apparent_rating = 2.5_MVA},
            .transformer = plenum::power_stage{.apparent_rating = 1.5_MVA,
                                               .units = 2,
                                               .redundancy = plenum::redundancy::two_n,
                                               .efficiency = 99_pct,
                                               .no_load_loss = 2_kW},
            .generator =
                plenum::power_stage{
                    .rating = 1_MW, .units = 3, .redundancy = plenum::redundancy::n_plus_1},
            .ups = plenum::power_stage{.rating = 250_kW,
                                       .units = 5,
                                       .redundancy = plenum::redundancy::n_plus_1,
                                       .efficiency = 97_pct,
                                       .no_load_loss = 2_kW},
            .pdu = plenum::power_stage{.apparent_rating = 300_kVA,
                                       .units = 8,
                                       .redundancy = plenum::redundancy::two_n,
                                       .efficiency = 98.5_pct},
            .fixed_draw = 20_kW},
    .feed = plenum::rack_feed{.circuit = {.phases = 3, .volts = 415_V, .breaker = 100_A},
                              .units = 6,
                              .redundancy = plenum::redundancy::two_n},
    .power_swing = 300_kW,
    .air_cooling = 800_kW,
    .rack_air_cooling = 25_kW,
    .airflow = 130'000_cfm,
    .inlet_temperature = 24_degC,
    .cdus = plenum::coolant_units{.rating = 200_kW,
                                  .units = 3,
                                  .redundancy = plenum::redundancy::n_plus_1},
    .coolant_temperature = 30_degC,
    .rack_units = 48_U,
    .rack_weight = 1'800_kg};

}  // namespace hall_check

#pragma once

// The kinds that equipment needs of a building. `facility_needs_of` fills them all at once.

#include "plenum/capacity/bundle.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum::kind {

// Power

/// What the IT equipment draws.
struct power_t : basic_kind<power_t, plenum::power, kind_domain::facility> {
  static constexpr const char* name = "power";
};
inline constexpr power_t power;

/// What the fullest rack draws for long.
struct rack_power_t
    : basic_kind<rack_power_t, plenum::power, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "rack power";
};
inline constexpr rack_power_t rack_power;

/// What the fullest rack draws for an instant, where that is more.
struct rack_peak_power_t
    : basic_kind<rack_peak_power_t, plenum::power, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "rack peak power";
};
inline constexpr rack_peak_power_t rack_peak_power;

/// How far transient peaks rise above the planned draw, if they all coincide.
struct power_swing_t : basic_kind<power_swing_t, plenum::power, kind_domain::facility> {
  static constexpr const char* name = "power swing";
};
inline constexpr power_swing_t power_swing;

// Cooling

/// All the heat to remove: the load on the chillers or dry coolers.
struct cooling_t : basic_kind<cooling_t, plenum::power, kind_domain::facility> {
  static constexpr const char* name = "cooling";
};
inline constexpr cooling_t cooling;

/// The part of the heat that is left to the room's air.
struct air_cooling_t : basic_kind<air_cooling_t, plenum::power, kind_domain::facility> {
  static constexpr const char* name = "air cooling";
};
inline constexpr air_cooling_t air_cooling;

/// The part of the heat that cold plates and rear doors pass to coolant distribution units.
struct liquid_cooling_t : basic_kind<liquid_cooling_t, plenum::power, kind_domain::facility> {
  static constexpr const char* name = "liquid cooling";
};
inline constexpr liquid_cooling_t liquid_cooling;

/// The heat that the fullest rack leaves to the room's air.
struct rack_air_cooling_t
    : basic_kind<rack_air_cooling_t, plenum::power, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "rack air cooling";
};
inline constexpr rack_air_cooling_t rack_air_cooling;

/// The cool air that the room must deliver.
struct airflow_t : basic_kind<airflow_t, volume_flow, kind_domain::facility> {
  static constexpr const char* name = "airflow";
};
inline constexpr airflow_t airflow;

/// The warmest air that the equipment accepts.
struct inlet_temperature_t
    : basic_kind<inlet_temperature_t, temperature, kind_domain::facility, kind_rule::at_most> {
  static constexpr const char* name = "inlet temperature";
};
inline constexpr inlet_temperature_t inlet_temperature;

/// The warmest coolant that the equipment accepts.
struct coolant_temperature_t
    : basic_kind<coolant_temperature_t, temperature, kind_domain::facility, kind_rule::at_most> {
  static constexpr const char* name = "coolant temperature";
};
inline constexpr coolant_temperature_t coolant_temperature;

// Space

/// Positions on the floor.
struct racks_t : basic_kind<racks_t, rack_count, kind_domain::facility> {
  static constexpr const char* name = "racks";
  static constexpr bool single_source = true;  // one hall's power cannot feed another's racks
};
inline constexpr racks_t racks;

/// The height of the equipment in the fullest cabinet.
struct rack_units_t
    : basic_kind<rack_units_t, rack_space, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "rack units";
};
inline constexpr rack_units_t rack_units;

/// The heaviest rack, with its cabinet.
struct rack_weight_t : basic_kind<rack_weight_t, mass, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "rack weight";
};
inline constexpr rack_weight_t rack_weight;

/// How many power supplies a node lacks for full speed once the spare circuits of its rack have
/// failed.
struct spare_power_supplies_t
    : basic_kind<spare_power_supplies_t, double, kind_domain::facility, kind_rule::at_least> {
  static constexpr const char* name = "spare power supplies";
  static constexpr bool never_supplied = true;
};
inline constexpr spare_power_supplies_t spare_power_supplies;

}  // namespace plenum::kind

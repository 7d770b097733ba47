#pragma once

// The names that models use for quantities.

#include "plenum/units/quantity.hpp"

namespace plenum {

/// In seconds. Under `using namespace std::chrono`, write `plenum::duration`.
using duration = quantity<dim::time>;

/// Events in a time: `120 / 1_month`.
using frequency = quantity<dim::frequency>;

/// GPUs in use or on offer. It is a level, so it may be fractional.
using gpu_count = quantity<dim::gpus>;

/// Processor cores, as a level that may be fractional.
using core_count = quantity<dim::cores>;

/// Nodes, as a level that may be fractional.
using node_count = quantity<dim::nodes>;

/// GPUs times a `duration`, in GPU-seconds.
using gpu_time = quantity<dim::gpu_time>;

/// Cores times a `duration`, in core-seconds.
using core_time = quantity<dim::core_time>;

/// Nodes times a `duration`, in node-seconds.
using node_time = quantity<dim::node_time>;

/// Floating-point operations. A multiply and an add are two.
using flop_count = quantity<dim::flop>;

/// Floating-point operations a second.
using flop_rate = quantity<dim::flop_rate>;

/// In bytes.
using data_size = quantity<dim::data>;

/// In bytes a second.
using bandwidth = quantity<dim::bandwidth>;

/// Ports of a switch or a fabric.
using port_count = quantity<dim::ports>;

/// Operations on storage, whatever their size.
using io_count = quantity<dim::io_operations>;

/// Operations on storage a second: IOPS.
using io_rate = quantity<dim::io_rate>;

/// Requests to a service.
using request_count = quantity<dim::requests>;

/// Requests a second.
using request_rate = quantity<dim::request_rate>;

/// Tokens of a language model.
using token_count = quantity<dim::tokens>;

/// Tokens a second.
using token_rate = quantity<dim::token_rate>;

/// Real power, and heat flow, in watts.
using power = quantity<dim::power>;

/// In joules.
using energy = quantity<dim::energy>;

/// In volt-amperes. Only a power factor makes them watts.
using apparent_power = quantity<dim::apparent_power>;

/// In volts. Times a `current` it is an `apparent_power`.
using voltage = quantity<dim::voltage>;

/// In amperes.
using current = quantity<dim::current>;

/// Between two `temperature`s, in kelvin.
using temperature_difference = quantity<dim::temperature_difference>;

/// In metres.
using length = quantity<dim::length>;

/// In square metres.
using area = quantity<dim::area>;

/// In cubic metres.
using volume = quantity<dim::volume>;

/// Of air or coolant, in cubic metres a second.
using volume_flow = quantity<dim::volume_flow>;

/// In kilograms.
using mass = quantity<dim::mass>;

/// In kilograms on a square metre.
using floor_loading = quantity<dim::floor_loading>;

/// Racks, or their positions on a floor.
using rack_count = quantity<dim::racks>;

/// Height in a cabinet, in U.
using rack_space = quantity<dim::rack_units>;

/// Mass of CO2 equivalent, in kilograms.
using emissions = quantity<dim::emissions>;

/// `emissions` for each unit of energy: `400_gCO2e / 1_kWh`.
using carbon_intensity = quantity<dim::carbon_intensity>;

/// Water used for each unit of energy: `1.8_L / 1_kWh`.
using water_intensity = quantity<dim::water_intensity>;

}  // namespace plenum

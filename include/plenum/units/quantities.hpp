#pragma once

// The names that models use for quantities.

#include "plenum/units/quantity.hpp"

namespace plenum {

/// Time and compute. A `gpu_time` is GPUs times a `duration`, and likewise for cores and nodes.
using duration = quantity<dim::time>;
using frequency = quantity<dim::frequency>;  ///< Events in a time: `120 / 1_month`.

using gpu_count = quantity<dim::gpus>;  ///< A level, so it may be fractional.
using core_count = quantity<dim::cores>;
using node_count = quantity<dim::nodes>;
using gpu_time = quantity<dim::gpu_time>;
using core_time = quantity<dim::core_time>;
using node_time = quantity<dim::node_time>;
using flop_count = quantity<dim::flop>;
using flop_rate = quantity<dim::flop_rate>;

/// Data, and moving it. The base units are bytes, ports and operations.
using data_size = quantity<dim::data>;
using bandwidth = quantity<dim::bandwidth>;
using port_count = quantity<dim::ports>;
using io_count = quantity<dim::io_operations>;
using io_rate = quantity<dim::io_rate>;

/// The service units of inference, and their rates.
using request_count = quantity<dim::requests>;
using request_rate = quantity<dim::request_rate>;
using token_count = quantity<dim::tokens>;
using token_rate = quantity<dim::token_rate>;

using power = quantity<dim::power>;  ///< Real power, and heat flow.
using energy = quantity<dim::energy>;
using apparent_power = quantity<dim::apparent_power>;
using voltage = quantity<dim::voltage>;
using current = quantity<dim::current>;
using temperature_difference = quantity<dim::temperature_difference>;

/// Space and weight, in SI base units. `rack_space` is height in a cabinet, in U.
using length = quantity<dim::length>;
using area = quantity<dim::area>;
using volume = quantity<dim::volume>;
using volume_flow = quantity<dim::volume_flow>;
using mass = quantity<dim::mass>;
using floor_loading = quantity<dim::floor_loading>;
using rack_count = quantity<dim::racks>;
using rack_space = quantity<dim::rack_units>;

using emissions = quantity<dim::emissions>;  ///< Mass of CO2 equivalent.
using carbon_intensity = quantity<dim::carbon_intensity>;
using water_intensity = quantity<dim::water_intensity>;

}  // namespace plenum

#pragma once

// Every named dimension. They share one header because naming one after its first use is an error.

#include <boost/units/physical_dimensions/current.hpp>
#include <boost/units/physical_dimensions/length.hpp>
#include <boost/units/physical_dimensions/mass.hpp>
#include <boost/units/physical_dimensions/temperature.hpp>
#include <boost/units/physical_dimensions/time.hpp>

#include "plenum/units/dimension.hpp"

namespace plenum {

/// Base of a currency. Its `symbol` is the ISO 4217 code.
template <class Tag, long Ordinal>
struct currency_dimension : base_dimension<Tag, Ordinal> {
  static constexpr bool is_currency = true;
};

#define PLENUM_WORDS(words, base_unit)       \
  static constexpr const char* name = words; \
  static constexpr const char* symbol = base_unit;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define PLENUM_SI(tag, boost_name, words, base_unit)                   \
  namespace dim {                                                      \
  struct tag {                                                         \
    using list = boost::units::boost_name##_dimension;                 \
    PLENUM_WORDS(words, base_unit)                                     \
  };                                                                   \
  }                                                                    \
  template <>                                                          \
  struct detail::base_tag<boost::units::boost_name##_base_dimension> { \
    using type = dim::tag;                                             \
  };

#define PLENUM_BASE(tag, parent, ordinal, words, base_unit) \
  namespace dim {                                           \
  struct tag : parent<tag, ordinal> {                       \
    PLENUM_WORDS(words, base_unit)                          \
  };                                                        \
  }

#define PLENUM_DERIVED(tag, operation, left, right, words, base_unit) \
  namespace dim {                                                     \
  struct tag {                                                        \
    using list = detail::list_##operation<left, right>;               \
    PLENUM_WORDS(words, base_unit)                                    \
  };                                                                  \
  }                                                                   \
  template <>                                                         \
  struct detail::tag_of<dim::tag::list> {                             \
    using type = dim::tag;                                            \
  };
// NOLINTEND(bugprone-macro-parentheses)

PLENUM_SI(time, time, "time", "s")
PLENUM_SI(length, length, "length", "m")
PLENUM_SI(mass, mass, "mass", "kg")
PLENUM_SI(current, current, "current", "A")
PLENUM_SI(temperature_difference, temperature, "temperature difference", "K")

PLENUM_BASE(gpus, base_dimension, 7001, "GPUs", "GPU")
PLENUM_BASE(cores, base_dimension, 7002, "cores", "core")
PLENUM_BASE(nodes, base_dimension, 7003, "nodes", "node")
PLENUM_BASE(racks, base_dimension, 7004, "racks", "rack")
PLENUM_BASE(rack_units, base_dimension, 7005, "rack units", "U")
PLENUM_BASE(ports, base_dimension, 7006, "ports", "port")
PLENUM_BASE(flop, base_dimension, 7007, "floating-point operations", "FLOP")
PLENUM_BASE(data, base_dimension, 7008, "data", "B")
PLENUM_BASE(io_operations, base_dimension, 7009, "I/O operations", "op")
PLENUM_BASE(requests, base_dimension, 7010, "requests", "req")
PLENUM_BASE(tokens, base_dimension, 7011, "tokens", "tok")
PLENUM_BASE(apparent_power, base_dimension, 7012, "apparent power", "VA")
PLENUM_BASE(emissions, base_dimension, 7013, "emissions", "kgCO2e")

PLENUM_BASE(us_dollars, currency_dimension, 7101, "US dollars", "USD")
PLENUM_BASE(euros, currency_dimension, 7102, "euros", "EUR")
PLENUM_BASE(pounds_sterling, currency_dimension, 7103, "pounds sterling", "GBP")
PLENUM_BASE(yen, currency_dimension, 7104, "yen", "JPY")

PLENUM_DERIVED(frequency, quotient, detail::dimensionless, time, "frequency", "/s")
PLENUM_DERIVED(gpu_time, product, gpus, time, "GPU time", "GPU-s")
PLENUM_DERIVED(core_time, product, cores, time, "core time", "core-s")
PLENUM_DERIVED(node_time, product, nodes, time, "node time", "node-s")
PLENUM_DERIVED(flop_rate, quotient, flop, time, "compute rate", "FLOP/s")
PLENUM_DERIVED(bandwidth, quotient, data, time, "bandwidth", "B/s")
PLENUM_DERIVED(io_rate, quotient, io_operations, time, "I/O rate", "IOPS")
PLENUM_DERIVED(request_rate, quotient, requests, time, "request rate", "req/s")
PLENUM_DERIVED(token_rate, quotient, tokens, time, "token rate", "tok/s")
PLENUM_DERIVED(area, product, length, length, "area", "m2")
PLENUM_DERIVED(volume, product, area, length, "volume", "m3")
PLENUM_DERIVED(volume_flow, quotient, volume, time, "flow", "m3/s")
PLENUM_DERIVED(floor_loading, quotient, mass, area, "floor loading", "kg/m2")
PLENUM_DERIVED(speed, quotient, length, time, "speed", "m/s")
PLENUM_DERIVED(specific_energy, product, speed, speed, "specific energy", "J/kg")
PLENUM_DERIVED(energy, product, mass, specific_energy, "energy", "J")
PLENUM_DERIVED(power, quotient, energy, time, "power", "W")
PLENUM_DERIVED(carbon_intensity, quotient, emissions, energy, "carbon intensity", "kgCO2e/J")
PLENUM_DERIVED(water_intensity, quotient, volume, energy, "water intensity", "m3/J")
// Volts times amperes are volt-amperes here: only a power factor makes them watts.
PLENUM_DERIVED(voltage, quotient, apparent_power, current, "voltage", "V")

#undef PLENUM_WORDS
#undef PLENUM_SI
#undef PLENUM_BASE
#undef PLENUM_DERIVED

}  // namespace plenum

#pragma once

// The bridge to boost::units::quantity, for every dimension that both libraries have: the SI ones,
// voltage, absolute temperature, data and bandwidth.

#include <type_traits>

#include <boost/units/absolute.hpp>
#include <boost/units/quantity.hpp>
#include <boost/units/systems/information/byte.hpp>
#include <boost/units/systems/si/electric_potential.hpp>
#include <boost/units/systems/si/temperature.hpp>
#include <boost/units/systems/si/time.hpp>

#include "plenum/units/quantities.hpp"
#include "plenum/units/temperature.hpp"

namespace plenum {
namespace detail {

using boost_bytes = boost::units::information::hu::byte::info;
using boost_byte_rate =
    boost::units::divide_typeof_helper<boost_bytes, boost::units::si::time>::type;

/// The Boost unit that equals a dimension's base unit.
template <class D>
struct boost_unit {
  using type = boost::units::unit<typename D::list, boost::units::si::system>;
};
template <>
struct boost_unit<dim::voltage> {
  using type = boost::units::si::electric_potential;
};
template <>
struct boost_unit<dim::data> {
  using type = boost_bytes;
};
template <>
struct boost_unit<dim::bandwidth> {
  using type = boost_byte_rate;
};

template <class List>
struct from_boost_list : tag_of<List> {};
template <>
struct from_boost_list<boost::units::electric_potential_dimension> {
  using type = dim::voltage;
};
template <>
struct from_boost_list<boost_bytes::dimension_type> {
  using type = dim::data;
};
template <>
struct from_boost_list<boost_byte_rate::dimension_type> {
  using type = dim::bandwidth;
};

template <class List>
inline constexpr bool all_si = true;
template <class Item, class Rest>
inline constexpr bool all_si<boost::units::list<Item, Rest>> =
    Item::tag_type::value < 0 && all_si<Rest>;

template <class D>
concept known_to_boost = all_si<typename boost_unit<D>::type::dimension_type>;

using boost_kelvin = boost::units::absolute<boost::units::si::temperature>;

}  // namespace detail

/// In SI units, with data in bytes. Boost has no GPUs, tokens, kVA or money.
template <detail::known_to_boost D>
[[nodiscard]] constexpr auto to_boost(quantity<D> value) {
  return boost::units::quantity<typename detail::boost_unit<D>::type>::from_value(value.base);
}

[[nodiscard]] constexpr auto to_boost(temperature value) {
  return boost::units::quantity<detail::boost_kelvin>::from_value(value.base);
}

/// From any unit that Boost can convert to SI.
template <class Unit, class Value>
[[nodiscard]] constexpr auto from_boost(const boost::units::quantity<Unit, Value>& value) {
  using dimension = typename detail::from_boost_list<typename Unit::dimension_type>::type;
  using base_unit = typename detail::boost_unit<dimension>::type;
  return quantity<dimension>{boost::units::quantity<base_unit>(value).value()};
}

template <class Unit, class Value>
[[nodiscard]] constexpr temperature from_boost(
    const boost::units::quantity<boost::units::absolute<Unit>, Value>& value) {
  return temperature{boost::units::quantity<detail::boost_kelvin>(value).value()};
}

}  // namespace plenum

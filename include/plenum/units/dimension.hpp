#pragma once

// Dimensions as short tags over Boost.Units' algebra. The tags keep compiler errors readable.

#include <cstdint>
#include <type_traits>

#include <boost/units/base_dimension.hpp>
#include <boost/units/dimension.hpp>

namespace plenum {

/// What is known of a dimension at run time.
struct dimension_info {
  const char* name;         ///< In words: "power".
  const char* symbol;       ///< Of the base unit: "W".
  std::uint64_t signature;  ///< Equal for equal dimensions; that of a product is the sum.
};

/// Base of a dimension that no other is made of. `Tag` adds a `name` and a `symbol`.
/// `Ordinal` must be unique in the program; choose yours from 1 to 6999.
template <class Tag, long Ordinal>
struct base_dimension : boost::units::base_dimension<Tag, Ordinal> {
  using list = typename boost::units::base_dimension<Tag, Ordinal>::dimension_type;
};

namespace dim {

/// A base dimension raised to a whole power.
template <class Base, int Exponent>
struct factor {};

/// A product of factors that has no name of its own.
template <class... Factors>
struct derived;

struct mass;
struct length;
struct time;

}  // namespace dim

namespace detail {

template <class A, class B>
using list_product = typename boost::mpl::times<typename A::list, typename B::list>::type;

template <class A, class B>
using list_quotient = typename boost::mpl::divides<typename A::list, typename B::list>::type;

struct dimensionless {
  using list = boost::units::dimensionless_type;
};

/// The tag of a Boost base dimension. Ours and users' are their own tags.
template <class BoostBase>
struct base_tag {
  using type = BoostBase;
};

template <class List, class... Factors>
struct to_factors {
  using type = dim::derived<Factors...>;
};

template <class Base, class Exponent, class Rest, class... Factors>
struct to_factors<boost::units::list<boost::units::dim<Base, Exponent>, Rest>, Factors...>
    : to_factors<Rest, Factors...,
                 dim::factor<typename base_tag<Base>::type, Exponent::Numerator>> {
  static_assert(Exponent::Denominator == 1, "plenum has no fractional powers of a dimension");
};

template <class Derived>
struct simplify {
  using type = Derived;
};

template <class Base>
struct simplify<dim::derived<dim::factor<Base, 1>>> {
  using type = Base;
};

/// The one tag that stands for a Boost dimension list. Specialised for each named dimension.
template <class List>
struct tag_of : simplify<typename to_factors<List>::type> {};

template <class... Factors>
struct to_list : dimensionless {};

template <class Base, int Exponent, class... Rest>
struct to_list<dim::factor<Base, Exponent>, Rest...> {
  using list = boost::units::list<boost::units::dim<typename Base::list::item::tag_type,
                                                    boost::units::static_rational<Exponent>>,
                                  typename to_list<Rest...>::list>;
};

/// Spreads ordinals over 64 bits (the SplitMix64 finaliser), so that sums of a few do not collide.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

template <class List>
inline constexpr std::uint64_t signature_of = 0;

template <class Base, class Exponent, class Rest>
inline constexpr std::uint64_t
    signature_of<boost::units::list<boost::units::dim<Base, Exponent>, Rest>> =
        scramble(static_cast<std::uint64_t>(Base::value)) *
            static_cast<std::uint64_t>(Exponent::Numerator) +
        signature_of<Rest>;

/// Builds a symbol such as "shots/s" at compile time.
struct symbol_builder {
  static constexpr int capacity = 96;
  char text[capacity] = {};  // NOLINT(*-avoid-c-arrays): <array> would slow every include
  int size = 0;

  constexpr void add(char separator, const char* symbol, int times) {
    for (int i = 0; i < times; ++i) {
      if (size > 0 || separator == '/') text[size++] = separator;
      for (const char* c = symbol; *c != '\0'; ++c) text[size++] = *c;
    }
  }
};

template <class Base>
inline constexpr bool is_mechanical =
    std::is_same_v<Base, dim::mass> || std::is_same_v<Base, dim::length> ||
    std::is_same_v<Base, dim::time>;

template <class Dimension>
inline constexpr symbol_builder built_symbol{};

template <class... Bases, int... Exponents>
inline constexpr symbol_builder built_symbol<dim::derived<dim::factor<Bases, Exponents>...>> = [] {
  // Where kg, m and s make up watts or joules, say so: "W/rack", not "m-m-kg/s/s/s/rack".
  const int kg = (0 + ... + (std::is_same_v<Bases, dim::mass> ? Exponents : 0));
  const int m = (0 + ... + (std::is_same_v<Bases, dim::length> ? Exponents : 0));
  const int s = (0 + ... + (std::is_same_v<Bases, dim::time> ? Exponents : 0));
  const int powers = m == 2 * kg ? kg : 0;
  const int seconds_each = s == -2 * kg ? -2 : -3;
  symbol_builder symbol;
  for (int sign = 1; sign >= -1; sign -= 2) {
    const char separator = sign > 0 ? '-' : '/';
    symbol.add(separator, seconds_each == -2 ? "J" : "W", sign * powers);
    symbol.add(separator, "kg", sign * (kg - powers));
    symbol.add(separator, "m", sign * (m - 2 * powers));
    (symbol.add(separator, Bases::symbol, is_mechanical<Bases> ? 0 : sign * Exponents), ...);
    symbol.add(separator, "s", sign * (s - seconds_each * powers));
  }
  return symbol;
}();

}  // namespace detail

/// The dimension of a product or quotient that the library has no name for.
template <class... Factors>
struct dim::derived : detail::to_list<Factors...> {};

/// The name, symbol and signature of a dimension.
template <class Dimension>
inline constexpr dimension_info dimension_info_of{Dimension::name, Dimension::symbol,
                                                  detail::signature_of<typename Dimension::list>};

template <class... Factors>
inline constexpr dimension_info dimension_info_of<dim::derived<Factors...>>{
    detail::built_symbol<dim::derived<Factors...>>.text,
    detail::built_symbol<dim::derived<Factors...>>.text,
    detail::signature_of<typename dim::derived<Factors...>::list>};

}  // namespace plenum

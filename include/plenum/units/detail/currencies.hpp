#pragma once

// What reading and printing money have in common.

#include <array>
#include <string_view>

#include "plenum/units/money.hpp"

namespace plenum::detail {

struct currency_sign {
  std::string_view sign;
  std::string_view code;
};

/// The signs that are read and printed. Other currencies go by their code; "¥" has two.
inline constexpr auto currency_signs =
    std::to_array<currency_sign>({{"$", "USD"}, {"€", "EUR"}, {"£", "GBP"}});

/// The currency among a dimension's factors; no `type` if it has none.
template <class Factors>
struct currency_factor {};

template <class First, class... Rest>
struct currency_factor<dim::derived<First, Rest...>> : currency_factor<dim::derived<Rest...>> {};

template <class Base, class... Rest>
requires Base::is_currency struct currency_factor<dim::derived<dim::factor<Base, 1>, Rest...>> {
  using type = quantity<Base>;
};

/// What a quantity such as `0.12_usd / 1_kWh` is the price of.
template <class Q>
using priced_unit =
    per<typename currency_factor<typename to_factors<typename Q::dimension::list>::type>::type, Q>;

template <class Q>
concept is_priced = requires {
  typename priced_unit<Q>;
};

}  // namespace plenum::detail

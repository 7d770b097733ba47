#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include "plenum/capacity/kind.hpp"

namespace plenum {
namespace detail {

/// One kind's amount, in base units. An absent amount is zero.
struct slot {
  double value = 0;
  bool present = false;
  bool partial = false;  ///< Some of the amount is unknown, and `value` is the rest.
};

template <class K, class... Kinds>
inline constexpr bool is_one_of = (std::is_same_v<K, Kinds> || ...);

template <class K, class... Kinds>
inline constexpr std::size_t index_of = [] {
  std::size_t index = 0;
  static_cast<void>(((std::is_same_v<K, Kinds> || (++index, false)) || ...));
  return index;
}();

template <class Bundle, class... More>
struct extended {
  using type = Bundle;
};

template <class... Kinds, class Next, class... More>
struct extended<bundle<Kinds...>, Next, More...>
    : extended<
          std::conditional_t<is_one_of<Next, Kinds...>, bundle<Kinds...>, bundle<Kinds..., Next>>,
          More...> {};

template <class T>
inline constexpr bool is_bundle = false;
template <class... Kinds>
inline constexpr bool is_bundle<bundle<Kinds...>> = true;

/// The library's access to a bundle's amounts, once they are checked.
struct slots {
  template <class K, class... Kinds>
  PLENUM_INLINE static constexpr slot get(const bundle<Kinds...>& from) {
    if constexpr (is_one_of<K, Kinds...>) {
      return from.slots_[index_of<K, Kinds...>];
    } else {
      return {};
    }
  }

  /// A bundle of `make(kind)` for each kind.
  template <class... Kinds, class Make>
  PLENUM_INLINE static constexpr bundle<Kinds...> build(
      std::type_identity<bundle<Kinds...>> /*type*/, [[maybe_unused]] Make make) {
    bundle<Kinds...> result;
    result.slots_ = {make(Kinds{})...};
    return result;
  }
};

template <class K>
concept has_single_source = requires {
  requires K::single_source;
};

/// Totals add. Otherwise needs keep the strictest value, and supplies the weakest.
template <bool AreNeeds, class... A, class... B>
PLENUM_INLINE constexpr auto merge(const bundle<A...>& left, const bundle<B...>& right) {
  using merged = typename extended<bundle<A...>, B...>::type;
  return slots::build(std::type_identity<merged>{}, [&]<class K>(K) PLENUM_INLINE -> slot {
    if constexpr (!AreNeeds && is_one_of<K, A...> && is_one_of<K, B...>) {
      static_assert(
          !has_single_source<K>,
          "two resources provide a kind that does not add up across places, as two halls do: "
          "put each in an estate of its own");
    }
    const slot a = slots::get<K>(left);
    const slot b = slots::get<K>(right);
    if (!a.present) return b;
    if (!b.present) return a;
    const bool partial = a.partial || b.partial;
    if (K::rule == kind_rule::total) return {a.value + b.value, true, partial};
    const bool larger = (K::rule == kind_rule::at_least) == AreNeeds;
    return {larger ? (std::max)(a.value, b.value) : (std::min)(a.value, b.value), true, partial};
  });
}

template <class K>
constexpr bundle<K> unknown_amount() {
  return slots::build(std::type_identity<bundle<K>>{}, [](K) {
    return slot{K::rule == kind_rule::at_most ? infinity : 0, true, true};
  });
}

}  // namespace detail

/// One amount for each of some kinds, any of which may be absent. Make one by adding:
/// `kind::gpus(8_gpu) + kind::power(10.2_kW)`.
template <class... Kinds>
class bundle {
 public:
  /// Every kind absent.
  constexpr bundle() = default;

  template <class... Values>
  requires(sizeof...(Values) == 1 && sizeof...(Kinds) == 1) PLENUM_INLINE
      constexpr explicit bundle(Values... amount)
      : slots_{detail::slot{detail::base_of<typename Kinds::value_type>(amount), true}...} {
    (detail::require_non_negative(Kinds::name, amount), ...);
  }

  /// The amount of a kind, if the bundle has one and all of it is known.
  template <resource_kind K>
  [[nodiscard]] constexpr std::optional<typename K::value_type> find(K /*kind*/) const {
    const detail::slot amount = detail::slots::get<K>(*this);
    if (!amount.present || amount.partial) return std::nullopt;
    return typename K::value_type{amount.value};
  }

  /// The amount of a kind. It is an error if it is absent.
  template <resource_kind K>
  [[nodiscard]] constexpr typename K::value_type operator[](K kind) const {
    static_assert(detail::is_one_of<K, Kinds...>, "this bundle does not hold that kind");
    return detail::require_known(K::name, find(kind));
  }

  /// The same amounts without one kind.
  template <resource_kind K>
  [[nodiscard]] constexpr bundle without(K /*kind*/) const {
    return detail::slots::build(std::type_identity<bundle>{}, [this]<class Held>(Held) {
      return std::is_same_v<Held, K> ? detail::slot{} : detail::slots::get<Held>(*this);
    });
  }

 private:
  friend struct detail::slots;

  std::array<detail::slot, sizeof...(Kinds)> slots_{};
};

/// Any `bundle`.
template <class T>
concept any_bundle = detail::is_bundle<std::remove_cvref_t<T>>;

/// Totals add, and kinds that must fit keep the strictest value.
template <class... A, class... B>
[[nodiscard]] PLENUM_INLINE constexpr auto operator+(const bundle<A...>& left,
                                                     const bundle<B...>& right) {
  return detail::merge<true>(left, right);
}

/// Scales the totals. Kinds that must fit stay as they are, except that zero work needs nothing.
template <class... Kinds>
[[nodiscard]] PLENUM_INLINE constexpr bundle<Kinds...> operator*(const bundle<Kinds...>& amounts,
                                                                 double factor) {
  detail::require_non_negative("the factor of a bundle", factor);
  return detail::slots::build(std::type_identity<bundle<Kinds...>>{},
                              [&]<class K>(K) PLENUM_INLINE {
                                detail::slot amount = detail::slots::get<K>(amounts);
                                if (K::rule == kind_rule::total) {
                                  amount.value *= factor;
                                  amount.partial = amount.partial && factor > 0;
                                  return amount;
                                }
                                return factor > 0 ? amount : detail::slot{};
                              });
}

template <class... Kinds>
[[nodiscard]] PLENUM_INLINE constexpr bundle<Kinds...> operator*(double factor,
                                                                 const bundle<Kinds...>& amounts) {
  return amounts * factor;
}

}  // namespace plenum

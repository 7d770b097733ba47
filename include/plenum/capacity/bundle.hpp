#pragma once

#include <algorithm>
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

/// A bundle's slots are base classes, found by overloading. That takes one instantiation for each
/// kind, where an index takes one for each kind of each bundle.
template <class K>
struct slot_for {
  slot amount;
};
struct no_slot {};
template <class... Kinds>
struct slot_set : no_slot, slot_for<Kinds>... {};

/// Call as `pick<K>(set, 0)`.
template <class K>
PLENUM_INLINE constexpr slot pick(const slot_for<K>& held, int /*preferred*/) {
  return held.amount;
}
template <class K>
PLENUM_INLINE constexpr slot pick(const no_slot& /*none*/, long /*fallback*/) {
  return {};
}

template <class K, class... Kinds>
inline constexpr bool is_one_of = (std::is_same_v<K, Kinds> || ...);

template <class K, class... Kinds>
inline constexpr std::size_t index_of = [] {
  std::size_t index = 0;
  static_cast<void>(((std::is_same_v<K, Kinds> || (++index, false)) || ...));
  return index;
}();

/// Adds to a bundle's type the kinds that it lacks.
template <class Bundle, class... More>
struct extended {
  using type = Bundle;
};
template <class... Kinds, class Next, class... More>
struct extended<bundle<Kinds...>, Next, More...> : extended<bundle<Kinds..., Next>, More...> {};
template <class... Kinds, class Next, class... More>
requires is_one_of<Next, Kinds...>
struct extended<bundle<Kinds...>, Next, More...> : extended<bundle<Kinds...>, More...> {
};

template <class T>
inline constexpr bool is_bundle = false;
template <class... Kinds>
inline constexpr bool is_bundle<bundle<Kinds...>> = true;

/// Totals add. Otherwise needs keep the strictest value, and supplies the weakest.
PLENUM_INLINE constexpr slot merged(slot a, slot b, kind_rule rule, bool are_needs) {
  if (!a.present) return b;
  if (!b.present) return a;
  const bool partial = a.partial || b.partial;
  if (rule == kind_rule::total) return {a.value + b.value, true, partial};
  const bool larger = (rule == kind_rule::at_least) == are_needs;
  return {larger ? (std::max)(a.value, b.value) : (std::min)(a.value, b.value), true, partial};
}

PLENUM_INLINE constexpr slot multiplied(slot amount, double factor, kind_rule rule) {
  if (rule != kind_rule::total) return factor > 0 ? amount : slot{};
  return {amount.value * factor, amount.present, amount.partial && factor > 0};
}

/// The library's access to a bundle's amounts, once they are checked.
struct slots {
  template <class K, class Bundle>
  PLENUM_INLINE static constexpr slot get(const Bundle& from) {
    return pick<K>(from.slots_, 0);
  }

  /// A bundle of `make(kind)` for each kind.
  template <class... Kinds, class Make>
  PLENUM_INLINE static constexpr bundle<Kinds...> build(
      std::type_identity<bundle<Kinds...>> /*type*/, [[maybe_unused]] Make make) {
    return {slots{}, {{}, {make(Kinds{})}...}};
  }

  template <class... Kinds, class A, class B>
  PLENUM_INLINE static constexpr bundle<Kinds...> merge(const bundle<Kinds...>* /*type*/,
                                                        [[maybe_unused]] const A& left,
                                                        [[maybe_unused]] const B& right,
                                                        [[maybe_unused]] bool are_needs) {
    return {slots{},
            {{},
             {merged(pick<Kinds>(left.slots_, 0), pick<Kinds>(right.slots_, 0), Kinds::rule,
                     are_needs)}...}};
  }

  template <class... Kinds>
  PLENUM_INLINE static constexpr bundle<Kinds...> multiply(
      [[maybe_unused]] const bundle<Kinds...>& amounts, [[maybe_unused]] double factor) {
    return {slots{}, {{}, {multiplied(pick<Kinds>(amounts.slots_, 0), factor, Kinds::rule)}...}};
  }

  /// The sum of single, different kinds in one pass. `+` would make a type and a copy for each
  /// partial sum, which both a compiler and a sweep over a million designs would feel.
  template <class... Kinds>
  PLENUM_INLINE static constexpr bundle<Kinds...> gather(const bundle<Kinds>&... parts) {
    return {slots{}, {{}, {parts.slots_.amount}...}};
  }

  template <class K>
  PLENUM_INLINE static constexpr bundle<K> only(slot amount) {
    return {slots{}, {{}, {amount}}};
  }
};

template <class K>
concept has_single_source = requires {
  requires K::single_source;
};

/// What two resources provide together.
template <class... A, class... B>
PLENUM_INLINE constexpr auto joint_supply(const bundle<A...>& left, const bundle<B...>& right) {
  static_assert(!((has_single_source<A> && is_one_of<A, B...>) || ...),
                "two resources provide a kind that does not add up across places, as two halls do: "
                "put each in an estate of its own");
  constexpr const typename extended<bundle<A...>, B...>::type* type = nullptr;
  return slots::merge(type, left, right, false);
}

template <class K>
constexpr bundle<K> unknown_amount() {
  return slots::only<K>({K::rule == kind_rule::at_most ? infinity : 0, true, true});
}

template <class K>
PLENUM_INLINE constexpr bundle<K> known_amount(typename K::value_type amount) {
  require_non_negative(K::name, amount);
  return slots::only<K>({base_of(amount), true});
}

}  // namespace detail

/// One amount for each of some kinds, any of which may be absent. Make one by adding:
/// `kind::gpus(8_gpu) + kind::power(10.2_kW)`.
template <class... Kinds>
class bundle {
 public:
  /// Every kind absent.
  constexpr bundle() = default;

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
    bundle rest = *this;
    if constexpr (detail::is_one_of<K, Kinds...>)
      static_cast<detail::slot_for<K>&>(rest.slots_) = {};
    return rest;
  }

 private:
  friend struct detail::slots;

  PLENUM_INLINE constexpr bundle(detail::slots /*key*/, const detail::slot_set<Kinds...>& amounts)
      : slots_(amounts) {}

  detail::slot_set<Kinds...> slots_{};
};

/// Any `bundle`.
template <class T>
concept any_bundle = detail::is_bundle<std::remove_cvref_t<T>>;

/// Totals add, and kinds that must fit keep the strictest value.
template <class... A, class... B>
[[nodiscard]] PLENUM_INLINE constexpr auto operator+(const bundle<A...>& left,
                                                     const bundle<B...>& right) {
  constexpr const typename detail::extended<bundle<A...>, B...>::type* type = nullptr;
  return detail::slots::merge(type, left, right, true);
}

/// Scales the totals. Kinds that must fit stay as they are, except that zero work needs nothing.
template <class... Kinds>
[[nodiscard]] PLENUM_INLINE constexpr bundle<Kinds...> operator*(const bundle<Kinds...>& amounts,
                                                                 double factor) {
  detail::require_non_negative("the factor of a bundle", factor);
  return detail::slots::multiply(amounts, factor);
}

template <class... Kinds>
[[nodiscard]] PLENUM_INLINE constexpr bundle<Kinds...> operator*(double factor,
                                                                 const bundle<Kinds...>& amounts) {
  return amounts * factor;
}

}  // namespace plenum

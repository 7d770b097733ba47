#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// The part of the system that a limit belongs to, and so who can lift it.
enum class kind_domain : unsigned char {
  compute,
  fabric,
  storage,
  scheduler,
  operations,
  facility
};

/// How needs of one kind combine, and how they are met.
enum class kind_rule : unsigned char {
  total,     ///< Needs add up, as power does.
  at_least,  ///< The supply must reach the largest need, as a GPU's memory must.
  at_most    ///< The supply must stay within the smallest need, as coolant temperature must.
};

/// A kind's description at run time. Kinds are told apart by name, so names must be unique.
struct kind_info {
  const char* name;
  kind_domain domain;
  kind_rule rule;
  const dimension_info* dimension;
};

/// Something that can run out. Derive from `basic_kind` to make one.
template <class K>
concept resource_kind = requires {
  typename K::value_type;
  { K::name } -> std::convertible_to<const char*>;
  { K::domain } -> std::convertible_to<kind_domain>;
  { K::rule } -> std::convertible_to<kind_rule>;
};

/// The description that the limits of a kind point to.
template <resource_kind K>
inline constexpr kind_info kind_info_of{K::name, K::domain, K::rule,
                                        &detail::info_of<typename K::value_type>};

template <class... Kinds>
class bundle;

namespace detail {
template <class K>
constexpr bundle<K> unknown_amount();
template <class K>
PLENUM_INLINE constexpr bundle<K> known_amount(typename K::value_type amount);
}  // namespace detail

/// The base of a kind. `Value` is a quantity, a temperature or a double, and is a rate or a level:
/// GPU-hours a month are GPUs. `Self` adds a `name`, and may set `never_supplied` (any need of it
/// fails) or `single_source` (only one resource in an assessment may provide it).
template <class Self, class Value, kind_domain Domain, kind_rule Rule = kind_rule::total>
struct basic_kind {
  using value_type = Value;
  static constexpr kind_domain domain = Domain;
  static constexpr kind_rule rule = Rule;

  /// A bundle of this kind alone: `kind::power(10_kW)`.
  PLENUM_INLINE constexpr bundle<Self> operator()(Value amount) const {
    return detail::known_amount<Self>(amount);
  }

  /// Without a value, the kind is absent from the bundle.
  PLENUM_INLINE constexpr bundle<Self> operator()(const std::optional<Value>& amount) const {
    return amount ? detail::known_amount<Self>(*amount) : bundle<Self>{};
  }

  /// For a need that exists although its size may be unknown, as a node's weight does. Without a
  /// value its limit is unchecked, unless the known needs of this kind already fail.
  [[nodiscard]] PLENUM_INLINE constexpr bundle<Self> or_unknown(
      const std::optional<Value>& amount) const {
    return amount ? detail::known_amount<Self>(*amount) : detail::unknown_amount<Self>();
  }
};

/// Some kinds, as a type.
template <resource_kind... Kinds>
struct kind_set {};

}  // namespace plenum

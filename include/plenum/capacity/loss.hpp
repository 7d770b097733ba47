#pragma once

#include <algorithm>
#include <concepts>
#include <string_view>
#include <tuple>

#include "plenum/capacity/detail/unpack.hpp"
#include "plenum/capacity/resource.hpp"

namespace plenum {
namespace detail {

template <class L, class K>
concept can_lower = K::rule !=
                    kind_rule::at_most&& requires(const L& step, typename K::value_type left) {
  { step.lost(left) } -> std::convertible_to<typename K::value_type>;
};

template <class L, class Set>
inline constexpr bool can_lower_all = false;
template <class L, class... Kinds>
inline constexpr bool can_lower_all<L, kind_set<Kinds...>> = (can_lower<L, Kinds> && ...);

template <class K, class Set>
inline constexpr bool is_in_set = false;
template <class K, class... Kinds>
inline constexpr bool is_in_set<K, kind_set<Kinds...>> = is_one_of<K, Kinds...>;

}  // namespace detail

/// A step from nominal towards effective supply. It has a `name`, the `kind_set` that it
/// `lowers`, and for each of them `lost(amount)`: what it takes from the amount that is left.
template <class L>
concept loss = requires(const L& step) {
  { step.name } -> std::convertible_to<std::string_view>;
  typename L::lowers;
  requires detail::can_lower_all<L, typename L::lowers>;
};

/// Losses in the order in which they apply, made with `|`.
template <loss... Losses>
struct loss_chain {
  std::tuple<Losses...> steps;
};

namespace detail {

/// Calls `on_step(name, lost)` for each loss that lowers `K`, and returns what is left.
template <class K, class... Losses, class OnStep>
PLENUM_INLINE constexpr double apply_losses(double nominal, const loss_chain<Losses...>& chain,
                                            OnStep on_step) {
  double left = nominal;
  [[maybe_unused]] const auto apply = [&]<class L>(const L& step) PLENUM_INLINE {
    if constexpr (is_in_set<K, typename L::lowers>) {
      const typename K::value_type wanted = step.lost(typename K::value_type{left});
      require_non_negative("a loss", wanted);
      const double lost = (std::min)(base_of(wanted), left);
      on_step(std::string_view(step.name), lost);
      left -= lost;
    }
  };
  unpack([&](const Losses&... step) PLENUM_INLINE { (apply(step), ...); }, chain.steps);
  return left;
}

}  // namespace detail

/// A resource after its losses, made by `resource | losses`. Only its supply is lower: the hardware
/// needs as much power and space as before.
template <resource R, loss... Losses>
struct effective_supply {
  R nominal;
  loss_chain<Losses...> losses;

  /// What the losses leave of each kind that they lower, and all of the others.
  [[nodiscard]] PLENUM_INLINE constexpr auto provides() const {
    const auto supply = nominal.provides();
    return detail::slots::build(
        std::type_identity<std::remove_const_t<decltype(supply)>>{}, [&]<class K>(K) PLENUM_INLINE {
          detail::slot amount = detail::slots::get<K>(supply);
          amount.value =
              detail::apply_losses<K>(amount.value, losses, [](std::string_view, double) {});
          return amount;
        });
  }

  /// Those of the nominal resource, if it has any.
  [[nodiscard]] PLENUM_INLINE constexpr auto needs() const { return detail::own_needs(nominal); }

  /// That of the nominal resource, with all its nodes.
  [[nodiscard]] constexpr auto platform() const requires detail::has_platform<R> {
    return nominal.platform();
  }

  /// Sets the nominal speeds: losses do not slow a platform.
  constexpr void equip(plenum::platform& machine) const requires detail::equips_platform<R> {
    nominal.equip(machine);
  }

  /// Those of the nominal resource, if it has any.
  [[nodiscard]] constexpr auto connection_needs(const plenum::platform& machine) const {
    return detail::connection_needs_of(nominal, machine);
  }

  /// What the nominal resource carries, if it sets a bound.
  [[nodiscard]] constexpr auto carries() const { return detail::carried_by(nominal); }
};

namespace detail {

template <loss L>
constexpr loss_chain<L> as_chain(const L& step) {
  return {{step}};
}

template <class... Losses>
constexpr const loss_chain<Losses...>& as_chain(const loss_chain<Losses...>& chain) {
  return chain;
}

template <class T>
concept loss_or_chain = requires(const T& steps) {
  as_chain(steps);
};

template <class... A, class... B>
constexpr loss_chain<A..., B...> join(const loss_chain<A...>& first, const loss_chain<B...>& then) {
  return {std::tuple_cat(first.steps, then.steps)};
}

template <resource R>
constexpr effective_supply<R> as_effective(const R& supply) {
  return {supply, {}};
}

template <resource R, class... Losses>
constexpr const effective_supply<R, Losses...>& as_effective(
    const effective_supply<R, Losses...>& supply) {
  return supply;
}

template <class R, class... Losses>
constexpr effective_supply<R, Losses...> make_effective(const R& supply,
                                                        const loss_chain<Losses...>& chain) {
  return {supply, chain};
}

}  // namespace detail

/// Chains losses. Each takes its share of what the ones before it left.
template <detail::loss_or_chain A, detail::loss_or_chain B>
[[nodiscard]] PLENUM_INLINE constexpr auto operator|(const A& first, const B& then) {
  return detail::join(detail::as_chain(first), detail::as_chain(then));
}

/// Applies losses to a resource.
template <resource R, detail::loss_or_chain L>
[[nodiscard]] PLENUM_INLINE constexpr auto operator|(const R& supply, const L& losses) {
  const auto& so_far = detail::as_effective(supply);
  return detail::make_effective(so_far.nominal,
                                detail::join(so_far.losses, detail::as_chain(losses)));
}

}  // namespace plenum

#pragma once

// Capacity: what is left of a nominal supply, and how much nominal supply some work takes.

#include <algorithm>
#include <cstddef>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/capacity/loss.hpp"
#include "plenum/capacity/workload.hpp"

namespace plenum {

/// What one loss takes, and what is left after it.
template <class Q>
struct waterfall_step {
  label name{};
  Q lost{};
  Q left{};
};

/// From nominal to effective supply. The nominal less every step's loss is the effective.
template <class Q, std::size_t N>
struct waterfall {
  Q nominal{};
  bounded_list<waterfall_step<Q>, N> steps{};
  Q effective{};
};

namespace detail {

template <std::size_t Spare, class K, class R, class... Losses>
constexpr auto waterfall_with_room(K kind, const effective_supply<R, Losses...>& supply) {
  static_assert(K::rule == kind_rule::total, "only a kind that adds up has a waterfall");
  using value = typename K::value_type;
  waterfall<value, sizeof...(Losses) + Spare> result;
  result.nominal = result.effective = supply.nominal.provides()[kind];
  apply_losses<K>(base_of(result.nominal), supply.losses, [&](std::string_view name, double lost) {
    result.effective -= value{lost};
    result.steps.push_back({name, value{lost}, result.effective});
  });
  return result;
}

}  // namespace detail

/// The waterfall of one kind through a resource's losses.
template <resource_kind K, resource R>
[[nodiscard]] constexpr auto waterfall_of(K kind, const R& supply) {
  return detail::waterfall_with_room<0>(kind, detail::as_effective(supply));
}

/// The same, with a last step for the reserve that the work's ceilings and promises imply. What is
/// then left can do useful work. `others` are the fabric and storage, where they set its speed.
template <resource_kind K, workload W, resource R, resource... Others>
requires(!resource<W>)
    [[nodiscard]] constexpr auto waterfall_of(K kind, const W& work, const R& supply,
                                              const Others&... others) {
  auto result = detail::waterfall_with_room<1>(kind, detail::as_effective(supply));
  const auto reserve =
      needs_of(work, supply, others...)[kind] - useful_of(work, supply, others...)[kind];
  const auto lost = (std::min)(reserve, result.effective);
  result.effective -= lost;
  result.steps.push_back({"reserve", lost, result.effective});
  return result;
}

/// What some work takes of one kind. The first three add up to the fourth.
template <class Q>
struct required_capacity {
  Q useful{};   ///< Volume times intensity.
  Q reserve{};  ///< Kept free so that the work keeps its promise.
  Q losses{};   ///< The work's share of the supply's losses.
  Q nominal{};  ///< What must be installed.
};

/// Required capacity = volume x intensity / effective supply, where effective supply is the share
/// of `supply` that its losses and the work's ceiling leave. Pass one class to get its own figure.
template <resource_kind K, workload W, resource R, resource... Others>
[[nodiscard]] constexpr required_capacity<typename K::value_type> required_capacity_of(
    K kind, const W& work, const R& supply, const Others&... others) {
  const auto capacity = waterfall_of(kind, supply);
  detail::require_positive("the effective supply", capacity.effective);
  const auto needed = needs_of(work, supply, others...)[kind];
  const auto useful = useful_of(work, supply, others...)[kind];
  const auto nominal = needed * (capacity.nominal / capacity.effective);
  return {useful, needed - useful, nominal - needed, nominal};
}

}  // namespace plenum

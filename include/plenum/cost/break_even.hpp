#pragma once

// When one way of paying overtakes another.

#include <algorithm>
#include <optional>

#include "plenum/cost/discounting.hpp"
#include "plenum/math/detail/roots.hpp"

namespace plenum {

/// The hours of use that repay a price: price / (rented - running). None if renting costs no more
/// than running what is owned.
[[nodiscard]] constexpr std::optional<duration> break_even_time_of(money price, spend_rate rented,
                                                                   spend_rate running = {}) {
  detail::require_non_negative("price", price);
  detail::require_non_negative("running", running);
  detail::require_non_negative("rented", rented);
  if (rented <= running) return std::nullopt;
  return price / (rented - running);
}

/// The share of the time in use above which paying `fixed` always, and `while_busy` on top, beats
/// paying `rented` only while busy. Above 100 %, renting always wins. `fixed` is a committed rate,
/// or the `levelled_cost_of` or `equivalent_cost_of` of owning.
[[nodiscard]] constexpr std::optional<fraction> break_even_utilization_of(
    spend_rate fixed, spend_rate rented, spend_rate while_busy = {}) {
  detail::require_non_negative("fixed", fixed);
  detail::require_non_negative("rented", rented);
  detail::require_non_negative("while_busy", while_busy);
  if (rented <= while_busy) return std::nullopt;
  return fraction{fixed / (rented - while_busy)};
}

/// Two present values side by side.
struct cost_comparison {
  money chosen{};
  money alternative{};

  /// Negative if the choice costs more.
  [[nodiscard]] constexpr money saving() const { return alternative - chosen; }
  /// Of the alternative's cost, which must be above zero.
  [[nodiscard]] constexpr fraction saved_share() const {
    detail::require_positive("cost_comparison.alternative", alternative);
    return fraction{saving() / alternative};
  }
};

/// The present values of two ways to pay, from now on or up to `horizon`.
template <cost_model A, cost_model B>
[[nodiscard]] constexpr cost_comparison cost_comparison_of(const A& chosen, const B& alternative,
                                                           fraction yearly_rate = {},
                                                           std::optional<duration> horizon = {}) {
  return {net_present_value_of(chosen, yearly_rate, horizon),
          net_present_value_of(alternative, yearly_rate, horizon)};
}

/// When `chosen`, having cost more so far than `alternative`, first catches up; with a rate, in
/// present value. Zero if it is never behind, and none if it stays behind. It looks at the end of
/// each month, so a lead that is won and lost within one is missed.
template <cost_model A, cost_model B>
[[nodiscard]] constexpr std::optional<duration> payback_of(const A& chosen, const B& alternative,
                                                           fraction yearly_rate = {}) {
  detail::require_yearly_rate("yearly_rate", yearly_rate);
  const duration horizon = (std::max)(horizon_of(chosen), horizon_of(alternative));
  cost_comparison so_far;
  const auto up_to = [&](duration from, duration to) {
    const detail::payment_window window{from, to, yearly_rate};
    return cost_comparison{so_far.chosen + detail::all_paid_within(chosen, window),
                           so_far.alternative + detail::all_paid_within(alternative, window)};
  };
  const auto behind = [](const cost_comparison& sums) {
    return (-sums.saving()).base > detail::rounding_tolerance * detail::abs(sums.chosen.base);
  };
  // The first step takes in only what is paid at once.
  for (duration from, to = 1_s; from < horizon; to = 1_month * (floor_count(to / 1_month) + 1)) {
    const cost_comparison next = up_to(from, to);
    if (behind(so_far) && !behind(next)) {
      const auto still_behind = [&](double when) { return behind(up_to(from, duration{when})); };
      return duration{detail::largest_where(still_behind, from.base, to.base, 1e-10)};
    }
    so_far = next;
    from = to;
  }
  return behind(so_far) ? std::nullopt : std::optional{0_s};
}

/// The yearly rate, from -90 % to 1000 %, at which the two have the same present value. None if the
/// same one is cheaper at both ends. Flows that change sign more than once may have several.
template <cost_model A, cost_model B>
[[nodiscard]] constexpr std::optional<fraction> rate_of_return_of(const A& chosen,
                                                                  const B& alternative) {
  const auto saving = [&](double rate) {
    return cost_comparison_of(chosen, alternative, fraction{rate}).saving().base;
  };
  constexpr double lowest = -0.9;
  constexpr double highest = 10;
  if (!(saving(lowest) * saving(highest) < 0)) return std::nullopt;
  return fraction{detail::find_root(saving, lowest, highest)};
}

}  // namespace plenum

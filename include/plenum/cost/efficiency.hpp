#pragma once

// A full cluster can still be a poor buy, so efficiency is kept apart from utilization.

#include "plenum/capacity/utilization.hpp"
#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// What a unit of work costs. `Work` is GPU time, tokens, or a plain count of jobs.
template <class Work>
struct efficiency {
  price_per<Work> unit_cost{};
  per<Work, energy> work_per_energy{};

  /// Work per dollar is `work_for(1_usd)`.
  [[nodiscard]] constexpr Work work_for(money budget) const {
    return Work{budget / (unit_cost * Work{1})};
  }
};

/// `output` is useful work in a time: busy GPUs, tokens a second, or jobs a month.
template <class D, cost_model C>
[[nodiscard]] constexpr auto efficiency_of(quantity<D> output, const C& cost, power draw) {
  detail::require_positive("output", output);
  detail::require_positive("draw", draw);
  return efficiency<decltype(output * duration{})>{levelled_cost_of(cost) / output, output / draw};
}

/// What is paid for capacity that does no useful work.
struct idle_cost {
  spend_rate lost{};
  spend_rate reserve{};  ///< The price of the promises.
  spend_rate spare{};

  /// Of all three causes.
  [[nodiscard]] constexpr spend_rate total() const { return lost + reserve + spare; }
};

/// Shares a cost out in proportion to capacity.
template <class Q, cost_model C>
[[nodiscard]] constexpr idle_cost idle_cost_of(const utilization<Q>& use, const C& cost) {
  detail::require_positive("utilization.nominal", use.nominal);
  const spend_rate all = levelled_cost_of(cost);
  return {all * (use.lost / use.nominal), all * (use.reserve / use.nominal),
          all * (use.spare / use.nominal)};
}

}  // namespace plenum

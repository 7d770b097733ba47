#pragma once

// What too little capacity costs. Add these to a plan's costs to weigh them against buying more.

#include <algorithm>
#include <array>
#include <span>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// Time in the queue. By Little's law, jobs x mean wait are waiting at any moment.
struct waiting_cost {
  frequency jobs = detail::required<frequency>;
  duration mean_wait = detail::required<duration>;
  spend_rate value_of_time = detail::required<spend_rate>;  ///< Of whoever waits for one job.
  duration term = detail::required<duration>;
  fraction blocking = 100_pct;  ///< The share of a wait in which they can do nothing else.

  /// One item: the value of the time of all who are blocked.
  [[nodiscard]] constexpr std::array<cash_flow, 1> cash_flows() const {
    detail::require_non_negative("waiting_cost.jobs", jobs);
    detail::require_non_negative("waiting_cost.mean_wait", mean_wait);
    detail::require_non_negative("waiting_cost.value_of_time", value_of_time);
    detail::require_positive("waiting_cost.term", term);
    detail::require_share("waiting_cost.blocking", blocking);
    return {{{.name = "waiting",
              .running = value_of_time * (jobs * mean_wait) * blocking,
              .term = term}}};
  }
};

/// The expected cost of deadlines or response times that are not kept.
struct missed_promise_cost {
  frequency promises = detail::required<frequency>;
  fraction missed = detail::required<fraction>;
  money penalty{};  ///< For each miss.
  duration term = detail::required<duration>;
  duration mean_overrun{};  ///< Of those that are missed.
  spend_rate while_late{};  ///< For each, until it is met.

  /// The penalties, and what it costs to be late.
  [[nodiscard]] constexpr std::array<cash_flow, 2> cash_flows() const {
    detail::require_non_negative("missed_promise_cost.promises", promises);
    detail::require_share("missed_promise_cost.missed", missed);
    detail::require_non_negative("missed_promise_cost.penalty", penalty);
    detail::require_positive("missed_promise_cost.term", term);
    detail::require_non_negative("missed_promise_cost.mean_overrun", mean_overrun);
    detail::require_non_negative("missed_promise_cost.while_late", while_late);
    const frequency misses = promises * missed;
    return {{{.name = "penalties", .running = penalty * misses, .term = term},
             {.name = "lateness", .running = while_late * (misses * mean_overrun), .term = term}}};
  }
};

/// A step of a service-level agreement: below this attainment, this share of the fee goes back.
struct service_credit {
  fraction below = detail::required<fraction>;
  fraction refund = detail::required<fraction>;
};

/// The largest refund that applies. Steps do not add up, and may be in any order.
[[nodiscard]] constexpr money service_refund_of(fraction attained,
                                                std::span<const service_credit> steps, money fee) {
  detail::require_share("attained", attained);
  detail::require_non_negative("fee", fee);
  double share = 0;
  for (const service_credit& step : steps) {
    detail::require_share("service_credit.below", step.below);
    detail::require_share("service_credit.refund", step.refund);
    if (attained < step.below) share = (std::max)(share, step.refund.base);
  }
  return fee * share;
}

}  // namespace plenum

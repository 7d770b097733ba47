#pragma once

// A cloud commitment is about to expire: renew it, resize it, let it lapse, or buy?

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/cost/cloud.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/planning/detail/term_demand.hpp"

namespace plenum {

/// The commitment, and the terms on which it can go on.
struct expiring_commitment {
  cloud_offer offer{};  ///< With its `on_demand` price, and the quote as `committed`.
  std::int64_t instances = 0;
  duration expires_in = detail::required<duration>;
  duration notice{};  ///< The provider must hear this long before it expires.
};

/// Machines that could replace it.
struct replacement_machines {
  cost_breakdown cost{};                         ///< Of one, for its life, from its delivery.
  gpu_count gpus = detail::required<gpu_count>;  ///< The rented GPUs that one stands for.
  duration lead_time{};                          ///< From the order until they run work.
  std::optional<std::int64_t> most{};            ///< That there is room, power or money for.
};

/// Commit to the present size, to the cheapest size or to none; or buy machines instead.
enum class renewal_action : unsigned char { renew, resize, lapse, buy };

/// One course, with demand above what it holds rented on demand. Costs are expected present values
/// over the quoted term.
struct renewal_option {
  renewal_action action = renewal_action::renew;
  std::int64_t units = 0;  ///< Instances or machines.
  gpu_count gpus{};
  money holding{};  ///< Machines are charged for the part of their life within the term.
  money on_demand{};
  std::optional<fraction> utilization{};  ///< Of what is held.
  gpu_time shortfall{};                   ///< What the offer's quota leaves unmet.
  duration decide_within{};               ///< From now. Below zero if the moment has passed.

  /// Of what is held and what is rented.
  [[nodiscard]] money cost() const { return holding + on_demand; }
};

/// The options, and how far the quote may move before the answer does.
struct renewal_comparison {
  std::vector<renewal_option> options{};  ///< By `renewal_action`; `buy` only if it can be.
  renewal_option best{};                  ///< The least shortfall, and then the least cost.
  /// The quote for an instance at which renewing ties with the better of lapsing and buying. Absent
  /// if it loses at any quote.
  std::optional<spend_rate> break_even_quote{};
  /// The quote above which no size of commitment pays. Absent if none does at any quote.
  std::optional<spend_rate> walk_away_quote{};
};

namespace detail {

inline void check(const expiring_commitment& held) {
  const cloud_offer& offer = held.offer;
  require_positive("offer.gpus", offer.gpus);
  require_non_negative("offer.on_demand", require_known("offer.on_demand", offer.on_demand));
  const committed_price quote = require_known("offer.committed", offer.committed);
  require_non_negative("offer.committed.rate", quote.rate);
  require_positive("offer.committed.term", quote.term);
  require_share("offer.committed.prepaid", quote.prepaid);
  require(offer.availability == 1, "offer.availability", offer.availability,
          "100 % here; give what is sure as offer.quota");
  require_positive("commitment.instances", held.instances);
  require(held.instances <= offer.quota.value_or(held.instances), "commitment.instances",
          held.instances, "at most offer.quota");
  require_non_negative("commitment.expires_in", held.expires_in);
  require_non_negative("commitment.notice", held.notice);
}

inline void check(const replacement_machines& machines) {
  if (machines.cost.items.empty()) reject_unknown("machines.cost");
  require_positive("machines.gpus", machines.gpus);
  require_non_negative("machines.lead_time", machines.lead_time);
  require_non_negative("machines.most", machines.most);
}

inline bool is_better_renewal(const renewal_option& a, const renewal_option& b) {
  if (abs((a.shortfall - b.shortfall).base) > 1e-9 * (a.shortfall + b.shortfall).base) {
    return a.shortfall < b.shortfall;
  }
  return a.cost() < b.cost();
}

/// The count from `least` to `most` at which something that falls and then rises is least.
template <class Cost>
std::int64_t count_of_least(Cost cost, std::int64_t least, std::int64_t most) {
  return least_count_where([&](std::int64_t n) { return n >= most || cost(n + 1) >= cost(n); },
                           (std::min)(least, most));
}

struct renewal_courses {
  const expiring_commitment& held;
  fraction discount_rate;
  committed_price quote;
  duration end;
  term_demand demand;

  [[nodiscard]] gpu_count quota() const {
    return held.offer.quota ? held.offer.gpus * *held.offer.quota : gpu_count{infinity};
  }

  [[nodiscard]] std::int64_t most_instances() const {
    const std::int64_t peak = ceil_count(demand.peak_after(held.expires_in) / held.offer.gpus);
    return std::clamp<std::int64_t>(peak, 1, held.offer.quota.value_or(peak + 1));
  }

  /// Times the quote, the present value of one instance's term.
  [[nodiscard]] duration paid_time() const {
    return quote.term * (quote.prepaid * discount_factor_of(held.expires_in, discount_rate)) +
           discounted_time_of(held.expires_in, end, discount_rate) * (1 - quote.prepaid);
  }

  [[nodiscard]] renewal_option completed(renewal_option option, duration delivery,
                                         gpu_count rentable) const {
    const term_overflow left = demand.overflow_of(option.gpus, delivery, rentable);
    option.on_demand = *held.offer.on_demand / held.offer.gpus * left.rented;
    option.shortfall = left.unmet;
    if (option.units > 0) {
      option.utilization = fraction{left.served / (option.gpus * (end - delivery))};
    }
    return option;
  }

  [[nodiscard]] renewal_option commit(renewal_action action, std::int64_t instances) const {
    const gpu_count gpus = held.offer.gpus * instances;
    return completed({.action = action,
                      .units = instances,
                      .gpus = gpus,
                      .holding = quote.rate * paid_time() * instances,
                      .decide_within = held.expires_in - held.notice},
                     held.expires_in, quota() - gpus);
  }

  /// Enough to meet demand if that can be done, and more while they pay.
  [[nodiscard]] renewal_option buy(const replacement_machines& machines) const {
    duration life;
    for (const cash_flow& item : machines.cost.items) life = (std::max)(life, item.end());
    const duration delivery = (std::max)(held.expires_in, machines.lead_time);
    const money each = equivalent_cost_of(machines.cost, discount_rate, life) *
                       discounted_time_of(delivery, end, discount_rate);
    const auto with = [&](std::int64_t count) {
      return completed(
          {.action = renewal_action::buy,
           .units = count,
           .gpus = machines.gpus * count,
           .holding = each * count,
           .decide_within = held.expires_in - (std::max)(held.notice, machines.lead_time)},
          delivery, quota());
    };
    const gpu_count peak = demand.peak_after(delivery);
    const auto count_for = [&](gpu_count gpus) {
      return ceil_count((std::max)(gpus, machines.gpus) / machines.gpus);
    };
    return with(count_of_least(
        [&](std::int64_t count) { return with(count).cost(); }, count_for(peak - quota()),
        (std::min)(count_for(peak), machines.most.value_or(count_for(peak)))));
  }

  [[nodiscard]] spend_rate quote_that_ties(std::int64_t instances, money rival) const {
    return (rival - commit(renewal_action::resize, instances).on_demand) /
           (paid_time() * instances);
  }
};

}  // namespace detail

/// `futures` are of demand in the offer's GPUs, from now to the end of the quoted term.
[[nodiscard]] inline renewal_comparison renewal_comparison_of(
    const sample_paths& futures, const expiring_commitment& held,
    const std::optional<replacement_machines>& machines, fraction discount_rate) {
  using enum renewal_action;
  detail::check(held);
  if (machines) detail::check(*machines);
  const duration end = held.expires_in + held.offer.committed->term;
  const detail::renewal_courses courses{held,
                                        discount_rate,
                                        *held.offer.committed,
                                        end,
                                        {futures, held.expires_in, end, discount_rate}};
  const std::int64_t most = courses.most_instances();
  const std::int64_t size = detail::count_of_least(
      [&](std::int64_t count) { return courses.commit(resize, count).cost(); }, 1, most);

  renewal_comparison result{.options = {courses.commit(renew, held.instances),
                                        courses.commit(resize, size), courses.commit(lapse, 0)}};
  if (machines && machines->most != 0 && machines->lead_time < end) {
    result.options.push_back(courses.buy(*machines));
  }
  std::vector<renewal_option>& options = result.options;
  result.best = *std::min_element(options.begin(), options.end(), detail::is_better_renewal);

  const renewal_option rival =
      *std::min_element(options.begin() + 2, options.end(), detail::is_better_renewal);
  if (detail::is_better_renewal(rival, {.shortfall = options[0].shortfall})) return result;
  const auto tie = [&](std::int64_t count) { return courses.quote_that_ties(count, rival.cost()); };
  const spend_rate highest =
      tie(detail::count_of_least([&](std::int64_t count) { return -tie(count); }, 1, most));
  if (tie(held.instances).base >= 0) result.break_even_quote = tie(held.instances);
  if (highest.base >= 0) result.walk_away_quote = highest;
  return result;
}

}  // namespace plenum

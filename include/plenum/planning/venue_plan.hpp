#pragma once

// Where each workload should run: as much of the work as can be, at the least cost to complete it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/venue_program.hpp"

namespace plenum {

/// What a plan must keep to.
struct venue_rules {
  concentration_caps caps{};
  /// As `sourcing_rules::effort`, for each of three searches: the most work, the least cost, and
  /// what binds.
  std::int64_t effort = 2'000'000'000;
};

/// An order, or a part of one, at a venue.
struct placed_work {
  label order{};
  label venue{};
  fraction share{};  ///< Of the order.
  gpu_time work{};   ///< Completed, in GPUs of speed 1.
  gpu_time paid{};   ///< Of the venue's own GPUs.
  money compute{};
  money transfer{};

  /// Of running it there, and of moving its data.
  [[nodiscard]] money cost() const { return compute + transfer; }
  /// For a GPU-hour of completed work at speed 1, which compares venues fairly.
  [[nodiscard]] price_per<gpu_time> cost_per_work() const { return cost() / work; }
};

/// An order, or a part of one, that runs nowhere.
struct unplaced_work {
  label order{};
  gpu_time work{};
  std::vector<venue_quote> quotes{};  ///< The venues that these do not bar are full or capped.
};

/// Where work runs, and what cannot.
struct venue_plan {
  std::vector<placed_work> placed{};  ///< By order, then by venue.
  std::vector<unplaced_work> unplaced{};
  /// First the orders that no venue admits, each with what bars the venue that comes nearest.
  std::vector<binding_constraint> binding{};
  supply_concentration providers{};
  supply_concentration regions{};
  bool optimal = true;  ///< False if a search spent its effort first.
  money gap{};          ///< No plan that places as much is cheaper by more than this.

  /// Of all the work that is placed.
  [[nodiscard]] money cost() const {
    money sum;
    for (const placed_work& each : placed) sum += each.cost();
    return sum;
  }

  /// The work that runs nowhere, in GPUs of speed 1.
  [[nodiscard]] gpu_time shortfall() const {
    gpu_time sum;
    for (const unplaced_work& each : unplaced) sum += each.work;
    return sum;
  }
};

namespace detail {

inline venue_program venue_program_of(std::span<const work_order> orders,
                                      std::span<const venue> venues, const venue_rules& rules) {
  require(orders.size() <= 500, "the number of orders", orders.size(), "at most 500");
  require(venues.size() <= 64, "the number of venues", venues.size(), "at most 64");
  const std::size_t pairs = orders.size() * venues.size();
  require(pairs <= 5'000, "orders x venues", pairs, "at most 5,000");
  check(rules.caps);
  require_non_negative("rules.effort", rules.effort);
  venue_program problem{orders, rules.caps};
  std::vector<capacity_source> sources;
  for (const venue& place : venues) {
    check(place);
    sources.push_back(place.source);
    std::optional<gpu_count>& room = problem.room.emplace_back(place.gpus());
    if (room) *room = *room * place.source.availability;
  }
  require_distinct_names("venues", sources);
  require_distinct_names("orders", orders);
  problem.groups = outage_groups_of(sources);
  currency in;
  for (std::size_t order = 0; order < orders.size(); ++order) {
    const std::vector<venue_quote> quotes = venue_quotes_of(orders[order], venues);
    problem.total += orders[order].work;
    for (std::size_t place = 0; place < venues.size(); ++place) {
      in = common_currency(in, quotes[place].cost().currency);
      if (!quotes[place].barred) problem.routes.push_back({order, place, quotes[place]});
    }
  }
  return problem;
}

inline venue_program lifting(venue_program problem, const std::vector<binding_constraint>& lifted) {
  for (const auto& [constraint, name, relief] : lifted) {
    if (constraint == supply_constraint::provider_cap) problem.caps.provider.reset();
    if (constraint == supply_constraint::region_cap) problem.caps.region.reset();
    for (venue_program::route& way : problem.routes) {
      if (constraint == supply_constraint::quota && way.quote.venue == name.view()) {
        problem.room[way.place].reset();
      }
      if (constraint == supply_constraint::deadline &&
          problem.orders[way.order].name == name.view()) {
        way.quote.most_done = 100_pct;
      }
    }
  }
  return problem;
}

/// What keeps out work that some venue admits.
inline std::vector<binding_constraint> crowding_of(const venue_program& problem,
                                                   const mixed_solution& most,
                                                   std::int64_t effort) {
  std::vector<binding_constraint> suspects;
  const auto suspect = [&suspects](supply_constraint constraint, const label& name) {
    const auto same = [&](const binding_constraint& each) {
      return each.constraint == constraint && each.name == name.view();
    };
    if (std::ranges::none_of(suspects, same)) suspects.push_back({constraint, name});
  };
  for (const venue_program::route& way : problem.routes) {
    if (problem.room[way.place]) suspect(supply_constraint::quota, way.quote.venue);
    if (way.quote.most_done < 1)
      suspect(supply_constraint::deadline, problem.orders[way.order].name);
  }
  if (problem.caps.provider) suspect(supply_constraint::provider_cap, {});
  if (problem.caps.region) suspect(supply_constraint::region_cap, {});
  const std::int64_t each = effort / static_cast<std::int64_t>(suspects.size() + 1);
  return binding_among(suspects, 1 + most.cost, [&](const auto& lifted) {
    return 1 + lifting(problem, lifted).most_placed(each, most.values).cost;
  });
}

/// The reason of the venue that comes nearest to admitting an order, if none does.
inline std::optional<supply_constraint> barred_everywhere(const std::vector<venue_quote>& quotes) {
  supply_constraint nearest = supply_constraint::no_supply;
  for (const venue_quote& quote : quotes) {
    if (!quote.barred) return std::nullopt;
    nearest = (std::max)(nearest, *quote.barred);
  }
  return nearest;
}

}  // namespace detail

/// Places the most work that can be, at the least cost. At most 500 orders, 64 venues and 5,000
/// pairs of them.
[[nodiscard]] inline venue_plan venue_plan_of(std::span<const work_order> orders,
                                              std::span<const venue> venues,
                                              const venue_rules& rules = {}) {
  const detail::venue_program problem = detail::venue_program_of(orders, venues, rules);
  const detail::mixed_solution most = problem.most_placed(rules.effort);
  const detail::mixed_solution best = problem.cheapest(most, rules.effort);

  venue_plan plan{.optimal = most.proven && best.proven};
  std::vector<double> left(orders.size(), 1);
  std::vector<double> carried(venues.size());
  for (std::size_t i = 0; i < problem.routes.size(); ++i) {
    const auto& [order, place, quote] = problem.routes[i];
    const double share = best.values[i];
    if (share <= 10 * detail::lp_tolerance) continue;
    plan.placed.push_back({orders[order].name, quote.venue, fraction{share},
                           orders[order].work * share, quote.paid * share, quote.compute * share,
                           quote.data_in + quote.results_out * share});
    left[order] -= share;
    carried[place] += plan.placed.back().work / problem.total;
  }
  plan.gap = {best.cost - best.bound, plan.cost().currency};
  plan.providers = detail::concentration_of(problem.groups, outage_scope::provider, carried);
  plan.regions = detail::concentration_of(problem.groups, outage_scope::region, carried);

  for (std::size_t i = 0; i < orders.size(); ++i) {
    const work_order& order = orders[i];
    const double rounding =
        order.divisible ? detail::least_shortfall * (problem.total / order.work) : 0;
    if (left[i] <= (std::min)(rounding, 0.5)) continue;
    plan.unplaced.push_back({order.name, order.work * left[i], venue_quotes_of(order, venues)});
    if (const auto need = detail::barred_everywhere(plan.unplaced.back().quotes)) {
      plan.binding.push_back({*need, order.name, fraction{order.work / problem.total}});
    }
  }
  if (plan.unplaced.size() > plan.binding.size()) {
    const auto crowding = detail::crowding_of(problem, most, rules.effort);
    detail::append_all(plan.binding, crowding);
  }
  return plan;
}

/// For each provider and region, worst first: the work that no longer meets its deadline if that
/// one is out throughout, and all work is placed afresh without the caps. Work whose only data is
/// there is lost.
[[nodiscard]] inline std::vector<outage_loss> outage_losses_of(std::span<const work_order> orders,
                                                               std::span<const venue> venues,
                                                               const venue_rules& rules = {}) {
  const detail::venue_program problem = detail::venue_program_of(orders, venues, rules);
  const double placed = -problem.most_placed(rules.effort).cost;
  std::vector<outage_loss> losses;
  for (const detail::outage_group& group : problem.groups) {
    detail::venue_program rest = problem;
    rest.caps = {};
    std::erase_if(rest.routes, [&](const detail::venue_program::route& way) -> bool {
      const std::optional<work_data>& data = orders[way.order].data;
      if (group.holds[way.place]) return true;
      if (!data || data->replicated) return false;
      return group.holds[static_cast<std::size_t>(&detail::home_of(*data, venues) - venues.data())];
    });
    const auto each = rules.effort / static_cast<std::int64_t>(problem.groups.size());
    losses.push_back(group.losing(placed + rest.most_placed(each).cost));
  }
  detail::sort_worst_first(losses);
  return losses;
}

}  // namespace plenum

#pragma once

// The cheapest mix of owned, committed, on-demand and spot capacity for a distribution of demand.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/detail/sourcing_program.hpp"

namespace plenum {

/// What a mix must keep to.
struct sourcing_rules {
  fraction interruptible{};  ///< The share of demand, at any time, that may run on spot.
  concentration_caps caps{};
  /// The most of all demand that may be lost while any one provider or region is out.
  std::optional<fraction> outage_cap{};
  /// What unmet demand costs. If absent, all demand is met that can be, whatever the price.
  std::optional<price_per<gpu_time>> shortfall_price{};
  /// Tableau entries that the search may go over: about a second for each 1e9.
  std::int64_t effort = 2'000'000'000;
};

/// One source's part in a mix.
struct source_use {
  label name{};
  source_kind kind = source_kind::on_demand;
  gpu_count held{};    ///< Of its own GPUs, with those held before. Zero for on demand and spot.
  gpu_count busy{};    ///< Of its own GPUs, on average.
  gpu_count served{};  ///< Of demand, on average.
  spend_rate holding{};
  spend_rate usage{};

  /// Of holding it and of using it.
  [[nodiscard]] spend_rate cost() const { return holding + usage; }

  /// Of the GPUs held, if any are.
  [[nodiscard]] std::optional<fraction> utilization() const {
    return held > 0_gpu ? std::optional{fraction{busy / held}} : std::nullopt;
  }
};

/// What to hold and what to rent. Figures are means over the demand's levels.
struct sourcing_mix {
  std::vector<source_use> sources{};  ///< In the order given.
  gpu_count demand{};
  gpu_count shortfall{};
  spend_rate shortfall_cost{};
  /// Why some demand cannot be met. Empty if all can, even if some is cheaper left unmet.
  std::vector<binding_constraint> binding{};
  supply_concentration providers{};
  supply_concentration regions{};
  std::vector<outage_loss> outages{};  ///< Worst first.
  bool optimal = true;                 ///< False if the search spent its effort first.
  spend_rate gap{};                    ///< No mix is cheaper by more than this.

  /// Of the sources and the shortfall.
  [[nodiscard]] spend_rate cost() const {
    spend_rate sum = shortfall_cost;
    for (const source_use& each : sources) sum += each.cost();
    return sum;
  }
};

namespace detail {

inline void check(std::span<const capacity_source> sources, const sourcing_rules& rules) {
  require(sources.size() <= 64, "the number of sources", sources.size(), "at most 64");
  for (const capacity_source& source : sources) {
    check(source);
    require(source.kind == source_kind::spot || source.availability == 1, "source.availability",
            source.availability,
            "100 % in a mix, unless it is spot; give what is sure as the quota");
  }
  require_distinct_names("sources", sources);
  require_share("rules.interruptible", rules.interruptible);
  check(rules.caps);
  if (rules.outage_cap) require_share("rules.outage_cap", *rules.outage_cap);
  require_non_negative("rules.shortfall_price", rules.shortfall_price);
  require_non_negative("rules.effort", rules.effort);
}

/// All spot runs dry together, as often as the scarcest does.
inline double spot_availability_of(std::span<const capacity_source> sources) {
  double least = 1;
  for (const capacity_source& source : sources) least = (std::min)(least, source.availability.base);
  return least;
}

/// Sets costs per completed work, and returns the price that a cost of 1 stands for.
inline price_per<gpu_time> set_source_costs(mixed_program& program,
                                            std::span<const capacity_source> sources,
                                            price_per<gpu_time> shortfall) {
  currency in = shortfall.currency;
  double cheapest = infinity;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const capacity_source& source = sources[i];
    const price_per<gpu_time> both = source.holding + source.usage;
    in = common_currency(in, both.currency);
    if (source.yield() == 0) continue;
    program.variables[i].cost = source.holding.base / source.yield();
    program.variables[sources.size() + i].cost =
        source.usage.base / source.yield() - shortfall.base;
    if (both.base > 0) cheapest = (std::min)(cheapest, both.base / source.yield());
  }
  const double scale = cheapest < infinity ? cheapest : 1 / 3600.0;
  for (lp_variable& each : program.variables) each.cost /= scale;
  return {scale, in};
}

inline source_use source_use_of(const capacity_source& source, gpu_count capacity,
                                gpu_count served) {
  source_use use{.name = source.name, .kind = source.kind, .held = source.held, .served = served};
  if (source.yield() > 0) {
    use.busy = served / source.yield();
    gpu_count more = (std::max)(capacity / source.yield() - source.held, 0_gpu);
    if (source.increment > 0_gpu) more = source.increment * std::round(more / source.increment);
    if (source.is_held()) use.held += more;
  }
  use.holding = source.holding * use.held;
  use.usage = source.usage * use.busy;
  return use;
}

inline sourcing_mix sourcing_mix_at(const sourcing_program& problem, std::span<const double> at) {
  sourcing_mix mix{.demand = gpu_count{problem.demand->mean()}};
  const gpu_count unit{problem.unit()};
  std::vector<double> carried;
  double unmet = 1;
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const double work = at[problem.size() + i];
    carried.push_back(work > lp_tolerance ? work : 0);
    unmet -= work;
    mix.sources.push_back(source_use_of(problem.sources[i], unit * at[i], unit * carried[i]));
  }
  if (unmet > least_shortfall) mix.shortfall = mix.demand * unmet;
  mix.providers = concentration_of(problem.groups, outage_scope::provider, carried);
  mix.regions = concentration_of(problem.groups, outage_scope::region, carried);
  for (const outage_group& group : problem.groups) {
    const lp_row row = problem.outage_cut(at, group, 0);
    mix.outages.push_back(group.losing(row.sum_at(at) - row.most));
  }
  sort_worst_first(mix.outages);
  return mix;
}

}  // namespace detail

/// The mix of least expected cost. Demand is in GPUs of speed 1, and is served as it comes: none
/// waits for a quieter hour. At most 64 sources.
[[nodiscard]] inline sourcing_mix sourcing_mix_of(const demand_distribution& demand,
                                                  std::span<const capacity_source> sources,
                                                  const sourcing_rules& rules = {}) {
  detail::check(sources, rules);
  const detail::sourcing_program problem{&demand,
                                         {sources.begin(), sources.end()},
                                         rules.caps,
                                         rules.outage_cap,
                                         rules.interruptible,
                                         detail::spot_availability_of(sources)};
  const detail::mixed_solution most = problem.most_served();
  const auto shortfall_price = rules.shortfall_price.value_or(price_per<gpu_time>{});

  detail::mixed_program program = problem.constraints();
  const price_per<gpu_time> scale = detail::set_source_costs(program, sources, shortfall_price);
  if (!rules.shortfall_price) problem.keep_serving(program, most);
  const auto best = detail::branch_and_cut(program, most.values).solve(rules.effort);

  sourcing_mix mix = detail::sourcing_mix_at(problem, best.values);
  mix.shortfall_cost = shortfall_price * mix.shortfall;
  if (mix.shortfall > 0_gpu && 1 + most.cost > detail::least_shortfall) {
    mix.binding = problem.binding();
  }
  mix.optimal = best.proven;
  mix.gap = scale * mix.demand * (best.cost - best.bound);
  return mix;
}

/// For every step of every future.
[[nodiscard]] inline sourcing_mix sourcing_mix_of(const sample_paths& futures,
                                                  std::span<const capacity_source> sources,
                                                  const sourcing_rules& rules = {}) {
  return sourcing_mix_of(demand_distribution(futures), sources, rules);
}

}  // namespace plenum

#pragma once

// Why each option won or lost.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "plenum/planning/detail/expansion_planner.hpp"
#include "plenum/units/format.hpp"

namespace plenum::detail::expansion {

inline std::string winning_reason(const plan_risk& risk, const expansion_options& options) {
  switch (options.criterion) {
    case plan_criterion::tail_cost: return "the least tail cost";
    case plan_criterion::least_regret: return "the least regret in its worst scenario";
    case plan_criterion::service_level:
      return fmt::format(fmt::runtime(score_of(risk, options) == 0
                                          ? "the cheapest that keeps a service level of {}"
                                          : "the closest to a service level of {}"),
                         options.service_level);
    case plan_criterion::expected_cost: break;
  }
  return "the least expected cost";
}

/// The term of the cost in which a plan is furthest above another.
inline std::string_view dearest_term(const plan_costs& a, const plan_costs& b) {
  using term = std::pair<double, std::string_view>;
  return (std::max)({term{(a.capital + a.running - b.capital - b.running).base, "owning capacity"},
                     term{(a.energy - b.energy).base, "energy"},
                     term{(a.rental - b.rental).base, "rental"},
                     term{(a.shortfall - b.shortfall).base, "shortfall"}})
      .second;
}

inline std::pair<option_verdict, std::string> losing_reason(const expansion_option& option,
                                                            const plan_risk& chosen,
                                                            const expansion_options& options) {
  const plan_risk& risk = option.risk;
  if (risk.breach) return {option_verdict::breaks_limit, "breaks " + *risk.breach};
  const bool behind = score_of(risk, options) > score_of(chosen, options);
  if (behind && options.criterion == plan_criterion::service_level) {
    const auto misses = [&](fraction chance) { return chance > 1 - options.service_level + 1e-6; };
    return {option_verdict::misses_service_level,
            fmt::format("misses the service level in {} of {} periods",
                        std::ranges::count_if(risk.shortfall_chance_by_period, misses),
                        risk.shortfall_chance_by_period.size())};
  }
  if (behind && options.criterion == plan_criterion::least_regret) {
    const auto regret = [](const scenario_risk& each) { return each.regret.mean.base; };
    return {option_verdict::more_regret,
            fmt::format("has a regret of {:.3} in {}", risk.worst_regret,
                        (std::ranges::max)(risk.scenarios, {}, regret).scenario)};
  }
  if (behind && options.criterion == plan_criterion::tail_cost) {
    return {option_verdict::worse_tail, fmt::format("costs {:.3} more in the dearest futures",
                                                    risk.tail_cost.mean - chosen.tail_cost.mean)};
  }
  const sampled_mean<money>& extra = option.extra_cost;
  if (extra.mean.base <= 0) return {option_verdict::costs_more, "costs the same"};
  return {option_verdict::costs_more,
          fmt::format("costs {:.3} more, mostly in {}{}", extra.mean,
                      dearest_term(risk.terms, chosen.terms),
                      extra.mean < 2 * extra.standard_error ? "; within the sampling error" : "")};
}

}  // namespace plenum::detail::expansion

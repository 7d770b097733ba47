#pragma once

// One pass of dynamic programming. The state is how many of each lever are in service. Counts
// never fall, and every cost and limit depends on the period and the state alone, so the best way
// into a state is a running minimum along each axis of the period before.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/planning/detail/expansion_goal.hpp"
#include "plenum/planning/detail/expansion_upgrades.hpp"

namespace plenum::detail::expansion {

/// The counts that a pass may choose from for one lever: `size` in each period, never falling.
struct search_axis {
  std::size_t size = 1;
  std::vector<std::int64_t> counts{};
  std::int64_t derived = 0;  ///< If above zero, an upgrade follows the purchases up to this count.

  [[nodiscard]] std::span<const std::int64_t> at(std::size_t period) const {
    return std::span(counts).subspan(period * size, size);
  }
};

/// Replaces each value by `size` of them: `next(value, 0)` to `next(value, size - 1)`.
template <class T, class Next>
void branch(std::vector<T>& values, std::size_t size, Next next) {
  const std::size_t before = values.size();
  values.resize(before * size);
  for (std::size_t i = before; i-- > 0;) {
    const T value = values[i];
    for (std::size_t k = 0; k < size; ++k) values[i * size + k] = next(value, k);
  }
}

class search_pass {
 public:
  search_pass(const model& m, const search_goal& goal) : model_(&m), goal_(&goal) {
    double dearest = 1;
    double smallest = infinity;
    for (const lever& what : m.levers) {
      std::vector<double>& carry = carry_.emplace_back(m.periods);
      double later = 0;
      for (std::size_t t = m.periods; t-- > what.first_ready();) {
        const std::size_t ordered = t - what.lead;
        const double price = what.net_price[ordered] *
                             (what.kind == order_kind::purchase ? goal.prices[ordered] : 1);
        carry[t] = price - later + what.running * running_discount(what, t);
        later = price;
      }
      dearest += what.price + std::abs(what.running) * static_cast<double>(m.periods);
      if (what.units > 0) smallest = (std::min)(smallest, what.units);
    }
    floor_penalty_ = 1e5 * dearest / (std::min)(smallest, most_units);
  }

  /// The cost of the best trajectory along the axes, which it writes to `best`. If none is within
  /// the limits, the cost is infinite and `best` is left alone.
  double run(const std::vector<search_axis>& axes, trajectory& best) {
    const std::size_t periods = model_->periods;
    std::size_t states = 1;
    for (const search_axis& axis : axes) states *= axis.size;
    from_.resize(periods * states);
    totals_.assign(states, 0);
    derived_upgrades derived(*model_, derived_among(axes), states);
    for (std::size_t t = 0; t < periods; ++t) {
      price_states(axes, t);
      if (t > 0) add_best_ways(axes, t);
      if (!derived.empty()) add_derived(derived, t);
      for (std::size_t s = 0; s < states; ++s) totals_[s] = states_[s].cost;
    }
    for (std::size_t s = 0; s < states; ++s) totals_[s] += derived.early_cost(s);
    auto state = static_cast<std::size_t>(std::ranges::min_element(totals_) - totals_.begin());
    const double cost = totals_[state];
    for (std::size_t t = periods; cost < infinity && t-- > 0;) {
      std::size_t rest = state;
      for (std::size_t d = axes.size(); d-- > 0; rest /= axes[d].size) {
        best[d][t] = axes[d].at(t)[rest % axes[d].size];
      }
      state = from_[t * states + state];
    }
    if (cost < infinity) derived.write(best);
    return cost;
  }

 private:
  struct priced_state {
    double cost = 0;
    double outlay = 0;
    std::size_t load = 0;  ///< Its position in each of `loads_`.
  };

  [[nodiscard]] double running_discount(const lever& what, std::size_t t) const {
    if (!what.slips()) return t < what.end ? model_->discount[t] : 0;
    double sum = 0;
    for (const cost_part& part : goal_->parts[t])
      sum += t + part.delay < what.end ? part.discount : 0;
    return sum;
  }

  /// The cost of each state in one period: infinite where it breaks a limit.
  void price_states(const std::vector<search_axis>& axes, std::size_t t) {
    const model& m = *model_;
    states_.assign(1, {});
    loads_.resize(m.room.size());
    for (std::vector<double>& load : loads_) load.assign(1, 0);
    for (std::size_t d = 0; d < m.first_upgrade(); ++d) add_supply(d, axes[d].at(t), t);
    for (const cost_part& part : goal_->parts[t]) add_need(axes, part, t);
    for (std::size_t c = 0; c < m.room.size(); ++c) {
      const search_axis& axis = axes[m.first_upgrade() + c];
      if (axis.derived == 0) add_upgrade(c, axis.at(t), t);
    }
    for (priced_state& state : states_) {
      if (state.outlay > m.funds[t] + negligible) state.cost = infinity;
    }
  }

  void add_supply(std::size_t d, std::span<const std::int64_t> counts, std::size_t t) {
    const lever& what = model_->levers[d];
    if (counts.size() == 1 && counts[0] == 0) return;
    const double serving = t < what.end ? 1 : 0;
    branch(states_, counts.size(), [&](const priced_state& state, std::size_t k) {
      const auto count = static_cast<double>(counts[k]);
      return priced_state{state.cost + carry_[d][t] * count, state.outlay + what.price * count};
    });
    for (std::size_t c = 0; c < loads_.size(); ++c) {
      branch(loads_[c], counts.size(), [&](double load, std::size_t k) {
        return load + serving * what.takes[c] * static_cast<double>(counts[k]);
      });
    }
  }

  void add_need(const std::vector<search_axis>& axes, const cost_part& part, std::size_t t) {
    units_.assign(1, 0);
    for (std::size_t d = 0; d < model_->first_upgrade(); ++d) {
      const lever& what = model_->levers[d];
      const bool serves = !goal_->settled[d] && t + (what.slips() ? part.delay : 0) < what.end;
      const std::span<const std::int64_t> counts = axes[d].at(t);
      branch(units_, counts.size(), [&](double units, std::size_t k) {
        return serves ? units + what.units * static_cast<double>(counts[k]) : units;
      });
    }
    for (std::size_t s = 0; s < states_.size(); ++s) {
      const double below = part.delay == 0 ? goal_->floors[t] - units_[s] : 0;
      states_[s].cost +=
          part.cost(units_[s]) + (below > negligible / 2 ? floor_penalty_ * below : 0);
      states_[s].load = s;
    }
  }

  void add_upgrade(std::size_t c, std::span<const std::int64_t> counts, std::size_t t) {
    const std::size_t d = model_->first_upgrade() + c;
    const double carry = carry_[d][t];
    const double price = model_->levers[d].price;
    const double lift = -model_->levers[d].takes[c];
    const double room = model_->room[c][t];
    branch(states_, counts.size(), [&](priced_state state, std::size_t k) {
      const auto count = static_cast<double>(counts[k]);
      const bool fits = loads_[c][state.load] <= (std::max)(0.0, room + lift * count) + negligible;
      state.cost = fits ? state.cost + carry * count : infinity;
      state.outlay += price * count;
      return state;
    });
  }

  [[nodiscard]] std::vector<derived_upgrade> derived_among(
      const std::vector<search_axis>& axes) const {
    std::vector<derived_upgrade> found;
    for (std::size_t d = model_->first_upgrade(); d < axes.size(); ++d) {
      if (axes[d].derived == 0) continue;
      found.push_back(
          {d, d - model_->first_upgrade(), static_cast<double>(axes[d].derived), carry_[d]});
    }
    return found;
  }

  void add_derived(derived_upgrades& derived, std::size_t t) {
    for (std::size_t s = 0; s < states_.size(); ++s) {
      priced_state& state = states_[s];
      if (state.cost == infinity) continue;
      state.cost += derived.enter(t, s, t > 0 ? from_[t * states_.size() + s] : 0, state.outlay,
                                  [&](std::size_t c) { return loads_[c][state.load]; });
    }
    derived.end_period();
  }

  /// Leaves in each state the least total of those at or below it along one axis. A tie goes to the
  /// lower, which orders later.
  void sweep(std::size_t stride, std::size_t size) {
    for (std::size_t first = 0; first < totals_.size(); first += stride * size) {
      for (std::size_t s = first + stride; s < first + stride * size; ++s) {
        const bool lower = totals_[s - stride] <= totals_[s];
        sources_[s] = sources_[lower ? s - stride : s];
        totals_[s] = (std::min)(totals_[s], totals_[s - stride]);
      }
    }
  }

  void add_best_ways(const std::vector<search_axis>& axes, std::size_t t) {
    const std::size_t states = totals_.size();
    sources_.resize(states);
    std::iota(sources_.begin(), sources_.end(), 0U);
    ways_.assign(1, 0);
    std::size_t stride = states;
    for (std::size_t d = 0; d < axes.size(); ++d) {
      if (axes[d].size == 1) continue;
      const lever& what = model_->levers[d];
      stride /= axes[d].size;
      const bool arrives = t >= what.first_ready() && (t - what.lead) % model_->order_every == 0;
      if (arrives) sweep(stride, axes[d].size);
      // Between deliveries an axis has the counts of the period before, and each follows itself.
      const std::span<const std::int64_t> before = axes[d].at(t - 1);
      steps_.clear();
      for (const std::int64_t count : axes[d].at(t)) {
        const auto within = static_cast<std::size_t>(
            std::upper_bound(before.begin(), before.end(), count) - before.begin());
        const std::size_t position = arrives ? within - 1 : steps_.size();
        steps_.push_back(arrives && within == 0 ? states : position * stride);
      }
      branch(ways_, steps_.size(), [&](std::size_t way, std::size_t k) { return way + steps_[k]; });
    }
    for (std::size_t s = 0; s < states; ++s) {
      const bool reached = ways_[s] < states;
      states_[s].cost = reached ? states_[s].cost + totals_[ways_[s]] : infinity;
      from_[t * states + s] = reached ? sources_[ways_[s]] : 0;
    }
  }

  const model* model_;
  const search_goal* goal_;
  /// By lever and period: what it costs to have one in service from then and not a period later.
  std::vector<std::vector<double>> carry_;
  double floor_penalty_ = 0;  ///< For a unit and a period: more than any order could cost.
  std::vector<priced_state> states_;
  std::vector<std::vector<double>> loads_;
  std::vector<double> units_;
  std::vector<double> totals_;
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint32_t> from_;
  std::vector<std::size_t> ways_;
  std::vector<std::size_t> steps_;
};

}  // namespace plenum::detail::expansion

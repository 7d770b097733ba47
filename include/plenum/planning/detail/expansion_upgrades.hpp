#pragma once

// Upgrades that follow from the purchases, so that a pass spends no width on them. Each state keeps
// the counts of the best way into it, and adds what its own load lacks on the last delivery date
// before. The plan is within the limits and its cost is exact, but a dearer way with fewer upgrades
// is forgotten, so a pass with such upgrades may miss the best.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_model.hpp"

namespace plenum::detail::expansion {

/// Counts in service, by lever and period.
using trajectory = std::vector<std::vector<std::int64_t>>;

struct derived_upgrade {
  std::size_t lever = 0;
  std::size_t ceiling = 0;
  double most = 0;
  std::span<const double> carry{};  ///< By period: the cost of having one in service.
};

class derived_upgrades {
 public:
  derived_upgrades(const model& m, std::vector<derived_upgrade> upgrades, std::size_t states)
      : model_(&m),
        upgrades_(std::move(upgrades)),
        before_{std::vector<account>(states), std::vector<double>(states * upgrades_.size())},
        now_(before_) {}

  [[nodiscard]] bool empty() const { return upgrades_.empty(); }

  /// What the upgrades of a state cost in period `t`, or infinity if they break a limit. `outlay`
  /// is that of the state's other levers, and `load_of` gives its load on a ceiling.
  template <class Load>
  double enter(std::size_t t, std::size_t state, std::size_t from, double outlay, Load load_of) {
    const model& m = *model_;
    account books{outlay, before_.accounts[from].early_cost};
    double early_outlay = before_.accounts[from].outlay;
    double early_funds = infinity;
    double cost = 0;
    for (std::size_t i = 0; i < upgrades_.size(); ++i) {
      const derived_upgrade& each = upgrades_[i];
      const lever& what = m.levers[each.lever];
      double count = before_.counts[from * upgrades_.size() + i];
      if (const double more = lacking(each, t, load_of(each.ceiling), count); more > 0) {
        count += more;
        if (count > each.most || t < what.first_ready()) return infinity;
        const std::size_t ready = last_delivery(what, t);
        for (std::size_t early = ready; early < t; ++early) {
          books.early_cost += each.carry[early] * more;
        }
        early_outlay += ready < t ? what.price * more : 0;
        early_funds = (std::min)(early_funds, m.funds[ready]);
      }
      now_.counts[state * upgrades_.size() + i] = count;
      cost += each.carry[t] * count;
      books.outlay += what.price * count;
    }
    now_.accounts[state] = books;
    const bool paid =
        books.outlay <= m.funds[t] + negligible && early_outlay <= early_funds + negligible;
    return paid ? cost : infinity;
  }

  void end_period() { std::swap(before_, now_); }

  /// The cost of being ready before they were needed, on the way to a state of the last period. All
  /// ways into a state come to pay it, so it is left out while they are compared.
  [[nodiscard]] double early_cost(std::size_t state) const {
    return before_.accounts[state].early_cost;
  }

  /// Sets their counts from those of the other levers.
  void write(trajectory& counts) const {
    const model& m = *model_;
    for (const derived_upgrade& each : upgrades_) {
      std::vector<std::int64_t>& own = counts[each.lever];
      std::ranges::fill(own, 0);
      for (std::size_t t = m.levers[each.lever].first_ready(); t < m.periods; ++t) {
        double load = 0;
        for (std::size_t d = 0; d < m.first_upgrade(); ++d) {
          if (t >= m.levers[d].end) continue;
          load += m.levers[d].takes[each.ceiling] * static_cast<double>(counts[d][t]);
        }
        const std::int64_t more = std::llround(lacking(each, t, load, static_cast<double>(own[t])));
        if (more == 0) continue;
        for (std::size_t on = last_delivery(m.levers[each.lever], t); on < m.periods; ++on) {
          own[on] += more;
        }
      }
    }
  }

 private:
  struct account {
    double outlay = 0;
    double early_cost = 0;
  };

  /// Of one period.
  struct labels {
    std::vector<account> accounts;  ///< By state.
    std::vector<double> counts;     ///< By state and upgrade.
  };

  /// How many more than `count` a load needs.
  [[nodiscard]] double lacking(const derived_upgrade& each, std::size_t t, double load,
                               double count) const {
    const double lift = -model_->levers[each.lever].takes[each.ceiling];
    const double over = load - negligible - model_->room[each.ceiling][t] - lift * count;
    return load > negligible && over > 0 ? std::ceil(over / lift) : 0;
  }

  [[nodiscard]] std::size_t last_delivery(const lever& what, std::size_t t) const {
    return t - (t - what.lead) % model_->order_every;
  }

  const model* model_;
  std::vector<derived_upgrade> upgrades_;
  labels before_;
  labels now_;
};

}  // namespace plenum::detail::expansion

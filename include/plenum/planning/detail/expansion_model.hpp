#pragma once

// An expansion problem in whole periods and plain numbers.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/cost/discounting.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/planning/detail/expansion_checks.hpp"

namespace plenum::detail::expansion {

inline constexpr std::int64_t unlimited = 1'000'000'000'000;
/// Fewer units than this are rounding, not a shortfall or a breach.
inline constexpr double negligible = 1e-6;

/// Anything that can be ordered. Its figures are for one of it.
struct lever {
  std::string item{};
  std::string action{};
  order_kind kind = order_kind::purchase;
  double units = 0;
  std::vector<double> takes{};  ///< Of each ceiling. An upgrade or a retirement gives.
  double price = 0;
  double running = 0;  ///< A period.
  double wear = 0;     ///< Depreciation, a period.
  std::size_t lead = 0;
  std::size_t first_order = 0;
  std::size_t end = 0;
  std::int64_t most = 0;
  /// By order period: the present value of all that is paid for it, less what it is then worth.
  std::vector<double> net_price{};
  increment_flags flags{};

  /// A retirement waits for the hardware that replaces it.
  [[nodiscard]] bool slips() const {
    return kind == order_kind::purchase || kind == order_kind::upgrade ||
           kind == order_kind::retirement;
  }
  [[nodiscard]] std::size_t first_ready() const { return first_order + lead; }
};

inline bool is_remedy(const lever& what) {
  return what.kind == order_kind::reclaim || what.kind == order_kind::policy;
}

struct held_block {
  double units = 0;
  double running = 0;
  std::size_t from = 0;
  std::size_t end = 0;
  bool slips = false;
};

struct model {
  expansion_problem problem;
  std::size_t periods = 0;
  duration interval{};
  std::size_t order_every = 1;
  /// Upgrades are ready this much before they count, as hardware draws power while it is validated.
  std::size_t validation = 0;
  plenum::currency currency{};
  std::vector<double> weights;     ///< Of the scenarios. They add up to 1.
  std::vector<double> discount;    ///< At the start of each period, and at the horizon.
  std::vector<double> annuity{0};  ///< The sum of `discount` before each period.
  std::vector<held_block> held;
  std::vector<lever> levers;              ///< The last are the upgrades, one for each ceiling.
  std::vector<std::vector<double>> room;  ///< By ceiling and period, beside the holdings.
  std::vector<double> funds;              ///< For all that is in service by each period.
  double rental = 0;                      ///< These three are for a unit and a period.
  double energy = 0;
  double shortfall = 0;
  double quota = 0;

  explicit model(expansion_problem given) : problem(std::move(given)) {
    check_problem(problem);
    periods = static_cast<std::size_t>(problem.scenarios[0].needed.steps());
    interval = problem.scenarios[0].needed.interval();
    order_every = std::max<std::size_t>(1, nearest_periods(problem.order_interval));
    for (std::size_t t = 0; t <= periods; ++t) {
      discount.push_back(discount_factor_of(time_of(t), problem.discount_rate));
      annuity.push_back(annuity.back() + discount.back());
    }
    double total = 0;
    for (const expansion_scenario& view : problem.scenarios) total += view.weight;
    for (const expansion_scenario& view : problem.scenarios) weights.push_back(view.weight / total);
    add_prices();
    for (const capacity_ceiling& each : problem.ceilings) room.emplace_back(periods, each.units);
    for (const capacity_increment& each : problem.increments) add_increment(each);
    for (const capacity_holding& each : problem.holdings) add_holding(each);
    for (std::size_t c = 0; c < room.size(); ++c) add_upgrade(c);
  }

  [[nodiscard]] duration time_of(std::size_t period) const {
    return interval * static_cast<double>(period);
  }
  [[nodiscard]] money money_of(double amount) const { return {amount, currency}; }
  [[nodiscard]] std::size_t first_upgrade() const { return levers.size() - room.size(); }

  /// These three stop at the horizon.
  [[nodiscard]] std::size_t periods_up(duration time) const {
    return static_cast<std::size_t>(ceil_count(in_periods(time)));
  }
  [[nodiscard]] std::size_t periods_down(std::optional<duration> time) const {
    return time ? static_cast<std::size_t>(floor_count(in_periods(*time))) : periods;
  }
  [[nodiscard]] std::size_t nearest_periods(duration time) const {
    return static_cast<std::size_t>(std::lround(in_periods(time)));
  }

 private:
  [[nodiscard]] double in_periods(duration time) const {
    return std::clamp(time.base / interval.base, 0.0, static_cast<double>(periods));
  }

  double amount(money sum) {
    currency = common_currency(currency, sum.currency);
    return sum.base;
  }

  void add_prices() {
    shortfall = amount(problem.shortfall_price * interval);
    energy = amount(problem.energy_cost * interval);
    if (problem.rental) {
      rental = amount(problem.rental->price * interval);
      quota = problem.rental->quota.value_or(infinity);
    }
    funds.assign(periods, problem.budget ? amount(*problem.budget) : infinity);
    for (std::size_t t = 0; problem.yearly_budget && t < periods; ++t) {
      const auto years = static_cast<double>(floor_count(time_of(t) / 12_month) + 1);
      funds[t] = (std::min)(funds[t], years * amount(*problem.yearly_budget));
    }
  }

  [[nodiscard]] std::vector<double> takes_of(const std::vector<ceiling_use>& uses,
                                             double otherwise) const {
    std::vector<double> takes;
    for (const capacity_ceiling& ceiling : problem.ceilings) {
      const auto use = std::ranges::find(uses, ceiling.name, &ceiling_use::ceiling);
      takes.push_back(use == uses.end() ? otherwise : use->units);
    }
    return takes;
  }

  /// An asset is bought again as each life ends, and what is left of the last is credited.
  void add_lever(lever next, std::optional<duration> life) {
    const double lasts = life ? (std::max)(1.0, snap_to_whole(life->base / interval.base)) : 0;
    if (life) next.wear = next.price / lasts;
    for (std::size_t t = 0; t < periods; ++t) {
      double share = discount[t];
      if (life && t + next.lead < next.end) {
        const auto used = static_cast<double>(next.end - t - next.lead);
        const std::int64_t lives = ceil_count(used / lasts);
        for (std::int64_t i = 1; i < lives; ++i) {
          share += discount[t + static_cast<std::size_t>(static_cast<double>(i) * lasts)];
        }
        if (next.end == periods) {
          share -= (static_cast<double>(lives) - used / lasts) * discount[periods];
        }
      }
      next.net_price.push_back(next.price * share);
    }
    levers.push_back(std::move(next));
  }

  void add_increment(const capacity_increment& step) {
    const bool bought = step.kind == order_kind::purchase;
    const bool once = step.kind == order_kind::reclaim || step.kind == order_kind::policy;
    const std::size_t lead = periods_up(step.lead_time + step.validation);
    if (bought) validation = (std::max)(validation, lead - periods_up(step.lead_time));
    const std::size_t first = periods_up(step.available_from);
    add_lever({.item = step.name,
               .action = step.name,
               .kind = step.kind,
               .units = step.units,
               .takes = takes_of(step.takes, bought ? step.units : 0),
               .price = amount(step.price),
               .running = amount(step.running_cost * interval),
               .lead = lead,
               .first_order = (first + order_every - 1) / order_every * order_every,
               .end = periods_down(step.until),
               .most = (std::min)(unlimited, step.most.value_or(once ? 1 : unlimited)),
               .flags = step.flags},
              bought ? std::optional(step.life) : std::nullopt);
  }

  void add_holding(const capacity_holding& each) {
    std::optional<duration> leaves = each.until;
    if (each.life) {
      const duration worn_out = each.ready + *each.life - each.age;
      leaves = (std::min)(leaves.value_or(worn_out), worn_out);
    }
    const held_block block{each.units, amount(each.running_cost * interval), periods_up(each.ready),
                           periods_down(leaves), each.kind == holding_kind::on_order};
    held.push_back(block);
    std::vector<double> takes =
        takes_of(each.takes, each.kind == holding_kind::committed ? 0 : each.units);
    for (std::size_t c = 0; c < room.size(); ++c) {
      for (std::size_t t = block.from; t < block.end; ++t) room[c][t] -= takes[c];
      takes[c] = -takes[c];
    }
    if (!each.retirable || block.end == 0) return;
    lever retire{.item = each.name,
                 .action = "retire " + each.name,
                 .kind = order_kind::retirement,
                 .units = -block.units,
                 .takes = takes,
                 .running = -block.running,
                 .end = block.end,
                 .most = 1};
    for (std::size_t t = 0; t < periods; ++t) {
      const double left = (std::max)(0.0, 1 - time_of(t) / leaves.value_or(time_of(periods)));
      retire.net_price.push_back(-amount(each.resale) * left * discount[t]);
    }
    levers.push_back(std::move(retire));
  }

  void add_upgrade(std::size_t c) {
    const capacity_ceiling& ceiling = problem.ceilings[c];
    const ceiling_upgrade offer =
        ceiling.upgrade.value_or(ceiling_upgrade{.units = 1, .price = money{}, .most = 0});
    std::vector<double> takes(room.size());
    takes[c] = -offer.units;
    add_lever({.item = ceiling.name,
               .action = offer.name,
               .kind = order_kind::upgrade,
               .takes = takes,
               .price = amount(offer.price),
               .running = amount(offer.running_cost * interval),
               .lead = periods_up(offer.lead_time) + validation,
               .end = periods,
               .most = (std::min)(unlimited, offer.most.value_or(unlimited)),
               .flags = offer.flags},
              offer.life);
  }
};

}  // namespace plenum::detail::expansion

#pragma once

// How far each lever of a search may go, and how its passes share their width among the levers.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/expansion_goal.hpp"
#include "plenum/planning/detail/expansion_policy.hpp"

namespace plenum::detail::expansion {

struct search_scope {
  std::size_t width = 0;
  std::vector<bool> barred{};  ///< By lever. If empty, none is.
  order_list start{};          ///< On order dates. Ignored if it breaks a limit.
};

class search_layout {
 public:
  search_layout(const model& m, const search_goal& goal, const search_scope& scope)
      : model_(&m), width_(scope.width), settled_(goal.settled) {
    bound_counts(goal, scope);
  }

  [[nodiscard]] std::int64_t most(std::size_t d) const { return most_[d]; }
  [[nodiscard]] bool is_settled(std::size_t d) const { return settled_[d]; }

  [[nodiscard]] bool is_full(std::size_t d, std::size_t size) const {
    return static_cast<std::int64_t>(size) > most_[d];
  }

  /// Those that take room come first, then those that give it, as a pass may not hold all.
  [[nodiscard]] std::vector<std::size_t> open_levers() const {
    std::vector<std::size_t> open;
    for (const order_kind kind :
         {order_kind::purchase, order_kind::upgrade, order_kind::retirement, order_kind::commitment,
          order_kind::reclaim, order_kind::policy}) {
      for (std::size_t d = 0; d < most_.size(); ++d) {
        if (most_[d] > 0 && !settled_[d] && model_->levers[d].kind == kind) open.push_back(d);
      }
    }
    return open;
  }

  /// Shares the width among some levers. Of `droppable` ones, a pass may keep all or none. The
  /// others keep the counts that they have, or follow the purchases if they are upgrades.
  [[nodiscard]] std::vector<std::size_t> sizes_for(
      const std::vector<std::size_t>& group, std::size_t width,
      const std::vector<std::size_t>& droppable = {}) const {
    std::vector<std::size_t> sizes(most_.size(), 1);
    std::size_t states = 1;
    const auto widen = [&](std::size_t d, std::size_t size) {
      size = (std::min)(size, static_cast<std::size_t>(most_[d]) + 1);
      if (size <= sizes[d] || states / sizes[d] * size > width) return false;
      states = states / sizes[d] * size;
      sizes[d] = size;
      return true;
    };
    for (const std::size_t d : group) widen(d, d < model_->first_upgrade() ? 5 : 3);
    for (const std::size_t d : droppable) widen(d, 2);
    for (bool grew = true; grew;) {
      grew = false;
      for (const std::size_t d : group) grew = (sizes[d] > 1 && widen(d, sizes[d] + 1)) || grew;
    }
    return sizes;
  }

  /// All that adds or retires; each supply with what gives it room, and in place of its rivals;
  /// each pair; then all.
  [[nodiscard]] std::vector<std::vector<std::size_t>> passes() const {
    std::vector<std::size_t> supplies = open_levers();
    std::erase_if(supplies, [this](std::size_t d) { return model_->levers[d].units <= 0; });
    const auto retirements = groups_of(order_kind::retirement, 4);
    const auto joined = [](std::vector<std::size_t> group, const std::vector<std::size_t>& more) {
      append_all(group, more);
      return group;
    };
    const auto bulky = [this](std::size_t d) { return on_site(d) || most_[d] > 1; };
    std::vector<std::vector<std::size_t>> all{sizes_for(joined(supplies, retirements[0]), width_)};
    const auto add = [&all](std::vector<std::size_t> sizes) {
      if (std::ranges::count(all, sizes) == 0) all.push_back(std::move(sizes));
    };
    for (std::size_t i = 0; i < supplies.size(); ++i) {
      const std::size_t one = supplies[i];
      if (bulky(one)) {
        for (const auto& some : retirements) add(sizes_for(joined({one}, some), width_));
        add(sizes_for(joined({one}, retirements[0]), width_, supplies));
        for (const auto& some : groups_of(order_kind::upgrade, 2)) {
          add(sizes_for(joined(joined({one}, some), retirements[0]), width_));
        }
      }
      for (std::size_t j = i + 1; j < supplies.size(); ++j) {
        const std::vector<std::size_t> pair{one, supplies[j]};
        add(bulky(one) && bulky(pair[1]) ? sizes_for(joined(pair, retirements[0]), width_)
                                         : sizes_for(pair, width_ / 8));
      }
    }
    for (const auto& some : retirements) add(sizes_for(some, width_));
    add(sizes_for(open_levers(), width_));
    return all;
  }

 private:
  /// No more of a lever than could ever be of use or be paid for.
  void bound_counts(const search_goal& goal, const search_scope& scope) {
    const model& m = *model_;
    double gap = 0;
    for (std::size_t t = 0; t < m.periods; ++t) {
      gap = (std::max)(gap, goal.floors[t]);
      for (const cost_part& part : goal.parts[t]) gap = (std::max)(gap, part.cost.last_kink());
    }
    gap += retirable_units(m);
    std::vector<double> loads(m.room.size());
    const ledger started(m, scope.start);
    for (std::size_t d = 0; d < m.levers.size(); ++d) {
      const lever& what = m.levers[d];
      double useful = what.units > 0 ? gap / what.units : 1;
      if (what.kind == order_kind::upgrade) {
        const std::size_t c = d - m.first_upgrade();
        useful = loads[c] > 0 ? (loads[c] - (std::ranges::min)(m.room[c])) / -what.takes[c] : 0;
      }
      if (what.price > 0) {
        useful = (std::min)(useful, std::floor((m.funds.back() + negligible) / what.price));
      }
      const bool open = what.first_ready() < what.end && (scope.barred.empty() || !scope.barred[d]);
      if (settled_[d]) useful = static_cast<double>(started.counts[d]);
      most_.push_back(open ? ceil_count(std::clamp(useful, 0.0, static_cast<double>(what.most)))
                           : 0);
      for (std::size_t c = 0; c < loads.size(); ++c) {
        loads[c] += (std::max)(0.0, what.takes[c]) * static_cast<double>(most_[d]);
      }
    }
  }

  [[nodiscard]] bool on_site(std::size_t d) const {
    return std::ranges::any_of(model_->levers[d].takes, [](double units) { return units != 0; });
  }

  /// The open levers of a kind, a few at a time. There is one group even if there are none.
  [[nodiscard]] std::vector<std::vector<std::size_t>> groups_of(order_kind kind,
                                                                std::size_t each) const {
    std::vector<std::vector<std::size_t>> groups(1);
    for (const std::size_t d : open_levers()) {
      if (model_->levers[d].kind != kind) continue;
      if (groups.back().size() == each) groups.emplace_back();
      groups.back().push_back(d);
    }
    return groups;
  }

  const model* model_;
  std::size_t width_;
  std::vector<bool> settled_;
  std::vector<std::int64_t> most_;
};

}  // namespace plenum::detail::expansion

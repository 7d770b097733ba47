#pragma once

// The cheapest dated orders. If all combinations of counts fit one pass, that pass is exact.
// Otherwise passes over some levers and some counts repeat until none improves the best plan so
// far. An upgrade that has no axis in a pass follows the purchases, so any number of ceilings can
// lift.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_pass.hpp"
#include "plenum/planning/detail/expansion_policy.hpp"

namespace plenum::detail::expansion {

struct search_scope {
  std::size_t width = 0;
  std::vector<bool> barred{};  ///< By lever. If empty, none is.
  order_list start{};          ///< On order dates. Ignored if it breaks a limit.
};

class order_search {
 public:
  order_search(const model& m, const search_goal& goal, const search_scope& scope)
      : model_(&m),
        pass_(m, goal),
        width_(scope.width),
        settled_(goal.settled),
        best_(m.levers.size(), std::vector<std::int64_t>(m.periods)) {
    bound_counts(goal, scope);
    if (breach_of(m, scope.start)) return;
    for (const placed_order& order : scope.start) {
      if (order.period % m.order_every != 0) continue;
      std::vector<std::int64_t>& counts = best_[order.lever];
      for (std::size_t t = order.period + m.levers[order.lever].lead; t < m.periods; ++t) {
        counts[t] = (std::min)(counts[t] + order.count, most_[order.lever]);
      }
    }
  }

  [[nodiscard]] order_list run() {
    const std::vector<std::size_t> open = open_levers();
    const std::vector<std::size_t> sizes = sizes_for(open, width_);
    if (std::ranges::all_of(open, [&](std::size_t d) { return is_full(d, sizes[d]); })) {
      improve(sizes, true);
    } else {
      cost_ = pass_.run(axes_of(std::vector<std::size_t>(sizes.size(), 1), false), best_);
      if (cost_ == infinity) drop_all();
      refine();
    }
    if (cost_ == infinity) drop_all();
    return orders();
  }

 private:
  static constexpr std::size_t most_rounds = 12;

  void drop_all() {
    for (std::vector<std::int64_t>& counts : best_) std::ranges::fill(counts, 0);
  }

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

  /// The `k`th of `size` counts: spread over all that are possible, or crowded around `held`.
  [[nodiscard]] std::int64_t candidate(std::size_t d, std::size_t size, std::size_t k,
                                       std::int64_t held, bool spread) const {
    const auto most = static_cast<double>(most_[d]);
    if (is_full(d, size)) return static_cast<std::int64_t>(k);
    if (k == 0) return held;
    if (size == 2) return 0;
    if (spread && size > 3) {
      return std::llround(most * static_cast<double>(k - 1) / static_cast<double>(size - 2));
    }
    const std::size_t step = (k + 1) / 2;
    const double share = static_cast<double>(2 * step) / static_cast<double>(size);
    const std::int64_t far = step > 1 ? std::llround(most / 4 * share * share * share) : 0;
    const std::int64_t away = (std::max)(static_cast<std::int64_t>(step), far);
    return std::clamp<std::int64_t>(k % 2 == 1 ? held + away : held - away, 0, most_[d]);
  }

  [[nodiscard]] std::vector<search_axis> axes_of(const std::vector<std::size_t>& sizes,
                                                 bool spread) const {
    const model& m = *model_;
    std::vector<search_axis> axes;
    for (std::size_t d = 0; d < sizes.size(); ++d) {
      search_axis axis{sizes[d], std::vector<std::int64_t>(sizes[d] * m.periods)};
      for (std::size_t t = m.levers[d].first_ready(); t < m.periods; ++t) {
        const std::span<std::int64_t> counts =
            std::span(axis.counts).subspan(t * sizes[d], sizes[d]);
        for (std::size_t k = 0; k < sizes[d]; ++k) {
          counts[k] = candidate(d, sizes[d], k, best_[d][t], spread);
        }
        std::sort(counts.begin(), counts.end());
      }
      axes.push_back(std::move(axis));
    }
    return axes;
  }

  bool improve(const std::vector<std::size_t>& sizes, bool spread) {
    std::vector<search_axis> axes = axes_of(sizes, spread);
    for (std::size_t d = model_->first_upgrade(); d < axes.size(); ++d) {
      if (sizes[d] == 1 && !settled_[d]) axes[d].derived = most_[d];
    }
    trajectory found = best_;
    const double cost = pass_.run(axes, found);
    const double rounding = 1e-12 * std::abs(cost);
    if (cost == infinity || cost > cost_ + rounding) return false;
    best_ = std::move(found);
    return std::exchange(cost_, cost) > cost + rounding;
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

  /// All that adds or retires; each supply with what gives it room, and in place of its rivals;
  /// each pair; then all.
  [[nodiscard]] std::vector<std::vector<std::size_t>> passes() const {
    std::vector<std::size_t> supplies = open_levers();
    std::erase_if(supplies, [this](std::size_t d) { return model_->levers[d].units <= 0; });
    const auto retirements = groups_of(order_kind::retirement, 4);
    const auto joined = [](std::vector<std::size_t> group, const std::vector<std::size_t>& more) {
      group.insert(group.end(), more.begin(), more.end());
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

  void refine() {
    const std::vector<std::vector<std::size_t>> all = passes();
    std::size_t idle = 0;
    for (std::size_t i = 0; i < most_rounds * all.size() && idle < all.size(); ++i) {
      const std::vector<std::size_t>& sizes = all[i % all.size()];
      bool full = true;
      for (std::size_t d = 0; d < sizes.size(); ++d) {
        full = full && (sizes[d] == 1 || is_full(d, sizes[d]));
      }
      bool improved = improve(sizes, true);
      for (std::size_t n = 0; !full && n < most_rounds && improve(sizes, false); ++n) {
        improved = true;
      }
      idle = improved ? 1 : idle + 1;
    }
  }

  /// By date, and on one date with what makes room first.
  [[nodiscard]] order_list orders() const {
    order_list list;
    for (std::size_t period = 0; period < model_->periods; ++period) {
      for (std::size_t d = best_.size(); d-- > 0;) {
        const std::size_t t = period + model_->levers[d].lead;
        if (t >= model_->periods) continue;
        const std::int64_t count = best_[d][t] - (t > 0 ? best_[d][t - 1] : 0);
        if (count > 0) list.push_back({period, d, count});
      }
    }
    return list;
  }

  const model* model_;
  search_pass pass_;
  std::size_t width_;
  std::vector<bool> settled_;
  trajectory best_;
  std::vector<std::int64_t> most_;
  double cost_ = infinity;
};

inline policy cheapest(const model& m, const search_goal& goal, const search_scope& scope) {
  return {order_search(m, goal, scope).run(), goal.rents};
}

}  // namespace plenum::detail::expansion

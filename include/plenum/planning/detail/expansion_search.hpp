#pragma once

// The cheapest dated orders. If all combinations of counts fit one pass, that pass is exact.
// Otherwise passes over some levers and some counts repeat until none improves the best plan so
// far. An upgrade that has no axis in a pass follows the purchases, so any number of ceilings can
// lift.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_layout.hpp"
#include "plenum/planning/detail/expansion_pass.hpp"
#include "plenum/planning/detail/expansion_policy.hpp"

namespace plenum::detail::expansion {

class order_search {
 public:
  order_search(const model& m, const search_goal& goal, const search_scope& scope)
      : model_(&m),
        pass_(m, goal),
        width_(scope.width),
        layout_(m, goal, scope),
        best_(m.levers.size(), std::vector<std::int64_t>(m.periods)) {
    if (breach_of(m, scope.start)) return;
    for (const placed_order& order : scope.start) {
      if (order.period % m.order_every != 0) continue;
      std::vector<std::int64_t>& counts = best_[order.lever];
      for (std::size_t t = order.period + m.levers[order.lever].lead; t < m.periods; ++t) {
        counts[t] = (std::min)(counts[t] + order.count, layout_.most(order.lever));
      }
    }
  }

  [[nodiscard]] order_list run() {
    const std::vector<std::size_t> open = layout_.open_levers();
    const std::vector<std::size_t> sizes = layout_.sizes_for(open, width_);
    if (std::ranges::all_of(open, [&](std::size_t d) { return layout_.is_full(d, sizes[d]); })) {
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

  /// The `k`th of `size` counts: spread over all that are possible, or crowded around `held`.
  [[nodiscard]] std::int64_t candidate(std::size_t d, std::size_t size, std::size_t k,
                                       std::int64_t held, bool spread) const {
    const auto most = static_cast<double>(layout_.most(d));
    if (layout_.is_full(d, size)) return static_cast<std::int64_t>(k);
    if (k == 0) return held;
    if (size == 2) return 0;
    if (spread && size > 3) {
      return std::llround(most * static_cast<double>(k - 1) / static_cast<double>(size - 2));
    }
    const std::size_t step = (k + 1) / 2;
    const double share = static_cast<double>(2 * step) / static_cast<double>(size);
    const std::int64_t far = step > 1 ? std::llround(most / 4 * share * share * share) : 0;
    const std::int64_t away = (std::max)(static_cast<std::int64_t>(step), far);
    return std::clamp<std::int64_t>(k % 2 == 1 ? held + away : held - away, 0, layout_.most(d));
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
      if (sizes[d] == 1 && !layout_.is_settled(d)) axes[d].derived = layout_.most(d);
    }
    trajectory found = best_;
    const double cost = pass_.run(axes, found);
    const double rounding = 1e-12 * std::abs(cost);
    if (cost == infinity || cost > cost_ + rounding) return false;
    best_ = std::move(found);
    return std::exchange(cost_, cost) > cost + rounding;
  }

  void refine() {
    const std::vector<std::vector<std::size_t>> all = layout_.passes();
    std::size_t idle = 0;
    for (std::size_t i = 0; i < most_rounds * all.size() && idle < all.size(); ++i) {
      const std::vector<std::size_t>& sizes = all[i % all.size()];
      bool full = true;
      for (std::size_t d = 0; d < sizes.size(); ++d) {
        full = full && (sizes[d] == 1 || layout_.is_full(d, sizes[d]));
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
  search_layout layout_;
  trajectory best_;
  double cost_ = infinity;
};

inline policy cheapest(const model& m, const search_goal& goal, const search_scope& scope) {
  return {order_search(m, goal, scope).run(), goal.rents};
}

}  // namespace plenum::detail::expansion

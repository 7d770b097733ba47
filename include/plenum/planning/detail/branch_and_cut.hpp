#pragma once

// Mixed-integer programs by branch and cut: dive to a solution, then go on from the open branch
// with the least bound.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/dual_simplex.hpp"

namespace plenum::detail {

struct mixed_program {
  std::vector<lp_variable> variables{};
  std::vector<lp_row> rows{};
  /// For rows too many to list: gives some that a point may break, and one that it does if any.
  std::function<std::vector<lp_row>(std::span<const double>)> cuts{};

  std::size_t add(lp_variable variable) {
    variables.push_back(variable);
    return variables.size() - 1;
  }

  [[nodiscard]] double cost_at(std::span<const double> values) const {
    double sum = 0;
    for (std::size_t i = 0; i < variables.size(); ++i) sum += variables[i].cost * values[i];
    return sum;
  }
};

struct mixed_solution {
  std::vector<double> values{};
  double cost = 0;
  double bound = 0;    ///< No solution costs less.
  bool proven = true;  ///< The search ended before its effort was spent.
};

class branch_and_cut {
 public:
  /// `start` is a solution, which the search improves on.
  branch_and_cut(const mixed_program& program, std::vector<double> start)
      : program_(program), simplex_(program.variables), best_{.values = std::move(start)} {
    best_.cost = program.cost_at(best_.values);
    for (const lp_row& row : program.rows) simplex_.add(row);
  }

  /// The first dive is always finished, whatever `effort` is.
  [[nodiscard]] mixed_solution solve(std::int64_t effort) {
    dive({}, -infinity);
    while (!open_.empty() && promising(open_.begin()->first)) {
      if (simplex_.effort() + visits_ * effort_of_a_visit > effort) {
        best_.bound = open_.begin()->first;
        best_.proven = false;
        return best_;
      }
      auto next = open_.extract(open_.begin());
      dive(std::move(next.mapped()), next.key());
    }
    best_.bound = best_.cost;
    return best_;
  }

 private:
  struct narrowing {
    std::size_t variable;
    double low;
    double high;
    bool up;
    double distance;  ///< That the variable has to move.
  };
  /// The rise in cost for each unit moved, over the branches so far: a pseudocost.
  struct mean_rise {
    double sum = 0;
    double count = 0;
  };
  using branch = std::vector<narrowing>;

  /// Charged for each branch besides its pivots, which also bounds the memory of the open ones.
  static constexpr std::int64_t effort_of_a_visit = 10'000;

  [[nodiscard]] bool promising(double bound) const { return bound < best_.cost - lp_tolerance; }

  /// Follows the nearer side of each split, and turns to the other if that is a dead end.
  void dive(branch path, double bound) {
    std::optional<narrowing> other;
    while (true) {
      if (!relax(path, bound)) {
        if (!other) return;
        path.back() = *std::exchange(other, std::nullopt);
        continue;
      }
      if (other) open_.emplace(bound, path)->second.back() = *other;
      const std::span<const double> values = simplex_.values();
      const std::optional<std::size_t> split = best_split(values);
      if (!split) return keep(values);
      bound = program_.cost_at(values);
      const auto [down, up] = sides_of(*split, values[*split]);
      path.push_back(down.distance < up.distance ? down : up);
      other = down.distance < up.distance ? up : down;
    }
  }

  [[nodiscard]] std::array<narrowing, 2> sides_of(std::size_t variable, double value) const {
    const lp_variable& at = bounds_[variable];
    const double below = at.low + std::floor((value - at.low) / at.step) * at.step;
    const double above = (std::min)(below + at.step, at.high);
    return {{{variable, at.low, below, false, value - below},
             {variable, above, at.high, true, above - value}}};
  }

  /// Solves without whole steps. False if the branch holds nothing better than the best so far.
  bool relax(const branch& path, double bound) {
    ++visits_;
    bounds_ = program_.variables;
    for (const narrowing& each : path) {
      bounds_[each.variable].low = each.low;
      bounds_[each.variable].high = each.high;
    }
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      simplex_.set_bounds(i, bounds_[i].low, bounds_[i].high);
    }
    while (simplex_.solve()) {
      const double cost = program_.cost_at(simplex_.values());
      if (promising(cost) && add_cuts()) continue;
      if (!path.empty()) learn(path.back(), cost - bound);
      return promising(cost);
    }
    return false;
  }

  void learn(const narrowing& side, double rise) {
    for (mean_rise* each : {&rises_[slot_of(side)], &rises_.back()}) {
      each->sum += (std::max)(0.0, rise) / side.distance;
      ++each->count;
    }
  }

  [[nodiscard]] static std::size_t slot_of(const narrowing& side) {
    return 2 * side.variable + (side.up ? 1 : 0);
  }

  /// A side that has not been tried is taken to be like the mean of all.
  [[nodiscard]] double rise_of(const narrowing& side) const {
    const mean_rise& known =
        rises_[slot_of(side)].count > 0 ? rises_[slot_of(side)] : rises_.back();
    return side.distance * (known.sum / (std::max)(known.count, 1.0) + lp_tolerance);
  }

  bool add_cuts() {
    if (simplex_.rows() > program_.rows.size() + most_cuts_) {
      simplex_.drop_slack_rows(program_.rows.size());
      // The allowance grows a little, so that dropping and adding cannot go round for ever.
      const std::size_t kept = simplex_.rows() - program_.rows.size();
      most_cuts_ = (std::max)(most_cuts_ + 1, 2 * kept);
    }
    bool added = false;
    for (lp_row& cut : program_.cuts(simplex_.values())) {
      // Wider than what the simplex lets pass, or the same cut would come back for ever.
      if (cut.sum_at(simplex_.values()) <= cut.most + 3 * lp_tolerance) continue;
      simplex_.add(std::move(cut));
      added = true;
    }
    return added;
  }

  [[nodiscard]] static double nearest_step(const lp_variable& each, double value) {
    if (each.step > 0) value = each.low + std::round((value - each.low) / each.step) * each.step;
    return std::clamp(value, each.low, each.high);
  }

  /// The variable between steps whose two sides promise to raise the bound most.
  [[nodiscard]] std::optional<std::size_t> best_split(std::span<const double> values) const {
    std::optional<std::size_t> found;
    double most = 0;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      if (bounds_[i].step == 0) continue;
      const double off = std::abs(values[i] - nearest_step(bounds_[i], values[i]));
      if (off <= 3 * lp_tolerance) continue;
      const auto [down, up] = sides_of(i, values[i]);
      if (const double score = rise_of(down) * rise_of(up); score > most) {
        found = i;
        most = score;
      }
    }
    return found;
  }

  void keep(std::span<const double> values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      best_.values[i] = nearest_step(program_.variables[i], values[i]);
    }
    best_.cost = program_.cost_at(best_.values);
  }

  const mixed_program& program_;
  dual_simplex simplex_;
  mixed_solution best_;
  std::vector<lp_variable> bounds_;
  std::multimap<double, branch> open_;
  /// For each side of each variable, and last for all.
  std::vector<mean_rise> rises_ = std::vector<mean_rise>(2 * program_.variables.size() + 1);
  std::int64_t visits_ = 0;
  std::size_t most_cuts_ = 50;
};

}  // namespace plenum::detail

#pragma once

// Mixed-integer programs by branch and cut: dive to a solution, then go on from the open branch
// with the least bound.

#include <algorithm>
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
  double gap = lp_tolerance;  ///< A solution this near the bound is taken as the best.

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
    dive({});
    while (!open_.empty() && promising(open_.begin()->first)) {
      if (simplex_.effort() + visits_ * effort_of_a_visit > effort) {
        best_.bound = open_.begin()->first;
        best_.proven = false;
        return best_;
      }
      dive(std::move(open_.extract(open_.begin()).mapped()));
    }
    best_.bound = best_.cost;
    return best_;
  }

 private:
  struct narrowing {
    std::size_t variable;
    double low;
    double high;
  };
  using branch = std::vector<narrowing>;

  /// Charged for each branch besides its pivots, which also bounds the memory of the open ones.
  static constexpr std::int64_t effort_of_a_visit = 10'000;

  [[nodiscard]] bool promising(double bound) const { return bound < best_.cost - program_.gap; }

  void dive(branch path) {
    bounds_ = program_.variables;
    for (const narrowing& each : path) narrow(each);
    while (relax()) {
      const std::span<const double> values = simplex_.values();
      const std::optional<std::size_t> split = most_fractional(values);
      if (!split) return keep(values);
      const lp_variable& at = bounds_[*split];
      const double steps = (values[*split] - at.low) / at.step;
      const double below = at.low + std::floor(steps) * at.step;
      narrowing first{*split, at.low, below};
      narrowing later{*split, std::min(below + at.step, at.high), at.high};
      if (steps - std::floor(steps) >= 0.5) std::swap(first, later);
      open_.emplace(program_.cost_at(values), path)->second.push_back(later);
      path.push_back(first);
      narrow(first);
    }
  }

  void narrow(const narrowing& to) {
    bounds_[to.variable].low = to.low;
    bounds_[to.variable].high = to.high;
  }

  /// Solves without whole steps. False if the branch holds nothing better than the best so far.
  bool relax() {
    ++visits_;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      simplex_.set_bounds(i, bounds_[i].low, bounds_[i].high);
    }
    while (simplex_.solve() && promising(program_.cost_at(simplex_.values()))) {
      if (!add_cuts()) return true;
    }
    return false;
  }

  bool add_cuts() {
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

  /// Weighted by cost, so that the large decisions are made first.
  [[nodiscard]] std::optional<std::size_t> most_fractional(std::span<const double> values) const {
    std::optional<std::size_t> found;
    double most = 0;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
      if (bounds_[i].step == 0) continue;
      const double off = std::abs(values[i] - nearest_step(bounds_[i], values[i]));
      const double score = off * (std::abs(bounds_[i].cost) + 1e-6);
      if (off > 3 * lp_tolerance && score > most) {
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
  std::int64_t visits_ = 0;
};

}  // namespace plenum::detail

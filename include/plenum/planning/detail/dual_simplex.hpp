#pragma once

// The dual simplex method on a dense tableau, for small linear programs whose variables all have
// bounds. Any basis of such a program can be made dual feasible, so there is no first phase, and a
// solve after new rows or bounds goes on from the last one.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "plenum/units/detail/check.hpp"

namespace plenum::detail {

/// How far a row or bound may be missed. Programs are scaled so that their values are near 1.
inline constexpr double lp_tolerance = 1e-9;

struct lp_variable {
  double cost = 0;
  double low = 0;
  double high = 1;
  double step = 0;  ///< If above zero, it is `low` plus a whole number of these.
};

struct lp_term {
  std::size_t variable = 0;
  double weight = 1;
};

/// The sum of the terms is at most `most`.
struct lp_row {
  std::vector<lp_term> terms{};
  double most = 0;

  [[nodiscard]] double sum_at(std::span<const double> values) const {
    double sum = 0;
    for (const lp_term& term : terms) sum += term.weight * values[term.variable];
    return sum;
  }
};

/// Minimises. Each row's sum is a variable too, numbered after the program's own.
class dual_simplex {
 public:
  explicit dual_simplex(std::vector<lp_variable> variables)
      : width_(variables.size()), variables_(std::move(variables)) {
    restart();
  }

  void add(lp_row row) {
    variables_.push_back({.low = -infinity, .high = row.most});
    rows_.push_back(std::move(row));
    enter_row(rows_.back());
  }

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  /// Forgets the rows from `first` on that the solution does not rest on.
  void drop_slack_rows(std::size_t first) {
    std::vector<bool> dropped(variables_.size());
    for (const std::size_t i : basic_) dropped[i] = i >= width_ + first;
    const auto drop = [&dropped](auto& list, auto variable_of) {
      std::remove_reference_t<decltype(list)> kept;
      for (std::size_t i = 0; i < list.size(); ++i) {
        if (!dropped[variable_of(i)]) kept.push_back(std::move(list[i]));
      }
      list = std::move(kept);
    };
    drop(table_, [this](std::size_t r) { return basic_[r]; });
    drop(basic_, [this](std::size_t r) { return basic_[r]; });
    drop(rows_, [this](std::size_t r) { return width_ + r; });
    drop(variables_, std::identity{});
    drop(values_, std::identity{});
    std::vector<std::size_t> number(dropped.size());
    for (std::size_t i = 1; i < number.size(); ++i)
      number[i] = number[i - 1] + (dropped[i - 1] ? 0 : 1);
    for (std::size_t& i : basic_) i = number[i];
    for (std::size_t& i : nonbasic_) i = number[i];
  }

  void set_bounds(std::size_t variable, double low, double high) {
    variables_[variable].low = low;
    variables_[variable].high = high;
  }

  /// Whether there is a solution. Starts afresh if rounding has worn the tableau.
  [[nodiscard]] bool solve() {
    const bool feasible = iterate();
    if (!worn()) return feasible;
    restart();
    return iterate();
  }

  [[nodiscard]] std::span<const double> values() const { return {values_.data(), width_}; }

  /// The tableau entries gone over so far: a measure of time that is the same on any machine.
  [[nodiscard]] std::int64_t effort() const { return effort_; }

 private:
  void restart() {
    table_.clear();
    basic_.clear();
    nonbasic_.resize(width_);
    std::iota(nonbasic_.begin(), nonbasic_.end(), std::size_t{0});
    reduced_.resize(width_);
    for (std::size_t c = 0; c < width_; ++c) reduced_[c] = variables_[c].cost;
    values_.assign(width_, 0);
    for (const lp_row& row : rows_) enter_row(row);
  }

  /// Writes a row in terms of the nonbasic variables.
  void enter_row(const lp_row& row) {
    std::vector<double> weights(variables_.size());
    for (const lp_term& term : row.terms) weights[term.variable] += term.weight;
    std::vector<double> line(width_);
    for (std::size_t c = 0; c < width_; ++c) line[c] = weights[nonbasic_[c]];
    for (std::size_t r = 0; r < basic_.size(); ++r) add_to(line, weights[basic_[r]], table_[r]);
    table_.push_back(std::move(line));
    basic_.push_back(values_.size());
    values_.push_back(row.sum_at(values_));
  }

  void add_to(std::vector<double>& sum, double factor, const std::vector<double>& addend) {
    if (factor == 0) return;
    double* const to = sum.data();
    const double* const from = addend.data();
    for (std::size_t c = 0; c < width_; ++c) to[c] += factor * from[c];
    effort_ += static_cast<std::int64_t>(width_);
  }

  void move_column(std::size_t column, double to) {
    const double change = to - values_[nonbasic_[column]];
    if (change == 0) return;
    values_[nonbasic_[column]] = to;
    for (std::size_t r = 0; r < basic_.size(); ++r)
      values_[basic_[r]] += table_[r][column] * change;
    effort_ += static_cast<std::int64_t>(basic_.size());
  }

  bool iterate() {
    for (std::size_t c = 0; c < width_; ++c) {
      const lp_variable& each = variables_[nonbasic_[c]];
      const bool stays_high = reduced_[c] < dual_tolerance && values_[nonbasic_[c]] == each.high;
      const bool high = nonbasic_[c] >= width_ || reduced_[c] < -dual_tolerance || stays_high;
      move_column(c, high ? each.high : each.low);
    }
    // Bland's rule is slow but cannot cycle, so it takes over from a solve that drags on.
    const std::size_t patience = 100 + 10 * variables_.size();
    for (std::size_t turn = 0; turn < 100 * patience; ++turn) {
      const std::optional<std::size_t> row = leaving(turn > patience);
      if (!row) return true;
      const std::optional<std::size_t> column = entering(*row, turn > patience);
      if (!column) return false;
      pivot(*row, *column);
    }
    fail("the figures are too far apart in size to be solved; check their units");
  }

  /// Above zero if the row's variable must rise, below if it must fall.
  [[nodiscard]] double miss_of(std::size_t row) const {
    const lp_variable& each = variables_[basic_[row]];
    const double value = values_[basic_[row]];
    return std::clamp(value, each.low, each.high) - value;
  }

  [[nodiscard]] std::optional<std::size_t> leaving(bool bland) const {
    std::optional<std::size_t> best;
    double worst = 0;
    for (std::size_t r = 0; r < basic_.size(); ++r) {
      const double miss = std::abs(miss_of(r));
      if (miss <= lp_tolerance) continue;
      if (!best || (bland ? basic_[r] < basic_[*best] : miss > worst)) {
        best = r;
        worst = miss;
      }
    }
    return best;
  }

  /// The ratio test of Harris (1973): of the columns that nearly tie, the largest pivot.
  [[nodiscard]] std::optional<std::size_t> entering(std::size_t row, bool bland) {
    const double direction = miss_of(row) > 0 ? 1 : -1;
    double most = infinity;
    candidates_.clear();
    for (std::size_t c = 0; c < width_; ++c) {
      if (table_[row][c] == 0) continue;
      const lp_variable& each = variables_[nonbasic_[c]];
      const double way = values_[nonbasic_[c]] == each.high ? -1 : 1;
      const double size = direction * way * table_[row][c];
      if (size <= least_pivot || each.low == each.high) continue;
      const double price = (std::max)(0.0, way * reduced_[c]);
      most = (std::min)(most, (price + dual_tolerance) / size);
      candidates_.push_back({c, size, price / size});
    }
    const candidate* best = nullptr;
    for (const candidate& each : candidates_) {
      if (each.ratio > most) continue;
      if (!best ||
          (bland ? nonbasic_[each.column] < nonbasic_[best->column] : each.size > best->size)) {
        best = &each;
      }
    }
    return best ? std::optional{best->column} : std::nullopt;
  }

  void pivot(std::size_t row, std::size_t column) {
    std::vector<double>& line = table_[row];
    const std::size_t left = basic_[row];
    const double bound = miss_of(row) > 0 ? variables_[left].low : variables_[left].high;
    const double element = line[column];
    move_column(column, values_[nonbasic_[column]] + miss_of(row) / element);
    values_[left] = bound;
    for (double& entry : line) entry /= -element;
    line[column] = 1 / element;
    for (std::vector<double>& other : table_) {
      if (&other == &line) continue;
      const double factor = std::exchange(other[column], 0);
      if (std::abs(factor) > 1e-14) add_to(other, factor, line);
    }
    add_to(reduced_, std::exchange(reduced_[column], 0), line);
    std::swap(basic_[row], nonbasic_[column]);
  }

  [[nodiscard]] bool worn() {
    for (std::size_t r = 0; r < rows_.size(); ++r) {
      effort_ += static_cast<std::int64_t>(rows_[r].terms.size());
      if (std::abs(rows_[r].sum_at(values_) - values_[width_ + r]) > lp_tolerance) return true;
    }
    return false;
  }

  struct candidate {
    std::size_t column;
    double size;
    double ratio;
  };

  static constexpr double dual_tolerance = 1e-12;
  static constexpr double least_pivot = 1e-9;

  std::size_t width_;
  std::vector<lp_variable> variables_;
  std::vector<lp_row> rows_;
  std::vector<std::vector<double>> table_;  ///< Each basic variable in terms of the nonbasic ones.
  std::vector<std::size_t> basic_;
  std::vector<std::size_t> nonbasic_;
  std::vector<double> reduced_;
  std::vector<double> values_;
  std::vector<candidate> candidates_;
  std::int64_t effort_ = 0;
};

}  // namespace plenum::detail

#pragma once

// Robust least squares with priors, and the errors on data left out of it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace validation {

/// A positive constant to fit, with a log-normal prior.
struct fitted_constant {
  std::string name;
  double prior;   ///< Its value in the absence of data.
  double spread;  ///< Standard deviation of its logarithm.
};

/// What to fit to what.
struct fit_problem {
  std::vector<fitted_constant> constants;
  /// log(predicted / measured) for every measurement, given a value for each constant.
  std::function<std::vector<double>(std::span<const double>)> log_errors;
  /// Each measurement's group. Measurements that share a bias belong together.
  std::vector<std::string> groups;
  /// A typical log error. Errors past twice this lose their pull (Cauchy loss).
  double noise = 0.06;
  /// A group with more measurements than this gains weight only as the root of their number.
  double independent_per_group = 10;
};

namespace detail {

using matrix = std::vector<std::vector<double>>;

/// Solves a symmetric positive definite system, which needs no pivoting.
inline std::vector<double> solve(matrix a, std::vector<double> b) {
  for (std::size_t pivot = 0; pivot < b.size(); ++pivot) {
    for (std::size_t row = 0; row < b.size(); ++row) {
      if (row == pivot) continue;
      const double factor = a[row][pivot] / a[pivot][pivot];
      for (std::size_t k = pivot; k < b.size(); ++k) a[row][k] -= factor * a[pivot][k];
      b[row] -= factor * b[pivot];
    }
  }
  for (std::size_t row = 0; row < b.size(); ++row) b[row] /= a[row][row];
  return b;
}

/// The loss as a function of each constant's distance from its prior, in spreads.
class objective {
 public:
  objective(const fit_problem& problem, std::span<const std::string> left_out) : problem_(problem) {
    for (const auto& group : problem.groups) {
      const auto size = static_cast<double>(std::ranges::count(problem.groups, group));
      const double weight = std::min(1.0, std::sqrt(problem.independent_per_group / size));
      weights_.push_back(std::ranges::count(left_out, group) > 0 ? 0 : weight);
    }
  }

  [[nodiscard]] std::vector<double> values(std::vector<double> point) const {
    for (std::size_t k = 0; k < point.size(); ++k)
      point[k] = problem_.constants[k].prior * std::exp(point[k] * problem_.constants[k].spread);
    return point;
  }

  [[nodiscard]] double loss(const std::vector<double>& point) const {
    const auto errors = scaled_errors(point);
    double sum = dot(point, point);
    for (std::size_t i = 0; i < errors.size(); ++i)
      sum += weights_[i] * 4 * std::log1p(errors[i] * errors[i] / 4);
    return sum;
  }

  /// One Gauss-Newton step of iteratively reweighted least squares.
  [[nodiscard]] std::vector<double> step(const std::vector<double>& point) const {
    const auto errors = scaled_errors(point);
    const auto slopes = jacobian(point, errors);
    matrix normal(point.size(), std::vector<double>(point.size()));
    std::vector<double> descent(point.size());
    for (std::size_t k = 0; k < point.size(); ++k) {
      auto weighted = slopes[k];
      for (std::size_t i = 0; i < errors.size(); ++i)
        weighted[i] *= weights_[i] / (1 + errors[i] * errors[i] / 4);
      for (std::size_t j = 0; j < point.size(); ++j) normal[k][j] = dot(weighted, slopes[j]);
      normal[k][k] += 1;
      descent[k] = -point[k] - dot(weighted, errors);
    }
    return solve(normal, descent);
  }

 private:
  static double dot(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  [[nodiscard]] std::vector<double> scaled_errors(const std::vector<double>& point) const {
    auto errors = problem_.log_errors(values(point));
    if (errors.size() != weights_.size())
      throw std::invalid_argument("fit: there must be one group for each measurement");
    for (auto& error : errors) error /= problem_.noise;
    return errors;
  }

  [[nodiscard]] matrix jacobian(const std::vector<double>& point,
                                const std::vector<double>& errors) const {
    constexpr double nudge = 1e-2;  // Wide enough to step over the kinks of a roofline.
    matrix slopes;
    for (std::size_t k = 0; k < point.size(); ++k) {
      auto moved = point;
      moved[k] += nudge;
      auto& slope = slopes.emplace_back(scaled_errors(moved));
      for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = (slope[i] - errors[i]) / nudge;
    }
    return slopes;
  }

  const fit_problem& problem_;
  std::vector<double> weights_;
};

}  // namespace detail

/// The constants that best explain the measurements outside the `left_out` groups. The search
/// always starts from the priors, so nothing learnt from a left-out group reaches the result.
inline std::vector<double> fit(const fit_problem& problem,
                               std::span<const std::string> left_out = {}) {
  const detail::objective objective(problem, left_out);
  std::vector<double> point(problem.constants.size());
  double loss = objective.loss(point);
  for (int iteration = 0; iteration < 50; ++iteration) {
    const double before = loss;
    const auto step = objective.step(point);
    for (int halvings = 0; halvings < 6 && loss >= before; ++halvings) {
      auto trial = point;
      for (std::size_t k = 0; k < trial.size(); ++k) trial[k] += std::ldexp(step[k], -halvings);
      if (const double reached = objective.loss(trial); reached < loss) {
        loss = reached;
        point = trial;
      }
    }
    if (before - loss <= 1e-5 * before) break;
  }
  return objective.values(point);
}

/// The groups, each once, in order of first appearance.
inline std::vector<std::string> distinct_groups(const fit_problem& problem) {
  std::vector<std::string> names;
  for (const auto& group : problem.groups)
    if (std::ranges::count(names, group) == 0) names.push_back(group);
  return names;
}

/// Each measurement's log error under the constants fitted without its group. Groups in
/// `also_left_out` enter none of the fits, which lets a caller nest one round inside another.
inline std::vector<double> left_out_errors(const fit_problem& problem,
                                           const std::vector<std::string>& also_left_out = {}) {
  std::vector<double> result(problem.groups.size());
  for (const auto& group : distinct_groups(problem)) {
    auto left_out = also_left_out;
    left_out.push_back(group);
    const auto errors = problem.log_errors(fit(problem, left_out));
    for (std::size_t i = 0; i < errors.size(); ++i)
      if (problem.groups[i] == group) result[i] = errors[i];
  }
  return result;
}

}  // namespace validation

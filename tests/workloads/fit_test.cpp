#include "validation/fit.hpp"

#include <cmath>
#include <span>
#include <vector>

#include "support/checks.hpp"

namespace fit_test {

/// Synthetic: y = 3 x^0.5 for x from 1 to 40, with one wild point, and group "b" scaled by `bias`.
validation::fit_problem power_law(double bias) {
  validation::fit_problem problem{{{"scale", 1, 2}, {"exponent", 1, 2}}, {}, {}};
  for (int x = 1; x <= 40; ++x) problem.groups.emplace_back(x % 2 == 0 ? "a" : "b");
  problem.log_errors = [bias](std::span<const double> constants) {
    std::vector<double> errors;
    for (int x = 1; x <= 40; ++x) {
      const double measured = 3 * std::sqrt(x) * (x % 2 == 0 ? 1 : bias) * (x == 7 ? 10 : 1);
      errors.push_back(std::log(constants[0] * std::pow(x, constants[1]) / measured));
    }
    return errors;
  };
  return problem;
}

TEST_CASE("the fit finds known constants in spite of an outlier") {
  const std::vector<double> found = validation::fit(power_law(1));
  CHECK(plenum::test::near(found[0], 3, 0.01));
  CHECK(plenum::test::near(found[1], 0.5, 0.01));
}

TEST_CASE("a group that is left out teaches the fit nothing") {
  CHECK(plenum::test::near(validation::left_out_errors(power_law(1.2))[20], -std::log(1.2), 0.01));
}

}  // namespace fit_test

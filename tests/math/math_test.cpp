#include "plenum/math.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "plenum/math/format.hpp"
#include "plenum/units/format.hpp"
#include "support/checks.hpp"

namespace math_test {

using namespace plenum;
using test::near;

TEST_CASE("exact decimal multiples are counted exactly") {
  static_assert(ceil_count(2.1 / 0.7) == 3 && floor_count(0.3 / 0.1) == 3);
  static_assert(ceil_count(3.000001) == 4 && floor_count(2.999999) == 2 && floor_count(-0.5) == -1);
  int miscounts = 0;
  for (int tenths = 1; tenths <= 200; ++tenths) {
    for (int count = 1; count <= 200; ++count) {
      const double ratio = (tenths * count / 10.0) / (tenths / 10.0);
      miscounts += ceil_count(ratio) == count && floor_count(ratio) == count ? 0 : 1;
    }
  }
  CHECK(miscounts == 0);
  CHECK_REFUSED("a count is inf", ceil_count(1_kW / 0_kW));
}

TEST_CASE("constant expressions agree with the standard library") {
  static constexpr std::array inputs{1e-300, 1e-9, 0.3, 0.99, 1.01, 2.5, 17.0, 700.0};
  constexpr auto results = [] {
    std::array<std::array<double, 6>, inputs.size()> all{};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const double x = inputs[i];
      all[i] = {detail::exp(x), detail::exp(-x), detail::expm1(x),
                detail::log(x), detail::sqrt(x), detail::pow(x, 0.37)};
    }
    return all;
  }();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const double x = inputs[i];
    const std::array expected{std::exp(x), std::exp(-x), std::expm1(x),
                              std::log(x), std::sqrt(x), std::pow(x, 0.37)};
    for (std::size_t f = 0; f < expected.size(); ++f)
      CHECK(near(results[i][f], expected[f], 1e-13));
  }
}

TEST_CASE("percentiles interpolate as NumPy's do") {
  std::vector<double> values{40, 15, 50, 20, 35};
  CHECK(near(percentile(values, 40_pct), 29));
  CHECK(near(percentile(values, 95_pct), 48));
  CHECK(percentile(values, 0_pct) == 15);
  CHECK(percentile(values, 100_pct) == 50);
  CHECK(mean(values) == 32);
  CHECK_REFUSED("percentile is 130 %", percentile(values, 130_pct));
  CHECK_REFUSED("the number of values is 0", percentile({}, 50_pct));
}

TEST_CASE("a random stream is SplitMix64") {
  random_stream random(1234567);  // the reference implementation's first outputs for this seed
  CHECK(random.bits() == 6457827717110365317U);
  CHECK(random.bits() == 3203168211198807973U);
  CHECK(random_stream(1, 0).bits() != random_stream(1, 1).bits());
}

TEST_CASE("draws have their distributions' quantiles") {
  random_stream random(1);
  std::vector<double> normal(40'000);
  std::vector<double> exponential(normal.size());
  for (double& draw : normal) draw = random.normal();
  for (double& draw : exponential) draw = random.exponential();
  CHECK(near(percentile(normal, 97.5_pct), 1.96, 0.02));
  CHECK(near(percentile(normal, 2.5_pct), -1.96, 0.02));
  CHECK(near(percentile(exponential, 50_pct), std::log(2), 0.02));
}

TEST_CASE("a format specification applies to each figure of a range") {
  CHECK(fmt::format("{:.1f}", estimate_range<double>{1, 2, 4}) == "2.0 (1.0 to 4.0)");
  CHECK(fmt::format("{:.2}", estimate_range<power>{900_W, 1'234_W, 2_MW}) ==
        "1.2 kW (900 W to 2 MW)");
}

}  // namespace math_test

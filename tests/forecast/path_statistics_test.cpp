#include "plenum/forecast/path_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace path_statistics_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

sample_paths daily(const std::vector<std::vector<double>>& rows) {
  sample_paths paths(std::ssize(rows), std::ssize(rows[0]), 1_day);
  std::int64_t path = 0;
  for (const std::vector<double>& row : rows) std::ranges::copy(row, paths[path++].begin());
  return paths;
}

sample_paths four_futures() {
  return daily({{1, 2, 3, 4, 5}, {9, 1, 1, 1, 1}, {2, 2, 6, 2, 2}, {3, 3, 3, 3, 3}});
}

TEST_CASE("paths: quantiles, peaks and means by hand") {
  const sample_paths paths = four_futures();
  CHECK(quantiles_of(paths, 50_pct) == std::vector{2.5, 2.0, 3.0, 2.5, 2.5});
  CHECK(std::ranges::equal(peak_of(paths).values(), std::vector{3, 5, 6, 9}));
  CHECK(std::ranges::equal(peak_of(paths, {1_day, 3.5_day}).values(), std::vector{1, 3, 4, 6}));
  CHECK(peak_of(paths).chance_above(5) == 0.5);
  CHECK(near(mean_of(paths).mean(), 57.0 / 20));
  CHECK_REFUSED("to is", peak_of(paths, {.to = 6_day}));
  CHECK_REFUSED("from is", peak_of(paths, {5_day}));
  CHECK_REFUSED("paths is 0", peak_of({}));
}

TEST_CASE("paths: when a capacity runs out, by hand") {
  const exhaustion constant = exhaustion_of(four_futures(), 3);
  CHECK(constant.times == std::vector{0_day, 2_day, 3_day});
  CHECK(constant.chance_never() == 0.25);
  CHECK(constant.chance_by(2_day) == 0.5);
  CHECK(constant.quantile(50_pct) == 2_day);
  CHECK(constant.quantile(75_pct) == 3_day);
  CHECK(!constant.quantile(76_pct));
  CHECK(exhaustion_of(four_futures(), std::vector{9.0, 9.0, 9.0, 9.0, 2.0}).times ==
        std::vector{4_day, 4_day});
  CHECK_REFUSED("the number of capacities is 2",
                exhaustion_of(four_futures(), std::vector{1.0, 2.0}));
  CHECK_REFUSED("capacity is missing", exhaustion_of(four_futures(), std::nan("")));
}

TEST_CASE("paths: uniform steps have the peak and the first crossing of the closed forms") {
  sample_paths paths(4000, 10, 1_day);
  random_stream random(5);
  for (std::int64_t path = 0; path < paths.paths(); ++path)
    for (double& value : paths[path]) value = random.uniform();
  CHECK(near(peak_of(paths).median(), std::pow(0.5, 0.1), 0.005));
  const exhaustion crossing = exhaustion_of(paths, 0.9);
  CHECK(near<double>(crossing.chance_never(), std::pow(0.9, 10), 0.06));
  CHECK(near<double>(crossing.chance_by(3_day), 1 - std::pow(0.9, 4), 0.06));
}

TEST_CASE("paths: longer steps") {
  CHECK(std::ranges::equal(coarsened(four_futures(), 2_day, step_summary::mean)[0],
                           std::vector{1.5, 3.5, 5.0}));
  CHECK(std::ranges::equal(coarsened(four_futures(), 2_day, step_summary::peak)[2],
                           std::vector{2, 6, 2}));
  CHECK(coarsened(sample_paths(1, 365, 1_day), 1_month, step_summary::mean).steps() == 12);
  CHECK(coarsened(four_futures(), 1_year, step_summary::peak)[1][0] == 9);
  CHECK_REFUSED("at least that of the paths", coarsened(four_futures(), 1_h, step_summary::mean));
}

}  // namespace path_statistics_test

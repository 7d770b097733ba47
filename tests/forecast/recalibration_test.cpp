#include "plenum/forecast/recalibration.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

#include "plenum/forecast/forecast_of.hpp"
#include "support/checks.hpp"

namespace recalibration_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

/// A normal distribution around 100 with a standard deviation of 10, each day.
stored_forecast steady(int days) {
  stored_forecast stored{.levels = {10_pct, 50_pct, 90_pct}, .interval = 1_day};
  for (int day = 0; day < days; ++day) {
    stored.times.push_back(day * 1_day);
    stored.values.push_back({87.18, 100, 112.82});
  }
  return stored;
}

time_series observed(const std::vector<double>& values, duration interval = 1_day) {
  time_series series;
  for (const double value : values)
    series.points.push_back({series.points.size() * interval, value});
  return series;
}

TEST_CASE("recalibration: scores by hand") {
  const forecast_score score = score_of(steady(3), observed({100, 120}));
  CHECK(score.scored == 2);
  CHECK(score.unscored == 1);
  CHECK(near(score.pinball_loss, (1.282 + 0 + 1.282 + 3.282 + 10 + 0.9 * 7.18) / 6, 1e-9));
  CHECK(near(score.bias, 10, 1e-9));
  CHECK(near(score.mean_absolute_error, 10, 1e-9));
  CHECK(near<double>(*score.relative_bias, 0.1, 1e-9));
  REQUIRE(score.coverage.size() == 1);
  CHECK(near<double>(score.coverage[0].promised, 0.8));
  CHECK(score.coverage[0].held == 0.5);
}

TEST_CASE("recalibration: finer values are averaged, and clocks are matched") {
  stored_forecast stored = steady(2);
  time_series actual = observed({0, 0, 0, 0, 90, 110, 100, 120, 500}, 6_h);
  stored.clock_start = 11_day;
  actual.clock_start = 10_day;
  const forecast_score score = score_of(stored, actual);
  CHECK(score.scored == 1);  // The second day has only a quarter of its values.
  CHECK(near(score.bias, 5, 1e-9));
}

TEST_CASE("recalibration: drift is flagged when it is there, and seldom else") {
  const auto flagged = [](double shift, double lasting, double passing, forecast_drift drift) {
    random_stream random(2);
    int count = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const double level = 100 + shift + lasting * random.normal();
      std::vector<double> values(20);
      for (double& value : values) value = std::abs(level + passing * random.normal());
      count += score_of(steady(20), observed(values)).drift == drift ? 1 : 0;
    }
    return count / 200.0;
  };
  CHECK(flagged(0, 0, 10, forecast_drift::none) == 1);
  CHECK(flagged(0, 10, 0, forecast_drift::none) > 0.91);
  CHECK(flagged(30, 0, 10, forecast_drift::above) > 0.95);
  CHECK(flagged(-30, 0, 10, forecast_drift::below) > 0.95);
  CHECK(flagged(0, 0, 50, forecast_drift::scattered) > 0.8);
}

TEST_CASE("recalibration: a forecast is stored on its history's clock") {
  time_series history = observed({10, 12, 11, 13, 12, 11});
  history.clock_start = 100_day;
  const forecast outlook = forecast_of(history, 2_day);
  const stored_forecast stored = stored_forecast_of(outlook);
  CHECK(stored.times == std::vector{6_day, 7_day});
  time_series later = observed({outlook.median(0) + 1, outlook.median(1) + 3});
  later.clock_start = 106_day;
  CHECK(near(score_of(stored, later).bias, 2, 1e-6));
}

TEST_CASE("recalibration: what cannot be scored is refused") {
  const time_series actual = observed({1, 2});
  CHECK_REFUSED("no values in the steps", score_of(steady(2), {}));
  stored_forecast stored = steady(2);
  stored.values[1] = {3, 2, 1};
  CHECK_REFUSED("a quantile is 2", score_of(stored, actual));
  stored.values[1] = {1};
  CHECK_REFUSED("the number of values at a time is 1", score_of(stored, actual));
  stored.levels[1] = 5_pct;
  CHECK_REFUSED("a level is 5 %", score_of(stored, actual));
}

}  // namespace recalibration_test

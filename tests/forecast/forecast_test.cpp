#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "plenum/forecast/forecast_of.hpp"
#include "plenum/forecast/methods.hpp"
#include "plenum/forecast/path_statistics.hpp"
#include "support/checks.hpp"

namespace forecast_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;
using cause = forecast_warning::cause;

time_series series_of(int count, duration interval, const std::function<double(int)>& value) {
  time_series series{.name = "demand"};
  for (int i = 0; i < count; ++i) series.points.push_back({i * interval, value(i)});
  return series;
}

/// `value` plus normal noise, daily.
time_series noisy(int count, double noise, const std::function<double(int)>& value) {
  random_stream random(7);
  return series_of(count, 1_day,
                   [&](int i) { return std::max(0.0, value(i) + noise * random.normal()); });
}

double wave(int step, int period) { return std::sin(2 * std::numbers::pi * step / period); }
double working_week(int day) { return day % 7 < 5 ? 100 : 40; }

std::string warning_of(const forecast& outlook, cause about) {
  const auto found = std::ranges::find(outlook.warnings(), about, &forecast_warning::about);
  return found == outlook.warnings().end() ? "" : found->message;
}

struct always {
  std::vector<double> values;
  [[nodiscard]] std::vector<double> predict(const even_history& /*history*/,
                                            std::int64_t /*steps*/) const {
    return values;
  }
};

struct fifty {
  static std::vector<double> predict(const even_history& /*history*/, std::int64_t steps) {
    std::vector<double> values(static_cast<std::size_t>(steps), 50);
    return values;
  }
};

static_assert(forecaster<seasonal_naive> && forecaster<exponential_smoothing> &&
              forecaster<theta_method> && forecaster<seasonal_decomposition> && forecaster<fifty>);
static_assert(!forecaster<forecast_options> && !forecaster<int>);

TEST_CASE("forecast: daily and weekly seasons of hourly demand are found from the times") {
  const auto demand = [](int hour) { return working_week(hour / 24) + 20 * wave(hour, 24); };
  const forecast outlook = forecast_of(series_of(24 * 28, 1_h, demand), 2_day);
  CHECK(outlook.interval() == 1_h);
  CHECK(outlook.start() == 28_day);
  REQUIRE(outlook.steps() == 48);
  for (int step = 0; step < 48; ++step)
    CHECK(near(outlook.median(step), demand(24 * 28 + step), 0.01));
}

TEST_CASE("forecast: calendar months make a yearly season") {
  constexpr std::array days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const auto demand = [](int month) { return 200.0 + month + 50 * wave(month, 12); };
  time_series history;
  duration time{};
  for (int month = 0; month < 48; ++month) {
    history.points.push_back({time, demand(month)});
    time += days[static_cast<std::size_t>(month % 12)] * 1_day;
  }
  const forecast outlook = forecast_of(history, 1_year);
  CHECK(outlook.interval() == 1_month);
  REQUIRE(outlook.steps() == 12);
  for (int step = 0; step < 12; ++step) CHECK(near(outlook.median(step), demand(48 + step), 0.03));
}

TEST_CASE("forecast: a given season is used") {
  const auto demand = [](int day) { return day % 5 == 0 ? 90.0 : 10.0; };
  const forecast outlook = forecast_of(series_of(60, 1_day, demand), 5_day, {.seasons = {{5_day}}});
  CHECK(near(outlook.median(0), 90, 0.01));
  CHECK(near(outlook.median(1), 10, 0.01));
}

TEST_CASE("forecast: each method on a straight line and on a season") {
  std::vector<double> line(100);
  for (std::size_t i = 0; i < 100; ++i) line[i] = 10 + 2 * static_cast<double>(i);
  CHECK(seasonal_naive::predict({line}, 2) == std::vector{208.0, 208.0});
  CHECK(near(exponential_smoothing{100_pct}.predict({line}, 5)[4], 218, 1e-9));
  const std::vector<double> damped = exponential_smoothing{50_pct}.predict({line}, 3);
  CHECK(near(damped[2] - damped[1], (damped[1] - damped[0]) / 2, 1e-9));
  // Half the slope, and all of it, damped by 100/101.
  CHECK(near(theta_method::predict({line}, 1)[0], 208 + 100.0 / 101, 1e-9));
  CHECK(near(seasonal_decomposition::predict({line}, 1)[0], 208 + 200.0 / 101, 1e-9));

  const std::vector<double> cycles{1, 5, 3, 1, 5, 3, 1, 5, 3, 1};
  const std::array<std::int64_t, 1> three{3};
  const even_history history{cycles, three};
  for (const std::vector<double>& ahead :
       {seasonal_naive::predict(history, 4), exponential_smoothing{}.predict(history, 4),
        theta_method::predict(history, 4), seasonal_decomposition::predict(history, 4)}) {
    for (std::size_t i = 0; i < 4; ++i) CHECK(near(ahead[i], cycles[i + 1], 1e-9));
  }
  CHECK_REFUSED("the number of values is 0", theta_method::predict({}, 1));
  CHECK_REFUSED("a period is 0",
                seasonal_naive::predict({cycles, std::array<std::int64_t, 1>{}}, 1));
}

TEST_CASE("forecast: a user's method gets ranges from its own errors") {
  const forecast outlook = forecast_of(noisy(1500, 10, [](int) { return 50; }), 100_day, fifty{});
  CHECK(outlook.median(3) == 50);
  CHECK(near(outlook.mean(3), 50, 0.02));
  // Of a normal distribution: the mean absolute value, and the 90 % point.
  CHECK(near(outlook.back_test().mean_absolute_error, 7.98, 0.07));
  CHECK(near(outlook.quantile(50, 90_pct) - 50, 12.82, 0.15));
  CHECK(outlook.back_test().reach == 100_day);

  const time_series history = noisy(20, 1, working_week);
  CHECK_REFUSED("the number of values predicted is 0", forecast_of(history, 1_day, always{}));
  CHECK_REFUSED("a predicted value is missing",
                forecast_of(history, 1_day, always{{std::nan("")}}));
}

TEST_CASE("forecast: paths have the forecast's quantiles, and depend on the seed alone") {
  const forecast outlook = forecast_of(noisy(30, 5, working_week), 60_day);
  const sample_paths paths = outlook.paths(1500, 1);
  for (const std::int64_t step : {0, 20, 59}) {
    const sampled_distribution drawn = mean_of(paths, {step * 1_day, (step + 1) * 1_day});
    for (const fraction level : {10_pct, 50_pct, 90_pct})
      CHECK(std::abs(1 - drawn.chance_above(outlook.quantile(step, level)) - level) < 0.04);
    CHECK(near(drawn.mean(), outlook.mean(step), 0.02));
  }
  CHECK(std::ranges::equal(outlook.paths(3, 1)[2], paths[2]));
  CHECK(!std::ranges::equal(outlook.paths(3, 2)[2], paths[2]));
}

TEST_CASE("forecast: errors of a random walk last, and those of noise average out") {
  // The spread of a 40-day mean over that of day 40: 0.16 for noise, 0.59 for a walk.
  const auto spread_kept = [](const time_series& history) {
    const sample_paths paths = forecast_of(history, 40_day).paths(400, 1);
    const auto spread = [](const sampled_distribution& d) {
      return d.quantile(80_pct) - d.quantile(20_pct);
    };
    return spread(mean_of(paths)) / spread(mean_of(paths, {39_day}));
  };
  random_stream random(3);
  double level = 1000;
  CHECK(spread_kept(noisy(400, 10, [](int) { return 1000; })) < 0.35);
  CHECK(spread_kept(series_of(400, 1_day, [&](int) { return level += 10 * random.normal(); })) >
        0.45);
}

TEST_CASE("forecast: a few weeks carried out five years") {
  const time_series daily = noisy(28, 5, [](int day) { return working_week(day) + day; });
  const time_series weekly = series_of(4, 1_week, [](int week) { return 90 + 10 * week; });
  for (const time_series& history : {daily, weekly}) {
    const forecast outlook = forecast_of(history, 5_year);
    CHECK(test::contains(warning_of(outlook, cause::short_history),
                         "history of 28 days is too short to test a forecast of 5"));
    const std::int64_t last = (outlook.steps() - 1) / 7 * 7;
    const auto width = [&](std::int64_t step) {
      return outlook.quantile(step, 90_pct) / outlook.quantile(step, 10_pct);
    };
    CHECK(outlook.median(last) > 110);
    CHECK(outlook.median(last) < 220);
    CHECK(width(last) > 4);
    CHECK(width(last) < 20);
    CHECK(width(last) > width(last / 35 * 7));
    CHECK(width(last / 35 * 7) > width(0));
  }
}

TEST_CASE("forecast: growth goes on, and slows towards a saturation") {
  const time_series history = noisy(200, 1, [](int day) { return 100 + day; });
  CHECK(near(forecast_of(history, 30_day).median(29), 329, 0.02));
  CHECK(near(forecast_of(history, 1_year).median(99), 399, 0.02));
  const auto doubling = [](int week) { return 10 * std::exp2(week / 26.0); };
  CHECK(near(forecast_of(series_of(78, 1_week, doubling), 13_week).median(12), doubling(90), 0.1));
  const forecast slowed = forecast_of(history, 1_year, {.saturation = 350});
  CHECK(near(slowed.median(50), 299 + 51 * std::tanh(1.0), 0.01));
  CHECK(slowed.quantile(364, 99_pct) <= 350);
}

TEST_CASE("forecast: a clean history has no warning") {
  CHECK(forecast_of(noisy(140, 5, working_week), 14_day).warnings().empty());
}

TEST_CASE("forecast: a shift of level is followed, and not taken for growth") {
  const forecast outlook =
      forecast_of(noisy(200, 3, [](int day) { return day < 150 ? 100 : 180; }), 28_day);
  CHECK(near(outlook.median(27), 180, 0.06));
  CHECK(test::contains(warning_of(outlook, cause::level_shift), "50 days before"));
}

TEST_CASE("forecast: an outlier leaves the median alone") {
  time_series history = noisy(140, 2, working_week);
  history.points[130].value = 2000;
  const forecast outlook = forecast_of(history, 14_day);
  for (int step = 0; step < 14; ++step) CHECK(near(outlook.median(step), working_week(step), 0.15));
  CHECK(test::contains(warning_of(outlook, cause::outliers), "1 of the history's 140"));
}

TEST_CASE("forecast: gaps are filled from the season, and are not zeros") {
  time_series history = series_of(70, 1_day, working_week);
  history.points[66].value.reset();
  history.points.erase(history.points.begin() + 52, history.points.begin() + 62);
  const forecast outlook = forecast_of(history, 7_day);
  for (int step = 0; step < 7; ++step) CHECK(near(outlook.median(step), working_week(step), 1e-6));
  CHECK(test::contains(warning_of(outlook, cause::gaps), "11 of its 70"));
}

TEST_CASE("forecast: growth goes on through a long gap") {
  const auto law = [](int day) { return working_week(day) + day; };
  time_series history = series_of(200, 1_day, law);
  history.points.erase(history.points.begin() + 121, history.points.begin() + 195);
  const forecast outlook = forecast_of(history, 14_day);
  for (int step = 0; step < 14; ++step) CHECK(near(outlook.median(step), law(200 + step), 0.03));
}

TEST_CASE("forecast: three values give a range that holds them") {
  const std::array values{5.0, 9.0, 7.0};
  const forecast outlook = forecast_of(
      series_of(3, 1_month, [&](int i) { return values.at(static_cast<std::size_t>(i)); }),
      1_month);
  CHECK(outlook.quantile(0, 10_pct) < 5);
  CHECK(outlook.quantile(0, 90_pct) > 9);
}

TEST_CASE("forecast: a capped history is said to be") {
  time_series history = noisy(140, 15, working_week);
  for (series_point& point : history.points) point.value = std::min(*point.value, 105.0);
  CHECK(test::contains(warning_of(forecast_of(history, 7_day), cause::capped),
                       "looks capped at 105"));
  CHECK(test::contains(warning_of(forecast_of(history, 7_day, {.history_cap = 105}), cause::capped),
                       "was capped"));
  CHECK(warning_of(forecast_of(history, 7_day, {.history_cap = 200}), cause::capped).empty());
}

TEST_CASE("forecast: runs of zeros") {
  const forecast bursts =
      forecast_of(series_of(200, 1_day, [](int day) { return day % 23 < 4 ? 60 : 0; }), 28_day);
  CHECK(!warning_of(bursts, cause::mostly_zero).empty());
  CHECK(bursts.median(27) < 10);
  CHECK(bursts.quantile(27, 95_pct) > 30);
  const forecast idle = forecast_of(series_of(20, 1_day, [](int) { return 0; }), 1_year);
  CHECK(idle.quantile(300, 99_pct) < 1e-9);
  CHECK(!idle.back_test().relative_error);
}

TEST_CASE("forecast: any history gives ordered, finite quantiles that scale with it") {
  random_stream random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const double zeros = random.uniform(-1, 1);
    const double growth = random.uniform(-0.1, 0.1);
    const duration interval =
        std::array{1_h, 1_day, 1_week, 1_month}[static_cast<std::size_t>(trial % 4)];
    time_series history = series_of(3 + trial * trial / 25, interval, [&](int i) {
      return random.uniform() < zeros ? 0 : std::exp(growth * i + random.normal());
    });
    for (std::size_t i = 3; i < history.points.size(); ++i)
      if (random.chance(10_pct)) history.points[i].value.reset();
    const duration horizon = (1 + random.below(100)) * interval;
    const forecast outlook = forecast_of(history, horizon);
    for (series_point& point : history.points)
      if (point.value) *point.value *= 1024;
    const forecast scaled = forecast_of(history, horizon);
    for (const std::int64_t step : {std::int64_t{0}, outlook.steps() - 1}) {
      double before = 0;
      for (const fraction level : {0.1_pct, 10_pct, 50_pct, 90_pct, 99.9_pct}) {
        const double value = outlook.quantile(step, level);
        CHECK((value >= before && value < 1e9));
        CHECK(std::abs(scaled.quantile(step, level) / 1024 - value) <= 1e-6 * (1 + value));
        before = value;
      }
    }
  }
}

TEST_CASE("forecast: a bad series is refused with its cause") {
  const auto with = [](series_point fifth) {
    time_series history = series_of(9, 1_day, working_week);
    history.points[4] = fifth;
    return forecast_of(history, 1_week);
  };
  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK_REFUSED("\"demand\" is not in order of time: point 5 is before point 4",
                with({2.5_day, 1}));
  CHECK_REFUSED("duplicated time: point 5", with({3_day, 1}));
  CHECK_REFUSED("not finite: point 5 has value inf", with({4_day, infinity}));
  CHECK_REFUSED("not finite: point 5 has value nan", with({4_day, std::nan("")}));
  CHECK_REFUSED("not finite: point 5 has time", with({duration{infinity}, 1}));
  CHECK_REFUSED("is negative", with({4_day, -1}));
  CHECK_REFUSED("not evenly spaced: point 5", with({4.4_day, 1}));
  CHECK_REFUSED("too short: a forecast needs 3 values, and it has 2",
                forecast_of(series_of(2, 1_h, working_week), 1_h));
  CHECK_REFUSED("the series is too short", forecast_of({}, 1_h));

  time_series history = series_of(9, 1_s, working_week);
  CHECK_REFUSED("horizon is 0", forecast_of(history, 0_h));
  CHECK_REFUSED("at most 500,000 steps", forecast_of(history, 1_year));
  CHECK_REFUSED("a season is 1 s", forecast_of(history, 1_s, {.seasons = {{1_s}}}));
  CHECK_REFUSED("step is 1", forecast_of(history, 1_s).median(1));
  CHECK_REFUSED("level is 100 %", forecast_of(history, 1_s).quantile(0, 100_pct));
  history.points.push_back({1_year, 1});
  CHECK_REFUSED("too long", forecast_of(history, 1_s));
}

}  // namespace forecast_test

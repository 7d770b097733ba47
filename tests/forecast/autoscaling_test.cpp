#include "plenum/forecast/autoscaling.hpp"

#include <cmath>
#include <vector>

#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace autoscaling_test {

using namespace plenum;
using test::near;

sample_paths one_path(const std::vector<double>& values) {
  sample_paths path(1, std::ssize(values), 1_min);
  std::ranges::copy(values, path[0].begin());
  return path;
}

constexpr autoscaling_service api{.per_replica = 100, .start_up = 3_min, .tick = 1_min};

/// The replicas that a reactive policy orders after each load.
std::vector<double> orders(const reactive_autoscaling& policy, const std::vector<double>& loads) {
  detail::reactive_controller controller(policy, api);
  std::vector<double> made{controller.start(loads[0])};
  for (std::size_t i = 1; i < loads.size(); ++i)
    made.push_back(controller.order(i, loads[i], made.back()));
  return made;
}

/// A day's wave with a steep morning, in steps of ten minutes, and noise that persists.
sample_paths days(std::int64_t count, std::uint64_t seed) {
  sample_paths paths(count, 144, 10_min);
  random_stream random(seed);
  for (std::int64_t path = 0; path < count; ++path) {
    double noise = 0.15 * random.normal();
    double hour = 0;
    for (double& load : paths[path]) {
      noise = 0.99 * noise + 0.021 * random.normal();
      hour += 1.0 / 6;
      load = (500 + 2500 * std::clamp(std::min(hour - 8, (22 - hour) / 4), 0.0, 1.0)) *
             std::exp(noise);
    }
  }
  return paths;
}

TEST_CASE("the reactive rules: ratio, tolerance, the limit on a rise, and the wait before a fall") {
  using counts = std::vector<double>;
  const reactive_autoscaling half{.target = 50_pct, .down_window = 0_s};
  CHECK(orders(half, {5, 10, 5}) == counts{10, 20, 10});
  CHECK(orders(half, {5, 5.4, 4.6, 5.6}) == counts{10, 10, 10, 12});
  CHECK(orders(half, {0.5, 15, 15, 15, 15}) == counts{1, 5, 10, 20, 30});
  CHECK(orders({.target = 50_pct, .down_window = 3_min}, {5, 1, 2, 1, 1, 1}) ==
        counts{10, 10, 10, 4, 4, 2});
  CHECK(orders({.target = 80_pct, .saturates = true}, {6.4, 100, 100}) == counts{8, 10, 13});
}

TEST_CASE("a step is in breach for one start-up, unless it is foreseen or replicas are warm") {
  std::vector<double> step(20, 400);
  std::fill(step.begin() + 10, step.end(), 800);
  const sample_paths demand = one_path(step);
  autoscaling_service priced = api;
  priced.price = 2_usd / 1_h;
  const auto outcome = [&](const autoscaling_policy& policy) {
    return autoscaling_outcome_of(demand, priced, demand, policy);
  };
  const autoscaling_outcome late = outcome(reactive_autoscaling{.target = 100_pct});
  CHECK(near(late.in_breach.base, 3.0 / 20));
  CHECK(near(late.unserved.base, 3 * 400 / 12'000.0, 1e-9));
  CHECK(near(late.replicas, (11 * 4 + 9 * 8) / 20.0));
  CHECK(near(*late.cost, 11.6_usd / 1_h));
  CHECK(near(late.starts, 4 / 20_min));
  CHECK_FALSE(late.keeps_promise);

  CHECK(warm_pool_of(demand, api) == 4);
  CHECK(outcome(reactive_autoscaling{.target = 100_pct, .warm_pool = 4}).in_breach == 0);
  CHECK(outcome(reactive_autoscaling{.target = 100_pct, .warm_pool = 3}).in_breach > 0);
  for (const autoscaling_policy& policy :
       {autoscaling_policy{predictive_autoscaling{0_pct}}, {scheduled_autoscaling{10_min}}}) {
    CHECK(outcome(policy).in_breach == 0);
    CHECK(near(outcome(policy).replicas, (8 * 4 + 12 * 8) / 20.0));
  }
  priced.most_replicas = 6;
  CHECK(near(outcome(predictive_autoscaling{}).in_breach.base, 0.5));
}

TEST_CASE(
    "on a ramp, the warm pool is the slope times the start-up, and the trigger is on the line") {
  std::vector<double> ramp(60);
  for (std::size_t minute = 0; minute < ramp.size(); ++minute)
    ramp[minute] = 1000 + 200 * static_cast<double>(minute);
  CHECK(warm_pool_of(one_path(ramp), api) == 6);
  // 20 replicas x 100 x 70 % x 1.1 is 1540.
  CHECK(autoscaling_trigger_of(one_path(ramp), api, 20).quantile(50_pct) == 3_min);
  autoscaling_service finer = api;
  finer.tick = 6_s;
  CHECK(near(*autoscaling_trigger_of(one_path(ramp), finer, 20).quantile(50_pct), 3.2_min));
  finer.most_replicas = 20;
  CHECK(autoscaling_trigger_of(one_path(ramp), finer, 20).chance_never() == 1);
}

TEST_CASE("tuned policies keep about the promise on other futures, and foresight is cheapest") {
  const autoscaling_service slow{
      .per_replica = 100, .start_up = 20_min, .promise = 98_pct, .tick = 10_min};
  const sample_paths expected = days(30, 1);
  const autoscaling_comparison found = autoscaling_comparison_of(days(30, 2), slow, expected);
  for (const autoscaling_outcome& each :
       {found.reactive, found.with_warm_pool, found.scheduled, found.predictive}) {
    CHECK(each.in_breach < 0.06);
    CHECK(each.replicas >= found.predictive.replicas);
    CHECK(autoscaling_outcome_of(expected, slow, expected, each.policy).keeps_promise);
  }
  reactive_autoscaling bolder = std::get<reactive_autoscaling>(found.reactive.policy);
  bolder.target = fraction{bolder.target + 0.01};
  CHECK_FALSE(autoscaling_outcome_of(expected, slow, expected, bolder).keeps_promise);
}

TEST_CASE("bad services and loads are refused") {
  const sample_paths demand = one_path({1, 2});
  CHECK_REFUSED("per_replica is missing", warm_pool_of(demand, {}));
  CHECK_REFUSED("demand is -1", warm_pool_of(one_path({-1}), api));
  CHECK_REFUSED("tick", warm_pool_of(demand, {.per_replica = 1, .start_up = 0_s, .tick = 1_h}));
  CHECK_REFUSED("target", autoscaling_outcome_of(demand, api, demand, reactive_autoscaling{0_pct}));
  CHECK_REFUSED("outlasts",
                autoscaling_outcome_of(demand, api, one_path({1}), predictive_autoscaling{}));
}

}  // namespace autoscaling_test

#include "plenum/simulate/failures.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "plenum/capacity/deadline.hpp"
#include "plenum/math/statistics.hpp"
#include "support/checks.hpp"

namespace failures_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

struct scenario {
  duration work;
  checkpointing plan;
  duration mtbf;
};

// From a job that seldom fails to one that is mostly lost, with restarts short and long.
constexpr std::array scenarios{
    scenario{10_h, {.stall = 1_min}, 30_h},
    scenario{24_h, {.stall = 5_min, .restart = 0_s}, 12_h},
    scenario{2_h, {.stall = 5_min, .interval = 3_h}, 3_h},
    scenario{100_h, {.stall = 60_s, .restart = 600_s}, 11'135_s},
    scenario{20_h, {.stall = 1_s, .restart = 20_min, .background_save = 51_s}, 3_h},
    scenario{9_h, {.stall = 10_s, .background_save = 20_min, .interval = 25_min}, 2_h},
    scenario{3_h, {.stall = 5_min, .restart = 15_min}, 14_min}};

TEST_CASE("goodput and each of its losses agree with a simulation within 1 %") {
  for (const auto& [work, plan, mtbf] : scenarios) {
    const goodput model = goodput_of(plan, mtbf);
    const failure_history job = failure_history_of(400'000 * mtbf * model.useful, plan, mtbf);
    INFO(model.useful.base, " against ", job.goodput().base);
    CHECK(job.finished);
    CHECK(near(job.goodput().base, model.useful, 0.01));
    CHECK(near(job.checkpoints / job.elapsed, model.checkpoints, 0.01));
    CHECK(near(job.rework / job.elapsed, model.rework, 0.01));
    CHECK(near(job.restarts / job.elapsed, model.restarts, 0.01));
    CHECK(near(job.useful + job.checkpoints + job.rework + job.restarts, job.elapsed, 1e-9));
  }
}

TEST_CASE("the chance of meeting a deadline agrees with a simulation within 1 point") {
  for (const auto& [work, plan, mtbf] : scenarios) {
    checkpointing fixed = plan;
    fixed.interval = goodput_of(plan, mtbf).interval;
    std::vector<double> ends;
    for (std::uint64_t run = 0; run < 25'000; ++run) {
      ends.push_back(failure_history_of(work, fixed, mtbf, {.seed = 7, .run = run}).elapsed / 1_h);
    }
    for (const fraction share : {5_pct, 25_pct, 50_pct, 75_pct, 90_pct, 99_pct}) {
      const double deadline = percentile(ends, share) + 1e-9;
      const auto met = std::ranges::count_if(ends, [&](double end) { return end <= deadline; });
      const double simulated = static_cast<double>(met) / static_cast<double>(ends.size());
      const double chance = deadline_chance_of(work, plan, mtbf, deadline * 1_h);
      INFO(chance, " against ", simulated);
      CHECK(std::abs(chance - simulated) < 0.01);
    }
  }
}

TEST_CASE("a seed and a run fix the history") {
  const auto end = [](std::uint64_t seed, std::uint64_t run) {
    return failure_history_of(100_h, {.stall = 1_min}, 3_h, {.seed = seed, .run = run}).elapsed;
  };
  CHECK(end(1, 2) == end(1, 2));
  CHECK(end(1, 2) != end(1, 3));
  CHECK(end(1, 2) != end(2, 2));
}

TEST_CASE("clustered failures keep their mean, and undo less work") {
  const checkpointing plan{.stall = 5_min};
  const failure_history even = failure_history_of(200'000_h, plan, 3_h);
  const failure_history clustered = failure_history_of(200'000_h, plan, 3_h, {.shape = 0.6});
  CHECK(near(clustered.elapsed / clustered.failures, 3_h, 0.02));
  CHECK(clustered.rework < even.rework);
}

TEST_CASE("a job that cannot reach a checkpoint is given up") {
  const failure_history job =
      failure_history_of(10_h, {.stall = 2_h}, 1_min, {.most_failures = 50});
  CHECK_FALSE(job.finished);
  CHECK(job.failures == 50);
  CHECK(job.useful == 0_s);
  CHECK_REFUSED("failure_draws.shape", failure_history_of(1_h, {.stall = 1_s}, 1_h, {.shape = 0}));
}

}  // namespace failures_test

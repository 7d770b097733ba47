#include "plenum/capacity/goodput.hpp"

#include <rapidcheck.h>

#include "plenum/capacity/deadline.hpp"
#include "plenum/capacity/spares.hpp"
#include "support/checks.hpp"

namespace goodput_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

// Llama 3 405B: 419 interruptions in 54 days. Meta's RSC-1 (arXiv 2410.21680): 6.5 failures in
// 1,000 node-days, projected to 1.8 h on 2,048 nodes.
static_assert(near(job_mtbf_of(16'384), 3.09_h, 2e-3));
static_assert(near(job_mtbf_of(2'048, 1'000 * 24_h / 6.5), 1.8_h, 2e-3));

constexpr checkpointing plan{.stall = 60_s, .restart = 600_s};
constexpr duration mtbf = 11'135_s;
static_assert(near(young_interval_of(plan, mtbf), 1'156_s, 1e-3));
static_assert(near(daly_interval_of(plan, mtbf), 1'116_s, 1e-3));
static_assert(near(best_interval_of(plan, mtbf), daly_interval_of(plan, mtbf), 1e-4));
static_assert(near(goodput_of(plan, mtbf).useful, 85.3_pct, 1e-3));
static_assert(daly_interval_of({.stall = 3_h}, 1_h) == 1_h);
// With a stall of (ln 2 - 1/2) MTBF, the best interval is half the MTBF.
static_assert(near(best_interval_of({.stall = 0.1931471805599453_h}, 1_h), 30_min, 1e-9));
static_assert(best_interval_of({.stall = 1_s, .background_save = 1_h}, 3_h) == 1_h);

constexpr checkpointing direct = checkpointing_of(6_TB, {.write = 100_GB / 1_s});
static_assert(direct.stall == 60_s && direct.restart == 660_s && direct.background_save == 0_s);
constexpr checkpointing staged =
    checkpointing_of(6_TB, {.write = 100_GB / 1_s, .read = 200_GB / 1_s, .snapshot = 3_TB / 1_s});
static_assert(staged.stall == 2_s && staged.restart == 630_s && staged.background_save == 60_s);

// A job of one leg of length a, with no restart time, is late by at most d < a with the chance
// exp(-a) (1 + d), in MTBFs.
constexpr checkpointing at_the_end{.stall = 6_min, .restart = 0_s, .interval = 1_h};
static_assert(near(deadline_chance_of(54_min, at_the_end, 1_h, 90_min).base,
                   1.5 * 0.36787944117144233, 1e-4));
static_assert(deadline_chance_of(54_min, at_the_end, 1_h, 59_min) == 0);

// Poisson tables: with a mean of 2, P(X <= 5) = 0.9834 and P(X <= 6) = 0.9955.
constexpr spare_pool spares = spares_of(200, {.node_mtbf = 2'400_h, .repair = 24_h});
static_assert(spares.nodes == 6 && near(spares.coverage, 99.5466_pct, 1e-6));
static_assert(spares_of(0, {.node_mtbf = 1_h}).nodes == 0);
// The median of a Poisson count with a whole mean is that mean.
static_assert(spares_of(5'000, {.node_mtbf = 24_h}, 50_pct).nodes == 5'000);

TEST_CASE("no interval beats the best, and the shares make a whole") {
  CHECK(rc::check([] {
    checkpointing any{.stall = *rc::gen::inRange(1, 5'000) * 1_s,
                      .restart = *rc::gen::inRange(0, 3'000) * 1_s};
    const duration between = *rc::gen::inRange(10, 100'000) * 1_min;
    const goodput best = goodput_of(any, between);
    RC_ASSERT(near(best.useful + best.checkpoints + best.rework + best.restarts, 100_pct));
    RC_ASSERT(goodput_of(any, 2 * between).useful > best.useful);
    for (const double factor : {0.5, 0.99, 1.01, 2.0}) {
      any.interval = best.interval * factor;
      RC_ASSERT(goodput_of(any, between).useful < best.useful);
    }
  }));
}

TEST_CASE("the finish time is the inverse of the deadline chance") {
  for (const fraction confidence : {10_pct, 50_pct, 95_pct, 99.99_pct}) {
    const duration end = finish_time_of(1'000_h, plan, mtbf, confidence);
    CHECK(near(deadline_chance_of(1'000_h, plan, mtbf, end), confidence, 1e-4));
  }
  CHECK(
      near(finish_time_of(1e5_h, plan, mtbf, 50_pct), 1e5_h / goodput_of(plan, mtbf).useful, 1e-4));
  CHECK(near(finish_time_of(54_min, at_the_end, 1'000_h, 99_pct), 1_h));
  CHECK(std::isinf(finish_time_of(1_h, {.stall = 2_h}, 1_min, 50_pct).base));
}

TEST_CASE("nonsense about failures is refused by name") {
  CHECK_REFUSED("checkpointing.stall is missing", goodput_of({}, 1_h));
  CHECK_REFUSED("MTBF is 0 s", goodput_of(plan, 0_s));
  CHECK_REFUSED("at least the background save",
                goodput_of({.stall = 1_s, .background_save = 2_min, .interval = 1_min}, 1_h));
  CHECK_REFUSED("the job's size is 0", job_mtbf_of(0));
  CHECK_REFUSED("the confidence is 100 %", finish_time_of(1_h, plan, mtbf, 100_pct));
  CHECK_REFUSED("the coverage is 100 %", spares_of(8, {.node_mtbf = 1_h}, 100_pct));
}

}  // namespace goodput_test

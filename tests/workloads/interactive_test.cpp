#include "plenum/workloads/interactive.hpp"

#include <rapidcheck.h>

#include "plenum/capacity/workload.hpp"
#include "support/checks.hpp"

namespace interactive_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

static_assert(workload<interactive>);

// 400 hours in a 40-hour week are 10 at once. Erlang C tables: 10.2 % wait at 15 seats, 5.7 % at 16
// and 3.1 % at 17.
constexpr interactive team{.user_hours = 400_h, .period = 1_week, .promise = {.within = 0_s}};
static_assert(near(sizing_of(team).in_use, 10.0) && sizing_of(team).seats == 17);
static_assert(near(sizing_of(team).service_level, 96.9_pct, 1e-3));
static_assert(team.needs()[kind::gpus] == 17_gpu);
static_assert(near(team.useful()[kind::gpus], 400_gpu_h / 1_week));
static_assert(team.scaled_by(0).needs()[kind::gpus] == 0_gpu);

TEST_CASE("idle holding takes seats, and a reclaim gives them back") {
  interactive forgetful = team;
  forgetful.idle = 4_h;
  CHECK(near(sizing_of(forgetful).held_idle, 20.0));
  CHECK(near(sizing_of(forgetful).traffic.service_variation, std::sqrt(4 + 16.0) / 6));
  forgetful.reclaim_after = 4_h * std::log(2.0);  // the median, which halves the mean
  CHECK(near(sizing_of(forgetful).held_idle, 10.0));
  forgetful.reclaim_after = 0_s;
  CHECK(sizing_of(forgetful).seats == 17);
  CHECK(forgetful.useful()[kind::gpus] == team.useful()[kind::gpus]);
}

TEST_CASE("sharing divides the GPUs, and multiplies the memory that each needs") {
  interactive shared = team;
  shared.seat = {.sharing = 7, .cores = 4_core, .gpu_memory = 10_GB};
  CHECK(shared.needs()[kind::gpus] == 3_gpu);
  CHECK(shared.needs()[kind::gpu_memory] == 70_GB);
  CHECK(shared.needs()[kind::cores] == 68_core);
  shared.seat.gpus = 0;
  CHECK_FALSE(shared.needs().find(kind::gang_size));
}

TEST_CASE("nobody needs more than a seat each") {
  interactive few = team;
  few.users = 12;
  few.idle = 10_h;
  CHECK(sizing_of(few).seats == 12);
  CHECK(sizing_of(few).service_level == 1);
  few.users = 9;
  CHECK_REFUSED("interactive.users is 9", sizing_of(few));
}

TEST_CASE("seats keep the promise, add up, and grow more slowly than use") {
  CHECK(rc::check([] {
    const interactive work{.user_hours = *rc::gen::inRange(1, 50'000) * 1_h,
                           .idle = *rc::gen::inRange(0, 600) * 1_min,
                           .reclaim_after = *rc::gen::inRange(0, 600) * 1_min};
    const interactive_sizing plan = sizing_of(work);
    RC_ASSERT(plan.service_level >= work.promise.share);
    RC_ASSERT(near(plan.in_use + plan.held_idle, plan.traffic.load()));
    RC_ASSERT(plan.reserve > 0);
    const gpu_count fourfold = needs_of(scaled(work, 4))[kind::gpus];
    RC_ASSERT(fourfold.base >= static_cast<double>(plan.gpus));
    RC_ASSERT(fourfold.base < 4.0 * static_cast<double>(plan.gpus));
  }));
}

TEST_CASE("nonsense about sessions is refused by name") {
  CHECK_REFUSED("interactive.user_hours is missing", interactive{}.needs());
  CHECK_REFUSED("peak_to_mean is 0.5", interactive{.user_hours = 1_h, .peak_to_mean = 0.5}.needs());
  CHECK_REFUSED("seat.cores", interactive{.user_hours = 1_h, .seat = {.gpus = 0}}.needs());
}

}  // namespace interactive_test

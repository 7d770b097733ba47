#include "plenum/workloads/service.hpp"

#include <variant>
#include <vector>

#include <rapidcheck.h>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/queueing.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/workloads/interactive.hpp"
#include "plenum/workloads/simulation.hpp"
#include "support/checks.hpp"

namespace service_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

static_assert(workload<service>);

constexpr load_curve curve{{40_req_s, 300_ms}, {10_req_s, 80_ms}, {20_req_s, 100_ms}};
static_assert(near(load_limit_of(curve, 150_ms).rate, 25_req_s));
static_assert(load_limit_of(curve, 1_s).rate == 40_req_s);
static_assert(load_limit_of(curve, 1_s).position == curve_position::never_broke);
static_assert(load_limit_of(curve, 50_ms).position == curve_position::never_held);
// The first break counts, and the slower of two runs at one rate.
static_assert(load_limit_of({{1_req_s, 1_s}, {2_req_s, 3_s}, {3_req_s, 1_s}}, 2_s).rate ==
              1.5_req_s);
static_assert(load_limit_of({{1_req_s, 1_s}, {2_req_s, 2_s}, {2_req_s, 3_s}}, 2_s).rate ==
              1.5_req_s);

constexpr node server{.gpus = 8, .cores = 64, .memory = 1_TB};
constexpr platform servers{.node = server};
constexpr service ranking{.volume = 250_req_s,
                          .latency = 150_ms,
                          .load_test = curve,
                          .replica = {.gpus = 4},
                          .transferred = 1_MB};

// 10 replicas for the load, 12 in a spike, 2 more in a rollout, and a node's 2.
static_assert(ranking.needs(servers)[kind::gpus] == 64_gpu);
static_assert(near(ranking.useful(servers)[kind::gpus], 40_gpu));
static_assert(near(ranking.needs(servers)[kind::north_south], 300_MB_s));
static_assert(sizing_of(ranking, servers).fleet.low.for_load == 7);
static_assert(sizing_of(ranking, servers).fleet.high.for_load == 13);

TEST_CASE("read between the steps of a queue's curve, the rate keeps the promise") {
  const auto p99 = [](request_rate rate) {
    return 50_ms + wait_percentile_of({.arrivals = rate / 1_req, .service = 50_ms}, 1, 99_pct);
  };
  std::vector<load_point> steps;
  for (int rate = 7; rate < 20; rate += 3) steps.push_back({rate * 1_req_s, p99(rate * 1_req_s)});
  CHECK(rc::check([&] {
    const duration promised = *rc::gen::inRange(400, 4'000) * 1_ms;
    const load_limit limit = load_limit_of(load_curve{steps}, promised);
    RC_ASSERT(limit.position == curve_position::inside);
    RC_ASSERT(p99(limit.rate) <= promised);
    RC_ASSERT(p99(limit.first_broken) > promised);
  }));
}

TEST_CASE("cores and memory limit the replicas on a node") {
  service web = ranking;
  web.replica = {.gpus = 0, .cores = 8_core, .host_memory = 250_GB};
  web.reserve = no_reserve;
  CHECK(sizing_of(web, servers).fleet.expected.nodes == 3);
  CHECK(web.needs(servers)[kind::cores] == 80_core);
  web.replica.cores = 65_core;
  CHECK_FALSE(sizing_of(web, servers).fits_node);
  CHECK(web.needs(servers)[kind::broken_promises] == 1);
}

TEST_CASE("a service fails where it cannot lose a node, or has no GPUs") {
  service small = ranking.scaled_by(0.01);
  small.replica.gpus = 1;
  CHECK(assess(small, pool{.node = server, .nodes = 2})[kind::gpus].outcome == outcome::fits);
  CHECK(assess(small, pool{.node = server, .nodes = 1})[kind::gpus].outcome == outcome::fails);
  CHECK(assess(small, pool{.node = {.cores = 8}, .nodes = 9}).outcome() == outcome::fails);
}

TEST_CASE("a latency that the load test never reached is a broken promise") {
  service strict = ranking;
  strict.latency = 50_ms;
  CHECK(strict.needs(servers)[kind::broken_promises] == 1);
  CHECK(ranking.needs(servers)[kind::broken_promises] == 0);
  CHECK_REFUSED("no steps", service{.volume = 1_req_s, .latency = 1_s}.needs(servers));
  CHECK_REFUSED("a load test's rate is 0", load_curve{{0_req_s, 1_s}});
}

TEST_CASE("services, sessions and solvers mix in a portfolio made at run time") {
  const interactive desks{.user_hours = 2'000_h};
  const simulation solver{.volume = 1 / 1_h, .each = {.scaling = {.one_node = 3_h}}};
  const std::vector<std::variant<service, interactive, simulation>> all{ranking, desks, solver};
  CHECK(near(needs_of(all, pool{.node = server, .nodes = 20})[kind::gpus],
             64_gpu + desks.needs()[kind::gpus] + 24_gpu));
}

}  // namespace service_test

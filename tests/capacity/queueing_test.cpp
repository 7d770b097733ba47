#include "plenum/capacity/queueing.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <rapidcheck.h>

#include "plenum/capacity/staffing.hpp"
#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace queueing_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

// Closed forms for one and two servers.
static_assert(near(erlang_b(1, 2), 20_pct));
static_assert(near(erlang_c(1, 2).base, 1 / 3.0));
static_assert(erlang_b(0, 5) == 0 && erlang_c(7, 5) == 1);

constexpr queue_traffic half{.arrivals = 0.5 / 1_h, .service = 1_h};
static_assert(near(queue_state_of(half, 1).mean_wait, 1_h));
static_assert(near(queue_state_of(half, 1).mean_in_system, 1.0));
static_assert(near(wait_percentile_of(half, 1, 75_pct), 2_h * 0.6931471805599453));
static_assert(wait_percentile_of(half, 1, 40_pct) == 0_s);
static_assert(!queue_state_of({.arrivals = 2 / 1_h, .service = 1_h}, 2).stable);

// Pollaczek-Khinchine: constant service halves the wait.
static_assert(near(
    queue_state_of({.arrivals = 0.5 / 1_h, .service = 1_h, .service_variation = 0}, 1).mean_wait,
    30_min));

// M/M/1/K at a load of 1: every state is as likely as any other.
constexpr queue_traffic level{.arrivals = 1 / 1_h, .service = 1_h, .waiting_room = 9};
static_assert(near(queue_state_of(level, 1).blocked.base, 1 / 11.0));
static_assert(near(queue_state_of(level, 1).mean_in_system, 5.0));

// When patience equals service, the number present is Poisson.
constexpr queue_traffic hasty{.arrivals = 2 / 1_h, .service = 1_h, .patience = 1_h};
static_assert(near(queue_state_of(hasty, 1).delayed.base, 1 - 0.1353352832366127));
static_assert(near(queue_state_of(hasty, 3).mean_in_system, 2.0));

// Erlang B tables: 10 erlangs need 18 trunks at 1 % blocking, and 10 trunks carry 4.461 erlangs.
constexpr queue_traffic calls{.arrivals = 10 / 1_h, .service = 1_h, .waiting_room = 0};
constexpr wait_promise one_in_100{.within = 0_s, .share = 99_pct};
static_assert(servers_for(calls, one_in_100) == 18);
static_assert(near(arrivals_for(calls, 10, one_in_100), 4.461 / 1_h, 1e-4));
// One server is free for 95 % of arrivals only if it is 5 % busy.
static_assert(near(utilization_ceiling_of({.service = 1_h}, 1, {.within = 0_s}), 5_pct, 1e-9));

TEST_CASE("Erlang B follows its recurrence, up to 100,000 servers") {
  for (const double load : {0.3, 50.0, 9'000.0, 97'000.0, 150'000.0}) {
    double blocked = 1;
    for (std::int64_t servers = 1; servers <= 100'000 && blocked > 1e-250; ++servers) {
      blocked = load * blocked / (static_cast<double>(servers) + load * blocked);
      if (servers < 10 || servers % 5'000 == 0) {
        CHECK(near(erlang_b(load, servers).base, blocked, 1e-10));
      }
    }
  }
}

TEST_CASE("a vast waiting room, or vast patience, gives Erlang C") {
  const queue_traffic plain{.arrivals = 990 / 1_h, .service = 1_h};
  queue_traffic roomy = plain;
  roomy.waiting_room = 10'000;
  queue_traffic patient = plain;
  patient.patience = 10'000_h;
  const duration p99 = wait_percentile_of(plain, 1'000, 99_pct);
  CHECK(near(wait_percentile_of(roomy, 1'000, 99_pct), p99, 1e-9));
  CHECK(near(wait_percentile_of(patient, 1'000, 99_pct), p99, 5e-3));
}

TEST_CASE("in overload, waits are those of a fluid") {
  const queue_traffic twice{.arrivals = 20'000 / 1_h, .service = 1_h, .patience = 2_h};
  CHECK(near(queue_state_of(twice, 10'000).abandoned, 50_pct, 1e-9));
  CHECK(near(wait_percentile_of(twice, 10'000, 50_pct), 2_h * std::log(2.0), 1e-3));
}

struct observed {
  double mean_wait = 0;
  double service_level = 0;
};

/// Each arrival takes the server that frees first, if there is room and it is patient enough. Times
/// are in hours, and `service` draws a time with a mean of 1.
template <class Service>
observed simulate(const queue_traffic& traffic, std::size_t servers, double within,
                  Service service) {
  constexpr int customers = 300'000;
  random_stream random(3);
  std::vector<double> free_at(servers);
  std::vector<double> leave_queue_at;
  observed sums;
  double now = 0;
  int admitted = 0;
  for (int i = 0; i < customers; ++i) {
    now += random.exponential() / (traffic.arrivals * 1_h);
    std::erase_if(leave_queue_at, [&](double time) { return time <= now; });
    double& first_free = *std::ranges::min_element(free_at);
    const double wait = std::max(0.0, first_free - now);
    if (wait > 0 && traffic.waiting_room == std::ssize(leave_queue_at)) continue;
    const double patience = traffic.patience.value_or(1e99_h) / 1_h * random.exponential();
    if (wait <= patience) first_free = now + wait + traffic.service / 1_h * service(random);
    leave_queue_at.push_back(now + std::min(wait, patience));
    ++admitted;
    sums.mean_wait += std::min(wait, patience);
    sums.service_level += wait <= within ? 1 : 0;
  }
  return {sums.mean_wait / admitted, sums.service_level / customers};
}

TEST_CASE("waits with both patience and a waiting room agree with a simulation") {
  const queue_traffic traffic{
      .arrivals = 5 / 1_h, .service = 1_h, .patience = 90_min, .waiting_room = 4};
  const observed seen = simulate(traffic, 4, 0.5, [](random_stream& r) { return r.exponential(); });
  CHECK(near(queue_state_of(traffic, 4).mean_wait / 1_h, seen.mean_wait, 0.02));
  CHECK(near(service_level_of(traffic, 4, 30_min).base, seen.service_level, 0.01));
}

TEST_CASE("with bursty arrivals, the G/G/c approximation is within 5 % of the exact G/M/1 wait") {
  // Gaps are exponential at a rate of 1.44 or, one time in ten, of 0.16: their mean is 1.25.
  const auto transform = [](double s) { return 0.9 * 1.44 / (1.44 + s) + 0.1 * 0.16 / (0.16 + s); };
  double delayed = 0.5;
  for (int i = 0; i < 2'000; ++i) delayed = transform(1 - delayed);
  const double second_moment = 2 * (0.9 / (1.44 * 1.44) + 0.1 / (0.16 * 0.16));
  const queue_traffic bursty{.arrivals = 0.8 / 1_h,
                             .service = 1_h,
                             .arrival_variation = std::sqrt(second_moment * 0.8 * 0.8 - 1)};
  const double wait = queue_state_of(bursty, 1).mean_wait / 1_h;
  INFO("cv ", bursty.arrival_variation, ": mean wait ", wait, " for ", delayed / (1 - delayed));
  CHECK(near(wait, delayed / (1 - delayed), 0.05));
}

TEST_CASE("the G/G/c approximation is within 10 % of a simulation, at 8 servers 85 % busy") {
  for (const double cv : {0.0, 0.5, 1.5}) {
    const queue_traffic traffic{.arrivals = 6.8 / 1_h, .service = 1_h, .service_variation = cv};
    const double sigma = std::sqrt(std::log(1 + cv * cv));
    const observed seen = simulate(traffic, 8, 1, [&](random_stream& random) {
      return std::exp(sigma * (random.normal() - sigma / 2));
    });
    const double wait = queue_state_of(traffic, 8).mean_wait / 1_h;
    const double in_time = service_level_of(traffic, 8, 1_h);
    INFO("cv ", cv, ": mean wait ", wait, " for ", seen.mean_wait, ", in time ", in_time, " for ",
         seen.service_level);
    CHECK(near(wait, seen.mean_wait, 0.1));
    CHECK(near(in_time, seen.service_level, 0.1));
  }
}

queue_traffic any_traffic() {
  queue_traffic traffic{.arrivals = *rc::gen::inRange(1, 2'000) / 10_h, .service = 1_h};
  if (*rc::gen::arbitrary<bool>()) traffic.patience = *rc::gen::inRange(5, 300) * 1_min;
  if (*rc::gen::arbitrary<bool>()) traffic.waiting_room = *rc::gen::inRange(0, 50);
  return traffic;
}

TEST_CASE("every arrival is served, turned away or gives up") {
  CHECK(rc::check([] {
    const queue_traffic traffic = any_traffic();
    const int servers = *rc::gen::inRange(1, 250);
    const queue_state state = queue_state_of(traffic, servers);
    const double served = state.utilization * servers / traffic.load();
    RC_ASSERT(!state.stable || near(served + state.blocked + state.abandoned, 1.0, 1e-10));
  }));
}

TEST_CASE("the inverses find the edge of the promise") {
  CHECK(rc::check([] {
    queue_traffic traffic = any_traffic();
    const wait_promise promise{.within = *rc::gen::inRange(0, 20) * 1_min,
                               .share = fraction{*rc::gen::inRange(50, 100) / 100.0}};
    const std::int64_t servers = servers_for(traffic, promise);
    RC_ASSERT(service_level_of(traffic, servers, promise.within) >= promise.share);
    if (servers > 1) {
      RC_ASSERT(service_level_of(traffic, servers - 1, promise.within) < promise.share);
    }
    RC_ASSERT(wait_percentile_of(traffic, servers, promise.share) <= promise.within + 1_ms);
    traffic.arrivals = arrivals_for(traffic, servers, promise);
    RC_ASSERT(near(service_level_of(traffic, servers, promise.within), promise.share, 1e-6));
  }));
}

TEST_CASE("a larger pool may run fuller") {
  const auto ceiling = [](std::int64_t servers) {
    return utilization_ceiling_of({.service = 4_h}, servers, {.within = 10_min});
  };
  CHECK(ceiling(8) < ceiling(64));
  CHECK(ceiling(64) < ceiling(512));
  CHECK(ceiling(512) < 1);
}

TEST_CASE("pooling like groups saves servers, and unlike service times mix") {
  const wait_promise promise{.within = 5_min};
  const queue_traffic team{.arrivals = 2 / 1_h, .service = 2_h};
  const pooling_gain gain = pooling_gain_of(std::array{team, team, team, team}, promise);
  CHECK(gain.separate == 4 * servers_for(team, promise));
  CHECK(gain.pooled == servers_for({.arrivals = 8 / 1_h, .service = 2_h}, promise));
  CHECK(gain.saving() > 0);

  const std::array unlike{
      queue_traffic{.arrivals = 1 / 1_h, .service = 1_h, .service_variation = 0},
      queue_traffic{.arrivals = 1 / 1_h, .service = 3_h, .service_variation = 0}};
  CHECK(near(pooling_gain_of(unlike, promise).merged.service, 2_h));
  CHECK(near(pooling_gain_of(unlike, promise).merged.service_variation, 0.5));
}

TEST_CASE("nonsense about queues is refused by name") {
  CHECK_REFUSED("traffic.arrivals is missing", queue_state_of({.service = 1_h}, 1));
  CHECK_REFUSED("servers is 0", queue_state_of(half, 0));
  CHECK_REFUSED("percentile is 100 %", wait_percentile_of(half, 1, 100_pct));
  CHECK_REFUSED("promise.within is missing", servers_for(half, {}));
  CHECK_REFUSED(
      "service_variation is 2",
      queue_state_of({.arrivals = 1 / 1_h, .service = 1_h, .patience = 1_h, .service_variation = 2},
                     1));
  CHECK_REFUSED("has patience", pooling_gain_of(std::array{hasty}, one_in_100));
}

}  // namespace queueing_test

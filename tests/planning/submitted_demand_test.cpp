#include "plenum/planning/submitted_demand.hpp"

#include "plenum/math/random.hpp"
#include "support/checks.hpp"

namespace submitted_demand_test {

using namespace plenum;
using test::near;

job_record ran(duration submit, duration start, duration run, double cores) {
  return {.submit = submit,
          .start = start,
          .end = start + run,
          .run_time = run,
          .time_limit = 2 * run,
          .cores = cores * 1_core,
          .state = job_state::completed,
          .started = true};
}

/// A job of no size at each end, so that the log covers just these days.
job_log log_over(int days) {
  return {.attempts = {ran(0_s, 0_s, 0_s, 0), ran(days * 1_day, days * 1_day, 0_s, 0)}};
}

TEST_CASE("demand is what was submitted, although a full cluster ran half as much") {
  job_log log = log_over(10);
  for (int job = 0; job < 20; ++job)
    log.attempts.push_back(ran(job * 12_h, job * 1_day, 1_day, 10));
  const submitted_demand demand = submitted_demand_of(log, {.units = 10});
  REQUIRE(demand.total.points.size() == 10);
  for (const series_point& day : demand.total.points) CHECK(near(*day.value, 20));
  CHECK(demand.capped.size() == 10);
  CHECK(submitted_demand_of(log, {.units = 20}).capped.empty());
}

TEST_CASE("work that gave up or still waits counts, at the log's share of its time limit") {
  job_log log = log_over(2);
  log.attempts.push_back(ran(1_h, 1_h, 12_h, 4));
  const auto unstarted = [&](job_state state, recorded<duration> end, std::int32_t tasks) {
    log.attempts.push_back({.submit = 25_h,
                            .end = end,
                            .time_limit = 1_day,
                            .cores = 2_core,
                            .tasks = tasks,
                            .state = state});
  };
  unstarted(job_state::cancelled, 30_h, 1);
  unstarted(job_state::cancelled, 25.1_h, 1);  // A mistake.
  unstarted(job_state::pending, {}, 5);
  const submitted_demand demand = submitted_demand_of(log);
  CHECK(near(*demand.total.points.at(0).value, 2));
  CHECK(near(*demand.total.points.at(1).value, 6));
  CHECK(near(demand.never_ran.base, 0.75));
}

TEST_CASE("no work is lost between the classes, a gap is blank, and stray rows are left out") {
  job_log log = log_over(60);
  random_stream random(7);
  duration work;
  for (int job = 0; job < 1500; ++job) {
    const duration submit = random.uniform(0, 40) * 1_day;
    const duration at = submit < 20_day ? submit : submit + 20_day;
    log.attempts.push_back(ran(at, at, random.exponential() * 1_h, std::exp2(random.below(7))));
    work += *log.attempts.back().run_time * (*log.attempts.back().cores / 1_core);
  }
  const submitted_demand demand = submitted_demand_of(log);
  double sum = 0;
  for (const time_series& each : demand.classes) {
    for (const series_point& day : each.points) sum += day.value.value_or(0);
  }
  CHECK(near(sum, work / 1_day, 0.01));
  CHECK(std::ranges::count(demand.total.points, std::optional<double>{}, &series_point::value) ==
        20);

  log.attempts.push_back(ran(-300_day, -300_day, 1_h, 1));
  log.attempts.push_back(ran(200_day, 200_day, 1_h, 1));
  const submitted_demand strayed = submitted_demand_of(log);
  CHECK(strayed.interval == 1_day);
  CHECK(strayed.total.points.size() == 60);
  CHECK(submitted_demand_of({}).total.points.empty());
  CHECK_REFUSED("interval", submitted_demand_of(log, {.interval = 0_s}));
}

}  // namespace submitted_demand_test

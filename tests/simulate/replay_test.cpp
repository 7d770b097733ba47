#include "plenum/simulate/replay.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/simulate/smallest_cluster.hpp"
#include "support/checks.hpp"

namespace replay_test {

using namespace plenum;

/// Small and crowded, with many ties.
std::vector<cluster_job> random_jobs(std::uint64_t seed, std::int64_t largest, int count = 40) {
  random_stream random(seed);
  std::vector<cluster_job> jobs(static_cast<std::size_t>(count));
  for (cluster_job& job : jobs) {
    job = {random.below(100) * 1_s, 1 + random.below(largest), (1 + random.below(15)) * 1_s,
           random.below(30) * 1_s};
  }
  return jobs;
}

/// A scheduler from the definition, a second at a time, with no shadow time and no extra units: a
/// job backfills if the head could then start as early as before.
class plain_scheduler {
 public:
  plain_scheduler(const std::vector<cluster_job>& jobs, std::int64_t units)
      : jobs_(jobs), starts_(jobs.size()), units_(units) {}

  std::vector<duration> run(bool backfills) {
    std::vector<std::size_t> queue;
    for (; std::ranges::count(starts_, std::optional<duration>{}) > 0; now_ += 1_s) {
      for (std::size_t i = 0; i < jobs_.size(); ++i) {
        if (jobs_[i].submit == now_) queue.push_back(i);
      }
      while (!queue.empty() && earliest_start(queue[0]) == now_) {
        starts_[queue[0]] = now_;
        queue.erase(queue.begin());
      }
      if (backfills && !queue.empty()) {
        std::erase_if(queue, [&, head = queue[0]](std::size_t job) { return backfill(job, head); });
      }
    }
    std::vector<duration> starts(jobs_.size());
    std::ranges::transform(starts_, starts.begin(), [](auto start) { return *start; });
    return starts;
  }

 private:
  bool backfill(std::size_t job, std::size_t head) {
    if (earliest_start(job) != now_) return false;
    const duration promised = earliest_start(head);
    starts_[job] = now_;
    if (earliest_start(head) > promised) starts_[job].reset();
    return starts_[job].has_value();
  }

  [[nodiscard]] duration earliest_start(std::size_t job) const {
    for (duration time = now_;; time += 1_s) {
      std::int64_t held = 0;
      for (std::size_t i = 0; i < jobs_.size(); ++i) {
        const bool running = starts_[i] && *starts_[i] + jobs_[i].run_time > now_;
        if (running && *starts_[i] + std::max(jobs_[i].run_time, jobs_[i].time_limit) > time)
          held += jobs_[i].size;
      }
      if (held + jobs_[job].size <= units_) return time;
    }
  }

  const std::vector<cluster_job>& jobs_;
  std::vector<std::optional<duration>> starts_;
  std::int64_t units_;
  duration now_;
};

const std::vector<cluster_job> four_jobs{
    {0_s, 3, 10_s, 20_s}, {1_s, 3, 10_s, 10_s}, {2_s, 4, 10_s, 10_s}, {3_s, 1, 50_s, 50_s}};

TEST_CASE("backfilling protects the head of the queue, and only the head") {
  CHECK(replay(four_jobs, 4, textbook_policy::fcfs) == std::vector{0_s, 10_s, 20_s, 30_s});
  CHECK(replay(four_jobs, 4, textbook_policy::easy) == std::vector{0_s, 10_s, 53_s, 3_s});
}

TEST_CASE("a replay agrees with a plain scheduler") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const auto jobs = random_jobs(seed, 10);
    CHECK(replay(jobs, 12, textbook_policy::fcfs) == plain_scheduler(jobs, 12).run(false));
    CHECK(replay(jobs, 12, textbook_policy::easy) == plain_scheduler(jobs, 12).run(true));
  }
}

TEST_CASE("a replay refuses what cannot run") {
  CHECK_REFUSED("units is 3; it must be enough for the largest job", replay(four_jobs, 3));
  CHECK_REFUSED("cluster_job.run_time is missing", replay(std::vector{cluster_job{.size = 1}}, 3));
  CHECK_REFUSED("cluster_job.size is 0", replay(std::vector{cluster_job{.run_time = 1_s}}, 3));
  CHECK(replay({}, 3).empty());
}

TEST_CASE("a held job arrives in a replay when its hold ends") {
  const std::vector<cluster_job> jobs{{.size = 1, .run_time = 10_s, .hold = 5_s},
                                      {.submit = 1_s, .size = 1, .run_time = 10_s}};
  const std::vector<duration> starts = replay(jobs, 1);
  CHECK(starts == std::vector{11_s, 1_s});
  CHECK(starts == starts_of(schedule_of(jobs, flat_cluster(1))));
  CHECK(waits_of(jobs, starts).at(0).mean == 3_s);
  CHECK_REFUSED("cluster_job.hold",
                replay(std::vector{cluster_job{.size = 1, .run_time = 1_s, .hold = -1_s}}, 1));
}

TEST_CASE("idle time is put down to its cause") {
  // 0-3 s: one unit is idle, and from 1 s it is too few for those waiting. 3-20 s: a one-unit job
  // waits behind them. 20-30 s: full. 30-80 s: three units that nobody asks for.
  const occupancy use = occupancy_of(four_jobs, replay(four_jobs, 4, textbook_policy::fcfs), 4);
  CHECK(use.period == 80_s);
  CHECK(use.peak == 4);
  CHECK(test::near(use.allocated, 150 / 80.0));
  CHECK(test::near(use.fragmentation, 2 / 80.0));
  CHECK(test::near(use.held_back, 17 / 80.0));
  CHECK(test::near(use.unwanted, 151 / 80.0));
  CHECK(use.unexplained == 0);

  const std::vector held_back{cluster_job{0_s, 1, 10_s}};
  CHECK(occupancy_of(held_back, std::vector{10_s}, 4).unexplained == 0.5);
}

TEST_CASE("a replay never oversubscribes, and its occupancy adds up to the pool") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const auto jobs = random_jobs(seed, 10);
    const occupancy use = occupancy_of(jobs, replay(jobs, 16), 16);
    CHECK(use.peak <= 16);
    CHECK(use.unexplained == 0);
    CHECK(test::near(use.allocated + use.fragmentation + use.held_back + use.unwanted, 16));
  }
}

TEST_CASE("waits are grouped by size") {
  const std::vector<cluster_job> jobs{{0_s, 1, 1_s}, {0_s, 2, 1_s}, {0_s, 8, 1_s}, {0_s, 65, 1_s}};
  const auto classes = waits_of(jobs, std::vector{1_s, 10_s, 30_s, 7_s}, 75_pct);
  REQUIRE(classes.size() == 3);
  CHECK((classes[1].smallest == 2 && classes[1].largest == 8 && classes[1].jobs == 2));
  CHECK((classes[1].mean == 20_s && classes[1].tail == 25_s));
  CHECK((classes[2].smallest == 65 && classes[2].largest == 512));
  CHECK(detail::keeps(classes, 25_s));
  CHECK_FALSE(detail::keeps(classes, 24_s));
}

TEST_CASE("the smallest cluster is the first size that passes, although larger ones may fail") {
  const wait_promise target{.within = 12_s, .share = 80_pct};
  int relapses = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const auto jobs = random_jobs(seed, 12);
    const auto passes = [&](std::int64_t units) {
      return detail::keeps(waits_of(jobs, replay(jobs, units), target.share), target.within);
    };
    std::int64_t first = std::ranges::max(jobs, {}, &cluster_job::size).size;
    while (!passes(first)) ++first;
    const cluster_size found = smallest_cluster_of(jobs, {.target = target});
    CHECK(found.units == first);
    CHECK(found.ruled_out_from == 0);
    relapses += passes(first + 1) ? 0 : 1;

    const cluster_size hasty = smallest_cluster_of(jobs, {.target = target, .effort = 0});
    CHECK(passes(hasty.units));
    CHECK(hasty.ruled_out_from == hasty.units - 1);
  }
  CHECK(relapses > 0);
}

TEST_CASE("one large job sets the size, in whole nodes") {
  std::vector<cluster_job> jobs;
  jobs.reserve(101);
  for (int i = 0; i < 100; ++i) jobs.push_back({i * 1_h, 1, 1_min});
  jobs.push_back({0_s, 50, 1_min});
  CHECK(smallest_cluster_of(jobs).units == 50);
  CHECK(smallest_cluster_of(jobs, {.step = 8}).units == 56);
  CHECK_REFUSED("the number of jobs is 0", smallest_cluster_of({}));
}

}  // namespace replay_test

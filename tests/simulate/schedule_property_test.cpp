// Random workloads, checked against plain implementations that go a second at a time.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/simulate/multifactor.hpp"
#include "plenum/simulate/quotas.hpp"
#include "plenum/simulate/replay.hpp"
#include "support/checks.hpp"

namespace schedule_property_test {

using namespace plenum;

/// For four nodes of 4 units and 8 cores: crowded, with many ties.
std::vector<cluster_job> random_jobs(std::uint64_t seed) {
  random_stream random(seed);
  std::vector<cluster_job> jobs(30);
  for (cluster_job& job : jobs) {
    job.nodes = random.chance(70_pct) ? 1 : 2 + random.below(2);
    job.size = job.nodes * (1 + random.below(4));
    job.cores = static_cast<double>(job.nodes * (1 + random.below(6))) * 1_core;
    job.submit = random.below(50) * 1_s;
    job.run_time = (1 + random.below(12)) * 1_s;
    job.time_limit = job.run_time + random.below(12) * 1_s;
    job.user = static_cast<std::int32_t>(random.below(3));
  }
  std::ranges::stable_sort(jobs, {}, &cluster_job::submit);
  return jobs;
}

scheduled_cluster four_nodes() { return {.groups = {{4, 4, 8_core}}}; }

std::vector<any_backfill> every_backfill() {
  return {no_backfill{}, easy_backfill{}, conservative_backfill{},
          slurm_backfill{.interval = 3_s, .resolution = 2_s, .precision = 2_s}};
}

/// EASY on nodes from its definition: a job takes the fullest nodes that leave the head's earliest
/// start as it was.
class plain_easy {
 public:
  explicit plain_easy(const std::vector<cluster_job>& jobs)
      : jobs_(jobs), starts_(jobs.size()), nodes_(jobs.size()) {}

  std::vector<duration> run() {
    for (; std::ranges::count(nodes_, std::vector<int>{}) > 0; now_ += 1_s) {
      std::size_t head = jobs_.size();
      for (std::size_t job = 0; job < jobs_.size() && jobs_[job].submit <= now_; ++job) {
        if (nodes_[job].empty() && !start(job, head)) head = std::min(head, job);
      }
    }
    return starts_;
  }

 private:
  /// Units, then cores.
  [[nodiscard]] std::pair<std::int64_t, double> free_on(int node, duration time) const {
    std::pair<std::int64_t, double> free{4, 8};
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      if (std::ranges::count(nodes_[i], node) == 0) continue;
      if (starts_[i] + jobs_[i].run_time <= now_ || starts_[i] + jobs_[i].time_limit <= time)
        continue;
      free.first -= jobs_[i].size / jobs_[i].nodes;
      free.second -= jobs_[i].cores.base / static_cast<double>(jobs_[i].nodes);
    }
    return free;
  }

  [[nodiscard]] std::vector<int> nodes_for(const cluster_job& job, duration time) const {
    std::vector<int> nodes{0, 1, 2, 3};
    std::erase_if(nodes, [&](int node) {
      const auto [units, cores] = free_on(node, time);
      return units * job.nodes < job.size ||
             cores * static_cast<double>(job.nodes) < job.cores.base;
    });
    return nodes;
  }

  [[nodiscard]] duration earliest(std::size_t job) const {
    duration time = now_;
    while (job < jobs_.size() && std::ssize(nodes_for(jobs_[job], time)) < jobs_[job].nodes)
      time += 1_s;
    return time;
  }

  bool start(std::size_t job, std::size_t head) {
    std::vector<int> nodes = nodes_for(jobs_[job], now_);
    if (std::ssize(nodes) < jobs_[job].nodes) return false;
    std::ranges::stable_sort(nodes, {}, [&](int node) { return free_on(node, now_).first; });
    const duration promised = earliest(head);
    starts_[job] = now_;
    for (const int node : nodes) {
      nodes_[job].push_back(node);
      if (earliest(head) > promised) nodes_[job].pop_back();
      if (std::ssize(nodes_[job]) == jobs_[job].nodes) return true;
    }
    nodes_[job].clear();
    return false;
  }

  const std::vector<cluster_job>& jobs_;
  std::vector<duration> starts_;
  std::vector<std::vector<int>> nodes_;
  duration now_;
};

/// Conservative backfilling on 12 units, with a count of those planned in each second.
std::vector<duration> plain_conservative(const std::vector<cluster_job>& jobs) {
  std::vector<duration> starts(jobs.size(), -1000_s);
  std::vector<std::int64_t> planned(1000);
  const auto seconds = [&](std::size_t i) {
    return std::span(planned).subspan(static_cast<std::size_t>(starts[i].base),
                                      static_cast<std::size_t>(jobs[i].time_limit.base));
  };
  const auto hold = [&](std::size_t i, std::int64_t sign) {
    for (std::int64_t& units : seconds(i)) units += sign * jobs[i].size;
  };
  const auto book = [&](std::size_t i, duration now) {
    for (starts[i] = now; std::ranges::max(seconds(i)) + jobs[i].size > 12;) starts[i] += 1_s;
    hold(i, 1);
  };
  for (duration now{}; now < 500_s; now += 1_s) {
    bool ended = false;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (starts[i] + jobs[i].run_time != now) continue;
      hold(i, -1);
      ended = true;
    }
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const bool moves = ended && starts[i] >= now;
      if (moves) hold(i, -1);
      if (moves || jobs[i].submit == now) book(i, now);
    }
  }
  return starts;
}

TEST_CASE("backfilling agrees with plain schedulers, on nodes and on a pool") {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    const auto jobs = random_jobs(seed);
    CHECK(starts_of(schedule_of(jobs, four_nodes())) == plain_easy(jobs).run());
    const scheduled_cluster pooled{.groups = {{3, 4}}, .pooled = true};
    CHECK(starts_of(schedule_of(jobs, flat_cluster(12), {.backfill = conservative_backfill{}})) ==
          plain_conservative(jobs));

    CHECK(starts_of(schedule_of(jobs, pooled)) == replay(jobs, 12));
    CHECK(starts_of(schedule_of(jobs, flat_cluster(12))) == replay(jobs, 12));
    CHECK(starts_of(schedule_of(jobs, pooled, {.backfill = no_backfill{}})) ==
          replay(jobs, 12, textbook_policy::fcfs));
  }
}

TEST_CASE("under conservative backfilling with exact limits, later jobs delay no earlier one") {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const auto jobs = random_jobs(seed);
    const scheduling_policy policy{.backfill = conservative_backfill{}, .exact_limits = true};
    const auto all = starts_of(schedule_of(jobs, four_nodes(), policy));
    const auto alone = starts_of(schedule_of(std::span(jobs).first(15), four_nodes(), policy));
    for (std::size_t i = 0; i < alone.size(); ++i) CHECK(all[i] <= alone[i]);
  }
}

/// A random mix of all that does not interrupt a job, so that each has one placement.
struct crowded_case {
  std::vector<cluster_job> jobs;
  scheduled_cluster cluster = four_nodes();
  scheduling_policy policy;

  explicit crowded_case(std::uint64_t seed) : jobs(random_jobs(seed)) {
    random_stream random(seed, 1);
    cluster.groups = {{3, 4, 8_core, {}, 2},
                      {.nodes = 2, .units = 4, .cores = 8_core, .from = 10_s, .to = 70_s}};
    cluster.partitions = {{"all", {0, 1}}, {"old", {0}}};
    cluster.windows = {{.start = 30_s, .length = 8_s, .first_node = 1, .nodes = 2}};
    cluster.staging.latency = 1_s;
    cluster.pooled = random.chance(25_pct);
    for (cluster_job& job : jobs) {
      job.partition = static_cast<std::int32_t>(random.below(2));
      job.precedence = static_cast<std::int32_t>(random.below(2));
      job.exclusive = random.chance(10_pct);
      job.hold = random.below(3) * 1_s;
      job.checkpoint = 2_s;
      if (cluster.pooled) job.cores = static_cast<double>(job.size) * 2_core;
    }
    policy.backfill = every_backfill()[seed % 4];
    policy.placement = std::vector<any_placement>{pack_nodes{}, spread_nodes{}, fewest_switches{},
                                                  consecutive_nodes{}}[seed / 4 % 4];
    if (random.chance(50_pct))
      policy.order = multifactor({.age = 100, .fair_share = 100, .max_age = 1_min, .period = 7_s});
    if (random.chance(50_pct)) policy.admission = quotas({{.jobs = 2}});
  }
};

void check_node(const crowded_case& given, const job_schedule& run, int node, duration time) {
  std::int64_t units = 0;
  double cores = 0;
  for (std::size_t i = 0; i < given.jobs.size(); ++i) {
    if (time < run.jobs[i].start || time >= run.jobs[i].end) continue;
    const cluster_job& job = given.jobs[i];
    for (const node_allocation share : run.placements[i]) {
      if (share.node != node) continue;
      units += share.units;
      cores += job.cores.base / static_cast<double>(given.cluster.pooled ? job.size : job.nodes) *
               (given.cluster.pooled ? share.units : 1);
      REQUIRE((job.partition == 0 || node < 3));
    }
  }
  const bool closed =
      node >= 3 ? time < 10_s || time >= 70_s : node > 0 && time >= 30_s && time < 38_s;
  REQUIRE((units <= (closed ? 0 : 4) && cores <= 8));
}

TEST_CASE("no node is oversubscribed, or used while it is closed, and every job gets its size") {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    const crowded_case given(seed);
    const job_schedule run =
        schedule_of(given.jobs, given.cluster, given.policy, {.placements = true});
    REQUIRE(run.stranded == 0);
    for (std::size_t i = 0; i < given.jobs.size(); ++i) {
      std::int64_t held = 0;
      for (const node_allocation share : run.placements[i]) held += share.units;
      const cluster_job& job = given.jobs[i];
      CHECK(held == (job.exclusive && !given.cluster.pooled ? 4 * job.nodes : job.size));
      for (int node = 0; node < 5; ++node) {
        for (const duration time : {run.jobs[i].start, run.jobs[i].end - 1_s, 30_s})
          check_node(given, run, node, time);
      }
    }
  }
}

TEST_CASE("through failures, preemption and bursting, no job and no second is lost") {
  std::int64_t stops = 0;
  for (std::uint64_t seed = 0; seed < 64; ++seed) {
    CAPTURE(seed);
    crowded_case given(seed);
    given.cluster.failures = node_failures{100_s, 6_s, seed};
    given.policy.preemption = preempt_lower_precedence{};
    given.policy.requeue_delay = static_cast<double>(seed % 3) * 1_s;
    if (seed % 5 == 0) given.policy.bursting = cloud_bursting{15_s, 6, 2_s};
    const job_schedule run = schedule_of(given.jobs, given.cluster, given.policy, {.causes = true});
    REQUIRE(run.stranded == 0);
    std::int64_t attempts = 0;
    for (std::size_t i = 0; i < given.jobs.size(); ++i) {
      const job_outcome& outcome = run.jobs[i];
      CHECK(test::near(outcome.end - given.jobs[i].submit,
                       run.causes[i].total() + outcome.lost + given.jobs[i].run_time, 1e-9));
      attempts += outcome.attempts;
    }
    CHECK(attempts == 30 + run.preemptions + run.interruptions);
    stops += std::min(run.preemptions, run.interruptions);
    const occupancy& use = run.use;
    CHECK(test::near(
        use.allocated + use.unavailable + use.fragmentation + use.held_back + use.unwanted,
        use.installed, 1e-9));
  }
  CHECK(stops > 64);
}

}  // namespace schedule_property_test

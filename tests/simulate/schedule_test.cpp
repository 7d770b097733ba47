// Small schedules that can be worked out on paper.

#include "plenum/simulate/schedule.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/multifactor.hpp"
#include "plenum/simulate/quotas.hpp"
#include "support/checks.hpp"

namespace schedule_test {

using namespace plenum;
using jobs = std::vector<cluster_job>;
using times = std::vector<duration>;

scheduled_cluster nodes_of_8(std::int64_t nodes) { return {.groups = {{nodes, 8}}}; }

times starts(const jobs& all, const scheduled_cluster& cluster,
             const scheduling_policy& policy = {}) {
  return starts_of(schedule_of(all, cluster, policy));
}

TEST_CASE("spreading fragments the nodes, and the wait is put down to that") {
  const jobs all{{0_s, 1, 100_s}, {0_s, 1, 100_s}, {10_s, 8, 10_s}};
  const scheduling_policy spread{.placement = spread_nodes{}};
  const job_schedule run = schedule_of(all, nodes_of_8(2), spread);
  CHECK((run.waits.placement == 90_s && run.waits.total() == 90_s));
  CHECK(test::near(run.use.fragmentation, 8 * 90 / 110.0));
  CHECK(test::near<double>(run.use.utilization(), 280 / (16 * 110.0)));
  CHECK(starts(all, nodes_of_8(2))[2] == 10_s);
  CHECK(starts(all, {.groups = {{2, 8}}, .pooled = true}, spread)[2] == 10_s);
}

TEST_CASE("a wait is put down to capacity, policy, a quota, a hold or staging") {
  const jobs all{{0_s, 6, 10_s}, {0_s, 8, 10_s}, {0_s, 2, 50_s}};
  const auto causes = schedule_of(all, flat_cluster(8), {}, {.causes = true}).causes;
  CHECK(causes[1].capacity == 10_s);
  CHECK((causes[2].policy == 10_s && causes[2].capacity == 10_s));

  const job_schedule capped =
      schedule_of(all, flat_cluster(99), {.admission = quotas({{.units = 8}})});
  CHECK(starts_of(capped) == times{0_s, 50_s, 0_s});
  CHECK(capped.waits.quota == 50_s);

  const jobs slow{{.size = 1, .run_time = 10_s, .input = 6_GB, .hold = 5_s}};
  const job_schedule run = schedule_of(slow, {.groups = {{1, 8}}, .staging = {1_s, 2_GB / 1_s}});
  CHECK((run.waits.held == 5_s && run.waits.staging == 4_s && run.jobs[0].end == 19_s));
}

TEST_CASE("a quota may cap one account alone") {
  const jobs all{{.size = 1, .run_time = 9_s, .account = 1},
                 {.size = 1, .run_time = 9_s, .account = 1},
                 {0_s, 1, 9_s},
                 {0_s, 1, 9_s}};
  const quotas one_job({{.per = &cluster_job::account, .only = 1, .jobs = 1}});
  CHECK(starts(all, flat_cluster(8), {.admission = one_job}) == times{0_s, 9_s, 0_s, 0_s});
}

TEST_CASE("memory, cores and exclusive use keep jobs apart") {
  const scheduled_cluster cluster{.groups = {{2, 8, 16_core, 100_GiB}}};
  for (const cluster_job& job : jobs{{.size = 1, .run_time = 5_s, .memory = 60_GiB},
                                     {.run_time = 5_s, .cores = 9_core},
                                     {.size = 1, .run_time = 5_s, .exclusive = true}}) {
    CHECK(starts(jobs(3, job), cluster) == times{0_s, 0_s, 5_s});
  }
}

TEST_CASE("a blocked job holds up its own partition only") {
  const scheduled_cluster cluster{.groups = {{1, 8}, {1, 4}},
                                  .partitions = {{"big", {0}}, {"small", {1}}}};
  const jobs all{{0_s, 7, 10_s},
                 {0_s, 8, 10_s},
                 {0_s, 1, 99_s},
                 {.size = 1, .run_time = 99_s, .partition = 1}};
  CHECK(starts(all, cluster, {.backfill = no_backfill{}}) == times{0_s, 10_s, 20_s, 0_s});
  CHECK(starts(all, cluster) == times{0_s, 10_s, 20_s, 0_s});
}

TEST_CASE("a gang stays under one switch if it can") {
  const scheduled_cluster cluster{.groups = {{.nodes = 4, .units = 8, .nodes_per_switch = 2}}};
  const jobs all{{0_s, 8, 10_s}, {0_s, 16, 10_s}};
  const auto first_node = [&](const any_placement& rule) {
    return schedule_of(all, cluster, {.placement = rule}, {.placements = true})
        .placements[1][0]
        .node;
  };
  CHECK(first_node(pack_nodes{}) == 1);
  CHECK(first_node(fewest_switches{}) == 2);
}

TEST_CASE("nodes drain before maintenance, and a reservation is for its own jobs") {
  scheduled_cluster cluster = nodes_of_8(2);
  cluster.windows = {{.start = 100_s, .length = 50_s, .times = 2, .every = 100_s}};
  const jobs all{{0_s, 1, 10_s, 101_s},
                 {0_s, 1, 10_s, 100_s},
                 {.submit = 110_s, .size = 1, .run_time = 9_s, .reservation = 7}};
  const job_schedule run = schedule_of(all, cluster);
  CHECK(starts_of(run) == times{250_s, 0_s, 150_s});
  CHECK(run.waits.unavailable == 290_s);
  cluster.windows[0].reservation = 7;
  CHECK(starts(all, cluster) == times{250_s, 0_s, 110_s});
}

TEST_CASE(
    "a job waits for a delivery, and one that never fits is stranded without blocking others") {
  const scheduled_cluster cluster{.groups = {{1, 8}, {.nodes = 1, .units = 8, .from = 50_s}},
                                  .failures = node_failures{1000_h, 1_h}};
  const job_schedule run = schedule_of(jobs{{0_s, 24, 10_s}, {0_s, 16, 50_s}, {0_s, 1, 10_s}},
                                       cluster, {.backfill = no_backfill{}});
  CHECK((run.stranded == 1 && run.jobs[0].fate == job_fate::stranded));
  CHECK((run.jobs[1].start == 50_s && run.jobs[2].start == 0_s && run.use.installed == 12));
}

TEST_CASE("preemption stops no more than it must, and loses the work since a checkpoint") {
  const jobs all{{.size = 4, .run_time = 100_s, .checkpoint = 20_s},
                 {1_s, 1, 100_s},
                 {.submit = 50_s, .size = 7, .run_time = 10_s, .precedence = 1}};
  const job_schedule run =
      schedule_of(all, flat_cluster(8), {.preemption = preempt_lower_precedence{}});
  CHECK((run.preemptions == 1 && run.jobs[2].start == 50_s));
  CHECK((run.jobs[0].attempts == 2 && run.jobs[0].lost == 10_s && run.jobs[0].end == 120_s));
  CHECK(starts(all, flat_cluster(8), {.preemption = preempt_lower_precedence{1_h}})[2] == 100_s);
}

TEST_CASE("failures stretch a job as renewal theory says, or use up its attempts") {
  // Restarting from nothing takes (mtbf + repair) (e^(run / mtbf) - 1) on average.
  const scheduled_cluster cluster{.groups = {{1, 1}}, .failures = node_failures{100_s, 20_s}};
  const job_schedule run = schedule_of(jobs(2000, {0_s, 1, 50_s}), cluster,
                                       {.backfill = no_backfill{}, .most_requeues = 99});
  CHECK(test::near(run.use.period / 2000, 120_s * 0.64872, 0.04));
  const job_outcome doomed = schedule_of(jobs{{0_s, 1, 10_h}}, cluster).jobs[0];
  CHECK((doomed.fate == job_fate::failed && doomed.attempts == 6));
}

TEST_CASE("idle jobs are reclaimed, and overdue ones burst as far as the cloud has room") {
  const jobs all{{.size = 8, .run_time = 100_s, .idle = 70_s}, {0_s, 8, 20_s}, {0_s, 8, 20_s}};
  const job_schedule reclaimed = schedule_of(all, flat_cluster(8), {.reclaim_idle_after = 10_s});
  CHECK((reclaimed.jobs[0].fate == job_fate::reclaimed && reclaimed.jobs[1].start == 40_s));
  const job_schedule burst =
      schedule_of(all, flat_cluster(8), {.bursting = cloud_bursting{30_s, 8, 5_s}});
  CHECK(starts_of(burst) == times{0_s, 30_s, 55_s});
  CHECK((burst.jobs[2].fate == job_fate::burst && burst.use.cloud == 4));
}

TEST_CASE("Slurm backfills on its timer, to its depth, and not on a reserved node") {
  const jobs all{{0_s, 12, 900_s}, {1_s, 16, 60_s}, {2_s, 1, 60_s}};
  const auto last_start = [](const jobs& list, slurm_backfill rule) {
    return starts(list, nodes_of_8(2), {.backfill = rule}).back();
  };
  CHECK(last_start(all, {}) == 30_s);
  CHECK(last_start(all, {.depth = 1}) == 960_s);
  // The head needs 4 GPUs of each node, and still reserves both whole.
  const jobs beside{{0_s, 12, 900_s}, {1_s, 8, 60_s, 0_s, 2}, {2_s, 1, 1000_s}};
  CHECK(starts(beside, nodes_of_8(2)).back() == 2_s);
  CHECK(last_start(beside, {}) == 900_s);
  CHECK(last_start(beside, {.window = 10_min}) == 30_s);
}

TEST_CASE("Fair Tree ranks accounts before their users, shares ties, and forgets") {
  const share_tree tree{{{1, {}, 3}, {2, {}, 1}}, {{1, 1}, {2, 1}, {3, 2}, {4, 2}}};
  multifactor order({.fair_share = 400, .half_life = 100_s}, tree);
  const auto job = [](std::int32_t user) {
    return cluster_job{.size = 1, .user = user, .account = (user + 1) / 2};
  };
  const auto use = [&](std::int32_t user, duration from, duration to) {
    order.started(job(user), from);
    order.stopped(job(user), to);
  };
  const auto priorities = [&](duration now) {
    order.refresh(now);
    return std::vector{order.priority(job(1), now), order.priority(job(2), now),
                       order.priority(job(3), now), order.priority(job(4), now)};
  };
  CHECK(priorities(0_s) == std::vector<double>{400, 400, 400, 400});
  use(1, 0_s, 40_s);
  CHECK(priorities(40_s) == std::vector<double>{100, 200, 400, 400});
  use(3, 40_s, 60_s);  // half the usage, on a third of the shares
  CHECK(priorities(60_s) == std::vector<double>{300, 400, 100, 200});
  use(2, 1000_s, 1001_s);  // a second now outweighs 40 s ten half-lives ago
  CHECK(priorities(1001_s) == std::vector<double>{200, 100, 300, 400});
}

TEST_CASE("age, size and QOS add to the priority") {
  multifactor order({.age = 100, .size = 40, .qos = {0, 7}, .full_size = 8, .max_age = 10_s});
  CHECK(order.priority({.size = 2, .qos = 1}, 5_s) == 50 + 10 + 7);
  CHECK(order.priority({.size = 8, .qos = 2}, 50_s) == 100 + 40);
}

TEST_CASE("a job ages from when it may start") {
  multifactor order({.age = 100, .max_age = 8_s});
  CHECK(order.priority({.submit = 1_s, .hold = 4_s}, 3_s) == 0);
  CHECK(order.priority({.submit = 1_s, .hold = 4_s}, 7_s) == 25);
}

struct shortest_first {
  static double priority(const cluster_job& job, duration) { return -job.time_limit.base; }
};
struct small_only {
  static bool admits(const cluster_job& job, duration) { return job.size < 9; }
};
struct whatever_fits {
  static void schedule(scheduling_pass& pass) {
    for (std::size_t at = 0; at < pass.size(); ++at) pass.start(at);
  }
};
struct last_nodes {
  static void rank(std::span<node_offer> offers, std::int64_t) { std::ranges::reverse(offers); }
};
struct never {
  static std::optional<double> cost(const cluster_job&, const cluster_job&, duration) { return {}; }
};
static_assert(queue_order<shortest_first> && !queue_order<small_only> && !backfill_rule<never>);

TEST_CASE("every part can be a user's own") {
  const scheduling_policy policy{shortest_first{}, small_only{}, whatever_fits{}, last_nodes{},
                                 never{}};
  const jobs all{{0_s, 8, 5_s, 9_s}, {0_s, 8, 5_s, 8_s}, {0_s, 8, 5_s, 7_s}, {0_s, 9, 5_s}};
  const job_schedule run = schedule_of(all, nodes_of_8(2), policy, {.placements = true});
  CHECK((run.jobs[0].start == 5_s && run.placements[2][0].node == 1 && run.stranded == 1));
  CHECK((policy.order.get_if<shortest_first>() != nullptr &&
         policy.order.get_if<first_come>() == nullptr));
}

TEST_CASE("a schedule refuses nonsense") {
  const jobs one{{0_s, 1, 1_s}};
  CHECK_REFUSED("the number of nodes is 0", schedule_of(one, {}));
  CHECK_REFUSED("cluster_job.run_time is missing", schedule_of(jobs{{.size = 1}}, flat_cluster(1)));
  CHECK_REFUSED("cluster_job.partition is 1",
                schedule_of(jobs{{.size = 1, .run_time = 1_s, .partition = 1}}, flat_cluster(1)));
  CHECK_REFUSED("node_window.nodes is 3",
                schedule_of(one, {.groups = {{2, 8}}, .windows = {{0_s, 1_s, 0, 3}}}));
  CHECK_REFUSED("slurm_backfill.interval is 0",
                schedule_of(one, flat_cluster(1), {.backfill = slurm_backfill{0_s}}));
  CHECK_REFUSED("an account listed earlier", multifactor({}, {{{1, 2}}}));
  CHECK(schedule_of({}, flat_cluster(1)).jobs.empty());
}

}  // namespace schedule_test

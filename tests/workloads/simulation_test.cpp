#include "plenum/workloads/simulation.hpp"

#include <array>
#include <vector>

#include <rapidcheck.h>

#include "plenum/capacity/assess.hpp"
#include "plenum/hardware/pool.hpp"
#include "support/checks.hpp"

namespace simulation_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

static_assert(workload<simulation>);

static_assert(near(speedup_of({.one_node = 1_h, .serial = 10_pct}, 9), 5.0));
// Gustafson (1988): 0.4 % serial on 1,024 processors gives a scaled speedup of 1,020.
constexpr speedup_curve weak{.one_node = 1_h, .serial = 0.4_pct, .law = speedup_law::gustafson};
static_assert(near(speedup_of(weak, 1'024), 1'020.0, 1e-4));
static_assert(fastest_nodes_of({.one_node = 1_h, .serial = 10_pct, .coherency = 0.001}) == 30);
static_assert(!fastest_nodes_of(weak));

// 90 h that divide and 10 h that do not, never timed on one node.
constexpr std::array two_runs{run_timing{2, 55_h}, run_timing{10, 19_h}};
constexpr speedup_fit amdahl = speedup_fit_of(two_runs, speedup_law::amdahl);
static_assert(near(amdahl.curve.one_node, 100_h, 1e-9) && near(amdahl.curve.serial, 10_pct, 1e-9));

TEST_CASE("a fit recovers the curve that made its timings") {
  CHECK(rc::check([] {
    const auto law =
        *rc::gen::element(speedup_law::amdahl, speedup_law::gustafson, speedup_law::universal);
    const speedup_curve truth{
        .one_node = *rc::gen::inRange(1, 100'000) * 1_min,
        .serial = fraction{*rc::gen::inRange(0, 300) / 1e3},
        .coherency = law == speedup_law::universal ? *rc::gen::inRange(0, 100) / 1e5 : 0,
        .law = law};
    std::vector<run_timing> timings;
    for (const int nodes : {4, 8, 32, 128}) timings.push_back({nodes, run_time_of(truth, nodes)});
    const speedup_fit fit = speedup_fit_of(timings, law);
    RC_ASSERT(fit.worst_error < 1e-6);
    for (const int nodes : {1, 512}) {
      RC_ASSERT(near(run_time_of(fit.curve, nodes), run_time_of(truth, nodes), 1e-5));
    }
  }));
}

TEST_CASE("superlinear timings give no negative share, and show in the error") {
  const speedup_fit fit =
      speedup_fit_of(std::array<run_timing, 3>{{{1, 100_h}, {2, 45_h}, {4, 20_h}}});
  CHECK(fit.curve.serial == 0);
  CHECK(fit.curve.coherency == 0);
  CHECK(fit.worst_error > 0.1);
}

constexpr node cpu_node{.cores = 128, .memory = 500_GB, .nics = 1, .nic_speed = 10_GB_s};
constexpr node gpu_node{.gpu = {.memory = 80_GB}, .gpus = 4, .cores = 64, .memory = 1_TB};
constexpr platform cpus{.node = cpu_node};
constexpr platform gpus{.node = gpu_node};

constexpr simulation_case large{.scaling = amdahl.curve, .memory = 2_TB};
static_assert(case_run_of(large, cpus).nodes == 5);  // of 450 GB
static_assert(case_run_of(large, gpus).nodes == 7);  // of 288 GB
static_assert(case_run_of(large, cpus).sized_by == case_sized_by::memory);

constexpr case_run hurried = case_run_of({.scaling = amdahl.curve, .turnaround = 11.001_h}, cpus);
static_assert(hurried.nodes == 90 && hurried.sized_by == case_sized_by::turnaround);

TEST_CASE("a case's time is its compute, its exchanges and its output") {
  const simulation_case work{
      .scaling = {.one_node = 80_h},
      .nodes = 8,
      .coupling = {.steps = 1'000, .halo = 4_GB, .transposes = 2, .transpose_size = 64_GB},
      .output = {.count = 10, .size = 1_TB}};
  platform machine = cpus;
  machine.storage_write = 20_GB_s;
  const case_run run = case_run_of(work, machine);
  CHECK(near(run.compute, 10_h));
  // Each node sends a quarter of the halo, and 7/8 of its 8 GB twice.
  CHECK(near(run.communication, 1'000 * (15_GB / 10_GB_s + 3 * 5_us)));
  CHECK(near(run.traffic, 1'000 * 8 * 15_GB));
  CHECK(near(run.output, 500_s));
  CHECK(near(run.efficiency.base, 10_h / run.time()));
  machine.node.storage_bandwidth = 1_GB_s;
  CHECK(near(case_run_of(work, machine).output, 1'250_s));
}

TEST_CASE("the nodes chosen are the fewest that keep the turnaround") {
  CHECK(rc::check([] {
    simulation_case work{.scaling = {.one_node = 1'000_h, .serial = 0.1_pct, .coherency = 1e-6},
                         .turnaround = *rc::gen::inRange(200, 6'000) * 1_min,
                         .coupling = {.steps = 100'000, .halo = 1_GB, .reductions = 20}};
    const case_run run = case_run_of(work, cpus);
    RC_ASSERT(run.in_time);
    work.nodes = run.nodes - 1;
    RC_ASSERT(!case_run_of(work, cpus).in_time);
  }));
}

constexpr simulation study{.volume = 1 / 14_h, .each = large, .ceiling = 80_pct};

TEST_CASE("cases hold whole nodes, with or without GPUs") {
  // Two cases of 28 h run at once, on 5 nodes each.
  CHECK(near(study.useful(cpus)[kind::cores], 1'280_core, 1e-9));
  CHECK(near(study.needs(cpus)[kind::cores], 1'600_core, 1e-9));
  CHECK(assess(study, pool{.node = cpu_node, .nodes = 13})[kind::cores].outcome == outcome::fits);
  CHECK(assess(study, pool{.node = cpu_node, .nodes = 12})[kind::cores].outcome == outcome::fails);
  CHECK(study.needs(gpus)[kind::gang_size] == 28_gpu);
}

TEST_CASE("a rare case still fails on a pool that is too small for it") {
  const auto rare = scaled(study, 0.001);
  CHECK(assess(rare, pool{.node = cpu_node, .nodes = 5})[kind::cores].outcome == outcome::fits);
  CHECK(assess(rare, pool{.node = cpu_node, .nodes = 4}).outcome() == outcome::fails);
  CHECK(assess(scaled(study, 0), pool{.node = cpu_node, .nodes = 4}).outcome() != outcome::fails);
}

TEST_CASE("a turnaround below the serial time is a broken promise") {
  simulation rushed = study;
  rushed.each.turnaround = 9_h;
  CHECK_FALSE(case_run_of(rushed.each, cpus).in_time);
  CHECK(rushed.needs(cpus)[kind::broken_promises] == 1);
  CHECK(study.needs(cpus)[kind::broken_promises] == 0);
}

TEST_CASE("storage is sized for the bursts that coincide, not in proportion") {
  simulation writing = study;
  writing.each.output = {.count = 1, .size = 600_GB, .kept = 140_h};
  CHECK(near(writing.needs(cpus)[kind::storage_write], 10_GB_s));
  CHECK(near(writing.useful(cpus)[kind::storage_write], 600_GB / 14_h));
  CHECK(near(writing.needs(cpus)[kind::storage_capacity], 6_TB));
  // One erlang of bursts takes 5 streams at 1 % blocking.
  CHECK(near(writing.scaled_by(14 * 60).needs(cpus)[kind::storage_write], 50_GB_s));
}

TEST_CASE("every burst of a case is kept") {
  simulation writing = study;
  writing.each.output = {.count = 3, .size = 600_GB, .kept = 140_h};
  // The files of the last ten cases.
  CHECK(near(writing.needs(cpus)[kind::storage_capacity], 10 * 3 * 600_GB));
}

TEST_CASE("nonsense about a solver is refused by name") {
  CHECK_REFUSED("node counts that were timed is 2", speedup_fit_of(two_runs));
  CHECK_REFUSED("scaling.one_node is missing", case_run_of({}, cpus));
  CHECK_REFUSED("simulation.nodes", case_run_of({.scaling = weak}, cpus));
  CHECK_REFUSED("coupling.steps is 0",
                case_run_of({.scaling = weak, .coupling{.halo = 1_B}}, cpus));
  CHECK_REFUSED("node.memory is unknown", case_run_of(large, {.node = {.cores = 8}}));
  CHECK_REFUSED("simulation.volume is missing", simulation{.each = large}.needs(cpus));
}

}  // namespace simulation_test

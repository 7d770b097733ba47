#include "plenum/workloads/training.hpp"

#include <cstdint>

#include "plenum/capacity/assess.hpp"
#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/training_scaling.hpp"
#include "support/checks.hpp"

namespace training_test {

using namespace plenum;
using test::near;

static_assert(workload<training>);

constexpr platform h100s{.node = catalog::dgx_h100};
constexpr training_job llama_8b{
    .model = catalog::llama_3_1_8b, .sequence = 4096, .global_batch = 256};
constexpr training monthly{.job = llama_8b,
                           .tokens = 50e9_tok,
                           .volume = 6 / 1_month,
                           .layout = parallel_layout{.data = 16, .tensor = 2}};
constexpr training by_deadline{.job = llama_8b, .tokens = 200e9_tok, .deadline = 10_day};

TEST_CASE("runs a month become GPUs, with goodput and the ceiling as reserve") {
  training work = monthly;
  work.ceiling = 80_pct;
  const training_run run = run_of(work, h100s);
  const gpu_count busy = 6 / 1_month * (50e9_tok / run.estimate.per_gpu.expected) * 1_gpu;
  CHECK(near(work.useful(h100s)[kind::gpus], busy));
  CHECK(near(work.needs(h100s)[kind::gpus], busy / run.goodput.useful / 0.8));
  CHECK(near(run.goodput.mtbf, 50'677_h / 32, 1e-4));
  CHECK(near(run.checkpoint, 14_B * 8'030'261'248));

  constexpr auto needs = monthly.needs(h100s);
  CHECK(needs[kind::gang_size] == 32_gpu);
  CHECK(needs[kind::scale_up_size] == 2_gpu);
  CHECK(needs[kind::east_west] > 0_GB_s);
  CHECK(near(needs[kind::storage_write], run.checkpoint / 1_min));
  CHECK(near(needs[kind::storage_capacity], 200_GB + 3 * run.checkpoint));

  work.volume = frequency{};
  CHECK_FALSE(work.needs(h100s).find(kind::gang_size).has_value());
}

TEST_CASE("a deadline takes the fewest GPUs that meet it, and holds them") {
  const training_run run = run_of(by_deadline, h100s);
  CHECK(run.chance_within(10_day) >= 0.9);
  for (std::int64_t fewer = 8; fewer < run.gpus(); fewer += 8) {
    const auto smaller = run_of(by_deadline, h100s, fewer);
    CHECK((!smaller || smaller->chance_within(10_day) < 0.9));
  }
  CHECK(near(by_deadline.needs(h100s)[kind::gpus], 1_gpu * run.gpus()));
}

TEST_CASE("without a deadline, a run ends before the next is due") {
  const training work{.job = llama_8b, .tokens = 200e9_tok, .volume = 1 / 1_month};
  const duration time = run_of(work, h100s).expected();
  CHECK(time <= 1_month);
  CHECK(time > 0.4_month);
}

TEST_CASE("slow storage costs goodput, and background saves win it back") {
  platform slow = h100s;
  slow.storage_write = 100_MB_s;
  training work = monthly;
  const training_run stalled = run_of(work, slow);
  CHECK(near(stalled.checkpointing.stall, stalled.checkpoint / 100_MB_s));
  CHECK(stalled.goodput.useful < run_of(work, h100s).goodput.useful);
  work.resilience.snapshot = 10_GB_s;
  CHECK(run_of(work, slow).goodput.useful > stalled.goodput.useful);
}

TEST_CASE("an assessment names what stops a run") {
  const pool cluster{.node = catalog::dgx_h100, .nodes = 16};
  const portfolio mix{monthly, batch{.volume = 10 / 1_month, .intensity = 100_gpu_h}};
  CHECK(assess(mix, cluster)[kind::gpus].outcome == outcome::fits);
  CHECK(assess(monthly, pool{.node = catalog::dgx_h100, .nodes = 3})[kind::gang_size].outcome ==
        outcome::fails);

  training too_large = by_deadline;
  too_large.job.model = catalog::llama_3_1_405b;
  too_large.gpus = 8;
  CHECK(assess(too_large, cluster)[kind::gpu_memory].outcome == outcome::fails);

  training too_slow = by_deadline;
  too_slow.gpus = 8;
  CHECK(assess(too_slow, cluster)[kind::broken_promises].outcome == outcome::fails);
  CHECK(by_deadline.needs(h100s)[kind::broken_promises] == 0);
}

TEST_CASE("nodes without a fabric run a job on one of them") {
  platform alone = h100s;
  alone.node.nics = 0;
  const training_run run = run_of(by_deadline, alone);
  CHECK(run.gpus() == 8);
  CHECK(run.chance_within(10_day) == 0);
}

TEST_CASE("the curve bends, and later for a larger batch") {
  const training_curve curve = training_curve_of(by_deadline, h100s, 8192);
  const training_scale knee = curve.knee().value();
  CHECK(curve.points[0].run.gpus() == 2);
  for (const auto& [run, efficiency] : curve.points) {
    CHECK(efficiency <= 1);
    if (run.gpus() == knee.run.gpus() / 2) CHECK(run.expected() >= 1.5 * knee.run.expected());
    if (run.gpus() == knee.run.gpus() * 2) CHECK(knee.run.expected() < 1.5 * run.expected());
  }
  training larger = by_deadline;
  larger.job.global_batch *= 8;
  CHECK(training_curve_of(larger, h100s, 8192).knee()->run.gpus() > knee.run.gpus());
}

TEST_CASE("thresholds say where a job stops fitting") {
  const auto tiers = training_thresholds_of(by_deadline, h100s);
  REQUIRE(tiers.size() == 2);
  CHECK(tiers[0].overflow->name == "optimizer state");
  CHECK(tiers[0].longest_sequence == 0);
  // At 16 bytes a parameter, 72 GB hold at most 4.5 billion.
  CHECK(tiers[0].most_parameters < 4'500'000'000);
  CHECK(tiers[0].most_parameters > 3'500'000'000);
  CHECK(tiers[1].tier == gpu_tier::node);
  CHECK_FALSE(tiers[1].overflow.has_value());

  training_job job = llama_8b;
  job.sequence = tiers[1].longest_sequence;
  CHECK(best_layout_of(job, h100s, 8)->memory.fits());
  job.sequence *= 2;
  CHECK_FALSE(best_layout_of(job, h100s, 8)->memory.fits());
}

TEST_CASE("work that says too little, or contradicts itself, is refused") {
  CHECK_REFUSED("training.tokens is missing", run_of({.job = llama_8b, .deadline = 1_day}, h100s));
  CHECK_REFUSED("a volume, a deadline", run_of({.job = llama_8b, .tokens = 1e9_tok}, h100s));
  CHECK_REFUSED("training.gpus is 101",
                run_of({.job = llama_8b, .tokens = 1e9_tok, .gpus = 101}, h100s));
  training work = monthly;
  work.gpus = 64;
  CHECK_REFUSED("training.gpus is 64", run_of(work, h100s));
}

}  // namespace training_test

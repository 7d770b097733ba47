#include "plenum/hardware/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <rapidcheck.h>

#include "plenum/capacity/assess.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/format.hpp"
#include "plenum/hardware/parse.hpp"
#include "plenum/hardware/sharing.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/workloads/batch.hpp"
#include "support/checks.hpp"

namespace placement_test {

using namespace plenum;
using test::near;

constexpr pool ten{.node = catalog::dgx_h100, .nodes = 10};  // 8 GPUs, 112 cores and 2 TB each

static_assert(placement_of({.gpus = 1, .cores = 14}, ten).mixes == 80);

TEST_CASE("each cause strands GPUs") {
  const placement hungry = placement_of({.gpus = 1, .cores = 24}, ten);
  CHECK(hungry.mixes == 40);
  CHECK(hungry.pooled_mixes == 46);
  CHECK(hungry.stranded.by_cores == 40);
  CHECK(hungry.idle_cores == 160);
  const placement large = placement_of({.gpus = 2, .cores = 8, .host_memory = 900_GB}, ten);
  CHECK(large.stranded.by_host_memory == 40);
  CHECK(near(*large.idle_host_memory, 2_TB));
  CHECK(placement_of({.gpus = 3}, ten).stranded.by_boundaries == 20);
  // Three jobs of three hosts, each with four GPUs of padding, and one host over.
  CHECK(placement_of({.gpus = 20}, ten).stranded.by_boundaries == 3 * 4 + 8);
  CHECK(placement_of({.cores = 200}, ten).mixes == 5);
  CHECK(placement_of({.cores = 200}, ten).stranded.unwanted == 80);
}

TEST_CASE("shapes that complement each other share hosts") {
  const std::array mix{job_shape{.gpus = 1, .cores = 24}, job_shape{.gpus = 1, .cores = 4}};
  CHECK(placement_of(mix, ten).mixes == 40);
  CHECK(placement_of(mix, ten).stranded.total() == 0);
}

TEST_CASE("a shape that cannot run is reported, and room that is left is used") {
  const std::array mix{job_shape{.gpus = 32}, job_shape{.gpus = 1, .count = 2},
                       job_shape{.gpus = 1, .gpu_memory = 120_GB}};
  const placement full = placement_of(mix, ten);
  CHECK(full.mixes == 2);
  CHECK(full.jobs[1].extra == 12);
  CHECK(!full.jobs[2].runs);
  CHECK(full.busy_gpus == 80);
  // A rack-scale system is 18 hosts of 4 GPUs.
  CHECK(placement_of({.gpus = 3}, {.node = catalog::dgx_gb200_nvl72, .nodes = 1}).mixes == 18);
}

/// Whether the jobs from `next` on fit, by trying every host for each.
bool fits(const std::vector<job_shape>& jobs, std::size_t next, std::vector<job_shape>& hosts) {
  if (next == jobs.size()) return true;
  for (job_shape& host : hosts) {
    const job_shape before = host;
    host.gpus -= jobs[next].gpus;
    host.cores -= jobs[next].cores;
    const bool found = host.gpus >= 0 && host.cores >= 0 && fits(jobs, next + 1, hosts);
    host = before;
    if (found) return true;
  }
  return false;
}

TEST_CASE("an exhaustive search confirms each placement") {
  CHECK(rc::check([] {
    std::vector<job_shape> mix(*rc::gen::inRange(1U, 4U));
    for (job_shape& job : mix)
      job = {.gpus = *rc::gen::inRange(2, 9), .cores = *rc::gen::inRange(1, 113)};
    const pool few{.node = catalog::dgx_h100, .nodes = *rc::gen::inRange(1, 4)};
    const placement full = placement_of(mix, few);
    std::vector<job_shape> jobs;
    for (std::size_t i = 0; i < mix.size(); ++i) {
      jobs.insert(jobs.end(), static_cast<std::size_t>(full.jobs[i].in_mix + full.jobs[i].extra),
                  mix[i]);
    }
    std::vector hosts(static_cast<std::size_t>(few.nodes), job_shape{.gpus = 8, .cores = 112});
    RC_ASSERT(fits(jobs, 0, hosts));
  }));
}

TEST_CASE("busy and stranded GPUs add up, for the largest mixes too") {
  CHECK(rc::check([] {
    std::vector<job_shape> mix(*rc::gen::inRange(1U, 33U));
    for (job_shape& job : mix) {
      job = {.gpus = *rc::gen::element(0, 1, 1, 2, 3, 4, 8, 12, 64),
             .cores = *rc::gen::inRange(1, 60),
             .host_memory = *rc::gen::inRange(0, 900) * 1_GB,
             .count = *rc::gen::inRange(1, 9)};
    }
    const pool any{.node = catalog::dgx_h100, .nodes = *rc::gen::inRange(1, 5000)};
    const placement full = placement_of(mix, any);
    RC_ASSERT(full.busy_gpus + full.stranded.total() == any.nodes * 8);
    RC_ASSERT(full.mixes <= full.pooled_mixes);
    RC_ASSERT(*full.idle_cores >= 0);
    RC_ASSERT(full.idle_host_memory->base >= 0);
  }));
}

TEST_CASE("MIG instances") {
  constexpr gpu_share smallest = gpu_share_of(catalog::h100, mig_profile{1, 1});
  CHECK(smallest.per_gpu == 7);
  CHECK(smallest.each.memory == 10_GB);
  CHECK(near<double>(smallest.unused_memory, 1.0 / 8));
  constexpr gpu_share half = gpu_share_of(catalog::h100, mig_profile{3, 4});
  CHECK(half.per_gpu == 2);
  CHECK(near<double>(half.unused_compute, 1.0 / 7));
  CHECK(near(*half.each.peak.bf16, 989_Tflop_s * 3 / 7));

  constexpr batch notebooks{.volume = 500 / 1_h,
                            .intensity = 1_gpu_h,
                            .largest_job = 1,
                            .footprint = {.gpu_memory = 16_GB}};
  constexpr auto sevenths = assess(notebooks, share_gpus(ten, mig_profile{1, 1}));
  CHECK(sevenths[kind::gpus].supply == 560_gpu);
  CHECK(sevenths[kind::gang_size].supply == 1_gpu);
  CHECK(sevenths[kind::power].demand == 102_kW);
  CHECK(sevenths.bottleneck().is(kind::gpu_memory));

  // Ten nodes have 800 Gb/s each to storage, however many shares read.
  constexpr batch readers{
      .volume = 500 / 1_h, .intensity = 1_gpu_h, .footprint = {.storage_read = 3_GB_s}};
  const auto reading =
      assess(readers, share_gpus(ten, mig_profile{1, 1}), storage_system{.read = 5_TB_s});
  CHECK(reading[kind::storage_read].supply == 1_TB_s);
}

TEST_CASE("time slicing agrees with the binomial sum") {
  const double a = 0.3;  // and three others
  const double contended = 3 * a * std::pow(1 - a, 2) / 2 + 3 * a * a * (1 - a) / 3 + a * a * a / 4;
  const gpu_share turns = gpu_share_of(catalog::l4, time_slicing{4, fraction{a}, 10_pct});
  CHECK(near<double>(turns.speed, std::pow(1 - a, 3) + 0.9 * contended));
  CHECK(turns.each.memory == 6_GB);
  CHECK(near<double>(gpu_share_of(catalog::l4, time_slicing{4}).speed, 0.25));
  CHECK(near<double>(gpu_share_of(catalog::l4, time_slicing{1, 100_pct, 10_pct}).speed, 1));
}

TEST_CASE("nonsense about shapes and shares is refused") {
  CHECK_REFUSED("job_shape.cores is 0", placement_of(job_shape{}, ten));
  CHECK_REFUSED("number of job shapes is 33",
                placement_of(std::vector(33, job_shape{.gpus = 1}), ten));
  CHECK_REFUSED("node.cores is unknown",
                placement_of({.gpus = 1, .cores = 1}, {.node = {.gpus = 8}, .nodes = 1}));
  CHECK_REFUSED("MIG support", gpu_share_of(catalog::l40s, mig_profile{1, 1}));
  CHECK_REFUSED("mig_profile.compute is 8", gpu_share_of(catalog::h100, mig_profile{8, 8}));
}

TEST_CASE("fp64 has eight bytes, and a slice has its part of the rate") {
  static_assert(size_of(precision::fp64) == 8_B);
  CHECK(parse<precision>("FP64") == precision::fp64);
  CHECK(fmt::format("{} {}", precision::fp64, precision::fp4) == "fp64 fp4");
  accelerator gpu = catalog::h100;
  gpu.peak.fp64 = 35_Tflop_s;
  const rates_by_precision rates = gpu_share_of(gpu, mig_profile{1, 1}).each.peak;
  CHECK(near(rates[precision::fp64].value_or(flop_rate{}), 5_Tflop_s));
  CHECK(near(rates[precision::fp32].value_or(flop_rate{}), 67_Tflop_s / 7));
}

}  // namespace placement_test

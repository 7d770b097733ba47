#include "plenum/workloads/training_estimate.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/workloads/layout_search.hpp"
#include "plenum/workloads/training_calibration.hpp"
#include "support/checks.hpp"

namespace training_estimate_test {

using namespace plenum;
using test::near;

constexpr platform h100s{.node = catalog::dgx_h100};
constexpr training_job llama_70b{
    .model = catalog::llama_3_1_70b, .sequence = 8192, .global_batch = 256};
constexpr parallel_layout on_64{.data = 2, .tensor = 8, .pipeline = 4, .virtual_stages = 5};

constexpr training_job gpt_175b{.model = {.layers = 96,
                                          .hidden = 12'288,
                                          .heads = 96,
                                          .ffn = 49'152,
                                          .gated = false,
                                          .vocab = 51'200,
                                          .tied_embeddings = true},
                                .sequence = 2048,
                                .global_batch = 64,
                                .precision = precision::fp16,
                                .software = {.attention = attention_kernel::unfused,
                                             .fused_elementwise = false,
                                             .overlap_model_parallel = false}};
constexpr platform a100s{.node = catalog::dgx_a100};
constexpr parallel_layout megatron{.tensor = 8,
                                   .pipeline = 8,
                                   .virtual_stages = 3,
                                   .sharding = sharding::none,
                                   .recompute = recompute::selective};

TEST_CASE("GPT-175B takes the step times of arXiv 2205.05198, table 5") {
  constexpr training_estimate selective = estimate_of(gpt_175b, a100s, megatron);
  CHECK(near(selective.step.total(), 13.75_s, 0.06));
  CHECK(selective.memory.fits());
  CHECK(selective.caveats.empty());

  parallel_layout full = megatron;
  full.recompute = recompute::full;
  full.sequence_parallel = false;
  CHECK(near(estimate_of(gpt_175b, a100s, full).step.total(), 18.13_s, 0.06));
}

TEST_CASE("activations are those of arXiv 2205.05198, less the two dropout masks") {
  parallel_layout layout = megatron;
  layout.recompute = recompute::none;
  const data_size layer = 1_B * 2048 * 12'288 / 8 * (32 + 5.0 * 96 * 2048 / 12'288);
  CHECK(near(estimate_of(gpt_175b, a100s, layout).memory.activations,
             layer * 96 * (1 + 7.0 / (8 * 3))));
}

TEST_CASE("model states are those of ZeRO (arXiv 1910.02054, figure 1)") {
  training_job job = llama_70b;
  job.software.gradients = precision::bf16;
  const auto bytes_each = [&](sharding level) {
    const training_memory memory = estimate_of(job, h100s, {.data = 64, .sharding = level}).memory;
    return (memory.weights + memory.gradients + memory.optimizer) /
           parameters_of(job.model).matrices();
  };
  CHECK(near(bytes_each(sharding::none), 16_B));
  CHECK(near(bytes_each(sharding::optimizer), 4_B + 12_B / 64));
  CHECK(near(bytes_each(sharding::gradients), 2_B + 14_B / 64));
  CHECK(near(bytes_each(sharding::weights), 16_B / 64));
}

TEST_CASE("the bubble is (p - 1) / (v m) of the work when the head is negligible") {
  training_job job = llama_70b;
  job.model.vocab = 1;
  platform machine = h100s;
  machine.node.nic_speed = 1e6_Tbps;
  for (const std::int64_t chunks : {1, 2, 5}) {
    const training_step step =
        estimate_of(job, machine, {.data = 16, .pipeline = 8, .virtual_stages = chunks}).step;
    CHECK(near(step.bubble, (step.compute() - step.optimizer) * 7 / (chunks * 16), 1e-3));
  }
}

TEST_CASE("without overlap, gradients take a ring all-reduce's time") {
  training_job job{.model = catalog::llama_3_1_8b, .sequence = 4096, .global_batch = 8};
  job.software.overlap_data_parallel = false;
  const training_step step = estimate_of(job, h100s, {.data = 8, .sharding = sharding::none}).step;
  CHECK(near(step.data_traffic, 2 * 7 * 4_B * 8.03e9 / 8 / (0.8 * 450_GB_s), 0.01));
  CHECK(step.scale_out == 0_B);
}

TEST_CASE("slow storage sets the pace, and is flagged") {
  platform machine = h100s;
  machine.storage_read = 1_GB_s;
  training_job job = llama_70b;
  CHECK(estimate_of(job, machine, on_64).step.input_stall == 0_s);
  job.input_per_token = 100_kB;
  const training_estimate stalled = estimate_of(job, machine, on_64);
  CHECK(near(stalled.throughput(), 10'000_tok_s));
  CHECK(stalled.caveats.size() == 1);
}

TEST_CASE("LoRA trains the parameters that PEFT counts, in a fraction of the memory") {
  const training_job full{.model = catalog::llama_2_7b, .sequence = 2048, .global_batch = 16};
  training_job lora = full;
  lora.lora = lora_adapters{.rank = 16};
  const training_estimate tuned = estimate_of(lora, h100s, {});
  CHECK(near(tuned.memory.gradients, 4_B * 39'976'960));
  CHECK(tuned.memory.fits());
  CHECK_FALSE(estimate_of(full, h100s, {}).memory.fits());
  CHECK(tuned.per_gpu.expected > estimate_of(full, h100s, {}).per_gpu.expected);
  CHECK(tuned.caveats[0] == "LoRA");

  lora.lora->frozen_weights = precision::fp4;
  CHECK(
      near(estimate_of(lora, h100s, {}).memory.weights, 0.5_B * 6.738e9 + 2_B * 39'976'960, 1e-3));
}

/// Layouts of 64 GPUs, written without the search's help.
std::vector<parallel_layout> layouts_of_64(std::int64_t expert) {
  std::vector<parallel_layout> layouts;
  for (const std::int64_t tensor : {1, 2, 4, 8}) {
    for (const std::int64_t pipeline : {1, 2, 4}) {
      for (const std::int64_t context : {1, 2}) {
        for (int rest = 0; rest < 18; ++rest) {
          layouts.push_back({.data = 64 / tensor / pipeline / context,
                             .tensor = tensor,
                             .pipeline = pipeline,
                             .context = context,
                             .expert = expert,
                             .virtual_stages = pipeline > 1 ? 1 + rest % 2 : 1,
                             .sharding = static_cast<sharding>(1 + rest / 2 % 3),
                             .recompute = static_cast<recompute>(rest / 6)});
        }
      }
    }
  }
  return layouts;
}

TEST_CASE("over many layouts: the search is never beaten, and better hardware never hurts") {
  platform faster = h100s;
  faster.node.nic_speed = 800_Gbps;
  faster.node.gpu.memory_bandwidth = 4800_GB_s;
  for (const transformer& model : {catalog::llama_3_1_70b, catalog::mixtral_8x7b}) {
    const training_job job{.model = model, .sequence = 8192, .global_batch = 256};
    const training_estimate best = best_layout_of(job, h100s, 64).value();
    CHECK(best.layout.gpus() == 64);
    CHECK(best.memory.total() <= 72_GB);
    CHECK(best.per_gpu.expected == estimate_of(job, h100s, best.layout).per_gpu.expected);
    for (const parallel_layout& layout : layouts_of_64(model.experts > 0 ? 8 : 1)) {
      const training_estimate each = estimate_of(job, h100s, layout);
      CHECK((each.memory.total() > 72_GB || each.per_gpu.expected <= best.per_gpu.expected));
      CHECK(estimate_of(job, faster, layout).per_gpu.expected > each.per_gpu.expected);
      CHECK(near(each.mfu * 989_Tflop_s, 3 * flops_per_token_of(model, 8192_tok).total() *
                                             (each.per_gpu.expected / 1_tok)));
    }
  }
}

TEST_CASE("a job that fits no layout names the term that overflows") {
  CHECK(best_layout_of(llama_70b, h100s, 8)->memory.overflow()->name == "optimizer state");
  const training_job long_context{
      .model = catalog::llama_3_2_1b, .sequence = 1 << 20, .global_batch = 1};
  CHECK(best_layout_of(long_context, h100s, 1)->memory.overflow()->name == "activations");
  CHECK_FALSE(best_layout_of(llama_70b, h100s, 101).has_value());
  CHECK(best_layout_of(llama_70b, h100s, 512, {.tensor = 1, .context = 1})->layout.tensor == 1);
}

TEST_CASE("one measurement is reproduced, and two tell a slow network from slow kernels") {
  const training_measurement one{llama_70b, h100s, on_64, 700_tok_s};
  CHECK(near(estimate_of(llama_70b, h100s, on_64, recalibrated(one)).per_gpu.expected, 700_tok_s,
             1e-6));

  const auto measure = [](const parallel_layout& layout) {
    const training_constants truth{.compute_factor = 1.1, .communication_factor = 2};
    return training_measurement{llama_70b, h100s, layout,
                                estimate_of(llama_70b, h100s, layout, truth).per_gpu.expected};
  };
  const training_constants found =
      recalibrated(std::array{measure({.data = 2, .pipeline = 8}),
                              measure({.data = 16, .tensor = 16, .sequence_parallel = false})});
  CHECK(near(found.compute_factor, 1.1, 0.03));
  CHECK(near(found.communication_factor, 2, 0.1));
  CHECK_REFUSED("is it for one GPU?", recalibrated({llama_70b, h100s, on_64, 64 * 700_tok_s}));
}

TEST_CASE("nonsense is refused by its field") {
  CHECK_REFUSED("training_job.sequence is 0",
                estimate_of(training_job{.model = catalog::llama_2_7b}, h100s, {}));
  CHECK_REFUSED("layout.pipeline is 81", estimate_of(llama_70b, h100s, {.pipeline = 81}));
  CHECK_REFUSED("layout.micro_batch is 8",
                estimate_of(llama_70b, h100s, {.data = 64, .micro_batch = 8}));
  CHECK_REFUSED("layout.expert is 2", estimate_of(llama_70b, h100s, {.data = 2, .expert = 2}));
  CHECK_REFUSED("constants.link_efficiency",
                estimate_of(llama_70b, h100s, {}, {.link_efficiency = 0_pct}));
  training_job fp8 = llama_70b;
  fp8.precision = precision::fp8;
  CHECK_REFUSED("peak at the job's precision", estimate_of(fp8, a100s, on_64));
}

}  // namespace training_estimate_test

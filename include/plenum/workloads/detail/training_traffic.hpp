#pragma once

// What each kind of parallelism sends, and how long that takes before any of it is hidden.

#include <algorithm>
#include <cstdint>

#include "plenum/hardware/collectives.hpp"
#include "plenum/workloads/detail/training_shape.hpp"
#include "plenum/workloads/training_constants.hpp"

namespace plenum::detail {

struct transfer {
  duration time{};
  data_size scale_out{};  ///< What one GPU sends between domains.

  friend constexpr transfer operator+(transfer a, transfer b) {
    return {a.time + b.time, a.scale_out + b.scale_out};
  }
  friend constexpr transfer operator*(double times, transfer one) {
    return {times * one.time, times * one.scale_out};
  }
};

constexpr interconnect achieved_links(const platform& machine,
                                      const training_constants& constants) {
  interconnect links = interconnect_of(machine);
  for (interconnect_link* link : {&links.scale_up, &links.scale_out}) {
    require_non_negative("the platform's latency", link->latency);
    link->bandwidth *= constants.link_efficiency / constants.communication_factor;
    link->latency *= constants.communication_factor;
  }
  return links;
}

/// One GPU's transfers for one micro-batch, forward and backward, in one layer unless stated.
struct training_traffic {
  const training_job& job;
  const training_shape& shape;
  const parallel_layout& layout;
  const training_shard& gpu;
  const interconnect& links;
  std::int64_t domain;

  /// Two all-reduces a pass, each a gather and a scatter. Sequence parallelism gathers twice more.
  [[nodiscard]] constexpr transfer tensor() const {
    return (4 * passes() + (layout.sequence_parallel ? 2 : 0)) *
           send(collective::all_gather, hidden_state(), layout.tensor, 1);
  }

  /// Keys and values go round the ring in each pass, and their gradients come back.
  [[nodiscard]] constexpr transfer context_ring() const {
    const data_size size =
        shape.value_size * layout.micro_batch * job.sequence * shape.key_value_width / gpu.tensor;
    return (passes() + 1) * send(collective::all_gather, size, layout.context, layout.tensor);
  }

  /// Or tokens are exchanged for heads, before attention and after it.
  [[nodiscard]] constexpr transfer context_exchange() const {
    const data_size size = shape.value_size * gpu.tokens * shape.attention_width() / gpu.tensor;
    return passes() * send(collective::all_to_all, size, layout.context, layout.tensor);
  }

  /// Tokens go to their experts and come back, in each pass.
  [[nodiscard]] constexpr transfer expert() const {
    if (layout.expert == 1) return {};
    const double copies = real(job.model.top_k);
    const rank_group ranks = group(layout.expert, gpu.expert_stride);
    collective_time time =
        time_of(collective::all_to_all, hidden_state() * copies / gpu.tensor, ranks, links);
    if (job.software.merged_dispatch && ranks.ranks > ranks.per_domain) {
      const double domains = real(ranks.ranks) / real(ranks.per_domain);
      const double merged = domains * (1 - pow(1 - 1 / domains, copies)) / copies;
      time.scale_out *= merged;
      time.scale_out_traffic *= merged;
    }
    return 2 * passes() * shape.moe_share * transfer{time.total(), time.scale_out_traffic};
  }

  /// Each chunk of the stage sends its output on and its input's gradient back.
  [[nodiscard]] constexpr transfer pipeline() const {
    if (layout.pipeline == 1) return {};
    // A send costs what half of an exchange between two ranks does.
    const std::int64_t apart = layout.gpus() <= domain ? 1 : domain;
    return 2 * real(layout.virtual_stages) *
           send(collective::all_to_all, 2 * hidden_state() / gpu.tensor, 2, apart);
  }

  /// Gathering or scattering some of the stage's weights once, a layer at a time.
  [[nodiscard]] constexpr transfer replicas(held_weights weights, data_size each) const {
    const data_size size = each / gpu.layers;
    const transfer layer =
        ring(size * weights.shared, gpu.replicas, layout.tensor) +
        ring(size * weights.expert, gpu.expert_replicas, layout.expert * gpu.expert_stride);
    return gpu.layers * layer;
  }

 private:
  [[nodiscard]] constexpr double passes() const {
    return layout.recompute == recompute::full ? 3 : 2;
  }

  [[nodiscard]] constexpr data_size hidden_state() const {
    return shape.value_size * gpu.tokens * shape.hidden;
  }

  /// Ranks that lie `stride` GPUs apart.
  [[nodiscard]] constexpr rank_group group(std::int64_t ranks, std::int64_t stride) const {
    return {ranks, std::clamp<std::int64_t>(domain / stride, 1, ranks)};
  }

  [[nodiscard]] constexpr transfer send(collective operation, data_size size, std::int64_t ranks,
                                        std::int64_t stride) const {
    if (ranks == 1) return {};
    const collective_time time = time_of(operation, size, group(ranks, stride), links);
    return {time.total(), time.scale_out_traffic};
  }

  /// Large gathers run as one ring, so their latency grows with every rank, not with its logarithm.
  [[nodiscard]] constexpr transfer ring(data_size size, std::int64_t ranks,
                                        std::int64_t stride) const {
    if (ranks == 1 || size == 0_B) return {};
    const rank_group members = group(ranks, stride);
    const collective_time time = time_of(collective::all_gather, size, members, links);
    const double crossings = real(ranks) / real(members.per_domain) - 1;
    return {time.total() - time.latency + crossings * links.scale_out.latency +
                (real(ranks - 1) - crossings) * links.scale_up.latency,
            time.scale_out_traffic};
  }
};

}  // namespace plenum::detail

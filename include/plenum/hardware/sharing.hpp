#pragma once

// One GPU for several jobs: fixed slices (NVIDIA's Multi-Instance GPU) or turns.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/hardware/pool.hpp"

namespace plenum {

/// The size of a MIG instance. On an 80 GB GPU, "3g.40gb" is {3, 4}: three of its seven compute
/// slices and four of its eight memory slices.
struct mig_profile {
  std::int64_t compute = 0;
  std::int64_t memory = 0;
};

/// Clients that take turns on a whole GPU, and split its memory.
struct time_slicing {
  std::int64_t clients = 0;
  fraction activity = 100_pct;  ///< The share of the time for which each has work for the GPU.
  fraction overhead{};          ///< Lost to switching, while clients contend.
};

/// What sharing makes of one GPU.
struct gpu_share {
  accelerator each{};         ///< What one job sees.
  std::int64_t per_gpu = 0;   ///< Jobs at once.
  fraction speed{};           ///< Of one job, against a GPU of its own.
  fraction unused_compute{};  ///< That no job can use.
  fraction unused_memory{};
};

namespace detail {

constexpr rates_by_precision scale_rates(const rates_by_precision& rates, double factor) {
  const auto part = [factor](const std::optional<flop_rate>& rate) {
    return times_known(factor, rate);
  };
  return {part(rates.fp64), part(rates.fp32), part(rates.tf32), part(rates.fp16),
          part(rates.bf16), part(rates.fp8),  part(rates.int8), part(rates.fp4)};
}

/// A part of a GPU has no scale-up link, and no power of its own.
constexpr accelerator part_of(const accelerator& gpu, double compute, double memory,
                              double memory_speed) {
  return {.name = gpu.name,
          .memory = times_known(memory, gpu.memory),
          .memory_bandwidth = times_known(memory_speed, gpu.memory_bandwidth),
          .peak = scale_rates(gpu.peak, compute),
          .best_matmul = scale_rates(gpu.best_matmul, compute)};
}

}  // namespace detail

/// A GPU cut into as many instances of one profile as it holds.
[[nodiscard]] constexpr gpu_share gpu_share_of(const accelerator& gpu, mig_profile profile) {
  const gpu_slices all = detail::require_known("accelerator.slices (MIG support)", gpu.slices);
  detail::require(profile.compute >= 1 && profile.compute <= all.compute, "mig_profile.compute",
                  profile.compute, "from 1 to the GPU's compute slices");
  detail::require(profile.memory >= 1 && profile.memory <= all.memory, "mig_profile.memory",
                  profile.memory, "from 1 to the GPU's memory slices");
  const std::int64_t count = (std::min)(all.compute / profile.compute, all.memory / profile.memory);
  const double compute = static_cast<double>(profile.compute) / static_cast<double>(all.compute);
  const double memory = static_cast<double>(profile.memory) / static_cast<double>(all.memory);
  return {.each = detail::part_of(gpu, compute, memory, memory),
          .per_gpu = count,
          .speed = fraction{compute},
          .unused_compute = fraction{1 - compute * static_cast<double>(count)},
          .unused_memory = fraction{1 - memory * static_cast<double>(count)}};
}

/// A client with work shares the GPU with the k others that have some. If each of n is active with
/// probability a, independently, the mean of 1 / (1 + k) is (1 - (1 - a)^n) / (n a).
[[nodiscard]] constexpr gpu_share gpu_share_of(const accelerator& gpu, const time_slicing& turns) {
  detail::require_positive("time_slicing.clients", turns.clients);
  detail::require_positive_share("time_slicing.activity", turns.activity);
  detail::require(turns.overhead >= 0 && turns.overhead < 1, "time_slicing.overhead",
                  turns.overhead, "from 0 to below 100 %");
  const auto clients = static_cast<double>(turns.clients);
  const double alone = detail::pow(1 - turns.activity, clients - 1);
  const double idle = alone * (1 - turns.activity);
  const double ideal = (1 - idle) / (clients * turns.activity);
  const double speed = alone + (ideal - alone) * (1 - turns.overhead);
  return {.each = detail::part_of(gpu, speed, 1 / clients, speed),
          .per_gpu = turns.clients,
          .speed = fraction{speed},
          .unused_compute = fraction{1 - speed * clients * turns.activity}};
}

/// A pool whose GPUs are shared: its "GPUs" are the shares, and no job holds more than one. It
/// needs of the hall what it did before.
struct shared_pool {
  pool whole{};
  gpu_share share{};

  /// As a pool of shares, with a gang size of one.
  [[nodiscard]] constexpr auto provides() const {
    return as_seen().provides().without(kind::gang_size) + kind::gang_size(1_gpu);
  }

  /// Those of the whole pool.
  [[nodiscard]] constexpr facility_needs needs() const { return whole.needs(); }

  /// A node whose GPUs are the shares.
  [[nodiscard]] constexpr plenum::platform platform() const { return as_seen().platform(); }

  /// What the whole pool's NICs can carry.
  [[nodiscard]] constexpr auto carries() const { return whole.carries(); }

 private:
  [[nodiscard]] constexpr pool as_seen() const {
    detail::require_positive("gpu_share.per_gpu", share.per_gpu);
    pool seen = whole;
    seen.node.gpu = share.each;
    seen.node.gpus *= share.per_gpu;
    seen.node.scale_up_gpus = std::optional<std::int64_t>{1};
    return seen;
  }
};

/// Every GPU of a pool in MIG instances of one profile. For several profiles, use several pools.
[[nodiscard]] constexpr shared_pool share_gpus(const pool& cluster, mig_profile profile) {
  return {cluster, gpu_share_of(cluster.node.gpu, profile)};
}

/// Every GPU of a pool time-sliced.
[[nodiscard]] constexpr shared_pool share_gpus(const pool& cluster, const time_slicing& turns) {
  return {cluster, gpu_share_of(cluster.node.gpu, turns)};
}

}  // namespace plenum

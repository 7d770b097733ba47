#pragma once

// How a run scales with more GPUs at a fixed global batch, and where its demand jumps.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/workloads/training.hpp"

namespace plenum {

/// One size on a scaling curve.
struct training_scale {
  training_run run{};
  fraction efficiency{};  ///< The least GPU time on the curve, over this run's.
};

/// Runs that fit, from the fewest GPUs up. It is empty if no size fits.
struct training_curve {
  bounded_list<training_scale, 24> points{};

  /// The point past which more GPUs do not pay: the last one reached by steps in which the added
  /// GPUs each speed the run up by at least `least_gain` of what those before them did.
  [[nodiscard]] constexpr std::optional<training_scale> knee(fraction least_gain = 50_pct) const {
    detail::require_share("the least gain", least_gain);
    std::optional<training_scale> best;
    for (const training_scale& point : points) {
      const auto pays = [&](const training_run& from) {
        const double added = detail::real(point.run.gpus()) / detail::real(from.gpus()) - 1;
        return from.expected() / point.run.expected() - 1 >= least_gain * added;
      };
      if (!best || pays(best->run)) best = point;
    }
    return best;
  }
};

/// The best run on 1, 2, 4, ... GPUs, with failures. The work's own size and deadline play no part.
[[nodiscard]] constexpr training_curve training_curve_of(const training& work,
                                                         const platform& machine,
                                                         std::int64_t most_gpus = 131'072) {
  detail::require_positive("the most GPUs", most_gpus);
  training_curve curve;
  gpu_time least{detail::infinity};
  for (std::int64_t gpus = 1; gpus <= (std::min)(most_gpus, detail::largest_gang(machine));
       gpus *= 2) {
    const std::optional<training_run> run = run_of(work, machine, gpus);
    if (!run || !run->estimate.memory.fits()) continue;
    curve.points.push_back({.run = *run});
    least = (std::min)(least, run->used());
  }
  for (training_scale& point : curve.points) point.efficiency = fraction{least / point.run.used()};
  return curve;
}

/// A boundary that is costly to cross.
enum class gpu_tier : unsigned char { gpu, node, scale_up_domain, pod };

/// How far a job can grow before it no longer fits within a tier.
struct training_threshold {
  gpu_tier tier = gpu_tier::gpu;
  std::int64_t gpus = 0;                           ///< In the tier.
  std::optional<training_memory_term> overflow{};  ///< If the job does not fit even now.
  std::int64_t most_parameters = 0;   ///< With more or fewer layers; zero if none fits.
  std::int64_t longest_sequence = 0;  ///< By doubling or halving; zero if none fits.
};

namespace detail {

/// The leanest layout on up to so many GPUs: all of them, or a power of two if that does better.
constexpr training_memory memory_within(const training_job& job, const training& work,
                                        const platform& machine, std::int64_t most_gpus) {
  training_memory least{.weights = data_size{infinity}};
  for (std::int64_t gpus = most_gpus; gpus >= 1;
       gpus = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(gpus - 1)))) {
    const auto best = best_layout_of(job, machine, gpus, work.limits, work.constants);
    if (!best) continue;
    if (best->memory.total() < least.total()) least = best->memory;
    if (least.fits() || gpus < most_gpus) break;
  }
  return least;  // One GPU always has a layout.
}

/// The same mix of layers at another depth.
constexpr training_job with_layers(training_job job, std::int64_t layers) {
  transformer& model = job.model;
  model.moe_layers = divide_up(model.moe_layer_count() * layers, model.layers);
  model.sliding_layers = model.sliding_layer_count() * layers / model.layers;
  model.layers = layers;
  job.mtp_layers = (std::min)(job.mtp_layers, layers);
  return job;
}

constexpr training_threshold threshold_of(const training& work, const platform& machine,
                                          gpu_tier tier, std::int64_t gpus) {
  const auto fits = [&](const training_job& job) {
    return memory_within(job, work, machine, gpus).fits();
  };
  training_threshold threshold{tier, gpus, memory_within(work.job, work, machine, gpus).overflow()};

  constexpr std::int64_t deepest = 4096;
  const std::int64_t layers = work.job.model.layers;
  const std::int64_t fitting =
      last_count_where([&](std::int64_t count) { return fits(with_layers(work.job, count)); },
                       threshold.overflow ? 0 : layers, threshold.overflow ? layers : deepest + 1);
  if (fitting > 0) {
    threshold.most_parameters = parameters_of(with_layers(work.job, fitting).model).total();
  }

  constexpr std::int64_t longest = std::int64_t{1} << 24;
  training_job job = work.job;
  if (threshold.overflow) {
    while (job.sequence > 0 && !fits(job)) job.sequence /= 2;
  } else {
    for (training_job longer = job; (longer.sequence *= 2) <= longest && fits(longer);)
      job = longer;
  }
  threshold.longest_sequence = job.sequence;
  return threshold;
}

}  // namespace detail

/// A GPU, a node, a scale-up domain and a pod, smallest first, as far as the platform has them and
/// they differ in size. Growth is followed up to 4,096 layers and 16 million tokens.
[[nodiscard]] constexpr bounded_list<training_threshold, 4> training_thresholds_of(
    const training& work, const platform& machine) {
  detail::require_positive("platform.pod_gpus", machine.pod_gpus);
  bounded_list<training_threshold, 4> thresholds;
  const auto add = [&](gpu_tier tier, std::int64_t gpus) {
    for (const training_threshold& seen : thresholds) {
      if (seen.gpus == gpus) return;
    }
    if (gpus > detail::largest_gang(machine)) return;
    detail::insert_sorted(thresholds, detail::threshold_of(work, machine, tier, gpus),
                          [](const auto& a, const auto& b) { return a.gpus < b.gpus; });
  };
  add(gpu_tier::gpu, 1);
  add(gpu_tier::node, machine.node.gpus);
  add(gpu_tier::scale_up_domain, machine.node.scale_up_size());
  if (machine.pod_gpus) add(gpu_tier::pod, *machine.pod_gpus);
  return thresholds;
}

}  // namespace plenum

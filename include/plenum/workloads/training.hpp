#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "plenum/workloads/broken_promises.hpp"
#include "plenum/workloads/layout_search.hpp"
#include "plenum/workloads/training_run.hpp"

namespace plenum {

/// Training or fine-tuning: so many runs a month, one run by a deadline, or each of many by one.
///
/// A run takes the fewest GPUs that meet its deadline. Without one, it takes the fewest that end it
/// before the next is due, or within a week if that is longer. `gpus` fixes the size instead, and
/// `layout` the whole layout, which also saves the search on every call.
struct training {
  label name{};
  training_job job{};
  token_count tokens = detail::required<token_count>;  ///< In one run.
  std::optional<frequency> volume{};  ///< Without it, one run that holds its GPUs throughout.
  std::optional<duration> deadline{};
  fraction confidence = 90_pct;  ///< Of meeting the deadline in spite of failures.
  std::optional<std::int64_t> gpus{};
  std::optional<parallel_layout> layout{};
  fraction ceiling = 100_pct;  ///< The highest utilization at which its waits are acceptable.
  std::optional<data_size> dataset{};  ///< By default, one run's input.
  training_resilience resilience{};
  layout_limits limits{};
  training_constants constants{};

  /// What its steps keep busy, without failures, checkpoints or reserve.
  [[nodiscard]] constexpr auto useful(const platform& machine) const;

  /// If it fits no layout, it needs more GPU memory than there is. If it misses its deadline,
  /// `kind::broken_promises` fails an assessment.
  [[nodiscard]] constexpr auto needs(const platform& machine) const;
};

/// A run on exactly this many GPUs, in the best layout. Empty if none divides the job among them.
[[nodiscard]] constexpr std::optional<training_run> run_of(const training& work,
                                                           const platform& machine,
                                                           std::int64_t gpus) {
  const auto estimate = best_layout_of(work.job, machine, gpus, work.limits, work.constants);
  if (!estimate) return std::nullopt;
  return detail::run_at(*estimate, work.job, work.tokens, machine, work.resilience);
}

namespace detail {

constexpr void check(const training& work) {
  require_positive("training.tokens", work.tokens);
  require_non_negative("training.volume", work.volume);
  require_positive("training.deadline", work.deadline);
  require(work.confidence > 0 && work.confidence < 1, "training.confidence", work.confidence,
          "above 0 and below 100 %");
  require_positive("training.gpus", work.gpus);
  require_positive_share("training.ceiling", work.ceiling);
  require_non_negative("training.dataset", work.dataset);
  if (!work.volume && !work.deadline && !work.gpus && !work.layout) {
    fail("training needs a volume, a deadline or a number of GPUs");
  }
}

/// The largest job to consider: nodes without a fabric cannot share one.
constexpr std::int64_t largest_gang(const platform& machine) {
  return interconnect_of(machine).scale_out.bandwidth > 0_GB_s ? std::int64_t{1} << 20
                                                               : machine.node.scale_up_size();
}

/// 1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64, 80, ...: up to four sizes in a doubling.
constexpr std::int64_t next_gang(std::int64_t gpus) {
  const auto doubling = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(gpus)));
  return gpus + (std::max)(doubling / 4, std::min<std::int64_t>(doubling, 8));
}

/// Whether a run fits and ends in time.
constexpr bool keeps_promise(const training& work, const training_run& run) {
  if (!run.estimate.memory.fits()) return false;
  if (work.deadline) {
    return run.work <= *work.deadline && run.chance_within(*work.deadline) >= work.confidence;
  }
  if (work.gpus || work.layout) return true;
  return run.expected() <= 1_week || run.expected() * *work.volume <= 1;
}

/// Runs that fit come first, by time; then the others, by memory.
constexpr bool comes_closer(const training_run& a, const training_run& b) {
  const training_memory& memory = a.estimate.memory;
  if (memory.fits() != b.estimate.memory.fits()) return memory.fits();
  return memory.fits() ? a.expected() < b.expected() : memory.total() < b.estimate.memory.total();
}

constexpr training_run smallest_run(const training& work, const platform& machine) {
  // No run beats the GPU's peak, which rules out the small sizes unless every size fails.
  const training_timer model(work.job, machine, work.constants);
  const duration alone =
      model.compute().useful_per_token() * work.tokens.base / model.compute().rates.peak;
  const double least =
      work.deadline ? alone / *work.deadline : (std::min)(alone / 1_week, alone * *work.volume);
  std::optional<training_run> closest;
  for (const bool plausible : {true, false}) {
    for (std::int64_t gpus = 1; gpus <= largest_gang(machine); gpus = next_gang(gpus)) {
      if ((real(gpus) >= least) != plausible) continue;
      const std::optional<training_run> run = run_of(work, machine, gpus);
      if (!run) continue;
      if (keeps_promise(work, *run)) return *run;
      if (!closest || comes_closer(*run, *closest)) closest = run;
    }
  }
  return *closest;  // One GPU always has a layout.
}

}  // namespace detail

/// A run at the size that the work asks for, however few nodes the platform has. If no size fits
/// and meets the deadline, the one that comes closest: see `estimate.memory` and `chance_within`.
[[nodiscard]] constexpr training_run run_of(const training& work, const platform& machine) {
  detail::check(work);
  if (work.layout) {
    const training_estimate estimate = estimate_of(work.job, machine, *work.layout, work.constants);
    detail::require(!work.gpus || work.gpus == work.layout->gpus(), "training.gpus",
                    work.gpus.value_or(0), "the product of the layout's degrees");
    return detail::run_at(estimate, work.job, work.tokens, machine, work.resilience);
  }
  if (!work.gpus) return detail::smallest_run(work, machine);
  const std::optional<training_run> run = run_of(work, machine, *work.gpus);
  detail::require(run.has_value(), "training.gpus", *work.gpus,
                  "a number that some layout divides the model and the global batch among");
  return *run;
}

namespace detail {

/// `overhead` is the time that GPUs are kept for, over the time of the steps.
constexpr auto training_needs(const training& work, const training_run& run, double overhead) {
  const training_estimate& estimate = run.estimate;
  const gpu_count gang = 1_gpu * run.gpus();
  const double runs = (work.volume ? *work.volume * run.work : run.goodput.useful.base) * overhead;
  const bandwidth input = work.job.input_per_token * (estimate.throughput() / 1_tok);
  const bandwidth burst = run.checkpoint / work.resilience.checkpoint_window;
  const bandwidth saves = run.checkpoint / run.goodput.interval;
  const data_size stored =
      work.dataset.value_or(work.job.input_per_token * work.tokens.base) +
      run.checkpoint * work.resilience.checkpoints_kept * (std::max)(runs, 1.0);
  // The search keeps a margin, so a GPU must be larger than the allocation by as much.
  const double usable = work.layout ? 1 : work.limits.memory.base;
  const auto needs = slots::gather(
      kind::gpus(runs * gang), kind::gang_size(gang),
      kind::gpu_memory(estimate.memory.total() / usable),
      kind::scale_up_size(1_gpu * estimate.layout.tensor),
      kind::east_west(runs * real(run.gpus()) * estimate.step.scale_out / estimate.step.total()),
      kind::storage_read((std::max)(runs * input, burst)),
      kind::storage_write((std::max)(runs * saves, burst)), kind::storage_capacity(stored));
  return needs * (work.volume == frequency{} ? 0 : 1);
}

}  // namespace detail

constexpr auto training::useful(const platform& machine) const {
  return detail::training_needs(*this, run_of(*this, machine), 1);
}

constexpr auto training::needs(const platform& machine) const {
  const training_run run = run_of(*this, machine);
  const bool late = deadline && volume != frequency{} && run.estimate.memory.fits() &&
                    !detail::keeps_promise(*this, run);
  return detail::training_needs(*this, run, 1 / (run.goodput.useful * ceiling)) +
         kind::broken_promises(late ? 1.0 : 0.0);
}

}  // namespace plenum

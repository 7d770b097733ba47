#pragma once

// What failures and checkpoints cost a job that stops whenever any of its parts fails. The model is
// that of Daly, "A higher order estimate of the optimum checkpoint interval for restart dumps"
// (2006): failures are independent and exponential, and strike checkpoints and restarts too.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/math/detail/roots.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The time between interruptions for each GPU, with its share of the host, fabric and software.
/// Llama 3 had 419 on 16,384 H100s in 54 days (arXiv 2407.21783, section 3.3).
inline constexpr duration typical_gpu_mtbf = 16'384 * 54 * 24_h / 419;

/// The mean time between failures of a job on `units` GPUs or nodes.
[[nodiscard]] constexpr duration job_mtbf_of(std::int64_t units,
                                             duration unit_mtbf = typical_gpu_mtbf) {
  detail::require_positive("the job's size", units);
  detail::require_positive("the MTBF of a unit", unit_mtbf);
  return unit_mtbf / units;
}

/// How a job saves its state and comes back.
struct checkpointing {
  duration stall = detail::required<duration>;  ///< How long each checkpoint stops the work.
  /// From a failure until work resumes. An assumption; Meta reports 5 to 20 minutes (arXiv
  /// 2410.21680).
  duration restart = 10_min;
  duration background_save{};          ///< After the stall, until the checkpoint can be loaded.
  std::optional<duration> interval{};  ///< Work between checkpoints; by default, the best.
};

/// The storage that checkpoints go to. Speeds are for the whole job.
struct checkpoint_storage {
  bandwidth write = detail::required<bandwidth>;
  std::optional<bandwidth> read{};      ///< By default, as `write`.
  std::optional<bandwidth> snapshot{};  ///< To host memory, if the write runs in the background.
  duration relaunch = 10_min;           ///< To detect, reschedule and start; an assumption.
};

/// The times of saving and loading so much state.
[[nodiscard]] constexpr checkpointing checkpointing_of(data_size state,
                                                       const checkpoint_storage& storage) {
  detail::require_positive("the size of a checkpoint", state);
  detail::require_positive("checkpoint_storage.write", storage.write);
  detail::require_positive("checkpoint_storage.read", storage.read);
  detail::require_positive("checkpoint_storage.snapshot", storage.snapshot);
  detail::require_non_negative("checkpoint_storage.relaunch", storage.relaunch);
  return {.stall = state / storage.snapshot.value_or(storage.write),
          .restart = storage.relaunch + state / storage.read.value_or(storage.write),
          .background_save = storage.snapshot ? state / storage.write : duration{}};
}

namespace detail {

constexpr void check(const checkpointing& plan, duration mtbf) {
  require_positive("checkpointing.stall", plan.stall);
  require_non_negative("checkpointing.restart", plan.restart);
  require_non_negative("checkpointing.background_save", plan.background_save);
  require_positive("checkpointing.interval", plan.interval);
  require_positive("the job's MTBF", mtbf);
  if (plan.interval) {
    require(*plan.interval >= plan.background_save, "checkpointing.interval", *plan.interval,
            "at least the background save");
  }
}

}  // namespace detail

/// Young's (1974) first-order interval, sqrt(2 x stall x MTBF).
[[nodiscard]] constexpr duration young_interval_of(const checkpointing& plan, duration mtbf) {
  detail::check(plan, mtbf);
  return mtbf * detail::sqrt(2 * plan.stall / mtbf);
}

/// Daly's (2006) higher-order interval.
[[nodiscard]] constexpr duration daly_interval_of(const checkpointing& plan, duration mtbf) {
  const duration young = young_interval_of(plan, mtbf);
  const double x = plan.stall / (2 * mtbf);
  return x < 1 ? young * (1 + detail::sqrt(x) / 3 + x / 9) - plan.stall : mtbf;
}

/// The interval with the highest goodput, among those that let each save end before the next. As a
/// share x of the MTBF it solves x = 1 - exp(-(x + stall / MTBF)), whatever the restart takes.
[[nodiscard]] constexpr duration best_interval_of(const checkpointing& plan, duration mtbf) {
  const double young = young_interval_of(plan, mtbf) / mtbf;
  const double stall = plan.stall / mtbf;
  const double best =
      detail::find_root([=](double x) { return x + detail::expm1(-x - stall); },
                        (std::max)(0.0, young - stall), (std::min)(young, 1.0), 1e-10);
  return (std::max)(best * mtbf, plan.background_save);
}

/// Where a long job's time goes. The four shares add up to 100 %.
struct goodput {
  fraction useful{};       ///< Work that is kept: the goodput itself.
  fraction checkpoints{};  ///< Stalls for the checkpoints that are kept.
  fraction rework{};       ///< Progress that failures undo.
  fraction restarts{};
  duration interval{};  ///< Work between checkpoints.
  duration mtbf{};
};

/// A failure before a background save ends costs that much more work, so the save adds to the
/// restart (Vaidya, "Impact of checkpoint latency on overhead ratio", 1997).
[[nodiscard]] constexpr goodput goodput_of(const checkpointing& plan, duration mtbf) {
  detail::check(plan, mtbf);
  const duration interval = plan.interval ? *plan.interval : best_interval_of(plan, mtbf);
  const double cycles_per_failure = detail::exp(-(plan.restart + plan.background_save) / mtbf) /
                                    detail::expm1((interval + plan.stall) / mtbf);
  const double useful = cycles_per_failure * interval / mtbf;
  const double checkpoints = cycles_per_failure * plan.stall / mtbf;
  const double restarts = -detail::expm1(-plan.restart / mtbf);
  return {.useful = fraction{useful},
          .checkpoints = fraction{checkpoints},
          .rework = fraction{(std::max)(0.0, 1 - useful - checkpoints - restarts)},
          .restarts = fraction{restarts},
          .interval = interval,
          .mtbf = mtbf};
}

}  // namespace plenum

#pragma once

// One job, played through its checkpoints and failures. It shares no formula with goodput_of, which
// it checks; it also takes failures that cluster, which the formulas do not.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "plenum/capacity/goodput.hpp"
#include "plenum/math/random.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// How `failure_history_of` draws failures.
struct failure_draws {
  std::uint64_t seed = 1;
  std::uint64_t run = 0;  ///< Each run of a seed is independent of the others.
  double shape = 1;       ///< Of the Weibull time between failures: below 1, they cluster.
  std::int64_t most_failures = 10'000'000;  ///< After this many, the job is given up.
};

/// One job's history. The four times add up to `elapsed`.
struct failure_history {
  duration elapsed{};
  duration useful{};       ///< Work that was saved.
  duration checkpoints{};  ///< Stalls for those that were kept, and the last one's background save.
  duration rework{};       ///< From the last saved checkpoint to each failure.
  duration restarts{};
  std::int64_t failures = 0;
  bool finished = false;  ///< False if it was given up at `most_failures`.

  /// The useful share of the elapsed time.
  [[nodiscard]] constexpr fraction goodput() const { return fraction{useful / elapsed}; }
};

/// Runs `work`, the job's time without checkpoints or failures, until its last checkpoint is saved.
[[nodiscard]] inline failure_history failure_history_of(duration work, const checkpointing& plan,
                                                        duration mtbf,
                                                        const failure_draws& draws = {}) {
  detail::check(plan, mtbf);
  detail::require_positive("the job's work", work);
  detail::require(draws.shape >= 0.1 && draws.shape <= 100, "failure_draws.shape", draws.shape,
                  "from 0.1 to 100");
  detail::require_positive("failure_draws.most_failures", draws.most_failures);
  const duration interval = plan.interval ? *plan.interval : best_interval_of(plan, mtbf);
  const duration scale = mtbf / std::tgamma(1 + 1 / draws.shape);
  random_stream random(draws.seed, draws.run);

  failure_history job;
  std::int64_t unsaved = ceil_count(work / interval);
  for (; job.failures < draws.most_failures; ++job.failures) {
    const duration uptime = scale * std::pow(random.exponential(), 1 / draws.shape);
    const duration restart = job.failures == 0 ? duration{} : (std::min)(plan.restart, uptime);
    const duration running = uptime - restart;
    job.restarts += restart;

    const duration last_saves = unsaved * plan.stall + plan.background_save;
    if (const duration left = work - job.useful + last_saves; left <= running) {
      job.elapsed += restart + left;
      job.checkpoints += last_saves;
      job.useful = work;
      job.finished = true;
      break;
    }
    const std::int64_t saved =
        std::clamp(floor_count((running - plan.background_save) / (interval + plan.stall)),
                   std::int64_t{0}, unsaved - 1);
    unsaved -= saved;
    job.elapsed += uptime;
    job.useful += saved * interval;
    job.checkpoints += saved * plan.stall;
    job.rework += running - saved * (interval + plan.stall);
  }
  return job;
}

}  // namespace plenum

#pragma once

// When a job ends, under the failures of goodput.hpp. A job with a handful of failures is far from
// normally distributed, so this inverts the exact transform of its delay.

#include <algorithm>
#include <cstdint>

#include "plenum/capacity/goodput.hpp"
#include "plenum/math/detail/laplace.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {
namespace detail {

/// The time from one usable checkpoint to the next, in MTBFs: `length` if nothing fails, and
/// `length + setback` for each further attempt.
struct checkpoint_leg {
  double length = 0;
  double setback = 0;

  /// E[exp(-s delay)].
  [[nodiscard]] constexpr complex transform(complex s) const {
    const complex rate = s + complex{1};
    const auto fails_within = [&](double t) {
      return (complex{1} - complex_exp(rate * -t)) / rate;
    };
    const complex retries =
        complex_exp(rate * -setback) * exp(-length) / (complex{1} - fails_within(length + setback));
    return complex{exp(-length)} + fails_within(length) * retries;
  }
};

/// A job as its legs. It ends when its last checkpoint, the result, is saved.
class checkpointed_job {
 public:
  constexpr checkpointed_job(duration work, const checkpointing& plan, duration mtbf) {
    require_positive("the job's work", work);
    const duration interval = goodput_of(plan, mtbf).interval;
    const double setback = (plan.restart + plan.background_save) / mtbf;
    legs_ = ceil_count(work / interval);
    first_ = {((std::min)(work, interval) + plan.stall + plan.background_save) / mtbf,
              plan.restart / mtbf};
    middle_ = {(interval + plan.stall) / mtbf, setback};
    last_ = {(work - (legs_ - 1) * interval + plan.stall) / mtbf, setback};
    unbroken_ = (work + legs_ * plan.stall + plan.background_save) / mtbf;
  }

  /// The time that it takes if nothing fails, in MTBFs.
  [[nodiscard]] constexpr double unbroken() const { return unbroken_; }

  /// The chance that failures delay it by at most so many MTBFs.
  [[nodiscard]] constexpr double chance_within(double delay) const {
    if (delay < -rounding_tolerance * unbroken_) return 0;
    if (delay <= rounding_tolerance * unbroken_) return exp(-unbroken_);
    const auto transform = [this](complex s) {
      if (legs_ == 1) return first_.transform(s);
      return first_.transform(s) * complex_power(middle_.transform(s), legs_ - 2) *
             last_.transform(s);
    };
    // The delay narrows with the square root of the number of legs that fail.
    const double failed_legs = (std::min)(unbroken_, static_cast<double>(legs_));
    const std::int64_t terms = 100 + ceil_count(3 * sqrt((std::min)(failed_legs, 1e9)));
    return std::clamp(cdf_from_transform(transform, delay, terms), 0.0, 1.0);
  }

 private:
  std::int64_t legs_ = 0;
  checkpoint_leg first_;
  checkpoint_leg middle_;
  checkpoint_leg last_;
  double unbroken_ = 0;
};

}  // namespace detail

/// The chance that a job ends by `deadline`. `work` is its time without checkpoints or failures.
[[nodiscard]] constexpr fraction deadline_chance_of(duration work, const checkpointing& plan,
                                                    duration mtbf, duration deadline) {
  detail::require_non_negative("the deadline", deadline);
  const detail::checkpointed_job job(work, plan, mtbf);
  return fraction{job.chance_within(deadline / mtbf - job.unbroken())};
}

/// The earliest deadline that a job meets with some `confidence`, up to 99.99 %. It is infinite if
/// the job all but never gets from one checkpoint to the next.
[[nodiscard]] constexpr duration finish_time_of(duration work, const checkpointing& plan,
                                                duration mtbf, fraction confidence) {
  detail::require(confidence > 0 && confidence <= 0.9999 + detail::rounding_tolerance,
                  "the confidence", confidence, "above 0 and at most 99.99 %");
  const detail::checkpointed_job job(work, plan, mtbf);
  const auto excess = [&](double delay) { return job.chance_within(delay) - confidence; };
  if (excess(0) >= 0) return job.unbroken() * mtbf;
  double high = job.unbroken();
  for (; excess(high) < 0; high *= 4) {
    if (high > 1e6 * (std::max)(1.0, job.unbroken())) return duration{detail::infinity};
  }
  return (job.unbroken() + detail::find_root(excess, 0, high, 1e-6)) * mtbf;
}

}  // namespace plenum

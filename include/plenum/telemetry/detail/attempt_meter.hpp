#pragma once

// What every measure needs to know of an attempt: its size, its worth, and its part of the period.

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "plenum/math/rounding.hpp"
#include "plenum/telemetry/measure_options.hpp"
#include "plenum/telemetry/scarce_unit.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

/// A time-out, a cancellation or a preemption may have saved its work, so only these count as lost.
constexpr bool is_failure(job_state state) {
  return state == job_state::failed || state == job_state::node_failed ||
         state == job_state::out_of_memory;
}

/// A wait that has ended, or the part of one that has passed.
struct observed_wait {
  duration from;
  duration to;
  bool over;
};

class attempt_meter {
 public:
  attempt_meter(const job_log& log, const measure_options& options)
      : scale_(gpu_scale_of(log, options.gpus)),
        asked_(options.period),
        unit_(options.unit ? *options.unit : scarce_unit_of(log)),
        sole_type_(sole_gpu_type_of(log)) {
    require(asked_.to > asked_.from, "the period's end", asked_.to, "after its start");
    std::map<std::string_view, std::optional<double>> by_name;
    for (const scaled_gpu_type& each : scale_.types) by_name[each.type] = each.weight;
    for (const job_record& attempt : log.attempts) {
      const auto [place, is_new] = weights_.try_emplace(gpu_type(attempt));
      if (is_new) place->second = by_name[log.names[place->first]];
      has_eligible_ = has_eligible_ || attempt.eligible;
      note_times(attempt);
    }
  }

  [[nodiscard]] const gpu_scale& scale() const { return scale_; }
  [[nodiscard]] scarce_unit unit() const { return unit_; }
  [[nodiscard]] bool counts_gpus() const { return unit_ == scarce_unit::gpus; }
  [[nodiscard]] name_id gpu_type(const job_record& attempt) const {
    return gpu_type_of(attempt, sole_type_);
  }
  [[nodiscard]] wait_origin origin() const {
    return has_eligible_ ? wait_origin::eligibility : wait_origin::submission;
  }

  /// The part of the period asked for that the log covers; nothing if there is none.
  [[nodiscard]] std::optional<log_period> period() const {
    const log_period both{(std::max)(asked_.from, first_), (std::min)(asked_.to, last_)};
    return both.to > both.from ? std::optional(both) : std::nullopt;
  }

  /// In the scarce unit, whatever the type of GPU; 0 if unknown.
  [[nodiscard]] double size(const job_record& attempt) const {
    return counts_gpus() ? attempt.gpus.value_or({}).base : attempt.cores.value_or({}).base;
  }

  /// What one of its GPUs is worth in reference GPUs.
  [[nodiscard]] std::optional<double> gpu_weight(const job_record& attempt) const {
    // A request seldom names the type, which matters only if there is a choice.
    if (!attempt.started && scale_.types.size() == 1) return scale_.types[0].weight;
    return weights_.at(gpu_type(attempt));
  }

  /// In reference GPUs, or in processors.
  [[nodiscard]] double weighted_size(const job_record& attempt) const {
    return size(attempt) * (counts_gpus() ? gpu_weight(attempt).value_or(0) : 1);
  }

  /// The units that it kept busy, as a share of those that it held.
  [[nodiscard]] std::optional<double> busy_share(const job_record& attempt) const {
    const double share = counts_gpus()
                             ? *attempt.busy_gpus / *attempt.gpus
                             : *attempt.used_core_time / (*attempt.cores * *attempt.run_time);
    return share < infinity && has_ended(attempt.state) ? std::optional((std::min)(1.0, share))
                                                        : std::nullopt;
  }

  /// The share of its run that lies in the period; nothing if it did not run in it.
  [[nodiscard]] std::optional<double> share(const job_record& attempt) const {
    return attempt.started ? share_within(attempt, asked_) : std::nullopt;
  }

  /// From eligibility to the start, or to the end of the log. A held job is not waiting.
  [[nodiscard]] std::optional<observed_wait> wait(const job_record& attempt) const {
    const recorded<duration> from = attempt.eligible ? attempt.eligible : attempt.submit;
    if (!from) return std::nullopt;
    if (attempt.started && attempt.start)
      return observed_wait{(std::min)(*from, *attempt.start), *attempt.start, true};
    const bool held = (has_eligible_ && !attempt.eligible) || *from > last_;
    if (attempt.state != job_state::pending || held) return std::nullopt;
    return observed_wait{*from, last_, false};
  }

  /// The same, as it stood at the period's end; nothing if it ended before the period.
  [[nodiscard]] std::optional<observed_wait> wait_in_period(const job_record& attempt) const {
    const std::optional<observed_wait> whole = wait(attempt);
    if (!whole || whole->to < asked_.from || whole->from >= asked_.to) return std::nullopt;
    return whole->to < asked_.to ? *whole : observed_wait{whole->from, asked_.to, false};
  }

 private:
  /// A job that has waited since before the export began does not move the log's start.
  void note_times(const job_record& attempt) {
    if (attempt.submit) last_ = (std::max)(last_, *attempt.submit);
    const held_interval held(attempt);
    if (!attempt.started || !held.from) return;
    first_ = (std::min)({first_, *held.from, attempt.submit.value_or(*held.from)});
    last_ = (std::max)(last_, *held.to);
  }

  gpu_scale scale_;
  log_period asked_;
  scarce_unit unit_;
  name_id sole_type_;
  std::map<name_id, std::optional<double>> weights_;
  bool has_eligible_ = false;
  duration first_{infinity};
  duration last_{-infinity};
};

}  // namespace plenum::detail

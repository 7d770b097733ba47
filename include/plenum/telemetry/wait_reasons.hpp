#pragma once

// Why jobs waited, in the scheduler's words, and whether more hardware would help.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/queue_samples.hpp"
#include "plenum/units/fraction.hpp"

namespace plenum {

/// What a reason of squeue(1) comes down to. Only the first yields to more hardware.
enum class reason_category : std::uint8_t {
  capacity,     ///< Too little is free, or other jobs are ahead.
  quota,        ///< A quota of an account, a tier, a partition or an array.
  unavailable,  ///< The nodes are down, drained or reserved.
  held,         ///< A dependency, a hold or a begin time.
  other,
};

/// The jobs that waited for one reason.
struct wait_reason_count {
  std::string reason{};
  reason_category category = reason_category::other;
  std::int64_t jobs = 0;  ///< A job counts in each sample that shows it.
  fraction share{};       ///< Of the jobs that have a reason.
};

namespace detail {

inline reason_category category_of_reason(std::string_view reason) {
  const auto holds = [reason](auto... part) {
    return ((reason.find(part) != std::string_view::npos) || ...);
  };
  if (reason == "Resources" || reason == "Priority") return reason_category::capacity;
  if (holds("Dependency", "Held", "Hold", "BeginTime")) return reason_category::held;
  if (holds("NotAvail", "Down", "Inactive", "Reserv", "Drain")) return reason_category::unavailable;
  return holds("QOS", "Assoc", "Limit", "Max") ? reason_category::quota : reason_category::other;
}

/// The rest of the text names nodes or jobs.
inline std::string_view reason_word(std::string_view text) {
  if (text.starts_with("Nodes required")) return "ReqNodeNotAvail";
  return text.substr(0, text.find_first_of(" ,:("));
}

class reason_tally {
 public:
  void add(std::string_view text, std::int64_t jobs) {
    const std::string_view word = reason_word(text);
    if (word.empty() || word == "None") return;
    counts_[word] += jobs;
    all_ += jobs;
  }

  [[nodiscard]] std::vector<wait_reason_count> result() const {
    std::vector<wait_reason_count> reasons;
    reasons.reserve(counts_.size());
    for (const auto& [word, jobs] : counts_) {
      reasons.push_back({std::string(word), category_of_reason(word), jobs,
                         fraction{static_cast<double>(jobs) / static_cast<double>(all_)}});
    }
    sort_by(reasons, [](const auto& each) { return -each.jobs; });
    return reasons;
  }

 private:
  std::map<std::string_view, std::int64_t> counts_;
  std::int64_t all_ = 0;
};

}  // namespace detail

/// The commonest first. Samples at even times give each reason's share of the time waited.
[[nodiscard]] inline std::vector<wait_reason_count> wait_reasons_of(const queue_samples& queue) {
  detail::reason_tally tally;
  for (const queue_sample& sample : queue.samples) {
    for (const waiting_job& job : sample.waiting) tally.add(job.reason, job.tasks);
  }
  return tally.result();
}

/// The same from a job log. sacct keeps a job's last reason, and none for Resources or Priority.
[[nodiscard]] inline std::vector<wait_reason_count> wait_reasons_of(const job_log& log) {
  detail::reason_tally tally;
  for (const job_record& attempt : log.attempts)
    tally.add(log.names[attempt.reason], attempt.tasks);
  return tally.result();
}

}  // namespace plenum

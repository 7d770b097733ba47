#pragma once

// First come first served, with or without EASY backfilling (Lifka, 1995; Mu'alem and Feitelson,
// 2001), on a pool of identical units.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/backfill_index.hpp"

namespace plenum::detail {

class pool_scheduler {
 public:
  /// `jobs` are in queue order, and none is larger than `units`.
  pool_scheduler(std::span<const job_request> jobs, std::int64_t units, bool backfills)
      : jobs_(jobs),
        waiting_(jobs),
        starts_(jobs.size(), duration{infinity}),
        free_(units),
        backfills_(backfills) {}

  /// Runs until every job has started, or until `go_on(job, start)` is false. Returns which it was.
  template <class GoOn>
  bool run(GoOn go_on) {
    while (head_ < jobs_.size()) {
      now_ = arrived_ < jobs_.size() ? jobs_[arrived_].submit : duration{infinity};
      if (!ends_.empty()) now_ = std::min(now_, duration{ends_.top().first});
      release_ended();
      const std::size_t newcomers = arrived_;
      while (arrived_ < jobs_.size() && jobs_[arrived_].submit <= now_) ++arrived_;
      start_from_head(newcomers);
      for (std::size_t job = std::max(newcomers, head_); job < arrived_; ++job) waiting_.add(job);
      if (backfills_ && waiting_.any_fits(free_)) backfill();
      for (const std::size_t job : just_started_) {
        if (!go_on(job, now_)) return false;
      }
      just_started_.clear();
    }
    return true;
  }

  [[nodiscard]] const std::vector<duration>& starts() const { return starts_; }
  [[nodiscard]] std::size_t jobs_seen() const { return arrived_; }

 private:
  void release_ended() {
    while (!ends_.empty() && ends_.top().first <= now_.base) {
      const std::size_t job = ends_.top().second;
      ends_.pop();
      free_ += jobs_[job].size;
      const auto planned = planned_ends_.find(starts_[job] + jobs_[job].estimate());
      if ((planned->second -= jobs_[job].size) == 0) planned_ends_.erase(planned);
    }
  }

  void start(std::size_t job) {
    starts_[job] = now_;
    free_ -= jobs_[job].size;
    ends_.emplace((now_ + jobs_[job].run).base, job);
    planned_ends_[now_ + jobs_[job].estimate()] += jobs_[job].size;
    just_started_.push_back(job);
  }

  /// Jobs from `newcomers` on are not in the index yet, so those that start at once never enter it.
  void start_from_head(std::size_t newcomers) {
    for (; head_ < arrived_; ++head_) {
      if (starts_[head_] <= now_) continue;  // backfilled earlier
      if (jobs_[head_].size > free_) return;
      if (head_ < newcomers) waiting_.remove(head_);
      start(head_);
    }
  }

  /// Starts jobs that cannot delay the head: they end by its shadow time, or use units that it
  /// leaves.
  void backfill() {
    duration shadow = now_;
    std::int64_t extra = free_ - jobs_[head_].size;
    for (auto planned = planned_ends_.begin(); extra < 0; ++planned) {
      shadow = planned->first;
      extra += planned->second;
    }
    while (const auto job = waiting_.first(free_, shadow - now_, extra)) {
      if (jobs_[*job].estimate() > shadow - now_) extra -= jobs_[*job].size;
      waiting_.remove(*job);
      start(*job);
    }
  }

  using job_end = std::pair<double, std::size_t>;

  std::span<const job_request> jobs_;
  backfill_index waiting_;
  std::vector<duration> starts_;
  std::priority_queue<job_end, std::vector<job_end>, std::greater<>> ends_;
  std::map<duration, std::int64_t>
      planned_ends_;  ///< The units that the estimates free at each time.
  std::vector<std::size_t> just_started_;
  duration now_;
  std::int64_t free_;
  std::size_t head_ = 0;
  std::size_t arrived_ = 0;
  bool backfills_;
};

}  // namespace plenum::detail

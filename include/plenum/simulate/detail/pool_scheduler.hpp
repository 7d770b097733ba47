#pragma once

// First come first served, with or without EASY backfilling (Lifka, 1995; Mu'alem and Feitelson,
// 2001), on a pool of identical units. This is the short way to what `schedule_of` finds there: a
// search for the smallest cluster replays a log hundreds of times, often with a very long queue.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <vector>

#include "plenum/simulate/detail/backfill_index.hpp"
#include "plenum/simulate/detail/planned_ends.hpp"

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
      if (!ends_.empty()) now_ = (std::min)(now_, duration{ends_.top().time});
      const std::int64_t was_free = free_;
      release_ended();
      const bool freed = free_ > was_free;
      const std::size_t newcomers = arrived_;
      while (arrived_ < jobs_.size() && jobs_[arrived_].submit <= now_) ++arrived_;
      start_from_head(newcomers);
      if (backfills_ && freed && waiting_.any_fits(free_)) backfill();
      for (std::size_t job = (std::max)(newcomers, head_); backfills_ && job < arrived_; ++job)
        welcome(job);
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
  struct job_end {
    double time;
    planned_end planned;  ///< Tagged with the job's size.
    friend bool operator>(const job_end& a, const job_end& b) { return a.time > b.time; }
  };

  void release_ended() {
    for (; !ends_.empty() && ends_.top().time <= now_.base; ends_.pop()) {
      const planned_end planned = ends_.top().planned;
      free_ += planned.tag;
      free_at_shadow_ += planned.time > shadow_ ? planned.tag : 0;
      planned_ends_.erase(planned);
    }
  }

  void start(std::size_t job) {
    const planned_end planned{(now_ + jobs_[job].estimate()).base, jobs_[job].size};
    starts_[job] = now_;
    free_ -= planned.tag;
    free_at_shadow_ -= planned.time > shadow_ ? planned.tag : 0;
    ends_.push({(now_ + jobs_[job].run_time).base, planned});
    planned_ends_.insert(planned);
    just_started_.push_back(job);
  }

  /// Jobs from `newcomers` on are not in the index yet, so those that start at once never enter it.
  void start_from_head(std::size_t newcomers) {
    for (; head_ < arrived_; ++head_) {
      if (starts_[head_] <= now_) continue;  // backfilled earlier
      if (jobs_[head_].size > free_) return;
      if (backfills_ && head_ < newcomers) waiting_.remove(head_);
      start(head_);
    }
  }

  /// Starts jobs that cannot delay the head: they end by its shadow time, or use units that it
  /// leaves.
  void backfill() {
    const std::int64_t needed = jobs_[head_].size;
    move_shadow(needed);
    while (const auto job =
               waiting_.first(free_, duration{shadow_} - now_, free_at_shadow_ - needed)) {
      waiting_.remove(*job);
      start(*job);
    }
  }

  /// Backfills a job that has just arrived, or else indexes it.
  void welcome(std::size_t job) {
    if (jobs_[job].size > free_) return waiting_.add(job);
    move_shadow(jobs_[head_].size);
    const bool harmless = jobs_[job].estimate() <= duration{shadow_} - now_ ||
                          jobs_[job].size <= free_at_shadow_ - jobs_[head_].size;
    return harmless ? start(job) : waiting_.add(job);
  }

  /// To the first planned end that leaves `needed` units free. It is seldom far from the last one.
  void move_shadow(std::int64_t needed) {
    if (free_at_shadow_ < needed) {
      return planned_ends_.after(shadow_, [&](planned_end end) {
        if (free_at_shadow_ >= needed && end.time > shadow_) return false;
        shadow_ = end.time;
        free_at_shadow_ += end.tag;
        return true;
      });
    }
    std::int64_t free = free_at_shadow_;
    planned_ends_.back_from(shadow_, [&](planned_end end) {
      if (end.time < shadow_) free_at_shadow_ = free;
      shadow_ = end.time;
      return (free -= end.tag) >= needed;
    });
  }

  std::span<const job_request> jobs_;
  backfill_index waiting_;
  std::vector<duration> starts_;
  std::priority_queue<job_end, std::vector<job_end>, std::greater<>> ends_;
  planned_ends planned_ends_;
  std::vector<std::size_t> just_started_;
  duration now_;
  std::int64_t free_;
  double shadow_ = -infinity;
  std::int64_t free_at_shadow_ = free_;  ///< If the running jobs use all of their estimates.
  std::size_t head_ = 0;
  std::size_t arrived_ = 0;
  bool backfills_;
};

}  // namespace plenum::detail

#pragma once

// From rows to jobs: drops the records that overlapping exports repeat, and marks reruns.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/telemetry/detail/same_attempt.hpp"
#include "plenum/telemetry/detail/slurm_ids.hpp"

namespace plenum::detail {

inline void merge_use(job_record& kept, const job_record& other) {
  if (!kept.used_core_time) kept.used_core_time = other.used_core_time;
  if (!kept.peak_memory) kept.peak_memory = other.peak_memory;
  if (!kept.busy_gpus) kept.busy_gpus = other.busy_gpus;
  if (!kept.peak_gpu_memory) kept.peak_gpu_memory = other.peak_gpu_memory;
}

/// Keeps the later view of an attempt, with whatever only the other one knows.
inline void merge_copy(job_record& kept, job_record other) {
  const auto progress = [](const job_record& job) {
    return std::tuple(job.started, has_ended(job.state), job.run_time.value_or({}).base);
  };
  if (progress(other) > progress(kept)) std::swap(kept, other);
  for (const auto time : {&job_record::submit, &job_record::eligible, &job_record::time_limit}) {
    if (!(kept.*time)) kept.*time = other.*time;
  }
  for (const auto name :
       {&job_record::name, &job_record::user, &job_record::account, &job_record::partition,
        &job_record::qos, &job_record::cluster, &job_record::reason}) {
    if (kept.*name == name_id::none) kept.*name = other.*name;
  }
  kept.rerun |= other.rerun;
  if (kept.started != other.started) return;
  if (!kept.start) kept.start = other.start;
  if (!kept.cores) kept.cores = other.cores;
  if (!kept.nodes) kept.nodes = other.nodes;
  if (!kept.memory) kept.memory = other.memory;
  if (kept.node_list == name_id::none) kept.node_list = other.node_list;
  if (kept.run_time == other.run_time) merge_use(kept, other);
  if (!kept.gpus) std::tie(kept.gpus, kept.gpu_type) = std::tie(other.gpus, other.gpu_type);
}

inline void merge_piece(job_record& kept, const job_record& other) {
  const duration start = (std::min)(*kept.start, *other.start);
  const duration overlap =
      (std::min)(end_so_far(kept), end_so_far(other)) - (std::max)(*kept.start, *other.start);
  const duration run =
      (std::max)({*kept.run_time + *other.run_time - overlap, *kept.run_time, *other.run_time});
  if (end_so_far(other) > end_so_far(kept)) {
    kept.end = other.end;
    kept.state = other.state;
  }
  kept.start = start;
  kept.run_time = run;
}

class attempt_merger {
 public:
  explicit attempt_merger(log_builder& out)
      : out_(out), jobs_(out.log.attempts), dropped_(jobs_.size()) {}

  void merge() {
    std::vector<std::size_t> kept;
    for (const std::size_t index : records_that_share_an_id()) {
      if (!kept.empty() && jobs_[kept.back()].id != jobs_[index].id) kept.clear();
      // Copies sort close together; a short look back keeps a job of many attempts linear.
      if (kept.size() > 16) kept.erase(kept.begin());
      const auto absorbs = [&](std::size_t earlier) { return absorb(earlier, index); };
      if (std::any_of(kept.rbegin(), kept.rend(), absorbs)) continue;
      mark_rerun(kept, jobs_[index]);
      kept.push_back(index);
    }
    if (any_waiting_) narrow_waiting_ranges();
    std::size_t size = 0;
    for (std::size_t i = 0; i < dropped_.size(); ++i) {
      if (!dropped_[i] && size++ != i) jobs_[size - 1] = jobs_[i];
    }
    jobs_.resize(size);
  }

 private:
  /// By id, then by time. A pass over millions of records is slow, so the first notes which of the
  /// others are needed.
  [[nodiscard]] std::vector<std::size_t> records_that_share_an_id() {
    std::vector<std::uint8_t> uses(out_.log.names.size());
    bool any_shared = false;
    for (const job_record& job : jobs_) {
      std::uint8_t& count = uses[static_cast<std::size_t>(job.id)];
      if (count < 2 && job.id != name_id::none) ++count;
      any_shared = any_shared || count > 1;
      any_waiting_ = any_waiting_ || job.state == job_state::pending;
    }
    std::vector<std::size_t> shared;
    for (std::size_t i = 0; any_shared && i < jobs_.size(); ++i) {
      if (uses[static_cast<std::size_t>(jobs_[i].id)] > 1) shared.push_back(i);
    }
    std::ranges::sort(shared, {}, [&](std::size_t i) {
      const job_record& job = jobs_[i];
      const double start = job.start.value_or(duration{infinity}).base;
      return std::tuple(job.id, job.submit.value_or(duration{start}).base, start, i);
    });
    return shared;
  }

  bool absorb(std::size_t earlier, std::size_t later) {
    job_record& kept = jobs_[earlier];
    const job_record& other = jobs_[later];
    const bool same_source = out_.origins[earlier].source == out_.origins[later].source;
    const repetition found = repetition_of(kept, other, out_.log.format, same_source);
    if (found == repetition::none) return false;
    const std::size_t noted = (std::max)(earlier, later);
    if (found == repetition::piece) {
      merge_piece(kept, other);
      note("a part of an attempt that another row continues", noted);
    } else {
      note(reason_for(found, kept, other), noted);
      merge_copy(kept, other);
    }
    dropped_[later] = true;
    return true;
  }

  static std::string_view reason_for(repetition found, const job_record& a, const job_record& b) {
    if (found == repetition::other_zone) return "repeats an attempt in another time zone";
    if (!outcomes_agree(a, b)) return "repeats an attempt with another outcome; the longer is kept";
    return "repeats an attempt";
  }

  void note(std::string_view reason, std::size_t index) {
    out_.note(row_action::skipped, reason, out_.origins[index]);
  }

  void mark_rerun(const std::vector<std::size_t>& kept, job_record& job) const {
    const auto previous = std::find_if(
        kept.rbegin(), kept.rend(), [&](std::size_t i) { return may_be_one_job(jobs_[i], job); });
    if (previous == kept.rend()) return;
    const job_record& earlier = jobs_[*previous];
    job.rerun = (earlier.started || earlier.rerun) && is_same_job(earlier, job, out_.log.format);
  }

  /// A later export lists by themselves the tasks that an earlier one had in a waiting range.
  void narrow_waiting_ranges() {
    std::map<std::string_view, std::size_t> ranges;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      if (dropped_[i] || jobs_[i].state != job_state::pending) continue;
      std::string_view id = out_.log.names[jobs_[i].id];
      if (kind_of_id(id) != id_kind::task_range) continue;
      const auto [place, is_new] = ranges.try_emplace(take_until(id, '_'), i);
      if (is_new || !may_be_one_job(jobs_[i], jobs_[place->second])) continue;
      const bool narrower = jobs_[i].tasks < jobs_[place->second].tasks;
      drop_range(narrower ? std::exchange(place->second, i) : i);
    }
    if (ranges.empty()) return;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      std::string_view id = out_.log.names[jobs_[i].id];
      const auto range = ranges.find(take_until(id, '_'));
      if (range == ranges.end() || range->second == i || dropped_[i] || jobs_[i].rerun) continue;
      remove_tasks(range->second, jobs_[i], id);
    }
  }

  /// `tasks` is what follows the underscore in the id of `job`.
  void remove_tasks(std::size_t index, const job_record& job, std::string_view tasks) {
    job_record& waiting = jobs_[index];
    if (dropped_[index] || !may_be_one_job(waiting, job) || *job.submit < *waiting.submit) return;
    const task_range range(out_.log.names[waiting.id]);
    const task_range own(tasks.starts_with('[') ? std::string(tasks)
                                                : '[' + std::string(tasks) + ']');
    if (own.runs.empty()) return;
    const auto holds = [&](const task_run& run) { return run.holds(own.runs.front().first); };
    if (std::ranges::none_of(range.runs, holds)) return;
    waiting.tasks -= job.tasks;
    if (waiting.tasks <= 0) drop_range(index);
  }

  void drop_range(std::size_t index) {
    dropped_[index] = true;
    note("a range of waiting array tasks that other rows bring up to date", index);
  }

  log_builder& out_;
  std::vector<job_record>& jobs_;
  std::vector<bool> dropped_;
  bool any_waiting_ = false;
};

}  // namespace plenum::detail

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/detail/job_request.hpp"

namespace plenum::detail {

/// The waiting jobs, arranged so that a backfill pass does not walk the whole queue: for each job
/// size, a tree of the least estimate over that size's jobs in queue order.
class backfill_index {
 public:
  explicit backfill_index(std::span<const job_request> jobs) : jobs_(jobs), leaves_(jobs.size()) {}

  /// Jobs are added in queue order.
  void add(std::size_t job) {
    auto group = group_of(job);
    if (group == groups_.end() || group->size != jobs_[job].size) {
      if (spare_trees_.empty()) {
        spare_trees_.push_back(trees_.size());
        trees_.emplace_back();
      }
      group = groups_.insert(group, {jobs_[job].size, infinity, spare_trees_.back()});
      spare_trees_.pop_back();
    }
    tree& waiting = trees_[group->tree];
    if (waiting.jobs.size() == waiting.width) rebuild(waiting);
    append(waiting, job);
    group->least = waiting.least[1];
  }

  void remove(std::size_t job) {
    const auto group = group_of(job);
    tree& waiting = trees_[group->tree];
    waiting.set(leaves_[job], infinity);
    group->least = waiting.least[1];
    if (group->least < infinity) return;
    waiting.jobs.clear();
    waiting.width = 4;
    spare_trees_.push_back(group->tree);
    groups_.erase(group);
  }

  [[nodiscard]] bool any_fits(std::int64_t free) const {
    return !groups_.empty() && groups_.front().size <= free;
  }

  /// The first job in queue order that fits in `free` units, and either ends within `window` or
  /// fits in `extra` units.
  [[nodiscard]] std::optional<std::size_t> first(std::int64_t free, duration window,
                                                 std::int64_t extra) const {
    std::optional<std::size_t> earliest;
    for (const size_group& group : groups_) {
      if (group.size > free) break;
      const double longest =
          group.size <= extra ? (std::numeric_limits<double>::max)() : window.base;
      if (group.least > longest) continue;
      const std::size_t job = trees_[group.tree].first_within(longest);
      if (!earliest || job < *earliest) earliest = job;
    }
    return earliest;
  }

 private:
  /// Only as wide as its part of the queue, so that it stays in the cache.
  struct tree {
    std::size_t width = 4;
    std::vector<std::size_t> jobs{};
    /// Rooted at 1, with the leaves from `width` on. A job that has left is infinite.
    std::vector<double> least = std::vector<double>(8, infinity);

    void set(std::size_t leaf, double estimate) {
      for (std::size_t at = width + leaf; at > 0; at /= 2) {
        least[at] = estimate;
        estimate = (std::min)(estimate, least[at ^ 1U]);
      }
    }

    [[nodiscard]] std::size_t first_within(double longest) const {
      std::size_t at = 1;
      while (at < width) at = 2 * at + static_cast<std::size_t>(least[2 * at] > longest);
      return jobs[at - width];
    }
  };

  struct size_group {
    std::int64_t size;
    double least;
    std::size_t tree;
  };

  std::vector<size_group>::iterator group_of(std::size_t job) {
    return std::ranges::lower_bound(groups_, jobs_[job].size, {}, &size_group::size);
  }

  void append(tree& waiting, std::size_t job) {
    leaves_[job] = waiting.jobs.size();
    waiting.set(waiting.jobs.size(), jobs_[job].estimate().base);
    waiting.jobs.push_back(job);
  }

  /// Closes the gaps, and leaves at least as many leaves free as are in use.
  void rebuild(tree& waiting) {
    staying_.clear();
    for (std::size_t leaf = 0; leaf < waiting.width; ++leaf) {
      if (waiting.least[waiting.width + leaf] < infinity) staying_.push_back(waiting.jobs[leaf]);
    }
    waiting.width = std::bit_ceil(2 * staying_.size() + 4);
    waiting.least.assign(2 * waiting.width, infinity);
    waiting.jobs.clear();
    for (const std::size_t job : staying_) append(waiting, job);
  }

  std::span<const job_request> jobs_;
  std::vector<std::size_t> leaves_;
  std::vector<size_group> groups_;  ///< Of the sizes that have waiting jobs, the smallest first.
  std::vector<tree> trees_;
  std::vector<std::size_t> spare_trees_;
  std::vector<std::size_t> staying_;
};

}  // namespace plenum::detail

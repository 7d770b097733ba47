#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/job_request.hpp"

namespace plenum::detail {

/// The waiting jobs, arranged so that a backfill pass does not walk the whole queue: for each job
/// size, a tree of the least estimate over that size's jobs in queue order.
class backfill_index {
 public:
  explicit backfill_index(std::span<const job_request> jobs) : jobs_(jobs), places_(jobs.size()) {
    std::map<std::int64_t, std::size_t> group_of_size;
    for (const job_request& job : jobs) group_of_size.try_emplace(job.size);
    for (auto& [size, group] : group_of_size) {
      group = groups_.size();
      groups_.push_back({.size = size});
    }
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const std::size_t group = group_of_size[jobs[job].size];
      places_[job] = {group, groups_[group].jobs.size()};
      groups_[group].jobs.push_back(job);
    }
    for (size_group& group : groups_)
      group.least.assign(2 * std::bit_ceil(group.jobs.size()), infinity);
  }

  void add(std::size_t job) {
    const std::size_t group = places_[job].group;
    if (groups_[group].empty()) occupied_.insert(std::ranges::lower_bound(occupied_, group), group);
    groups_[group].set(places_[job].leaf, jobs_[job].estimate().base);
  }

  void remove(std::size_t job) {
    const std::size_t group = places_[job].group;
    groups_[group].set(places_[job].leaf, infinity);
    if (groups_[group].empty()) occupied_.erase(std::ranges::lower_bound(occupied_, group));
  }

  [[nodiscard]] bool any_fits(std::int64_t free) const {
    return !occupied_.empty() && groups_[occupied_.front()].size <= free;
  }

  /// The first job in queue order that fits in `free` units, and either ends within `window` or
  /// fits in `extra` units.
  [[nodiscard]] std::optional<std::size_t> first(std::int64_t free, duration window,
                                                 std::int64_t extra) const {
    std::optional<std::size_t> earliest;
    for (const std::size_t index : occupied_) {
      const size_group& group = groups_[index];
      if (group.size > free) break;
      const double longest = group.size <= extra ? std::numeric_limits<double>::max() : window.base;
      if (group.least[1] > longest) continue;
      const std::size_t job = group.first_within(longest);
      if (!earliest || job < *earliest) earliest = job;
    }
    return earliest;
  }

 private:
  struct size_group {
    std::int64_t size = 0;
    std::vector<std::size_t> jobs{};
    std::vector<double>
        least{};  ///< A binary tree rooted at 1; a job that is not waiting is infinite.

    [[nodiscard]] bool empty() const { return least[1] == infinity; }

    void set(std::size_t leaf, double estimate) {
      for (std::size_t at = least.size() / 2 + leaf; at > 0 && least[at] != estimate; at /= 2) {
        least[at] = estimate;
        estimate = std::min(estimate, least[at ^ 1U]);
      }
    }

    [[nodiscard]] std::size_t first_within(double longest) const {
      std::size_t at = 1;
      while (at < least.size() / 2) at = least[2 * at] <= longest ? 2 * at : 2 * at + 1;
      return jobs[at - least.size() / 2];
    }
  };

  struct place {
    std::size_t group;
    std::size_t leaf;
  };

  std::span<const job_request> jobs_;
  std::vector<place> places_;
  std::vector<size_group> groups_;     ///< Smallest size first.
  std::vector<std::size_t> occupied_;  ///< The groups that have waiting jobs, in order.
};

}  // namespace plenum::detail

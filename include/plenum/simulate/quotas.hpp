#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"

namespace plenum {

/// A cap on what the jobs of one user, account, QOS or partition hold at once.
struct job_quota {
  std::int32_t cluster_job::*per = &cluster_job::user;  ///< The field that groups the jobs.
  std::optional<std::int32_t> only{};   ///< The one value of it that is capped; else each is.
  std::optional<std::int64_t> units{};  ///< Held at once; no cap if not given.
  std::optional<std::int64_t> jobs{};   ///< Running at once; likewise.
};

/// An `admission_rule`: a job may start if it breaks none of the quotas.
class quotas {
 public:
  /// A job must be within every cap that applies to it.
  quotas(std::initializer_list<job_quota> caps) : quotas(std::vector(caps)) {}
  explicit quotas(std::vector<job_quota> caps) : caps_(std::move(caps)), held_(caps_.size()) {
    for (std::size_t i = 0; i < caps_.size(); ++i) {
      const job_quota& cap = caps_[i];
      if (cap.per == nullptr) detail::fail("job_quota.per is null; it must name a field of a job");
      detail::require_non_negative("job_quota.units", cap.units);
      detail::require_non_negative("job_quota.jobs", cap.jobs);
      if (cap.only) {
        own_caps_[*cap.only].push_back(i);
      } else {
        common_caps_.push_back(i);
      }
      if (cap.only && std::ranges::count(fields_, cap.per) == 0) fields_.push_back(cap.per);
    }
  }

  /// Whether the job, beside those that run, stays within its caps.
  bool admits(const cluster_job& job, duration) {
    bool within = true;
    for_each_cap(job, [&](const job_quota& cap, const holding& held) {
      within = within && (!cap.units || held.units + job.size <= *cap.units) &&
               (!cap.jobs || held.jobs < *cap.jobs);
    });
    return within;
  }

  /// Counts the job against its caps.
  void started(const cluster_job& job, duration) { count(job, 1); }
  /// Gives back what the job counted for.
  void stopped(const cluster_job& job, duration) { count(job, -1); }

 private:
  struct holding {
    std::int64_t units = 0;
    std::int64_t jobs = 0;
  };

  /// Looks the caps up, as a site may have one for each of thousands of users.
  template <class Visit>
  void for_each_cap(const cluster_job& job, Visit visit) {
    for (const std::size_t i : common_caps_) visit(caps_[i], held_[i][job.*caps_[i].per]);
    for (const auto field : fields_) {
      const auto own = own_caps_.find(job.*field);
      if (own == own_caps_.end()) continue;
      for (const std::size_t i : own->second) {
        if (caps_[i].per == field) visit(caps_[i], held_[i][job.*field]);
      }
    }
  }

  void count(const cluster_job& job, std::int64_t sign) {
    for_each_cap(job, [&](const job_quota&, holding& held) {
      held = {held.units + sign * job.size, held.jobs + sign};
    });
  }

  std::vector<job_quota> caps_;
  std::vector<std::unordered_map<std::int32_t, holding>> held_;  ///< By cap, then by its field.
  std::vector<std::size_t> common_caps_;
  std::unordered_map<std::int32_t, std::vector<std::size_t>> own_caps_;
  std::vector<std::int32_t cluster_job::*> fields_;
};

}  // namespace plenum

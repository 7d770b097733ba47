#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/rounding.hpp"
#include "plenum/simulate/detail/quota_finder.hpp"
#include "plenum/simulate/site_rules.hpp"

namespace plenum::detail {

/// The rules that a recorded schedule leaves possible, which are worth simulating.
class rule_candidates {
 public:
  rule_candidates(std::span<const cluster_job> jobs, std::span<const duration> starts,
                  std::int64_t units)
      : jobs_(jobs), starts_(starts), units_(units) {}

  /// The likeliest first. Nodes make no difference to jobs that all take whole ones.
  [[nodiscard]] std::vector<site_rules> placements(std::span<const std::int64_t> units_per_node,
                                                   site_rules::placing likely) const {
    using placing = site_rules::placing;
    std::vector<site_rules> all;
    for (const std::int64_t each : units_per_node) {
      const auto is_whole = [each](const cluster_job& job) {
        return job.size % each == 0 && (job.nodes == 0 || job.size == job.nodes * each);
      };
      if (2 * each > units_ || std::ranges::all_of(jobs_, is_whole)) {
        if (all.empty()) all.emplace_back();
        continue;
      }
      all.push_back({likely, each});
      for (const placing other :
           {placing::packed, placing::spread, placing::first_fit, placing::exclusive}) {
        if (other != likely && (other != placing::exclusive || could_be_unshared(each)))
          all.push_back({other, each});
      }
    }
    if (all.empty() || !all[0].is_textbook()) all.emplace_back();
    return all;
  }

  /// Whether all but 2 % of the jobs started no sooner than the one before them.
  [[nodiscard]] bool started_in_order() const {
    std::size_t passed = 0;
    for (std::size_t i = 1; i < jobs_.size(); ++i)
      passed += starts_[i] < starts_[i - 1] - 1_min ? 1U : 0U;
    return 50 * passed <= jobs_.size();
  }

  /// None; each kind of cap that the schedule shows; and staging, if no job started at once.
  [[nodiscard]] std::vector<site_rules> constraints() const {
    std::vector<site_rules> all(1);
    const recorded_events record(jobs_, starts_);
    for (const auto per : {&cluster_job::user, &cluster_job::account, &cluster_job::qos}) {
      std::vector<job_quota> caps = quota_finder(record, per, units_).find();
      if (!caps.empty()) all.push_back({.quotas = std::move(caps)});
    }
    duration least{infinity};
    for (std::size_t i = 0; i < jobs_.size(); ++i)
      least = (std::min)(least, starts_[i] - jobs_[i].submit);
    if (least >= 1_min && holds_nodes_for(least, record)) all.push_back({.staging = least});
    return all;
  }

 private:
  /// Whether the jobs on record never held more nodes than there are, had each had its own.
  [[nodiscard]] bool could_be_unshared(std::int64_t each) const {
    std::vector<job_request> in_nodes;
    in_nodes.reserve(jobs_.size());
    for (const cluster_job& job : jobs_)
      in_nodes.push_back(
          {job.submit, (std::max)(job.nodes, divide_up(job.size, each)), job.run_time});
    return occupancy_of(in_nodes, starts_, 1).peak <= units_ / each;
  }

  /// A delay that holds no nodes, such as a begin time, ends as it pleases. Staging shows in jobs
  /// that queued, and started just that long after another job's end.
  [[nodiscard]] bool holds_nodes_for(duration delay, const recorded_events& record) const {
    std::vector<duration> ends;
    for (const job_event& event : record.events) {
      if (event.what == job_event::step::ends) ends.push_back(event.time);
    }
    std::int64_t lead = 0;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const duration placed = starts_[i] - delay;
      if (placed - jobs_[i].submit < 1_min) continue;
      const auto end = std::ranges::lower_bound(ends, placed - 1_min);
      lead += end != ends.end() && *end <= placed + 1_s ? 1 : -1;
    }
    return lead > 0;
  }

  std::span<const cluster_job> jobs_;
  std::span<const duration> starts_;
  std::int64_t units_;
};

}  // namespace plenum::detail

#pragma once

// From a log's records to the jobs that calibration and what-ifs take.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"
#include "plenum/telemetry/logged_requests.hpp"

namespace plenum {

/// A log's attempts as jobs to simulate, with who ran them and when.
struct logged_jobs {
  std::vector<cluster_job> jobs{};
  std::vector<std::optional<duration>> starts{};  ///< Absent if unknown, or before the job arrived.
  std::vector<name_id> qos{};                     ///< The name of each QOS number.
  std::vector<std::size_t> attempts{};            ///< Each job's place in `job_log::attempts`.
};

/// The jobs of `requests_of(log)`, or of some of it, in its order. They ask only for units. Users,
/// accounts and QOS are numbered as they first appear.
[[nodiscard]] inline logged_jobs logged_jobs_of(const job_log& log,
                                                const logged_requests& requests) {
  using numbering = std::unordered_map<name_id, std::int32_t>;
  const auto number = [](numbering& known, name_id name) {
    return known.try_emplace(name, static_cast<std::int32_t>(known.size())).first->second;
  };
  numbering users;
  numbering accounts;
  numbering qos;
  logged_jobs result{.attempts = requests.attempts};
  result.jobs.reserve(requests.jobs.size());
  for (std::size_t i = 0; i < requests.jobs.size(); ++i) {
    const job_request& job = requests.jobs[i];
    const job_record& attempt = log.attempts.at(requests.attempts.at(i));
    result.jobs.push_back({.submit = job.submit,
                           .size = job.size,
                           .run = job.run,
                           .limit = job.limit,
                           .user = number(users, attempt.user),
                           .account = number(accounts, attempt.account),
                           .qos = number(qos, attempt.qos)});
    if (qos.size() > result.qos.size()) result.qos.push_back(attempt.qos);
    const bool is_timed = attempt.start && *attempt.start >= job.submit;
    result.starts.push_back(is_timed ? std::optional(*attempt.start) : std::nullopt);
  }
  return result;
}

}  // namespace plenum

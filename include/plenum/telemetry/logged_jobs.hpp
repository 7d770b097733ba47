#pragma once

// From a log's records to the jobs that calibration and what-ifs take.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum {

/// A log's attempts as jobs to simulate, with who ran them and when.
struct logged_jobs {
  std::vector<cluster_job> jobs{};
  std::vector<std::optional<duration>> starts{};  ///< Absent if unknown, or before the job arrived.
  std::vector<name_id> qos{};                     ///< The name of each QOS number.
  std::vector<std::size_t> attempts{};            ///< Each job's place in `job_log::attempts`.
  scarce_unit unit = scarce_unit::processors;     ///< Of the jobs' sizes.
  std::int64_t holding_nothing = 0;  ///< Left out: started, but ran for no time or held no unit.
  std::int64_t incomplete = 0;  ///< Left out: started, but lack a submit time, size or run time.
  std::int64_t of_other_types = 0;  ///< Left out: held GPUs, but not of the type asked for.
};

/// Each attempt that started is one job, in file order. It arrives when it became eligible, and
/// asks only for units. Users, accounts and QOS are numbered as they first appear. All jobs have
/// the same precedence, since a log does not rank its QOS.
[[nodiscard]] inline logged_jobs logged_jobs_of(const job_log& log,
                                                const job_selection& selection = {}) {
  const detail::logged_requests requests = detail::requests_of(log, selection);
  using numbering = std::unordered_map<name_id, std::int32_t>;
  const auto number = [](numbering& known, name_id name) {
    return known.try_emplace(name, static_cast<std::int32_t>(known.size())).first->second;
  };
  numbering users;
  numbering accounts;
  numbering qos;
  logged_jobs result{.attempts = requests.attempts,
                     .unit = requests.unit,
                     .holding_nothing = requests.holding_nothing,
                     .incomplete = requests.incomplete,
                     .of_other_types = requests.of_other_types};
  result.jobs.reserve(requests.jobs.size());
  for (std::size_t i = 0; i < requests.jobs.size(); ++i) {
    const detail::job_request& job = requests.jobs[i];
    const job_record& attempt = log.attempts[requests.attempts[i]];
    result.jobs.push_back({.submit = job.submit,
                           .size = job.size,
                           .run_time = job.run_time,
                           .time_limit = job.time_limit,
                           .user = number(users, attempt.user),
                           .account = number(accounts, attempt.account),
                           .qos = number(qos, attempt.qos)});
    if (qos.size() > result.qos.size()) result.qos.push_back(attempt.qos);
    const bool is_timed = attempt.start && *attempt.start >= job.submit;
    result.starts.push_back(is_timed ? std::optional(*attempt.start) : std::nullopt);
  }
  return result;
}

/// The `cluster_job::qos` of the tier that `log` calls `name`. It is an error if no job has it.
[[nodiscard]] inline std::int32_t qos_number_of(const logged_jobs& logged, const job_log& log,
                                                std::string_view name) {
  for (const cluster_job& job : logged.jobs) {
    if (log.names[logged.qos.at(static_cast<std::size_t>(job.qos))] == name) return job.qos;
  }
  detail::fail("no job has the QOS " + detail::quote(name));
}

}  // namespace plenum

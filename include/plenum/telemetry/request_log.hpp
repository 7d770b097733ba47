#pragma once

// The requests that a language model served, and the workload that they amount to.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/name_table.hpp"
#include "plenum/telemetry/read_report.hpp"
#include "plenum/telemetry/recorded.hpp"
#include "plenum/workloads/inference.hpp"

namespace plenum {

/// One request that was answered.
struct request_record {
  duration arrival{};
  token_count prompt{};
  token_count output{};
  recorded<token_count> cached{};  ///< Those of the prompt that the prefix cache held.
  name_id model{};
};

/// The requests of one or more files.
struct request_log {
  std::vector<request_record> requests{};  ///< In order of arrival.
  name_table names{};
  std::vector<std::string> sources{};     ///< The files' names.
  std::optional<duration> clock_start{};  ///< As `job_log::clock_start`.
  read_report report{};
};

namespace detail {

/// The most requests in any hour. A shorter log gives its mean rate.
inline request_rate busy_hour_rate(const std::vector<request_record>& requests) {
  constexpr duration hour{3600};
  if (!std::ranges::is_sorted(requests, {}, [](const auto& each) { return each.arrival.base; })) {
    fail("request_log.requests must be in order of arrival");
  }
  if (requests.empty() || requests.back().arrival == requests.front().arrival) {
    fail("a rate needs requests at two different times or more");
  }
  const duration span = requests.back().arrival - requests.front().arrival;
  if (span < hour) return request_rate{static_cast<double>(requests.size() - 1) / span.base};
  std::size_t most = 0;
  for (std::size_t first = 0, last = 0; last < requests.size(); ++last) {
    while (requests[last].arrival - requests[first].arrival >= hour) ++first;
    most = (std::max)(most, last - first + 1);
  }
  return request_rate{static_cast<double>(most) / hour.base};
}

}  // namespace detail

/// `service` with the rate of the log's busiest hour, the lengths of all its requests, and its
/// share of prefix hits if it records them.
[[nodiscard]] inline inference inference_of(const request_log& log, inference service) {
  service.volume = detail::busy_hour_rate(log.requests);
  std::vector<token_count> prompts;
  std::vector<token_count> outputs;
  token_count cached;
  token_count looked_up;
  for (const request_record& request : log.requests) {
    prompts.push_back(request.prompt);
    outputs.push_back(request.output);
    cached += request.cached.value_or({});
    if (request.cached) looked_up += request.prompt;
  }
  service.requests.prompt = token_lengths_of(prompts);
  service.requests.output = token_lengths_of(outputs);
  if (looked_up > token_count{}) service.requests.prefix_hits = fraction{cached / looked_up};
  return service;
}

}  // namespace plenum

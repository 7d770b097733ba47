#pragma once

// The inference workload that a log of requests, or an engine's counters, amount to.

#include <algorithm>
#include <cstddef>
#include <vector>

#include "plenum/telemetry/request_log.hpp"
#include "plenum/telemetry/served_traffic.hpp"
#include "plenum/units/detail/text.hpp"
#include "plenum/workloads/inference.hpp"

namespace plenum {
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

/// `service` with the volume and requests that were measured. It keeps its model and promise.
[[nodiscard]] inline inference inference_of(const served_traffic& traffic, inference service) {
  if (!traffic.busy_hour_rate) {
    detail::fail("the counters of model " + detail::quote(traffic.model) +
                 " give no rate, as they were not read at two known times; export them with "
                 "query_range");
  }
  detail::check(traffic.requests);
  service.volume = *traffic.busy_hour_rate;
  service.requests = traffic.requests;
  return service;
}

}  // namespace plenum

#pragma once

// Requests for the serving simulator: a trace of your own, or synthetic traffic.

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/workloads/request_mix.hpp"

namespace plenum {

/// One request of a trace.
struct traced_request {
  duration arrival{};
  token_count prompt = detail::required<token_count>;
  token_count output = detail::required<token_count>;
};

/// Poisson arrivals, at a rate that is steady or changes linearly with time.
struct request_ramp {
  request_mix requests{};
  request_rate rate = detail::required<request_rate>;  ///< At the start.
  std::optional<request_rate> final_rate{};            ///< By default, `rate`.
  std::int64_t count = 100'000;                        ///< At most 100 million.
};

/// Synthetic requests, in order of arrival.
[[nodiscard]] inline std::vector<traced_request> trace_of(const request_ramp& ramp,
                                                          std::uint64_t seed) {
  detail::check(ramp.requests);
  detail::require_non_negative("request_ramp.rate", ramp.rate);
  const double first = ramp.rate / 1_req_s;
  const double last = ramp.final_rate.value_or(ramp.rate) / 1_req_s;
  detail::require_positive(ramp.final_rate ? "request_ramp.final_rate" : "request_ramp.rate",
                           last * 1_req_s);
  detail::require(ramp.count >= 1 && ramp.count <= 100'000'000, "request_ramp.count", ramp.count,
                  "from 1 to 100 million");
  const detail::length_curve prompts(ramp.requests.prompt);
  const detail::length_curve outputs(ramp.requests.output);
  random_stream random(seed);
  const auto draw = [&](const detail::length_curve& curve) {
    return std::round(curve.at(random.normal())) * 1_tok;
  };

  std::vector<traced_request> trace;
  trace.reserve(static_cast<std::size_t>(ramp.count));
  duration now;
  for (std::int64_t i = 0; i < ramp.count; ++i) {
    // A rate that is linear in time has a square that is linear in the requests so far.
    const double done = (static_cast<double>(i) + 0.5) / static_cast<double>(ramp.count);
    now += random.exponential() / std::sqrt(std::lerp(first * first, last * last, done)) * 1_s;
    trace.push_back({now, draw(prompts), draw(outputs)});
  }
  return trace;
}

}  // namespace plenum

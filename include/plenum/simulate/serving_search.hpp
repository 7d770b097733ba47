#pragma once

// Load tests on the serving simulator: where a promise breaks, and how many replicas keep it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "plenum/simulate/serving.hpp"

namespace plenum {

/// The first stretch of a run in which a promise does not hold.
struct promise_break {
  duration time{};          ///< Of its first arrival.
  request_rate rate{};      ///< At which its requests arrived; infinite if they came at once.
  token_latency latency{};  ///< In the stretch, at the promise's percentile.
  serving_limit limited_by = serving_limit::first_token;
};

/// Cuts a run into equal stretches of at least `window` requests, and finds the first that breaks
/// the promise. A short window finds a break early, by chance.
[[nodiscard]] inline std::optional<promise_break> first_break_of(const serving_run& run,
                                                                 const token_promise& promise,
                                                                 std::int64_t window = 5000) {
  detail::check(promise);
  detail::require_positive("the window", window);
  detail::require_positive("the number of requests", run.requests.size());
  const std::size_t size = run.requests.size();
  const std::size_t stretches = std::max<std::size_t>(size / static_cast<std::size_t>(window), 1);
  for (std::size_t i = 0; i < stretches; ++i) {
    const std::size_t first = i * size / stretches;
    const auto stretch = std::span(run.requests).subspan(first, (i + 1) * size / stretches - first);
    const token_latency latency = detail::latency_at(stretch, promise.share);
    if (const auto limit = detail::broken_limit(latency, promise)) {
      const duration elapsed = stretch.back().arrival - stretch.front().arrival;
      const request_rate rate =
          elapsed > 0_s ? (stretch.size() - 1) * 1_req / elapsed : request_rate{detail::infinity};
      return promise_break{stretch.front().arrival, rate, latency, *limit};
    }
  }
  return std::nullopt;
}

/// The fewest `setup.replicas` that keep the promise over a trace, with no reserve. The search
/// starts from `setup.replicas`, and gives up at 16 times as many.
[[nodiscard]] inline std::optional<std::int64_t> simulated_replicas_of(
    const inference& service, const platform& machine, std::span<const traced_request> trace,
    serving_setup setup) {
  detail::check(setup, service.separate_pools);
  const std::int64_t most = std::min<std::int64_t>(16 * setup.replicas, 100'000);
  const auto keeps_promise = [&](std::int64_t replicas) {
    setup.replicas = replicas;
    return serving_run_of(service, machine, trace, setup).keeps_promise;
  };
  std::int64_t too_few = 0;
  std::int64_t enough = setup.replicas;
  for (std::int64_t stride = 1; !keeps_promise(enough); stride *= 2) {
    if (enough == most) return std::nullopt;
    too_few = enough;
    enough = (std::min)(enough + stride, most);
  }
  for (std::int64_t stride = 1; enough - too_few > 1; stride *= 2) {
    const std::int64_t fewer = (std::max)(enough - stride, (too_few + enough) / 2);
    (keeps_promise(fewer) ? enough : too_few) = fewer;
  }
  return enough;
}

}  // namespace plenum

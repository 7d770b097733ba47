#pragma once

// Fits the inference model to a user's own software, from a measurement or two.

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "plenum/workloads/serving_estimate.hpp"

namespace plenum {

/// A benchmark, and whichever of its means were measured.
struct serving_measurement {
  serving_benchmark benchmark{};
  std::optional<duration> first_token{};
  std::optional<duration> per_token{};
  std::optional<token_rate> throughput{};  ///< Output tokens, of all the replica's GPUs.
};

namespace detail {

/// Normal equations for a step in the logarithms of the prefill and decode factors.
struct factor_equations {
  std::array<double, 3> matrix{};  // the upper triangle
  std::array<double, 2> right{};

  constexpr void add(double error, double by_prefill, double by_decode, double weight) {
    matrix[0] += weight * by_prefill * by_prefill;
    matrix[1] += weight * by_prefill * by_decode;
    matrix[2] += weight * by_decode * by_decode;
    right[0] -= weight * by_prefill * error;
    right[1] -= weight * by_decode * error;
  }

  [[nodiscard]] constexpr std::array<double, 2> solve() const {
    const double determinant = matrix[0] * matrix[2] - square(matrix[1]);
    return {(right[0] * matrix[2] - right[1] * matrix[1]) / determinant,
            (right[1] * matrix[0] - right[0] * matrix[1]) / determinant};
  }
};

constexpr void add_measurement(factor_equations& equations, const model_server& server,
                               const platform& machine, const serving_measurement& measured) {
  constexpr double nudge = 0.01;
  const auto nudged = [&](double serving_engine::*factor) {
    model_server changed = server;
    changed.engine.*factor *= exp(nudge);
    return estimate_of(changed, machine, measured.benchmark);
  };
  const serving_estimate now = estimate_of(server, machine, measured.benchmark);
  require(now.memory.overflow != serving_memory_term::weights, "the measured replica's weights",
          now.memory.weights, "within the memory of a GPU");
  const serving_estimate prefill = nudged(&serving_engine::prefill_factor);
  const serving_estimate decode = nudged(&serving_engine::decode_factor);
  const auto add = [&](auto figure, const auto& value, double weight) {
    if (!value) return;
    const auto expected = (now.*figure).expected;
    equations.add(log(expected / *value), log((prefill.*figure).expected / expected) / nudge,
                  log((decode.*figure).expected / expected) / nudge, weight);
  };
  // The model's error in the first token is three times its others.
  add(&serving_estimate::first_token, measured.first_token, 1.0 / 9);
  add(&serving_estimate::per_token, measured.per_token, 1);
  add(&serving_estimate::throughput, measured.throughput, 1);
}

constexpr void check(const serving_measurement& measured) {
  require_positive("serving_measurement.first_token", measured.first_token);
  require_positive("serving_measurement.per_token", measured.per_token);
  require_positive("serving_measurement.throughput", measured.throughput);
  if (!measured.first_token && !measured.per_token && !measured.throughput) {
    fail("a serving_measurement needs first_token, per_token or throughput");
  }
}

}  // namespace detail

/// The server's engine, with the `prefill_factor` and `decode_factor` that best explain the
/// measurements. Where they cannot tell prefill from decode, both move together.
[[nodiscard]] constexpr serving_engine recalibrated(
    model_server server, const platform& machine,
    std::span<const serving_measurement> measurements) {
  detail::require_positive("the number of measurements", measurements.size());
  for (const auto& measured : measurements) detail::check(measured);
  serving_engine& engine = server.engine;
  for (int round = 0; round < 8; ++round) {
    detail::factor_equations equations;
    constexpr double pull_together = 0.005;
    for (const auto& measured : measurements) {
      detail::add_measurement(equations, server, machine, measured);
    }
    equations.add(detail::log(engine.prefill_factor / engine.decode_factor), 1, -1, pull_together);
    const auto [prefill, decode] = equations.solve();
    engine.prefill_factor *= detail::exp(std::clamp(prefill, -1.0, 1.0));
    engine.decode_factor *= detail::exp(std::clamp(decode, -1.0, 1.0));
  }
  for (const double factor : {engine.prefill_factor, engine.decode_factor}) {
    detail::require(factor > 0.05 && factor < 20, "the ratio of measured to modelled time", factor,
                    "from 0.05 to 20; check the measurements' units");
  }
  return engine;
}

}  // namespace plenum

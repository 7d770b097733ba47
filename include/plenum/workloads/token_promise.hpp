#pragma once

#include <optional>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// Limits on latency, each of which a `share` of the requests must meet. With neither, a
/// replica is only kept from falling behind.
struct token_promise {
  std::optional<duration> first_token{};
  /// A request's time from its first token to its last, over the tokens after the first.
  std::optional<duration> per_token{};
  fraction share = 95_pct;
};

/// Latencies at some percentile.
struct token_latency {
  duration first_token{};
  duration per_token{};
};

/// What keeps a replica from taking more requests.
enum class serving_limit : unsigned char {
  first_token,  ///< The promise on it.
  per_token,    ///< The promise on it.
  throughput,   ///< It would fall behind.
  memory        ///< The model does not fit.
};

namespace detail {

constexpr void check(const token_promise& promise) {
  require_positive("promise.first_token", promise.first_token);
  require_positive("promise.per_token", promise.per_token);
  require(promise.share >= 50_pct && promise.share <= 99.9_pct, "promise.share", promise.share,
          "from 50 to 99.9 %");
}

}  // namespace detail
}  // namespace plenum

#pragma once

// How a parallel program's time changes with its nodes, and the fit of that to timings.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "plenum/math/detail/least_squares.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// The speedup on n nodes, with a serial share s and a coherency cost k.
enum class speedup_law : unsigned char {
  amdahl,     ///< n / (1 + s (n - 1)), for a problem of fixed size (Amdahl, 1967).
  gustafson,  ///< n - s (n - 1), for a problem that grows with the nodes (Gustafson, 1988).
  universal   ///< n / (1 + s (n - 1) + k n (n - 1)): Gunther's Universal Scalability Law (1993).
};

/// One program's scaling, on one type of node.
struct speedup_curve {
  duration one_node = detail::required<duration>;  ///< Its time there, as if it had the memory.
  fraction serial{};
  double coherency = 0;  ///< What each pair of nodes costs; only in the universal law.
  speedup_law law = speedup_law::universal;
};

namespace detail {

constexpr void check(const speedup_curve& curve) {
  require_positive("scaling.one_node", curve.one_node);
  require_share("scaling.serial", curve.serial);
  require_non_negative("scaling.coherency", curve.coherency);
  require(curve.coherency == 0 || curve.law == speedup_law::universal, "scaling.coherency",
          curve.coherency, "0 unless the law is the universal one");
}

/// The problem on so many nodes, over the problem on one.
constexpr double problem_size(const speedup_curve& curve, std::int64_t nodes) {
  return curve.law == speedup_law::gustafson ? static_cast<double>(nodes) : 1;
}

}  // namespace detail

/// The work done in a time, over what one node does.
[[nodiscard]] constexpr double speedup_of(const speedup_curve& curve, std::int64_t nodes) {
  detail::check(curve);
  detail::require_positive("the number of nodes", nodes);
  const auto n = static_cast<double>(nodes);
  if (curve.law == speedup_law::gustafson) return n - curve.serial * (n - 1);
  return n / (1 + (curve.serial + curve.coherency * n) * (n - 1));
}

/// The time of one run. Under Gustafson's law, it is of a problem `nodes` times as large.
[[nodiscard]] constexpr duration run_time_of(const speedup_curve& curve, std::int64_t nodes) {
  return curve.one_node * detail::problem_size(curve, nodes) / speedup_of(curve, nodes);
}

/// The nodes past which more make it slower, if there is such a count.
[[nodiscard]] constexpr std::optional<std::int64_t> fastest_nodes_of(const speedup_curve& curve) {
  detail::check(curve);
  if (curve.coherency < 1e-30) return std::nullopt;
  const std::int64_t below =
      std::max<std::int64_t>(1, floor_count(detail::sqrt((1 - curve.serial) / curve.coherency)));
  return speedup_of(curve, below + 1) > speedup_of(curve, below) ? below + 1 : below;
}

/// One measured run. For Gustafson's law, each has the same work on each node.
struct run_timing {
  std::int64_t nodes = 0;
  duration time = detail::required<duration>;
};

/// A curve, with how well and how widely it was fitted.
struct speedup_fit {
  speedup_curve curve{};
  fraction worst_error{};  ///< Of a fitted time against its measurement.
  std::int64_t least_nodes = 0;
  std::int64_t most_nodes = 0;  ///< Past this, the curve is an extrapolation.
};

namespace detail {

/// Each law is linear in three terms, of the time or (Gustafson's) of the throughput.
constexpr speedup_curve fit_curve(std::span<const run_timing> timings, speedup_law law) {
  non_negative_fit<3> fit;  // parallel, serial, coherency
  for (const run_timing& run : timings) {
    const auto n = static_cast<double>(run.nodes);
    const double t = run.time.base;
    if (law == speedup_law::gustafson) {
      fit.add({t, t / n, 0}, 1);
    } else {
      fit.add({1 / (n * t), 1 / t, law == speedup_law::universal ? (n - 1) / t : 0}, 1);
    }
  }
  const auto [parallel, serial, coherency] = fit.coefficients();
  const double whole = parallel + serial;
  if (whole <= 0)
    fail("the timings only rise with the nodes; for weak scaling, fit Gustafson's law");
  return {.one_node = duration{law == speedup_law::gustafson ? 1 / whole : whole},
          .serial = fraction{serial / whole},
          .coherency = coherency / whole,
          .law = law};
}

}  // namespace detail

/// The curve with the least squared relative error. It takes two node counts, or three for the
/// universal law; none need be 1.
[[nodiscard]] constexpr speedup_fit speedup_fit_of(std::span<const run_timing> timings,
                                                   speedup_law law = speedup_law::universal) {
  if (timings.empty()) detail::fail("there are no timings to fit");
  speedup_fit fit{.least_nodes = timings[0].nodes, .most_nodes = timings[0].nodes};
  for (const run_timing& run : timings) {
    detail::require_positive("a timing's nodes", run.nodes);
    detail::require_positive("a timing's time", run.time);
    fit.least_nodes = (std::min)(fit.least_nodes, run.nodes);
    fit.most_nodes = (std::max)(fit.most_nodes, run.nodes);
  }
  bool between = false;
  for (const run_timing& run : timings) {
    between = between || (run.nodes > fit.least_nodes && run.nodes < fit.most_nodes);
  }
  const int counts = 1 + static_cast<int>(fit.most_nodes > fit.least_nodes) + (between ? 1 : 0);
  detail::require(counts >= (law == speedup_law::universal ? 3 : 2),
                  "the number of node counts that were timed", counts,
                  "at least 2, or 3 for the universal law");
  fit.curve = detail::fit_curve(timings, law);
  for (const run_timing& run : timings) {
    const double error = detail::abs(run_time_of(fit.curve, run.nodes) / run.time - 1);
    fit.worst_error = fraction{std::max<double>(fit.worst_error, error)};
  }
  return fit;
}

}  // namespace plenum

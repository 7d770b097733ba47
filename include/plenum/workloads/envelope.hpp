#pragma once

#include "plenum/capacity/assess.hpp"

namespace plenum {

/// Something at the three operating points that a plan must answer for.
template <class T>
struct envelope {
  T expected;  ///< An ordinary month.
  T peak;      ///< The busy season.
  T stress;    ///< The worst case worth planning for.

  /// The envelope of `function(point)`.
  template <class Function>
  [[nodiscard]] constexpr auto map(Function function) const {
    return envelope<decltype(function(expected))>{function(expected), function(peak),
                                                  function(stress)};
  }
};

/// Peak and stress volume, as multiples of the expected volume.
struct surge {
  double peak = detail::required<double>;
  double stress = detail::required<double>;
};

/// A workload at its expected, peak and stress volume.
template <workload W>
[[nodiscard]] constexpr envelope<scaled_workload<W>> envelope_of(const W& work, surge factors) {
  detail::require(factors.peak >= 1, "surge.peak", factors.peak, "1 or more");
  detail::require(factors.stress >= factors.peak, "surge.stress", factors.stress,
                  "at least the peak");
  return {scaled(work, 1), scaled(work, factors.peak), scaled(work, factors.stress)};
}

/// Classes that each have their own surge, side by side. Their peaks are taken to coincide.
template <workload A, workload B>
[[nodiscard]] constexpr envelope<portfolio<A, B>> operator+(const envelope<A>& a,
                                                            const envelope<B>& b) {
  return {portfolio<A, B>{a.expected, b.expected}, portfolio<A, B>{a.peak, b.peak},
          portfolio<A, B>{a.stress, b.stress}};
}

/// One assessment for each operating point.
template <workload W, resource... R>
[[nodiscard]] constexpr auto assess(const envelope<W>& demand, const R&... supplies) {
  return demand.map([&](const W& at_point) { return assess(at_point, supplies...); });
}

}  // namespace plenum

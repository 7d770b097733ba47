#pragma once

// How a plan fares over many futures.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/units/fraction.hpp"
#include "plenum/units/money.hpp"

namespace plenum {

/// A mean over futures.
template <class T>
struct sampled_mean {
  T mean{};
  T standard_error{};
};

/// How the futures are drawn and summed up.
struct risk_options {
  /// Of each scenario. Future `i` follows path `i`, and the paths repeat if they are fewer. If left
  /// out, as many as there are paths, and at least 200 if anything else is uncertain.
  std::optional<std::int64_t> futures{};
  std::uint64_t seed = 1;
  fraction tail{0.05};       ///< The share of futures, the dearest, that `tail_cost` averages.
  std::size_t baseline = 0;  ///< The plan that `saving` is measured from.
  std::int64_t threads = 1;  ///< The results do not depend on it.
};

/// The terms of an expected cost, as present values.
struct plan_costs {
  money capital{};  ///< Prices paid, less resale and the value that is left at the horizon.
  money running{};
  money energy{};
  money rental{};
  money shortfall{};
};

/// How a plan fares if one scenario comes true.
struct scenario_risk {
  std::string scenario{};
  sampled_mean<money> cost{};
  /// Above the plan, of those compared, that is cheapest in this scenario.
  sampled_mean<money> regret{};
  sampled_mean<fraction> shortfall_chance{};
};

/// What a plan costs and how often it falls short, over all scenarios by weight.
struct plan_risk {
  std::string plan{};
  sampled_mean<money> cost{};       ///< The present value, to the horizon.
  plan_costs terms{};               ///< They add up to `cost`.
  sampled_mean<money> tail_cost{};  ///< The mean of the dearest futures.
  sampled_mean<money> saving{};     ///< The baseline's cost less this plan's, future by future.
  /// The running cost and depreciation of capacity above the need. It is a part of `cost`.
  sampled_mean<money> idle_spend{};
  sampled_mean<fraction> shortfall_chance{};  ///< That any period is short.
  sampled_mean<double> peak_shortfall{};      ///< Units, in a future's worst period; 0 if none.
  sampled_mean<double> mean_shortfall{};      ///< Units, over all periods.
  std::vector<fraction> shortfall_chance_by_period{};
  std::vector<scenario_risk> scenarios{};
  money worst_regret{};  ///< Over the scenarios.
  /// The limit that the plan's orders break, if any. The figures are as if it were not there.
  std::optional<std::string> breach{};
};

}  // namespace plenum

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/detail/expansion_model.hpp"
#include "plenum/planning/detail/weighted_values.hpp"
#include "plenum/planning/plan_risk.hpp"

namespace plenum::detail::expansion {

/// The three costs are present values, for one unit of need.
struct future_period {
  double needed = 0;
  double up = 1;     ///< The share of capacity that works.
  double price = 1;  ///< Of purchases, over today's.
  double rental = 0;
  double energy = 0;
  double shortfall = 0;
};

struct future {
  std::vector<future_period> periods;
  std::size_t delay = 0;
  std::size_t scenario = 0;
};

inline std::int64_t future_count(const model& m, const risk_options& options) {
  require_positive("futures", options.futures);
  require(options.futures.value_or(0) <= 1'000'000'000, "futures", options.futures.value_or(0),
          "at most 1e9");
  const future_uncertainty& varies = m.problem.uncertainty;
  const bool drawn = varies.demand_volatility > 0 || varies.price_spread > 0 ||
                     varies.rental_spread > 0 || varies.outage_chance > 0 ||
                     varies.delivery_slip.base > 0;
  std::int64_t paths = 1;
  for (const expansion_scenario& view : m.problem.scenarios) {
    paths = (std::max)(paths, view.needed.paths());
  }
  return options.futures.value_or(drawn ? divide_up(200, paths) * paths : paths);
}

/// Future `i` depends on the seed and `i` alone, and has the same draws in every scenario. Each
/// source of chance has its own stream, so that turning one on does not change the others.
class future_source {
 public:
  future_source(const model& m, std::uint64_t seed)
      : model_(&m), seed_(seed), years_(m.interval / 12_month) {
    const future_uncertainty& varies = m.problem.uncertainty;
    for (std::size_t t = 0; t < m.periods; ++t) {
      const double years = years_ * static_cast<double>(t);
      // Less half the variance, so that a spread leaves the mean on the trend.
      const auto median = [years](double trend, double spread) {
        return std::pow(1 + trend, years) * std::exp(-spread * spread * years * years / 2);
      };
      price_.push_back(median(varies.price_trend, varies.price_spread));
      rental_.push_back(median(varies.rental_trend, varies.rental_spread) * m.rental);
    }
  }

  void draw(std::int64_t index, std::size_t scenario, future& out) const {
    const model& m = *model_;
    const future_uncertainty& varies = m.problem.uncertainty;
    const expansion_scenario& view = m.problem.scenarios[scenario];
    const std::span<const double> needed = view.needed[index % view.needed.paths()];
    const std::span<const double> busy =
        view.busy ? (*view.busy)[index % view.needed.paths()] : needed;
    const auto stream = [&](std::uint64_t source) {
      return random_stream(seed_, 3 * static_cast<std::uint64_t>(index) + source);
    };
    random_stream market = stream(0);
    random_stream walk = stream(1);
    random_stream outages = stream(2);
    const double price_step = std::exp(varies.price_spread * years_ * market.normal());
    const double rental_step = std::exp(varies.rental_spread * years_ * market.normal());
    out.delay = m.periods_up(view.supply_delay) +
                m.nearest_periods(varies.delivery_slip * market.exponential());
    out.delay = (std::min)(out.delay, m.periods);
    out.scenario = scenario;
    out.periods.resize(m.periods);
    const double sigma = varies.demand_volatility * std::sqrt(years_);
    double scale = 1;
    double price = 1;
    double rental = 1;
    for (std::size_t t = 0; t < m.periods; ++t) {
      if (sigma > 0) scale *= std::exp(sigma * (walk.normal() - sigma / 2));
      const double at_work = m.discount[t] * (busy[t] < needed[t] ? busy[t] / needed[t] : 1);
      out.periods[t] = {.needed = needed[t] * scale,
                        .up = outages.chance(varies.outage_chance) ? 1 - varies.outage_share : 1,
                        .price = price_[t] * price,
                        .rental = rental_[t] * rental * at_work,
                        .energy = m.energy * at_work,
                        .shortfall = m.shortfall * m.discount[t]};
      price *= price_step;
      rental *= rental_step;
    }
  }

 private:
  const model* model_;
  std::uint64_t seed_;
  double years_;  ///< In a period.
  std::vector<double> price_;
  std::vector<double> rental_;
};

/// The first futures of each scenario, kept for the search.
struct future_sample {
  static constexpr std::int64_t most_futures = 1000;

  std::vector<future> futures;
  double each = 0;  ///< The weight of a future within its scenario.

  future_sample(const model& m, const risk_options& options) {
    const std::int64_t count = (std::min)(future_count(m, options), most_futures);
    const future_source source(m, options.seed);
    each = 1 / static_cast<double>(count);
    for (std::size_t s = 0; s < m.weights.size(); ++s) {
      for (std::int64_t i = 0; i < count; ++i) source.draw(i, s, futures.emplace_back());
    }
  }

  /// `measure(future)` of each future whose scenario has any weight.
  template <class Measure>
  [[nodiscard]] std::vector<weighted> values(std::span<const double> weights,
                                             Measure measure) const {
    std::vector<weighted> all;
    all.reserve(futures.size());
    for (const future& one : futures) {
      if (weights[one.scenario] > 0) all.emplace_back(measure(one), weights[one.scenario] * each);
    }
    return all;
  }

  /// A quantile of the need in each period.
  [[nodiscard]] std::vector<double> need_at(std::span<const double> weights, double share) const {
    std::vector<double> path;
    for (std::size_t t = 0; t < futures[0].periods.size(); ++t) {
      auto needs = values(weights, [t](const future& one) { return one.periods[t].needed; });
      path.push_back(weighted_quantile(needs, share));
    }
    return path;
  }
};

}  // namespace plenum::detail::expansion

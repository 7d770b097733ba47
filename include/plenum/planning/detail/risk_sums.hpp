#pragma once

// From futures to sums, and from sums to risks. Futures are summed in fixed blocks, and each
// block's sums are turned into integers, whose total does not depend on the order of adding.

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/risk_evaluator.hpp"
#include "plenum/simulate/detail/parallel.hpp"

namespace plenum::detail::expansion {

/// A fixed-point number has digits of 32 bits, each in a word of 64, so sums need no carry.
inline constexpr std::array digit_values{0x1p96, 0x1p64, 0x1p32, 1.0, 0x1p-32, 0x1p-64};

inline void add_digits(double value, std::span<std::int64_t> digits) {
  require(std::abs(value) < 0x1p127, "a sum of squared costs", value, "below 1e38");
  for (std::size_t i = 0; i < digit_values.size() && value != 0; ++i) {
    if (std::abs(value) < digit_values[i]) continue;
    const auto digit = static_cast<std::int64_t>(value / digit_values[i]);
    digits[i] += digit;
    value -= static_cast<double>(digit) * digit_values[i];
  }
}

inline double value_of_digits(std::span<const std::int64_t> digits) {
  double value = 0;
  for (std::size_t i = 0; i < digit_values.size(); ++i) {
    value += static_cast<double>(digits[i]) * digit_values[i];
  }
  return value;
}

/// The tail mean is the least, over v, of v + E[max(cost - v, 0)] / tail (Rockafellar and Uryasev,
/// 2000), which needs no list of costs. These are the v that are tried, rising.
using tail_thresholds = std::array<double, 13>;

/// The pilot's own quantile, and an even grid wide enough to hold the true one.
inline tail_thresholds thresholds_from(std::vector<weighted>& pilot, double tail) {
  const double low = weighted_quantile(pilot, 1 - 2 * tail);
  const double high = weighted_quantile(pilot, 1 - tail / 3);
  tail_thresholds row{weighted_quantile(pilot, 1 - tail)};
  for (std::size_t k = 1; k < row.size(); ++k) {
    row[k] = std::lerp(low, high, static_cast<double>(k - 1) / static_cast<double>(row.size() - 2));
  }
  std::sort(row.begin(), row.end());
  return row;
}

/// Where each measure stands in a plan's row.
struct measure {
  enum : std::size_t {
    cost,
    capital,
    running,
    energy,
    rental,
    penalty,
    saving,
    idle,
    any_short,
    short_peak,
    short_sum,
    scenarios  ///< Then the excess over each threshold, which in most futures is zero.

  };
  enum : std::size_t { scenario_cost, scenario_gap, scenario_short, per_scenario };
};

/// One observation is future `i` of all scenarios together, so standard errors hold whether or not
/// the scenarios share their paths.
class risk_sums {
 public:
  static constexpr std::int64_t block_size = 128;
  static constexpr std::int64_t pilot_size = 256;

  /// Means do not depend on the pilot: it serves tail costs and the errors of regrets.
  risk_sums(const model& m, std::vector<policy> plans, const risk_options& options,
            std::int64_t pilot = pilot_size)
      : model_(&m),
        plans_(std::move(plans)),
        options_(options),
        futures_(future_count(m, options)),
        source_(m, options.seed),
        tails_(measure::scenarios + measure::per_scenario * m.weights.size()),
        width_(tails_ + tail_thresholds{}.size()) {
    require(!plans_.empty() && plans_.size() <= 10'000, "the number of plans", plans_.size(),
            "from 1 to 10,000");
    require(options.baseline < plans_.size(), "baseline", options.baseline, "a plan's position");
    require_positive_share("tail", options.tail);
    require(options.threads > 0 && options.threads <= 1024, "threads", options.threads,
            "from 1 to 1024");
    run_pilot(std::min(pilot, futures_));
  }

  [[nodiscard]] std::int64_t futures() const { return futures_; }
  [[nodiscard]] const std::vector<policy>& plans() const { return plans_; }
  [[nodiscard]] std::size_t size() const { return chances_at() + plans_.size() * model_->periods; }

  /// Of every `shards`th block. The first word is a checksum of which blocks are in it.
  [[nodiscard]] std::vector<std::int64_t> words_of(std::int64_t shard, std::int64_t shards) const {
    const auto threads = static_cast<std::size_t>(std::min(options_.threads, blocks()));
    std::vector<std::vector<std::int64_t>> parts(threads);
    std::atomic<std::int64_t> next = shard;
    in_parallel(threads, options_.threads, [&](std::size_t thread) {
      parts[thread].resize(size());
      plan_evaluator evaluator(*model_, plans_);
      for (std::int64_t block = 0; (block = next.fetch_add(shards)) < blocks();) {
        add_block(block, evaluator, parts[thread]);
      }
    });
    for (std::size_t i = 1; i < threads; ++i) {
      std::ranges::transform(parts[0], parts[i], parts[0].begin(), std::plus{});
    }
    return std::move(parts[0]);
  }

  [[nodiscard]] bool is_whole(std::span<const std::int64_t> words) const {
    std::int64_t checksum = 0;
    for (std::int64_t block = 0; block < blocks(); ++block) checksum += mark_of(block);
    return words.size() == size() && words[0] == checksum;
  }

  [[nodiscard]] sampled_mean<double> mean_of(std::span<const std::int64_t> words, std::size_t plan,
                                             std::size_t what) const {
    const std::size_t cell = plan * width_ + what;
    const auto n = static_cast<double>(futures_);
    const double mean = value_of_digits(words.subspan(digits_at(2 * cell))) / n;
    const double square = value_of_digits(words.subspan(digits_at(2 * cell + 1))) / n;
    const double variance = n > 1 ? std::max(0.0, square - mean * mean) / (n - 1) : 0;
    return {origin_[cell] + mean, std::sqrt(variance)};
  }

  [[nodiscard]] sampled_mean<double> tail_of(std::span<const std::int64_t> words,
                                             std::size_t plan) const {
    sampled_mean<double> least{infinity, 0};
    for (std::size_t k = 0; k < tail_thresholds{}.size(); ++k) {
      const sampled_mean<double> excess = mean_of(words, plan, tails_ + k);
      const double bound = thresholds_[plan][k] + excess.mean / options_.tail;
      if (bound < least.mean) least = {bound, excess.standard_error / options_.tail};
    }
    return least;
  }

  [[nodiscard]] double chance_of(std::span<const std::int64_t> words, std::size_t plan,
                                 std::size_t period) const {
    const auto sum = static_cast<double>(words[chances_at() + plan * model_->periods + period]);
    return sum / chance_scale / static_cast<double>(futures_);
  }

 private:
  static constexpr double chance_scale = 0x1p32;

  [[nodiscard]] std::int64_t blocks() const { return divide_up(futures_, block_size); }
  [[nodiscard]] std::int64_t mark_of(std::int64_t block) const {
    return static_cast<std::int64_t>(
        random_stream(options_.seed, static_cast<std::uint64_t>(block)).bits() >> 32U);
  }
  static std::size_t digits_at(std::size_t sum) { return 1 + sum * digit_values.size(); }
  [[nodiscard]] std::size_t chances_at() const { return digits_at(2 * plans_.size() * width_); }

  /// The first futures fix the tail's thresholds and the plan that regrets are paired with. Sums
  /// are taken from the first observation, which keeps small variances from cancelling.
  void run_pilot(std::int64_t futures) {
    const auto count = static_cast<std::size_t>(futures);
    const std::size_t threads = std::min(count, static_cast<std::size_t>(options_.threads));
    const std::vector<double>& weights = model_->weights;
    std::vector costs(plans_.size(), std::vector<weighted>(count * weights.size()));
    in_parallel(threads, options_.threads, [&](std::size_t thread) {
      plan_evaluator evaluator(*model_, plans_);
      future world;
      const std::size_t all = costs[0].size();
      for (std::size_t at = all * thread / threads; at < all * (thread + 1) / threads; ++at) {
        source_.draw(static_cast<std::int64_t>(at % count), at / count, world);
        evaluator.run(world);
        for (std::size_t p = 0; p < costs.size(); ++p)
          costs[p][at] = {evaluator.cost(p), weights[at / count]};
      }
    });
    for (std::size_t s = 0; s < weights.size(); ++s) {
      const auto total = [&](const std::vector<weighted>& plan) {
        double sum = 0;
        for (const weighted& each : std::span(plan).subspan(s * count, count)) sum += each.first;
        return sum;
      };
      leaders_.push_back(
          static_cast<std::size_t>(std::ranges::min_element(costs, {}, total) - costs.begin()));
    }
    for (std::vector<weighted>& each : costs)
      thresholds_.push_back(thresholds_from(each, options_.tail));
    plan_evaluator evaluator(*model_, plans_);
    future world;
    origin_.resize(plans_.size() * width_);
    observe(0, evaluator, world, origin_);
    for (std::size_t cell = 0; cell < origin_.size(); ++cell) {
      if (cell % width_ >= tails_) origin_[cell] = 0;
    }
  }

  /// Adds to `rows`, which must be zero.
  void observe(std::int64_t index, plan_evaluator& evaluator, future& world,
               std::vector<double>& rows) const {
    for (std::size_t s = 0; s < model_->weights.size(); ++s) {
      source_.draw(index, s, world);
      evaluator.run(world);
      const double weight = model_->weights[s];
      const double baseline = evaluator.cost(options_.baseline);
      const double leader = evaluator.cost(leaders_[s]);
      for (std::size_t p = 0; p < plans_.size(); ++p) {
        const group_outcome& got = evaluator.outcome(p);
        const std::size_t i = p % lane_count;
        const double cost = got.cost(i);
        const double is_short = got.short_peak[i] > negligible ? 1 : 0;
        const std::span<double> row = std::span(rows).subspan(p * width_, width_);
        row[measure::cost] += weight * cost;
        row[measure::capital] += weight * got.capital[i];
        row[measure::running] += weight * got.running[i];
        row[measure::energy] += weight * got.energy[i];
        row[measure::rental] += weight * got.rental[i];
        row[measure::penalty] += weight * got.penalty[i];
        row[measure::saving] += weight * (baseline - cost);
        row[measure::idle] += weight * got.idle[i];
        row[measure::any_short] += weight * is_short;
        row[measure::short_peak] += weight * got.short_peak[i];
        row[measure::short_sum] += weight * got.short_sum[i];
        for (std::size_t k = 0; k < tail_thresholds{}.size() && cost > thresholds_[p][k]; ++k) {
          row[tails_ + k] += weight * (cost - thresholds_[p][k]);
        }
        const std::span<double> own = row.subspan(measure::scenarios + measure::per_scenario * s);
        own[measure::scenario_cost] = cost;
        own[measure::scenario_gap] = cost - leader;
        own[measure::scenario_short] = is_short;
      }
    }
  }

  void add_block(std::int64_t block, plan_evaluator& evaluator,
                 std::span<std::int64_t> words) const {
    future world;
    std::vector<double> rows(origin_.size());
    std::vector<std::array<double, 2>> sums(origin_.size());
    evaluator.clear();
    for (std::int64_t i = block * block_size; i < std::min(futures_, (block + 1) * block_size);
         ++i) {
      observe(i, evaluator, world, rows);
      for (std::size_t first = 0; first < rows.size(); first += width_) {
        const std::size_t end = first + (rows[first + tails_] > 0 ? width_ : tails_);
        for (std::size_t cell = first; cell < end; ++cell) {
          const double value = std::exchange(rows[cell], 0) - origin_[cell];
          sums[cell] = {sums[cell][0] + value, sums[cell][1] + value * value};
        }
      }
    }
    words[0] += mark_of(block);
    for (std::size_t i = 0; i < 2 * sums.size(); ++i) {
      add_digits(sums[i / 2][i % 2], words.subspan(digits_at(i)));
    }
    std::size_t at = chances_at();
    for (std::size_t p = 0; p < plans_.size(); ++p) {
      for (std::size_t t = 0; t < model_->periods; ++t) {
        words[at++] += static_cast<std::int64_t>(evaluator.short_weight(p, t) * chance_scale);
      }
    }
  }

  const model* model_;
  std::vector<policy> plans_;
  risk_options options_;
  std::int64_t futures_;
  future_source source_;
  std::size_t tails_;  ///< Where they start in a row.
  std::size_t width_;
  std::vector<std::size_t> leaders_;         ///< The pilot's cheapest plan in each scenario.
  std::vector<tail_thresholds> thresholds_;  ///< By plan.
  std::vector<double> origin_;
};

}  // namespace plenum::detail::expansion

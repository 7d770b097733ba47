#pragma once

// From futures to sums, and from sums to risks. Futures are summed in fixed blocks, and each
// block's sums are turned into integers, whose total does not depend on the order of adding.

#include <algorithm>

#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/risk_evaluator.hpp"
#include "plenum/planning/detail/risk_statistics.hpp"
#include "plenum/simulate/detail/parallel.hpp"

namespace plenum::detail::expansion {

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
        tails_(padded(measure::scenarios + measure::per_scenario * m.weights.size())),
        width_(tails_ + padded(tail_thresholds{}.size())) {
    require(!plans_.empty() && plans_.size() <= 10'000, "the number of plans", plans_.size(),
            "from 1 to 10,000");
    require(options.baseline < plans_.size(), "baseline", options.baseline, "a plan's position");
    require_positive_share("tail", options.tail);
    require(options.threads > 0 && options.threads <= 1024, "threads", options.threads,
            "from 1 to 1024");
    run_pilot((std::min)(pilot, futures_));
  }

  [[nodiscard]] std::int64_t futures() const { return futures_; }
  [[nodiscard]] const std::vector<policy>& plans() const { return plans_; }
  [[nodiscard]] std::size_t size() const { return chances_at() + plans_.size() * model_->periods; }

  /// Of every `shards`th block. The first word is a checksum of which blocks are in it.
  [[nodiscard]] std::vector<std::int64_t> words_of(std::int64_t shard, std::int64_t shards) const {
    const auto threads = static_cast<std::size_t>((std::min)(options_.threads, blocks()));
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
    const double variance = n > 1 ? (std::max)(0.0, square - mean * mean) / (n - 1) : 0;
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
    const std::size_t threads = (std::min)(count, static_cast<std::size_t>(options_.threads));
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
    std::vector<lane_moments> moments(origin_.size() / lane_count);
    evaluator.clear();
    for (std::int64_t i = block * block_size; i < (std::min)(futures_, (block + 1) * block_size);
         ++i) {
      observe(i, evaluator, world, rows);
      for (std::size_t first = 0; first < rows.size(); first += width_) {
        const std::size_t end = first + (rows[first + tails_] > 0 ? width_ : tails_);
        for (std::size_t cell = first; cell < end; cell += lane_count) {
          moments[cell / lane_count].take(&rows[cell], &origin_[cell]);
        }
      }
    }
    words[0] += mark_of(block);
    for (std::size_t cell = 0; cell < rows.size(); ++cell) {
      const lane_moments& own = moments[cell / lane_count];
      add_digits(own.sums[cell % lane_count], words.subspan(digits_at(2 * cell)));
      add_digits(own.squares[cell % lane_count], words.subspan(digits_at(2 * cell + 1)));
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

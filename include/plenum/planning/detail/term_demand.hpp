#pragma once

// Demand through the term of a commitment, step by step, so that each step can be discounted.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/cost/discounting.hpp"
#include "plenum/planning/demand_distribution.hpp"

namespace plenum::detail {

/// What some held capacity leaves over, expected over the futures.
struct term_overflow {
  gpu_time rented{};  ///< Discounted, so that its price gives a present value.
  gpu_time unmet{};
  gpu_time served{};  ///< By what is held.
};

class term_demand {
 public:
  term_demand(const sample_paths& futures, duration from, duration to, fraction discount_rate)
      : from_(from), to_(to), interval_(futures.interval()), discount_rate_(discount_rate) {
    require_positive("the number of futures", futures.paths());
    const std::int64_t last = ceil_count(to / interval_);
    require(last <= futures.steps(), "the length of the futures", interval_ * futures.steps(),
            "enough to reach the end of the new term");
    for (std::int64_t step = floor_count(from / interval_); step < last; ++step) {
      std::vector<double> levels;
      for (std::int64_t path = 0; path < futures.paths(); ++path) {
        levels.push_back(futures[path][static_cast<std::size_t>(step)]);
      }
      steps_.push_back({interval_ * step, demand_distribution(levels)});
    }
  }

  [[nodiscard]] gpu_count peak_after(duration time) const {
    double peak = 0;
    for (const auto& [start, demand] : steps_) {
      if (start + interval_ > time) peak = (std::max)(peak, demand.peak());
    }
    return gpu_count{peak};
  }

  /// `held` is there from `delivery` on. At most `rentable` more can be rented at any time.
  [[nodiscard]] term_overflow overflow_of(gpu_count held, duration delivery,
                                          gpu_count rentable) const {
    term_overflow sum;
    const auto add = [&](const demand_distribution& demand, duration from, duration to,
                         gpu_count there) {
      if (to <= from) return;
      const gpu_count served{demand.mean_served(there.base)};
      const gpu_count met{demand.mean_served((there + rentable).base)};
      sum.rented += (met - served) * discounted_time_of(from, to, discount_rate_);
      sum.unmet += (gpu_count{demand.mean()} - met) * (to - from);
      sum.served += served * (to - from);
    };
    for (const auto& [start, demand] : steps_) {
      const duration from = (std::max)(start, from_);
      const duration to = (std::min)(start + interval_, to_);
      add(demand, from, (std::min)(to, delivery), 0_gpu);
      add(demand, (std::max)(from, delivery), to, held);
    }
    return sum;
  }

 private:
  struct step_demand {
    duration start;
    demand_distribution demand;
  };

  duration from_;
  duration to_;
  duration interval_;
  fraction discount_rate_;
  std::vector<step_demand> steps_;
};

}  // namespace plenum::detail

#pragma once

// The steady state of a queue with Poisson arrivals and exponential service and patience: a
// birth-death chain. Weights are taken relative to the likeliest state, so nothing overflows and
// only the states that matter are visited: about 50 sqrt(servers) of them.

#include <algorithm>
#include <cstdint>
#include <limits>

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

inline constexpr std::int64_t unlimited_room = (std::numeric_limits<std::int64_t>::max)();

/// Rates are in units of one server's rate, and times in mean service times.
struct queue_chain {
  std::int64_t servers = 1;
  double load = 0;
  double abandonment = 0;  ///< The rate at which each waiting customer leaves.
  std::int64_t room = 0;   ///< Places to wait in. Unlimited only with abandonment.

  /// The rate at which customers leave when `present` of them are there.
  [[nodiscard]] constexpr double departures(std::int64_t present) const {
    if (present <= servers) return static_cast<double>(present);
    return static_cast<double>(servers) + static_cast<double>(present - servers) * abandonment;
  }

  [[nodiscard]] constexpr std::int64_t likeliest() const {
    const double excess = load - static_cast<double>(servers);
    if (excess <= 0) return static_cast<std::int64_t>(load);
    if (excess >= abandonment * static_cast<double>(room)) return servers + room;
    return servers + static_cast<std::int64_t>(excess / abandonment);
  }

  /// Calls `visit(waiting, weight)` in rising order. `waiting` is negative while servers are idle.
  template <class Visit>
  constexpr void for_each_state(Visit visit) const {
    constexpr double negligible = 1e-20;
    constexpr double least_weight = 1e-300;
    const std::int64_t mode = likeliest();
    std::int64_t present = mode;
    double weight = 1;
    for (; present > 0 && weight > negligible; --present) weight *= departures(present) / load;
    // The upper tail is followed further: the chance of waiting or of blocking may lie all in it.
    double all_busy = 0;
    for (; present <= mode || weight > least_weight; weight *= load / departures(++present)) {
      const std::int64_t waiting = present - servers;
      visit(waiting, weight);
      if (waiting >= 0) all_busy += weight;
      if (waiting == room || (room == unlimited_room && weight < negligible * all_busy)) return;
    }
  }
};

/// Sums over a chain's states, as shares of time.
struct queue_sums {
  double blocked = 0;
  double admitted = 0;
  double delayed = 0;  ///< Admitted, with all servers busy.
  double waiting = 0;  ///< The mean length of the queue.
  double busy = 0;     ///< The mean number of busy servers.
};

constexpr queue_sums sums_of(const queue_chain& chain) {
  queue_sums sums;
  chain.for_each_state([&](std::int64_t waiting, double weight) {
    (waiting == chain.room ? sums.blocked : sums.admitted) += weight;
    if (waiting >= 0 && waiting < chain.room) sums.delayed += weight;
    if (waiting > 0) sums.waiting += weight * static_cast<double>(waiting);
    sums.busy += weight * static_cast<double>(chain.servers + std::min<std::int64_t>(waiting, 0));
  });
  const double total = sums.blocked + sums.admitted;
  return {sums.blocked / total, sums.admitted / total, sums.delayed / total, sums.waiting / total,
          sums.busy / total};
}

/// The chance that at most `ahead` customers leave the queue's front, or give up, within a time:
/// Poisson without abandonment, and negative binomial with it (Riordan, 1962). `ahead` only rises.
class still_waiting {
 public:
  constexpr still_waiting(const queue_chain& chain, double time)
      : chain_(chain),
        exposure_(chain.abandonment > 0 ? -expm1(-chain.abandonment * time) / chain.abandonment
                                        : time),
        log_scale_(-static_cast<double>(chain.servers) * time),
        scale_(exp(log_scale_)) {}

  constexpr double behind(std::int64_t ahead) {
    for (; counted_ < ahead; sum_ += term_) {
      term_ *= chain_.departures(chain_.servers + counted_) * exposure_;
      term_ /= static_cast<double>(++counted_);
      if (term_ < 1e100) continue;
      log_scale_ += log(term_);
      scale_ = exp(log_scale_);
      sum_ /= term_;
      term_ = 1;
    }
    return sum_ * scale_;
  }

 private:
  queue_chain chain_;
  double exposure_;
  double log_scale_;  // exp(-servers x time) alone would underflow
  double scale_;
  std::int64_t counted_ = 0;
  double term_ = 1;
  double sum_ = 1;
};

/// The share of arrivals that are admitted and would wait for longer than `time`.
constexpr double late_share_of(const queue_chain& chain, double time) {
  still_waiting chance(chain, time);
  double late = 0;
  double total = 0;
  chain.for_each_state([&](std::int64_t waiting, double weight) {
    total += weight;
    if (waiting >= 0 && waiting < chain.room) late += weight * chance.behind(waiting);
  });
  return late / total;
}

}  // namespace plenum::detail

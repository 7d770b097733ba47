#pragma once

// Notebooks, desktops and debugging: people who wait for a seat, use it, and forget to give it
// back.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/staffing.hpp"
#include "plenum/hardware/node.hpp"

namespace plenum {

/// What one session holds. A figure that is left out is no need.
struct seat_size {
  std::int64_t gpus = 1;     ///< May be 0.
  std::int64_t sharing = 1;  ///< Sessions on the same GPUs, by partition or by time slice.
  std::optional<core_count> cores{};
  std::optional<data_size> host_memory{};
  std::optional<data_size> gpu_memory{};  ///< On each of its GPUs.
};

/// The seats that keep a promise in the busy hours. The three terms add up to `seats`.
struct interactive_sizing {
  double in_use = 0;
  double held_idle = 0;
  double reserve = 0;  ///< Free on average, so that few must wait.
  std::int64_t seats = 0;
  std::int64_t gpus = 0;
  queue_traffic traffic{};   ///< In the busy hours; each holds a seat for its use and its idling.
  fraction service_level{};  ///< The share that get a seat within the promised time.
};

struct interactive;

/// The seats, as if the busy hours lasted. That is safe: they start with seats to spare.
[[nodiscard]] constexpr interactive_sizing sizing_of(const interactive& work);

namespace detail {
constexpr void check(const interactive& work);
}  // namespace detail

/// Sessions, in user-hours within a wait target. The defaults are assumptions.
struct interactive {
  label name{};
  duration user_hours = detail::required<duration>;  ///< Of real use, in each `period`.
  duration period = 1_month;
  wait_promise promise{.within = 5_min};
  double peak_to_mean = 168.0 / 40;  ///< Use in the busy hours over the mean: a 40-hour week.
  duration session = 2_h;            ///< The mean use of one session.
  double session_variation = 1;      ///< Its standard deviation over its mean.
  duration idle{};                   ///< How long a seat is then left held, on average.
  std::optional<duration> reclaim_after{};  ///< A seat that is idle for this long is taken back.
  seat_size seat{};
  std::optional<std::int64_t> users{};  ///< If known: a seat each is always enough.

 private:
  [[nodiscard]] constexpr auto needs_at(double seats, gpu_count gpus) const {
    const auto on_gpus = kind::gang_size(seat.gpus * 1_gpu) +
                         kind::gpu_memory(detail::times_known(seat.sharing, seat.gpu_memory));
    return kind::gpus(gpus) + on_gpus * gpus.base +
           (kind::cores(seat.cores) + kind::host_memory(seat.host_memory)) * seats;
  }

 public:
  /// Real use, as a mean over the whole period.
  [[nodiscard]] constexpr auto useful() const {
    detail::check(*this);
    const double active = user_hours / period;
    return needs_at(active, 1_gpu * active * seat.gpus / seat.sharing);
  }

  /// Every seat of the busy hours.
  [[nodiscard]] constexpr auto needs() const {
    const interactive_sizing plan = sizing_of(*this);
    return needs_at(static_cast<double>(plan.seats), plan.gpus * 1_gpu);
  }

  /// More people with the same habits.
  [[nodiscard]] constexpr interactive scaled_by(double factor) const {
    detail::require_non_negative("the factor of a workload", factor);
    interactive more = *this;
    more.user_hours *= factor;
    if (users) more.users = ceil_count(static_cast<double>(*users) * factor);
    return more;
  }
};

namespace detail {

constexpr void check(const interactive& work) {
  require_non_negative("interactive.user_hours", work.user_hours);
  require_positive("interactive.period", work.period);
  require(work.peak_to_mean >= 1, "interactive.peak_to_mean", work.peak_to_mean, "1 or more");
  require_positive("interactive.session", work.session);
  require_non_negative("interactive.session_variation", work.session_variation);
  require_non_negative("interactive.idle", work.idle);
  require_non_negative("interactive.reclaim_after", work.reclaim_after);
  require_non_negative("seat.gpus", work.seat.gpus);
  require_positive("seat.sharing", work.seat.sharing);
  if (work.seat.gpus == 0) require_known("seat.cores", work.seat.cores);
  require(
      !work.users || work.user_hours * work.peak_to_mean <= *work.users * work.period * (1 + 1e-12),
      "interactive.users", work.users.value_or(0), "at least the users of the busy hours");
}

/// Idle times are exponential, and a reclaim cuts them short.
constexpr queue_traffic busy_traffic(const interactive& work) {
  constexpr double never = 50;  // mean idle times
  const double cut = work.reclaim_after && work.idle > 0_s
                         ? (std::min)(*work.reclaim_after / work.idle, never)
                         : never;
  const double idling = -work.idle.base * expm1(-cut);
  const double idling_squared = 2 * work.idle.base * (idling - work.idle.base * cut * exp(-cut));
  const double variance = square(work.session.base * work.session_variation) +
                          (std::max)(0.0, idling_squared - square(idling));
  return {.arrivals = work.user_hours / work.period * work.peak_to_mean / work.session,
          .service = work.session + duration{idling},
          .service_variation = sqrt(variance) / (work.session.base + idling)};
}

}  // namespace detail

constexpr interactive_sizing sizing_of(const interactive& work) {
  detail::check(work);
  interactive_sizing plan{.in_use = work.user_hours / work.period * work.peak_to_mean,
                          .traffic = detail::busy_traffic(work)};
  plan.seats = servers_for(plan.traffic, work.promise);
  const bool one_each = plan.seats == 0 || (work.users && *work.users <= plan.seats);
  plan.service_level =
      one_each ? 100_pct : service_level_of(plan.traffic, plan.seats, work.promise.within);
  plan.seats = (std::min)(plan.seats, work.users.value_or(plan.seats));
  const auto seats = static_cast<double>(plan.seats);
  plan.held_idle = (std::max)(0.0, (std::min)(plan.traffic.load(), seats) - plan.in_use);
  plan.reserve = seats - plan.in_use - plan.held_idle;
  plan.gpus = detail::divide_up(plan.seats, work.seat.sharing) * work.seat.gpus;
  return plan;
}

}  // namespace plenum

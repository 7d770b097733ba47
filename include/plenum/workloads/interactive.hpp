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
struct seating {
  double in_use = 0;
  double held_idle = 0;
  double reserve = 0;  ///< Free on average, so that few must wait.
  std::int64_t seats = 0;
  std::int64_t gpus = 0;
  queue_traffic traffic{};   ///< In the busy hours; each holds a seat for its use and its idling.
  fraction service_level{};  ///< The share that get a seat within the promised time.
};

/// Sessions, in user-hours within a wait target. The defaults are assumptions.
struct interactive {
  label name{};
  duration user_hours = detail::required<duration>;  ///< Of real use, in each `period`.
  duration period = 1_month;
  wait_promise promise{.within = 5_min};
  double peak_to_mean = 168.0 / 40;  ///< Use in the busy hours over the mean: a 40-hour week.
  duration session = 2_h;            ///< The mean use of one session.
  double session_cv = 1;             ///< Its standard deviation over its mean.
  duration idle{};                   ///< How long a seat is then left held, on average.
  std::optional<duration> reclaim_after{};  ///< A seat that is idle for this long is taken back.
  seat_size seat{};
  std::optional<std::int64_t> users{};  ///< If known: a seat each is always enough.

 private:
  constexpr void check() const {
    detail::require_non_negative("interactive.user_hours", user_hours);
    detail::require_positive("interactive.period", period);
    detail::require(peak_to_mean >= 1, "interactive.peak_to_mean", peak_to_mean, "1 or more");
    detail::require_positive("interactive.session", session);
    detail::require_non_negative("interactive.session_cv", session_cv);
    detail::require_non_negative("interactive.idle", idle);
    detail::require_non_negative("interactive.reclaim_after", reclaim_after);
    detail::require_non_negative("seat.gpus", seat.gpus);
    detail::require_positive("seat.sharing", seat.sharing);
    if (seat.gpus == 0) detail::require_known("seat.cores", seat.cores);
    detail::require(!users || user_hours * peak_to_mean <= *users * period * (1 + 1e-12),
                    "interactive.users", users.value_or(0), "at least the users of the busy hours");
  }

  /// Idle times are exponential, and a reclaim cuts them short.
  [[nodiscard]] constexpr queue_traffic busy_traffic() const {
    constexpr double never = 50;  // mean idle times
    const double cut = reclaim_after && idle > 0_s ? std::min(*reclaim_after / idle, never) : never;
    const double idling = -idle.base * detail::expm1(-cut);
    const double idling_squared = 2 * idle.base * (idling - idle.base * cut * detail::exp(-cut));
    const double variance = detail::square(session.base * session_cv) +
                            std::max(0.0, idling_squared - detail::square(idling));
    return {.arrivals = user_hours / period * peak_to_mean / session,
            .service = session + duration{idling},
            .service_cv = detail::sqrt(variance) / (session.base + idling)};
  }

  [[nodiscard]] constexpr auto needs_at(double seats, gpu_count gpus) const {
    const auto on_gpus = kind::gang_size(seat.gpus * 1_gpu) +
                         kind::gpu_memory(detail::times_known(seat.sharing, seat.gpu_memory));
    return kind::gpus(gpus) + on_gpus * gpus.base +
           (kind::cores(seat.cores) + kind::host_memory(seat.host_memory)) * seats;
  }

 public:
  /// The seats, as if the busy hours lasted. That is safe: they start with seats to spare.
  [[nodiscard]] constexpr seating sizing() const {
    check();
    seating plan{.in_use = user_hours / period * peak_to_mean, .traffic = busy_traffic()};
    plan.seats = servers_for(plan.traffic, promise);
    const bool one_each = plan.seats == 0 || (users && *users <= plan.seats);
    plan.service_level =
        one_each ? 100_pct : service_level_of(plan.traffic, plan.seats, promise.within);
    plan.seats = std::min(plan.seats, users.value_or(plan.seats));
    const auto seats = static_cast<double>(plan.seats);
    plan.held_idle = std::max(0.0, std::min(plan.traffic.load(), seats) - plan.in_use);
    plan.reserve = seats - plan.in_use - plan.held_idle;
    plan.gpus = detail::divide_up(plan.seats, seat.sharing) * seat.gpus;
    return plan;
  }

  /// Real use, as a mean over the whole period.
  [[nodiscard]] constexpr auto useful() const {
    check();
    const double active = user_hours / period;
    return needs_at(active, 1_gpu * active * seat.gpus / seat.sharing);
  }

  /// Every seat of the busy hours.
  [[nodiscard]] constexpr auto needs() const {
    const seating plan = sizing();
    return needs_at(static_cast<double>(plan.seats), plan.gpus * 1_gpu);
  }

  /// More people with the same habits.
  [[nodiscard]] constexpr interactive scaled_by(double factor) const {
    interactive more = *this;
    more.user_hours *= factor;
    if (users) more.users = ceil_count(static_cast<double>(*users) * factor);
    return more;
  }
};

}  // namespace plenum

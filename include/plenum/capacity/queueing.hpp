#pragma once

// Waits at a pool of like servers, first come, first served. The formulas are those of Gross,
// Shortle, Thompson and Harris, "Fundamentals of Queueing Theory" (2008), and for abandonment of
// Garnett, Mandelbaum and Reiman, "Designing a Call Center with Impatient Customers" (2002).

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/detail/queue_states.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// Customers that each hold one server. The fields that are set choose the model: none for Erlang
/// C, `patience` for Erlang A, `waiting_room` for M/M/c/K (0 for Erlang B), and a coefficient of
/// variation for G/G/c.
struct queue_traffic {
  frequency arrivals = detail::required<frequency>;
  duration service = detail::required<duration>;  ///< The mean time for which each holds a server.
  std::optional<duration> patience{};             ///< The mean wait before giving up.
  std::optional<std::int64_t> waiting_room{};     ///< An arrival that finds it full is turned away.
  double arrival_variation =
      1;  ///< Standard deviation over mean of the gaps; 1 for Poisson arrivals.
  double service_variation = 1;  ///< The same for service times; 1 if they are exponential.

  /// In erlangs: the servers that it would keep busy if none were lost.
  [[nodiscard]] constexpr double load() const { return arrivals * service; }
};

/// A queue in the long run.
struct queue_state {
  bool stable = true;      ///< If not, the queue grows without end and the means are infinite.
  fraction utilization{};  ///< Of the servers.
  fraction blocked{};      ///< Of all arrivals.
  fraction abandoned{};    ///< Of all arrivals.
  fraction delayed{};      ///< Of admitted arrivals: those that find every server busy.
  duration mean_wait{};    ///< Of admitted arrivals, those that give up included.
  double mean_waiting = 0;
  double mean_in_system = 0;  ///< Waiting or being served.
};

namespace detail {

inline constexpr std::int64_t max_servers = 1'000'000'000;
inline constexpr std::int64_t max_queue = 10'000'000;

constexpr void check_servers(std::int64_t servers) {
  require(servers > 0 && servers <= max_servers, "the number of servers", servers, "from 1 to 1e9");
}

constexpr void check(const queue_traffic& traffic) {
  require_non_negative("traffic.arrivals", traffic.arrivals);
  require_positive("traffic.service", traffic.service);
  require(traffic.load() <= 1e12, "traffic.arrivals x service", traffic.load(), "at most 1e12");
  require_positive("traffic.patience", traffic.patience);
  require_non_negative("traffic.arrival_variation", traffic.arrival_variation);
  require_non_negative("traffic.service_variation", traffic.service_variation);
  const std::int64_t room = traffic.waiting_room.value_or(0);
  require(room >= 0 && room <= max_queue, "traffic.waiting_room", room, "from 0 to 1e7");
  if (!traffic.patience && !traffic.waiting_room) return;
  const double longest = traffic.waiting_room ? 0 : traffic.arrivals * *traffic.patience;
  require(longest <= max_queue, "traffic.arrivals x patience", longest, "at most 1e7");
  const char* const markovian = "1 with patience or a waiting room";
  require(traffic.arrival_variation == 1, "traffic.arrival_variation", traffic.arrival_variation,
          markovian);
  // Erlang B holds for any distribution of service times.
  require(traffic.service_variation == 1 || traffic.waiting_room == 0, "traffic.service_variation",
          traffic.service_variation, markovian);
}

constexpr bool everyone_stays(const queue_traffic& traffic) {
  return !traffic.patience && !traffic.waiting_room;
}

constexpr queue_chain chain_of(const queue_traffic& traffic, std::int64_t servers) {
  return {servers, traffic.load(), traffic.patience ? traffic.service / *traffic.patience : 0,
          traffic.waiting_room.value_or(unlimited_room)};
}

/// The mean wait of those who wait, in a stable queue that nobody leaves. Variability scales it as
/// in the approximation of Allen and Cunneen, which is exact for M/M/c and M/G/1.
constexpr duration wait_if_delayed(const queue_traffic& traffic, std::int64_t servers) {
  const double variability =
      (square(traffic.arrival_variation) + square(traffic.service_variation)) / 2;
  return variability * traffic.service / (static_cast<double>(servers) - traffic.load());
}

}  // namespace detail

/// The share of arrivals that find all servers busy, if they then leave. `load` is in erlangs.
[[nodiscard]] constexpr fraction erlang_b(double load, std::int64_t servers) {
  detail::require_non_negative("the load", load);
  detail::check_servers(servers);
  return fraction{detail::sums_of({.servers = servers, .load = load}).blocked};
}

/// The share of arrivals that find all servers busy, if they then wait. `load` is in erlangs.
[[nodiscard]] constexpr fraction erlang_c(double load, std::int64_t servers) {
  const double blocked = erlang_b(load, servers);
  const auto all = static_cast<double>(servers);
  return fraction{load < all ? all * blocked / (all - load + load * blocked) : 1};
}

/// What some traffic meets at so many servers.
[[nodiscard]] constexpr queue_state queue_state_of(const queue_traffic& traffic,
                                                   std::int64_t servers) {
  detail::check(traffic);
  detail::check_servers(servers);
  const double load = traffic.load();
  const auto all = static_cast<double>(servers);
  if (load == 0) return {};
  if (detail::everyone_stays(traffic)) {
    const fraction delayed = erlang_c(load, servers);
    const duration wait = load < all ? delayed * detail::wait_if_delayed(traffic, servers)
                                     : duration{detail::infinity};
    return {.stable = load < all,
            .utilization = fraction{(std::min)(1.0, load / all)},
            .delayed = delayed,
            .mean_wait = wait,
            .mean_waiting = traffic.arrivals * wait,
            .mean_in_system = traffic.arrivals * wait + load};
  }
  const detail::queue_chain chain = detail::chain_of(traffic, servers);
  const detail::queue_sums sums = detail::sums_of(chain);
  return {.utilization = fraction{sums.busy / all},
          .blocked = fraction{sums.blocked},
          .abandoned = fraction{sums.waiting * chain.abandonment / load},
          .delayed = fraction{sums.delayed / sums.admitted},
          .mean_wait = sums.waiting / (traffic.arrivals * sums.admitted),
          .mean_waiting = sums.waiting,
          .mean_in_system = sums.waiting + sums.busy};
}

/// The share of all arrivals that a server is free for within a time. Those turned away count
/// against it, and those who give up count by the wait that they would have had.
[[nodiscard]] constexpr fraction service_level_of(const queue_traffic& traffic,
                                                  std::int64_t servers, duration within) {
  detail::require_non_negative("the wait", within);
  const queue_state state = queue_state_of(traffic, servers);
  if (!state.stable) return fraction{0};
  if (state.mean_wait == duration{}) return fraction{1 - state.blocked};
  const double late =
      detail::everyone_stays(traffic)
          ? state.delayed * detail::exp(-within / detail::wait_if_delayed(traffic, servers))
          : detail::late_share_of(detail::chain_of(traffic, servers), within / traffic.service);
  return fraction{(std::max)(0.0, 1 - state.blocked - late)};
}

/// The wait that a share of admitted arrivals stay within, if they do not give up. It is zero if so
/// many need not wait, and infinite if the queue is unstable.
[[nodiscard]] constexpr duration wait_percentile_of(const queue_traffic& traffic,
                                                    std::int64_t servers, fraction share) {
  detail::require(share >= 0 && share < 1, "the percentile", share, "from 0 to below 100 %");
  const queue_state state = queue_state_of(traffic, servers);
  if (!state.stable) return state.mean_wait;
  if (state.delayed <= 1 - share) return {};
  if (detail::everyone_stays(traffic)) {
    return detail::wait_if_delayed(traffic, servers) * detail::log(state.delayed / (1 - share));
  }
  const detail::queue_chain chain = detail::chain_of(traffic, servers);
  const double allowed = (1 - share) * detail::sums_of(chain).admitted;
  const auto excess = [&](double time) { return detail::late_share_of(chain, time) - allowed; };
  double high = (1 + state.mean_waiting) / static_cast<double>(servers);
  while (excess(high) > 0) high *= 4;
  return traffic.service * detail::find_root(excess, 0, high, 1e-11);
}

}  // namespace plenum

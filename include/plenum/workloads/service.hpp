#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/workloads/broken_promises.hpp"
#include "plenum/workloads/detail/whole_nodes.hpp"
#include "plenum/workloads/load_curve.hpp"
#include "plenum/workloads/reserve.hpp"

namespace plenum {

/// What one replica of a service holds. A figure that is left out is no need.
struct replica_size {
  std::int64_t gpus = 1;  ///< May be 0.
  std::optional<core_count> cores{};
  std::optional<data_size> host_memory{};
  std::optional<data_size> gpu_memory{};  ///< On each of its GPUs.
};

/// A service on some nodes.
struct service_sizing {
  load_limit per_replica{};
  bool fits_node = true;  ///< If not, a replica asks for GPUs, cores or memory that nodes lack.
  estimate_range<plenum::fleet>
      fleet{};  ///< The ends come from the steps of the load test around the promise.
};

struct service;

/// The replicas, GPUs and nodes that keep the promise through the reserve's losses.
[[nodiscard]] constexpr service_sizing sizing_of(const service& work, const platform& machine);

/// Any service, in requests a second within a latency, sized from a load test of one replica on the
/// same hardware. The load is taken to be spread evenly.
struct service {
  label name{};
  request_rate volume = detail::required<request_rate>;  ///< In the busy hour.
  duration latency = detail::required<duration>;  ///< The promise, at the load test's percentile.
  load_curve load_test{};
  replica_size replica{};
  reserve_policy reserve{};
  std::optional<data_size> transferred{};  ///< By one request and its response.

 private:
  [[nodiscard]] constexpr auto held_by(double replicas) const {
    return (kind::gpus(replica.gpus * 1_gpu) + kind::cores(replica.cores) +
            kind::host_memory(replica.host_memory)) *
           replicas;
  }

  [[nodiscard]] constexpr auto beside_replicas(request_rate rate) const {
    const auto on_gpus =
        kind::gang_size(replica.gpus * 1_gpu) + kind::gpu_memory(replica.gpu_memory);
    return on_gpus * (rate.base * static_cast<double>(replica.gpus)) +
           kind::north_south(transferred.value_or(0_B) * rate / 1_req);
  }

 public:
  /// The replicas that the load alone fills.
  [[nodiscard]] constexpr auto useful(const platform& machine) const {
    return held_by(volume / sizing_of(*this, machine).per_replica.rate) + beside_replicas(volume);
  }

  /// The expected fleet, and the traffic of a spike.
  [[nodiscard]] constexpr auto needs(const platform& machine) const {
    const service_sizing plan = sizing_of(*this, machine);
    const fleet& all = plan.fleet.expected;
    const bool kept = plan.fits_node && plan.per_replica.position != curve_position::never_held;
    return (plan.fits_node && detail::exceeds(all.nodes, machine)
                ? detail::whole_nodes(machine.node, static_cast<double>(all.nodes))
                : held_by(static_cast<double>(all.replicas))) +
           beside_replicas(volume * (1 + reserve.spike)) +
           kind::broken_promises(kept || all.replicas == 0 ? 0.0 : 1.0);
  }

  /// The same service, at a multiple of the load.
  [[nodiscard]] constexpr service scaled_by(double factor) const {
    detail::require_non_negative("the factor of a workload", factor);
    service more = *this;
    more.volume *= factor;
    return more;
  }
};

namespace detail {

/// The replicas that a host's cores and memory allow, if they are a limit.
constexpr std::optional<std::int64_t> room_for(const replica_size& replica, const node& machine) {
  const std::int64_t nodes = replica.gpus > 0 ? divide_up(replica.gpus, machine.gpus) : 1;
  std::optional<std::int64_t> room;
  if (replica.cores && machine.cores) {
    room = floor_count(nodes * *machine.cores * 1_core / *replica.cores);
  }
  if (replica.host_memory && machine.memory) {
    const std::int64_t by_memory = floor_count(nodes * *machine.memory / *replica.host_memory);
    room = (std::min)(by_memory, room.value_or(by_memory));
  }
  return room;
}

constexpr void check(const service& work, const node& machine) {
  check(machine);
  require_non_negative("service.volume", work.volume);
  require_positive("service.latency", work.latency);
  require_non_negative("replica.gpus", work.replica.gpus);
  require_positive("replica.cores", work.replica.cores);
  require_positive("replica.host_memory", work.replica.host_memory);
  require_non_negative("service.transferred", work.transferred);
  if (work.replica.gpus > 0) return;
  require_known("replica.cores", work.replica.cores);
  require_known("node.cores", machine.cores);
}

}  // namespace detail

constexpr service_sizing sizing_of(const service& work, const platform& machine) {
  detail::check(work, machine.node);
  const replica_size& replica = work.replica;
  const load_limit limit = load_limit_of(work.load_test, work.latency);
  const bool lacks_gpus = replica.gpus > 0 && machine.node.gpus == 0;
  const std::optional<std::int64_t> room = lacks_gpus ? 0 : detail::room_for(replica, machine.node);
  const replica_packing packing{.gpus_per_replica = replica.gpus,
                                .gpus_per_node = lacks_gpus ? replica.gpus : machine.node.gpus,
                                .replicas_per_node = room == 0 ? 1 : room};
  return {.per_replica = limit,
          .fits_node = room != 0,
          .fleet = fleet_range_of({.low = work.volume / limit.first_broken,
                                   .expected = work.volume / limit.rate,
                                   .high = work.volume / limit.last_held},
                                  packing, work.reserve)};
}

}  // namespace plenum

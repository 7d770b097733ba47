#pragma once

// Times of collective operations, in the latency-bandwidth model of Thakur, Rabenseifner and Gropp,
// "Optimization of Collective Communication Operations in MPICH" (2005), over two levels.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "plenum/hardware/platform.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// An exchange among all the ranks of a group, as MPI and NCCL name them.
enum class collective : unsigned char { all_reduce, all_gather, reduce_scatter, all_to_all };

/// What one GPU can send, and the delay of one hop.
struct interconnect_link {
  plenum::bandwidth bandwidth{};
  duration latency{};
};

/// The two levels that GPUs talk over. A level that a platform lacks has no bandwidth.
struct interconnect {
  interconnect_link scale_up{};   ///< Within a node or an NVLink domain.
  interconnect_link scale_out{};  ///< Between them.
};

/// The links of one GPU. Its scale-out bandwidth is its share of the NICs, over the
/// oversubscription.
[[nodiscard]] constexpr interconnect interconnect_of(const platform& machine) {
  detail::check(machine.node);
  detail::require_positive("node.gpus", machine.node.gpus);
  detail::require(machine.oversubscription >= 1, "platform.oversubscription",
                  machine.oversubscription, "1 or more");
  const bandwidth nics = machine.node.nics * machine.node.nic_speed.value_or(bandwidth{});
  return {{machine.node.gpu.scale_up_bandwidth.value_or(bandwidth{}), machine.scale_up_latency},
          {nics / machine.node.gpus / machine.oversubscription, machine.scale_out_latency}};
}

/// The GPUs that take part.
struct rank_group {
  std::int64_t ranks = 1;
  std::int64_t per_domain = 1;  ///< How many of them share each scale-up domain.
};

/// A collective's time, and its terms. The two levels' transfers overlap; latency adds.
struct collective_time {
  duration scale_up{};
  duration scale_out{};
  duration latency{};
  data_size scale_out_traffic{};  ///< What each rank sends between domains.

  /// The slower of the two transfers, plus the latency.
  [[nodiscard]] constexpr duration total() const {
    return (std::max)(scale_up, scale_out) + latency;
  }
};

/// `size` is the whole buffer on one rank: an all-gather's output, or any other's input. Reductions
/// and gathers work within each domain first, so only one rank's shard crosses each NIC. Each level
/// takes log2 of its size in hops (recursive halving), and an all-to-all takes one.
[[nodiscard]] constexpr collective_time time_of(collective operation, data_size size,
                                                rank_group group, const interconnect& links) {
  detail::require_non_negative("a collective's size", size);
  detail::require_positive("rank_group.ranks", group.ranks);
  detail::require_positive("rank_group.per_domain", group.per_domain);
  const std::int64_t local = (std::min)(group.ranks, group.per_domain);
  const std::int64_t domains = detail::divide_up(group.ranks, local);
  const bool exchange = operation == collective::all_to_all;
  const int passes = operation == collective::all_reduce ? 2 : 1;
  const auto hops = [&](std::int64_t members) {
    return exchange
               ? 1
               : passes * static_cast<int>(std::bit_width(static_cast<std::uint64_t>(members - 1)));
  };

  collective_time time;
  if (local > 1) {
    detail::require_positive("the scale-up bandwidth", links.scale_up.bandwidth);
    const data_size sent = passes * size * (local - 1) / (exchange ? group.ranks : local);
    time.scale_up = sent / links.scale_up.bandwidth;
    time.latency += hops(local) * links.scale_up.latency;
  }
  if (domains > 1) {
    detail::require_positive("the scale-out bandwidth (nics x nic_speed)",
                             links.scale_out.bandwidth);
    time.scale_out_traffic = exchange ? size * (group.ranks - local) / group.ranks
                                      : passes * size / local * (domains - 1) / domains;
    time.scale_out = time.scale_out_traffic / links.scale_out.bandwidth;
    time.latency += hops(domains) * links.scale_out.latency;
  }
  return time;
}

}  // namespace plenum

#pragma once

// The usual losses. Count each once: a workload's intensity is useful work only, and its ceiling
// already holds its reserve.

#include <type_traits>

#include "plenum/capacity/kinds.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/capacity/loss.hpp"

namespace plenum {
namespace detail {

/// What a scheduler hands out, and so what is lost along with an allocation or a node.
using allocatable = kind_set<kind::gpus_t, kind::cores_t, kind::host_memory_t>;

template <class Q>
constexpr Q share_of(const char* field, fraction share, Q left) {
  require_share(field, share);
  return left * share;
}

}  // namespace detail

/// Nodes that are down, drained or being upgraded.
struct maintenance {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "maintenance";
  using lowers = detail::allocatable;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("maintenance.share", share, left);
  }
};

/// Allocations whose work is thrown away.
struct failed_jobs {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "failed jobs";
  using lowers = detail::allocatable;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("failed_jobs.share", share, left);
  }
};

/// Free capacity in pieces that no waiting job fits.
struct fragmentation {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "fragmentation";
  using lowers = detail::allocatable;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("fragmentation.share", share, left);
  }
};

/// Free capacity held back until a large job can start all at once.
struct gang_waits {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "gang-scheduling waits";
  using lowers = detail::allocatable;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("gang_waits.share", share, left);
  }
};

/// Allocations that sit idle while their data moves in or out.
struct data_staging {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "data staging";
  using lowers = detail::allocatable;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("data_staging.share", share, left);
  }
};

/// Capacity set aside for other uses: a share of all of it, and fixed amounts on top.
struct reserved_capacity {
  fraction share{};
  gpu_count gpus{};
  core_count cores{};

  static constexpr const char* name = "reserved capacity";
  /// The other losses come and go, but no job can ever gather what is reserved.
  using lowers = kind_set<kind::gpus_t, kind::cores_t, kind::host_memory_t, kind::gang_size_t>;

  /// Its `share` of what the losses before it left, plus the fixed GPUs or cores.
  template <class Q>
  [[nodiscard]] constexpr Q lost(Q left) const {
    detail::require_non_negative("reserved_capacity.gpus", gpus);
    detail::require_non_negative("reserved_capacity.cores", cores);
    Q taken = detail::share_of("reserved_capacity.share", share, left);
    if constexpr (std::is_same_v<Q, gpu_count>) taken += gpus;
    if constexpr (std::is_same_v<Q, core_count>) taken += cores;
    return taken;
  }
};

/// A share of one kind, under a name of your own; see `loss_of`.
template <resource_kind K>
struct kind_loss {
  label name;
  fraction share;

  using lowers = kind_set<K>;

  /// Its `share` of what the losses before it left.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("loss_of's share", share, left);
  }
};

/// `loss_of(kind::storage_read, "rebuilds", 10_pct)`.
template <resource_kind K>
[[nodiscard]] constexpr kind_loss<K> loss_of(K /*kind*/, label name, fraction share) {
  return {name, share};
}

}  // namespace plenum

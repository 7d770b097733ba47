#pragma once

// The kinds that an outlook follows, as a plain array: its inner loops need no bundle's type.

#include <algorithm>
#include <array>
#include <cstddef>

#include "plenum/capacity/kinds.hpp"
#include "plenum/workloads/broken_promises.hpp"

namespace plenum::detail {

template <class... Kinds>
struct kind_columns {
  static constexpr std::size_t size = sizeof...(Kinds);
  static constexpr std::array<const kind_info*, size> infos{&kind_info_of<Kinds>...};

  template <class K>
  static constexpr std::size_t at = index_of<K, Kinds...>;

  template <class Bundle>
  static std::array<slot, size> slots_of(const Bundle& amounts) {
    return {slots::get<Kinds>(amounts)...};
  }
};

/// Those that can grow. A rack's own limits do not, as racks are filled alike.
using growing_kinds = kind_columns<
    kind::gpus_t, kind::cores_t, kind::host_memory_t, kind::gpu_memory_t, kind::gang_size_t,
    kind::broken_promises_t, kind::scale_up_size_t, kind::east_west_t, kind::north_south_t,
    kind::fabric_ports_t, kind::storage_capacity_t, kind::storage_read_t, kind::storage_write_t,
    kind::storage_iops_t, kind::metadata_rate_t, kind::power_t, kind::power_swing_t,
    kind::cooling_t, kind::air_cooling_t, kind::liquid_cooling_t, kind::airflow_t, kind::racks_t>;

using kind_slots = std::array<slot, growing_kinds::size>;
using kind_amounts = std::array<double, growing_kinds::size>;

inline kind_amounts amounts_in(const kind_slots& from) {
  kind_amounts amounts{};
  std::ranges::transform(from, amounts.begin(), &slot::value);
  return amounts;
}

/// As bundles add and scale: `sum += more * factor`.
inline void add_scaled(kind_amounts& sum, const kind_amounts& more, double factor) {
  if (factor <= 0) return;
  for (std::size_t k = 0; k < growing_kinds::size; ++k) {
    const bool adds = growing_kinds::infos[k]->rule == kind_rule::total;
    sum[k] = adds ? sum[k] + more[k] * factor : (std::max)(sum[k], more[k]);
  }
}

}  // namespace plenum::detail

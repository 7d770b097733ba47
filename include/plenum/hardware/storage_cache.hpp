#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What a full cache does with new data.
enum class eviction : unsigned char {
  never,               ///< It keeps what it has, which is best for data that is read in passes.
  least_recently_used  ///< As the page cache does.
};

/// A node's cache of a dataset that is read in passes, each in a new random order.
struct dataset_cache {
  data_size size = detail::required<data_size>;  ///< On one node.
  /// Locality: the dataset is cut into so many fixed parts, and a node only ever reads from one.
  /// With 1, any node may read anything; with as many as there are nodes, their caches add up.
  std::int64_t shards = 1;
  plenum::eviction eviction = eviction::never;
  std::optional<double> passes{};  ///< If given, the first one misses; if not, the cache is warm.
};

/// The share of reads that the cache serves. If it holds a share c of a shard and never evicts,
/// that is c. Under LRU a sample is a hit only if it comes late in one pass and early in the next:
/// with x and y of each pass between its two reads, 1 - (1 - x)(1 - y) of the shard is touched,
/// which is below c with probability c + (1 - c) ln(1 - c).
[[nodiscard]] constexpr fraction hit_rate_of(data_size dataset, const dataset_cache& cache) {
  detail::require_positive("the size of a dataset", dataset);
  detail::require_non_negative("dataset_cache.size", cache.size);
  detail::require_positive("dataset_cache.shards", cache.shards);
  detail::require_positive("dataset_cache.passes", cache.passes);
  const double held = (std::min)(1.0, cache.size * cache.shards / dataset);
  const bool churns = cache.eviction == eviction::least_recently_used && held < 1;
  const double warm = churns ? held + (1 - held) * detail::log(1 - held) : held;
  const double later_passes = cache.passes ? 1 - 1 / *cache.passes : 1;
  return fraction{(std::max)(warm, 0.0) * (std::max)(later_passes, 0.0)};
}

}  // namespace plenum

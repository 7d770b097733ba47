#pragma once

// One stable sort for every element type: each std::stable_sort of its own is slow to compile.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace plenum::detail {

/// A key, and what goes with it.
using keyed_count = std::pair<double, std::int64_t>;

/// Equal keys keep their order.
inline void sort_keys(std::vector<keyed_count>& keys) {
  std::stable_sort(keys.begin(), keys.end(),
                   [](const keyed_count& a, const keyed_count& b) { return a.first < b.first; });
}

/// Least `key(item)` first, and stable: for several keys, sort by the least important first.
template <class T, class Key>
void sort_by(std::vector<T>& items, Key key) {
  std::vector<keyed_count> keys;
  keys.reserve(items.size());
  bool in_order = true;
  for (const T& item : items) {
    const auto value = static_cast<double>(key(item));
    in_order = in_order && (keys.empty() || keys.back().first <= value);
    keys.emplace_back(value, std::ssize(keys));
  }
  if (in_order) return;
  sort_keys(keys);
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const keyed_count& each : keys)
    sorted.push_back(std::move(items[static_cast<std::size_t>(each.second)]));
  items = std::move(sorted);
}

}  // namespace plenum::detail

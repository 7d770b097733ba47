#pragma once

// One stable sort for every element type. A std::stable_sort for each is slow to compile, and that
// of libstdc++ 12 draws a deprecation warning from clang 19.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace plenum::detail {

/// A key, and what goes with it.
using keyed_count = std::pair<double, std::int64_t>;

/// By key, and equal keys by their counts.
inline void sort_keys(std::vector<keyed_count>& keys) { std::sort(keys.begin(), keys.end()); }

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

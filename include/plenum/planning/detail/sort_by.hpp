#pragma once

// One stable sort for every type: the standard one is compiled anew for each type and key.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace plenum::detail {

/// Positions, least key first. Those with equal keys keep their order.
inline std::vector<std::size_t> stable_order(const std::vector<double>& keys) {
  std::vector<std::size_t> order(keys.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::stable_sort(order.begin(), order.end(),
                   [&keys](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  return order;
}

/// Least key first, and stable: for several keys, sort by the least important first.
template <class Item, class Key>
void sort_by(std::vector<Item>& items, Key key) {
  std::vector<double> keys;
  keys.reserve(items.size());
  for (const Item& each : items) keys.push_back(static_cast<double>(key(each)));
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const std::size_t i : stable_order(keys)) sorted.push_back(std::move(items[i]));
  items.swap(sorted);
}

}  // namespace plenum::detail

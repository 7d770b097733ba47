#pragma once

#include <vector>

namespace plenum::detail {

/// Reuses `push_back`, where `insert` would compile its code for the middle anew for each type.
/// The two lists must be different ones.
template <class T>
void append_all(std::vector<T>& items, const std::vector<T>& more) {
  for (const T& each : more) items.push_back(each);
}

}  // namespace plenum::detail

#pragma once

namespace plenum {

/// An estimate, with how far off it may be. Whatever holds one says what its ends stand for.
template <class T>
struct estimate_range {
  T low{};
  T expected{};
  T high{};
};

}  // namespace plenum

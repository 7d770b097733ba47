#pragma once

#include "plenum/capacity/bundle.hpp"

namespace plenum::kind {

/// Classes of work whose promise no number of these nodes keeps, so that a plan that holds one
/// never passes as fitting. The class's own sizing says why.
struct broken_promises_t : basic_kind<broken_promises_t, double, domain::compute> {
  static constexpr const char* name = "promises that no size keeps";
};
inline constexpr broken_promises_t broken_promises;

}  // namespace plenum::kind

#pragma once

#include "plenum/capacity/bundle.hpp"

namespace plenum::kind {

/// Classes of work whose promise no size that they allow keeps on these nodes, so that a plan that
/// holds one fails. The class's own sizing says why.
struct broken_promises_t : basic_kind<broken_promises_t, double, kind_domain::compute> {
  static constexpr const char* name = "promises that no size keeps";
  static constexpr bool never_supplied = true;
};
inline constexpr broken_promises_t broken_promises;

}  // namespace plenum::kind

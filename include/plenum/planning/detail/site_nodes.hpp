#pragma once

#include "plenum/planning/detail/installation.hpp"

namespace plenum::detail {

/// The nodes of a site that names its node. By default there is one, racked as a review would.
inline pool nodes_of_site(const site& place) {
  const node machine = require_known("site.node", place.node);
  return {
      .node = machine,
      .nodes = place.nodes.value_or(1),
      .nodes_per_rack = place.nodes_per_rack.value_or(usual_nodes_per_rack(machine, place.hall)),
      .planned_at = place.planned_at,
      .power_cap = place.power_cap,
      .cabinet = place.cabinet};
}

}  // namespace plenum::detail

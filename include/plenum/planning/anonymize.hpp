#pragma once

// Pseudonyms, so that a review can be shared.

#include "plenum/planning/detail/anonymizer.hpp"

namespace plenum {

/// Replaces the names of users, accounts, programmes, classes, nodes, served models, series,
/// planned work, scenarios, holdings and files by numbered pseudonyms, and those of partitions and
/// tiers, which often are a group's. Drops job names, the site's name, operators' remarks and the
/// titles of unread columns. Every measure keeps its value. The names of equipment stay.
inline void anonymize(evidence& seen, site& place) {
  detail::anonymizer names(place);
  names.hide(seen.jobs);
  names.hide(seen.inventory);
  names.hide(seen.downtime);
  names.hide(seen.queue);
  names.hide(seen.metrics);
  names.hide(seen.requests);
  names.hide(seen.series);
  names.hide(place);
}

}  // namespace plenum

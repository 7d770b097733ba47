#pragma once

// Places where work can run, and their supply in total.

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "plenum/cost/data_tariff.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/planning/capacity_source.hpp"

namespace plenum {

/// Like GPUs at one site or in one cloud region. One that holds none can still hold data.
struct venue {
  capacity_source source{};  ///< Only its `usage` price counts: `holding` is paid either way.
  plenum::node node{};       ///< One server or instance.
  label jurisdiction{};
  std::vector<label> security{};  ///< The standards that it meets.
  std::vector<label> software{};  ///< What runs there, and is licensed to.
  duration ready_in{};
  std::optional<bandwidth> link{};      ///< To other venues.
  std::optional<data_tariff> egress{};  ///< For data that leaves it; free if absent.

  /// What work can have at once: the GPUs held, or the quota. Absent if there is no limit.
  [[nodiscard]] std::optional<gpu_count> gpus() const {
    return source.is_held() ? source.held : source.quota;
  }
};

/// What venues are totalled by. A generation is the name of a node's accelerator.
enum class venue_grouping : unsigned char { provider, region, jurisdiction, generation };

/// The supply of some venues. No one job can count on it: unlike pools do not add.
struct venue_total {
  label name{};
  gpu_count gpus{};
  gpu_count effective{};   ///< In GPUs of speed 1, with lost work taken off.
  bool unlimited = false;  ///< It also has a venue without a quota, which the counts leave out.
};

namespace detail {

inline void check(const venue& place) {
  check(place.source);
  check(place.node);
  require_non_negative("venue.ready_in", place.ready_in);
  require_positive("venue.link", place.link);
}

inline label venue_group_of(const venue& place, venue_grouping by) {
  if (by == venue_grouping::provider) return place.source.provider;
  if (by == venue_grouping::region) return place.source.region;
  return by == venue_grouping::jurisdiction ? place.jurisdiction : place.node.gpu.name;
}

}  // namespace detail

/// In order of first appearance.
[[nodiscard]] inline std::vector<venue_total> venue_totals_of(std::span<const venue> venues,
                                                              venue_grouping by) {
  std::vector<venue_total> totals;
  for (const venue& place : venues) {
    detail::check(place);
    const label name = detail::venue_group_of(place, by);
    auto total = std::ranges::find_if(
        totals, [&name](const venue_total& each) { return each.name == name.view(); });
    if (total == totals.end()) total = totals.insert(total, {name});
    total->gpus += place.gpus().value_or(0_gpu);
    total->effective += place.gpus().value_or(0_gpu) * place.source.yield();
    total->unlimited = total->unlimited || !place.gpus();
  }
  return totals;
}

}  // namespace plenum

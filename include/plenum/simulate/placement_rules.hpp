#pragma once

// Models of `placement_rule`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "plenum/simulate/policy_parts.hpp"

namespace plenum {
namespace detail {

/// Every offer holds a piece, so no more than `pieces` of them need to be in order.
template <class Key>
void rank_by(std::span<node_offer> offers, std::int64_t pieces, Key key) {
  if (pieces == 1) {
    std::iter_swap(offers.begin(), std::ranges::min_element(offers, {}, key));
  } else if (!std::ranges::is_sorted(offers, {}, key)) {
    std::ranges::partial_sort(offers, offers.begin() + (std::min)(pieces, std::ssize(offers)), {},
                              key);
  }
}

/// Cores decide only between nodes that have no units to give.
inline auto fullness(const node_offer& offer) {
  return std::tuple(offer.free_units, offer.free_units == 0 ? offer.free_cores.base : 0,
                    offer.node);
}

/// Neighbouring offers that belong together.
struct offer_run {
  std::span<node_offer> offers;
  std::int64_t pieces;
  std::int64_t free_units;
};

/// Best fit over runs of offers: the smallest run that holds the rest of the job, or else the
/// largest, and so on. Within a run, the fullest nodes come first.
template <class Together>
void rank_runs(std::span<node_offer> offers, std::int64_t pieces, Together together) {
  std::vector<offer_run> runs;
  for (std::size_t first = 0, last = 0; first < offers.size(); first = last) {
    offer_run run{};
    do {
      run.pieces += offers[last].pieces;
      run.free_units += offers[last].free_units;
    } while (++last < offers.size() && together(offers[last - 1], offers[last]));
    run.offers = offers.subspan(first, last - first);
    runs.push_back(run);
  }
  std::vector<node_offer> ranked;
  ranked.reserve(offers.size());
  while (pieces > 0 && !runs.empty()) {
    const auto best = std::ranges::min_element(runs, {}, [pieces](const offer_run& run) {
      return run.pieces >= pieces ? std::tuple(0, run.free_units) : std::tuple(1, -run.free_units);
    });
    rank_by(best->offers, pieces, fullness);
    ranked.insert(ranked.end(), best->offers.begin(), best->offers.end());
    pieces -= best->pieces;
    runs.erase(best);
  }
  for (const offer_run& run : runs)
    ranked.insert(ranked.end(), run.offers.begin(), run.offers.end());
  std::ranges::copy(ranked, offers.begin());
}

}  // namespace detail

/// The fullest nodes that fit, which keeps whole nodes free for large jobs.
struct pack_nodes {
  /// Puts the offers with the fewest free units first.
  static void rank(std::span<node_offer> offers, std::int64_t pieces) {
    detail::rank_by(offers, pieces, [](const node_offer& o) { return detail::fullness(o); });
  }
};

/// The emptiest nodes, as Slurm's `CR_LLN` and Kubernetes' default do.
struct spread_nodes {
  /// Puts the offers with the most free units first, then those with the most free cores.
  static void rank(std::span<node_offer> offers, std::int64_t pieces) {
    detail::rank_by(offers, pieces, [](const node_offer& offer) {
      return std::tuple(-offer.free_units, -offer.free_cores.base, offer.node);
    });
  }
};

/// The nodes with the lowest numbers that fit.
struct first_fit_nodes {
  /// Leaves the offers in node order.
  static void rank(std::span<node_offer> offers, std::int64_t pieces) {
    detail::rank_by(offers, pieces, [](const node_offer& offer) { return offer.node; });
  }
};

/// As few leaf switches as hold the job, and the tightest such. No job waits for a better spot.
struct fewest_switches {
  /// Orders the offers switch by switch, each switch's fullest nodes first.
  static void rank(std::span<node_offer> offers, std::int64_t pieces) {
    detail::rank_runs(offers, pieces, [](const node_offer& a, const node_offer& b) {
      return a.leaf_switch == b.leaf_switch;
    });
  }
};

/// Slurm's choice where it knows no topology: best fit over runs of consecutive nodes.
struct consecutive_nodes {
  /// Orders the offers run by run, each run's fullest nodes first.
  static void rank(std::span<node_offer> offers, std::int64_t pieces) {
    detail::rank_runs(offers, pieces, [](const node_offer& a, const node_offer& b) {
      return a.node + 1 == b.node;
    });
  }
};

}  // namespace plenum

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "plenum/simulate/detail/node_plan.hpp"

namespace plenum {
namespace detail {
class event_loop;
}  // namespace detail

/// How `scheduling_pass::reserve` keeps nodes for a job.
struct reserve_options {
  std::optional<duration> window{};  ///< A job that would start later than this keeps nothing.
  duration resolution{};             ///< If above zero, both ends are rounded down to it.
  bool whole_nodes = false;          ///< Even for one GPU. Ignored where units are pooled.
  /// If above zero, running jobs are taken to end in batches: the first reaches this far, and each
  /// next one twice as far. The first reservation of a pass sets it for all.
  duration precision{};
};

/// What a `backfill_rule` sees and does. Jobs are named by their position in the queue, which holds
/// for the whole pass. Nothing that it is asked to do can oversubscribe a node. The simulator
/// makes one for each call of a rule.
class scheduling_pass {
 public:
  /// The simulated time.
  [[nodiscard]] duration now() const { return duration{state_.now}; }
  /// One more than the last position.
  [[nodiscard]] std::size_t size() const { return state_.queue.size(); }
  /// Whether a job came, or nodes were given back, since the last pass.
  [[nodiscard]] bool changed() const { return state_.arrived || state_.freed; }
  /// Whether a job waits at this position, is admitted, and could run on the nodes that are up.
  [[nodiscard]] bool eligible(std::size_t at) { return at < size() && state_.eligible(at); }
  /// The job at an eligible position.
  [[nodiscard]] const cluster_job& job(std::size_t at) const {
    detail::require(at < size() && state_.queue[at].waits(), "the position", at, "a waiting job's");
    return *state_.slot_at(at).job;
  }
  /// Whether a job waits at this position and would fit in what is free, were nothing reserved.
  [[nodiscard]] bool has_room(std::size_t at) const {
    return at < size() && state_.queue[at].waits() && state_.has_room(state_.queue[at].shape);
  }
  /// Whether any job does.
  [[nodiscard]] bool any_has_room() const { return state_.any_has_room(); }

  /// Starts the job if it is eligible and fits beside all that this pass has reserved.
  bool start(std::size_t at) {
    return eligible(at) && start_on(at, [](std::size_t) { return true; });
  }

  /// Goes through the first `depth` eligible jobs. One that cannot start closes its partition, and
  /// that partition's nodes, to those behind it.
  void start_in_order(std::int64_t depth = (std::numeric_limits<std::int64_t>::max)()) {
    std::vector<std::size_t> closed;
    const auto is_open = [&](std::size_t node) {
      return std::ranges::none_of(closed,
                                  [&](auto p) { return state_.nodes.in_partition(node, p); });
    };
    for (std::size_t at = 0; at < size() && depth > 0; ++at) {
      if (!eligible(at)) continue;
      const std::size_t partition = state_.kind_of(state_.slot_at(at)).partition;
      if (std::ranges::find(closed, partition) != closed.end()) continue;
      --depth;
      if (start_on(at, is_open)) continue;
      if (closed.size() + 1 == state_.nodes.partitions()) return;
      closed.push_back(partition);
    }
  }

  /// Keeps nodes for the job, for the rest of this pass, from the earliest time at which it fits.
  /// Returns that time.
  std::optional<duration> reserve(std::size_t at, const reserve_options& options = {}) {
    if (!eligible(at)) return std::nullopt;
    detail::require_non_negative("reserve_options.precision", options.precision);
    if (!planned_) plan_.reset(state_, options.precision.base);
    planned_ = true;
    const detail::job_slot& slot = state_.slot_at(at);
    const double latest = options.window ? state_.now + options.window->base : detail::infinity;
    const double start = plan_.earliest(state_, slot, latest);
    if (start == detail::infinity) return std::nullopt;
    state_.choose(slot.pieces, detail::cluster_state::all);
    const auto rounded = [step = options.resolution.base](double time) {
      return step > 0 ? std::floor(time / step) * step : time;
    };
    const bool whole = options.whole_nodes && !state_.nodes.pooled();
    for (const auto [index, pieces] : state_.chosen) {
      const detail::node_state& node = state_.nodes[index];
      plan_.shift(index, rounded(start), rounded(start + slot.entry.estimate),
                  whole ? node.capacity : state_.kind_of(slot).taken(pieces, node), -1);
    }
    return duration{start};
  }

  /// Asks for another pass at a later time, if jobs still wait then. Each pass must ask afresh.
  void wake_at(duration time) {
    detail::require(time > now(), "the time to wake at", time, "later than now");
    state_.wake = (std::min)(state_.wake, time.base);
  }

 private:
  friend class easy_backfill;
  friend struct conservative_backfill;
  friend class detail::event_loop;

  scheduling_pass(detail::cluster_state& state, detail::node_plan& plan)
      : state_(state), plan_(plan) {}

  template <class IsOpen>
  bool start_on(std::size_t at, IsOpen is_open) {
    const detail::job_slot& slot = state_.slot_at(at);
    const bool started = state_.try_start(at, [&](std::size_t node, std::int64_t pieces) {
      if (!is_open(node)) return std::int64_t{0};
      return planned_ ? plan_.look(state_, slot, node, state_.now).pieces : pieces;
    });
    if (started && planned_) plan_.shift(state_, slot, state_.now, -1);
    return started;
  }

  detail::cluster_state& state_;
  detail::node_plan& plan_;
  bool planned_ = false;
};

}  // namespace plenum

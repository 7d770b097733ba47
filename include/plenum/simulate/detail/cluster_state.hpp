#pragma once

// The simulated cluster at one instant, and the steps that move a job from the queue onto nodes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/simulate/any_parts.hpp"
#include "plenum/simulate/detail/job_queue.hpp"
#include "plenum/simulate/detail/node_table.hpp"
#include "plenum/simulate/detail/planned_ends.hpp"
#include "plenum/simulate/detail/wait_ledger.hpp"
#include "plenum/simulate/placement_rules.hpp"

namespace plenum::detail {

struct cluster_event {
  /// In the order in which they are taken at one instant.
  enum class type : std::uint8_t {
    job_ends,
    cloud_ends,
    window,
    repair,
    failure,
    requeue,
    overdue
  };
  double time;
  type what;
  std::uint32_t subject;  ///< A slot or a node.
  std::uint32_t spell;    ///< A job's event is void once the job has moved on.

  friend bool operator>(const cluster_event& a, const cluster_event& b) {
    return std::tie(a.time, a.what, a.subject) > std::tie(b.time, b.what, b.subject);
  }
};

/// A job between its arrival and its end. Slots are used again, so memory follows the queue.
struct job_slot {
  const cluster_job* job = nullptr;
  queue_entry entry{};
  std::size_t kind = 0;
  std::int64_t pieces = 0;
  std::vector<held_pieces> held{};  ///< Its nodes, or while it waits those booked for it.
  double booked = infinity;         ///< The start that conservative backfilling promised.
  double started = 0;
  double staging = 0;
  double remaining = 0;  ///< Run time that no checkpoint has saved.
  std::uint32_t spell = 0;
  std::int64_t fruitless = 0;  ///< Failures since it last saved any work.
  wait_account wait{};
};

/// What a job took from a node or gave back.
struct node_change {
  std::size_t node;
  node_room amount;
  double planned_end;
};

struct cluster_state {
  node_table nodes;
  any_order order;
  std::optional<any_admission> admission;
  any_placement placement;
  std::span<const cluster_job> jobs;
  bool packs = placement.get_if<pack_nodes>() != nullptr;
  job_schedule result{};
  job_queue queue{};
  wait_ledger ledger{};
  std::vector<job_slot> slots{};
  planned_ends running{};  ///< Tagged with their slots.
  std::priority_queue<cluster_event, std::vector<cluster_event>, std::greater<>> events{};
  std::vector<node_offer> offers{};
  std::vector<held_pieces> chosen{};
  std::vector<node_change> journal{};
  std::uint64_t epoch = 1;  ///< Goes up when the journal no longer tells all that has changed.
  double now = 0;
  double wake = infinity;
  double next_window = infinity;  ///< No window is open, or opens, before this.
  bool freed = false;             ///< Since the last pass, nodes were given back.
  bool upset = false;             ///< Since the last pass, something happened that no plan foresaw.
  bool arrived = false;           ///< Since the last pass, a job joined the queue.

  [[nodiscard]] job_slot& slot_at(std::size_t at) { return slots[queue[at].slot]; }
  [[nodiscard]] const piece_kind& kind_of(const job_slot& slot) const {
    return nodes.kind(slot.kind);
  }
  [[nodiscard]] std::size_t index_of(const job_slot& slot) const {
    return static_cast<std::size_t>(slot.job - jobs.data());
  }

  [[nodiscard]] bool has_room(std::size_t shape_index) const {
    const shape_account& shape = ledger.shape(shape_index);
    return nodes.kind(shape.kind).room >= shape.pieces;
  }
  [[nodiscard]] bool any_has_room() const {
    return std::ranges::any_of(ledger.queued(), [this](std::size_t s) { return has_room(s); });
  }

  /// Whether the job at a position waits, is admitted, and could run on the nodes that are up.
  bool eligible(std::size_t at) {
    if (!queue[at].waits()) return false;
    job_slot& slot = slot_at(at);
    return admitted(slot) && kind_of(slot).ceiling >= slot.pieces;
  }

  bool admitted(job_slot& slot) {
    if (!admission) return true;
    const bool admits = admission->admits(*slot.job, duration{now});
    blame(slot, &wait_causes::quota, !admits);
    return admits;
  }

  /// Begins or ends a spell of waiting for a reason that is the job's own.
  void blame(job_slot& slot, wait_cause cause, bool applies) {
    if (applies == (slot.wait.own == cause)) return;
    ledger.close(slot.wait, slot.entry.shape, now);
    ledger.open(slot.wait, slot.entry.shape, applies ? cause : nullptr, now);
  }

  void offer(std::size_t index, std::int64_t pieces, const node_room& free) {
    offers.push_back({static_cast<std::int32_t>(index), nodes[index].leaf_switch, pieces,
                      free.units, core_count{static_cast<double>(free.millicores) * 1e-3}});
  }

  /// Offers the nodes that have room now and will not close, each for at most `most(node, pieces)`.
  /// Returns whether they are enough. `even` says that `most` treats a group's empty nodes alike.
  template <class Most>
  bool gather(job_slot& slot, Most most, bool even = false) {
    const piece_kind& kind = kind_of(slot);
    if (kind.room < slot.pieces) return false;
    const double end = now + slot.entry.estimate;
    std::int64_t draining = 0;
    std::int64_t offered = 0;
    offers.clear();
    // Packing cannot tell a group's empty nodes apart, so it is offered only enough of them; and
    // for a job of one piece, no later node beats an exact fit.
    const bool alike = packs && next_window == infinity;
    const std::int64_t exact_fit = slot.pieces == 1 && kind.piece.units > 0 ? kind.piece.units : -1;
    std::int64_t empty_offered = 0;
    std::uint32_t group = 0;
    nodes.for_each_with_room(kind, [&](std::size_t index) {
      const node_state& node = nodes[index];
      std::int64_t pieces = kind.pieces_in(node.free, node);
      if (end > next_window && node.barred_until(now, end, kind.reservation) > now) {
        draining += pieces;
        return nodes_wanted::all;
      }
      if (std::exchange(group, node.group) != node.group) empty_offered = 0;
      if (pieces = most(index, pieces); pieces > 0) {
        offered += pieces;
        empty_offered += node.is_empty() ? pieces : 0;
        offer(index, pieces, node.free);
      } else if (even && node.is_empty()) {
        empty_offered = slot.pieces;
      }
      if (!alike) return nodes_wanted::all;
      if (pieces > 0 && node.free.units == exact_fit) return nodes_wanted::none;
      return empty_offered < slot.pieces ? nodes_wanted::all : nodes_wanted::in_use;
    });
    blame(slot, &wait_causes::unavailable, kind.room - draining < slot.pieces);
    return offered >= slot.pieces;
  }

  /// Fills `chosen` from the best offers, taking `take(node, pieces)` of what each could give.
  template <class Take>
  bool choose(std::int64_t pieces, Take take) {
    if (offers.size() > 1) placement.rank(offers, pieces);
    chosen.clear();
    for (const node_offer& each : offers) {
      const auto node = static_cast<std::size_t>(each.node);
      const std::int64_t taken = take(node, (std::min)(pieces, each.pieces));
      if (taken > 0) chosen.push_back({node, taken});
      if ((pieces -= taken) == 0) return true;
    }
    return false;
  }

  static std::int64_t all(std::size_t, std::int64_t pieces) { return pieces; }

  /// Starts the job at a position if it fits, with at most `most(node, pieces)` on each node.
  template <class Most>
  bool try_start(std::size_t at, Most most) {
    job_slot& slot = slot_at(at);
    if (!gather(slot, most) || !choose(slot.pieces, all)) return false;
    start(at);
    return true;
  }

  /// Starts the job at a position on the `chosen` nodes.
  void start(std::size_t at) {
    job_slot& slot = begin_attempt(at);
    slot.held = chosen;
    shift(slot, -1);
    running.insert({now + slot.entry.estimate, slot.entry.slot});
    post(now + (slot.staging + slot.remaining), cluster_event::type::job_ends, slot);
    order.started(*slot.job, duration{now});
    if (admission) admission->started(*slot.job, duration{now});
  }

  job_slot& begin_attempt(std::size_t at) {
    job_slot& slot = slot_at(at);
    queue.remove(at);
    ledger.close(slot.wait, slot.entry.shape, now);
    nodes.add_waiting(slot.kind, -1);
    slot.started = now;
    slot.booked = infinity;
    ++slot.spell;
    job_outcome& outcome = result.jobs[index_of(slot)];
    if (outcome.attempts++ == 0) outcome.start = duration{now};
    return slot;
  }

  /// Takes a job's nodes (-1) or gives them back (1).
  void shift(const job_slot& slot, std::int64_t sign) {
    const piece_kind& kind = kind_of(slot);
    for (const held_pieces& part : slot.held) {
      const node_room amount = kind.taken(part.pieces, nodes[part.node]);
      nodes.shift(part.node, amount, sign);
      journal.push_back(
          {part.node, node_room{}.plus(amount, sign), slot.started + slot.entry.estimate});
    }
  }

  void post(double time, cluster_event::type what, const job_slot& slot) {
    events.push({time, what, slot.entry.slot, slot.spell});
  }
};

}  // namespace plenum::detail

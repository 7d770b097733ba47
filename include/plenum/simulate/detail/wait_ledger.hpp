#pragma once

// Puts each second of waiting, and each idle unit, down to its cause. Jobs of one shape wait for
// the same reason, so the clocks are kept by shape and an event costs nothing for each job.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/node_table.hpp"
#include "plenum/simulate/job_schedule.hpp"

namespace plenum::detail {

using wait_cause = duration wait_causes::*;

struct shape_account {
  std::size_t kind = 0;
  std::int64_t pieces = 0;
  std::int64_t units = 0;
  std::int64_t queued = 0;
  wait_causes clock{};
};

/// One job's wait so far.
struct wait_account {
  wait_causes sum{};
  wait_causes opened{};      ///< Its shape's clock when this spell began.
  wait_cause own = nullptr;  ///< A cause that overrides its shape's.
  double since = 0;
};

class wait_ledger {
 public:
  std::size_t shape_of(job_pieces_of_kind cut, const node_table& nodes) {
    const auto [at, is_new] = shape_of_.try_emplace({cut.kind, cut.pieces}, shapes_.size());
    if (is_new)
      shapes_.push_back({cut.kind, cut.pieces, cut.pieces * nodes.kind(cut.kind).piece.units});
    return at->second;
  }

  [[nodiscard]] const shape_account& shape(std::size_t index) const { return shapes_[index]; }
  [[nodiscard]] std::size_t shapes() const { return shapes_.size(); }
  /// The shapes of the jobs in the queue.
  [[nodiscard]] const std::vector<std::size_t>& queued() const { return queued_; }

  void open(wait_account& account, std::size_t index, wait_cause own, double now) {
    shape_account& shape = shapes_[index];
    if (shape.queued++ == 0) {
      queued_.push_back(index);
      shape.clock = {};
    }
    account.opened = shape.clock;
    account.own = own;
    account.since = now;
  }

  void close(wait_account& account, std::size_t index, double now) {
    shape_account& shape = shapes_[index];
    if (--shape.queued == 0) std::erase(queued_, index);
    if (account.own != nullptr) {
      account.sum.*account.own += duration{now - account.since};
      return;
    }
    for (const wait_cause cause : {&wait_causes::capacity, &wait_causes::placement,
                                   &wait_causes::policy, &wait_causes::unavailable}) {
      account.sum.*cause += shape.clock.*cause - account.opened.*cause;
    }
  }

  /// Lets time pass with nothing changing. `use` gathers unit-seconds.
  void advance(double seconds, const node_table& nodes, occupancy& use) {
    std::int64_t wanted = 0;
    bool any_fits = false;
    for (const std::size_t index : queued_) {
      shape_account& shape = shapes_[index];
      const piece_kind& kind = nodes.kind(shape.kind);
      shape.clock.*cause_of(shape, kind) += duration{seconds};
      wanted += shape.queued * shape.units;
      any_fits = any_fits || kind.room >= shape.pieces;
    }
    const auto over_time = [seconds](std::int64_t n) { return static_cast<double>(n) * seconds; };
    const unit_totals& totals = nodes.totals();
    const std::int64_t blocked = (std::min)(totals.idle, wanted);
    use.peak = (std::max)(use.peak, totals.installed - totals.idle - totals.closed);
    use.installed += over_time(totals.installed);
    use.allocated += over_time(totals.installed - totals.idle - totals.closed);
    use.unavailable += over_time(totals.closed);
    use.unwanted += over_time(totals.idle - blocked);
    (any_fits ? use.held_back : use.fragmentation) += over_time(blocked);
  }

 private:
  static wait_cause cause_of(const shape_account& shape, const piece_kind& kind) {
    if (kind.room >= shape.pieces) return &wait_causes::policy;
    if (kind.ceiling < shape.pieces) return &wait_causes::unavailable;
    if (shape.units == 0) return &wait_causes::capacity;
    if (kind.free_units >= shape.units) return &wait_causes::placement;
    return kind.free_units + kind.closed_units >= shape.units ? &wait_causes::unavailable
                                                              : &wait_causes::capacity;
  }

  std::vector<shape_account> shapes_;
  std::map<std::pair<std::size_t, std::int64_t>, std::size_t> shape_of_;
  std::vector<std::size_t> queued_;
};

}  // namespace plenum::detail

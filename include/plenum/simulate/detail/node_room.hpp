#pragma once

// Nodes, and the pieces of jobs that fit on them.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"

namespace plenum::detail {

/// Whole numbers, so that giving back what was taken is exact.
struct node_room {
  std::int64_t units = 0;
  std::int64_t millicores = 0;
  std::int64_t mebibytes = 0;

  [[nodiscard]] constexpr node_room plus(const node_room& other, std::int64_t times = 1) const {
    return {units + times * other.units, millicores + times * other.millicores,
            mebibytes + times * other.mebibytes};
  }
  [[nodiscard]] PLENUM_INLINE constexpr bool holds(const node_room& other) const {
    return units >= other.units && millicores >= other.millicores && mebibytes >= other.mebibytes;
  }
};

inline std::int64_t millicores_of(core_count cores) {
  return static_cast<std::int64_t>(std::ceil(cores.base * 1000));
}
inline std::int64_t mebibytes_of(data_size memory) {
  return static_cast<std::int64_t>(std::ceil(memory.base * 0x1p-20));
}

struct closed_time {
  double start;
  double end;
  std::int32_t reservation;  ///< Whose it is, or `nobody`.
};
inline constexpr std::int32_t nobody = -1;

struct node_state {
  node_room free{};
  node_room capacity{};
  std::uint32_t group = 0;
  std::int32_t leaf_switch = 0;
  std::int32_t kept_for = 0;  ///< 0 for everybody, a reservation, or `nobody`.
  bool present = true;
  bool failed = false;
  std::vector<closed_time> windows{};  ///< Those not yet over, the earliest last.

  [[nodiscard]] bool is_empty() const { return free.holds(capacity); }
  [[nodiscard]] bool up() const { return present && !failed; }

  /// The end of the last window that bars a job from [start, end), or `start` if none does.
  [[nodiscard]] double barred_until(double start, double end, std::int32_t reservation) const {
    double until = start;
    for (auto w = windows.rbegin(); w != windows.rend() && w->start < end; ++w) {
      if (w->reservation != reservation) until = (std::max)(until, w->end);
    }
    return until;
  }
};

/// A job is a number of equal pieces: one on each of its nodes, or one for each unit if they are
/// pooled. The counts are kept up to date while jobs of the kind wait.
struct piece_kind {
  node_room piece{};
  std::size_t partition = 0;
  std::int32_t reservation = 0;
  bool exclusive = false;
  bool pooled = false;
  bool counted = false;
  std::int64_t waiting = 0;
  std::int64_t room = 0;     ///< Pieces that fit now.
  std::int64_t ceiling = 0;  ///< Pieces that would fit if the nodes that are up were empty.
  std::int64_t free_units = 0;
  std::int64_t closed_units = 0;      ///< Idle, but down or kept for others.
  std::vector<std::uint64_t> fits{};  ///< A bit for each node that has room.

  [[nodiscard]] PLENUM_INLINE std::int64_t pieces_in(const node_room& free,
                                                     const node_state& node) const {
    if (!free.holds(piece) || (exclusive && !free.holds(node.capacity))) return 0;
    return pooled ? times_in(free) : 1;
  }

  [[nodiscard]] std::int64_t times_in(const node_room& free) const {
    std::int64_t most = piece.units > 0 ? free.units : most_units;
    if (piece.millicores > 0) most = (std::min)(most, free.millicores / piece.millicores);
    if (piece.mebibytes > 0) most = (std::min)(most, free.mebibytes / piece.mebibytes);
    return most;
  }

  [[nodiscard]] node_room taken(std::int64_t pieces, const node_state& node) const {
    return exclusive ? node.capacity : node_room{}.plus(piece, pieces);
  }
};

struct held_pieces {
  std::size_t node;
  std::int64_t pieces;
};

struct job_pieces_of_kind {
  std::size_t kind;
  std::int64_t pieces;
};

}  // namespace plenum::detail

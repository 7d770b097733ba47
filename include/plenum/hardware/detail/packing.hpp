#pragma once

// Bin packing on identical hosts. Hosts in the same state are one group, so the cost does not
// depend on the size of the pool.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum::detail {

inline constexpr std::size_t max_job_shapes = 32;

/// What a host has free, or what a job takes of one.
struct host_room {
  std::int64_t gpus = 0;
  std::int64_t cores = 0;
  std::int64_t bytes = 0;

  [[nodiscard]] constexpr host_room less(const host_room& piece, std::int64_t times) const {
    return {gpus - piece.gpus * times, cores - piece.cores * times, bytes - piece.bytes * times};
  }

  /// For a piece that takes something.
  [[nodiscard]] constexpr std::int64_t holds(const host_room& piece) const {
    const auto by = [](std::int64_t free, std::int64_t each) {
      return each > 0 ? free / each : INT64_MAX;
    };
    return (std::min)({by(gpus, piece.gpus), by(cores, piece.cores), by(bytes, piece.bytes)});
  }
};

/// A job as equal pieces, one on each of its hosts.
struct job_pieces {
  host_room piece{};
  std::int64_t hosts = 1;
  bool runs = true;  ///< If not, no host of the pool could take it, even an empty one.
};

struct host_group {
  host_room free{};
  std::int64_t hosts = 0;
};

/// Fill each host before the next, or give every host its share of each shape.
enum class packing_style : unsigned char { pack, spread };

class host_groups {
 public:
  constexpr explicit host_groups(host_group all) { groups_.push_back(all); }

  [[nodiscard]] constexpr const host_group* begin() const { return groups_.begin(); }
  [[nodiscard]] constexpr const host_group* end() const { return groups_.end(); }

  /// How many more pieces there is room for, with at most `each` on a host.
  [[nodiscard]] constexpr std::int64_t room_for(const host_room& piece,
                                                std::int64_t each = INT64_MAX) const {
    std::int64_t room = 0;
    for (const host_group& group : groups_) {
      room += group.hosts * (std::min)(each, group.free.holds(piece));
    }
    return room;
  }

  /// For a count that there is room for.
  constexpr void place(const host_room& piece, std::int64_t count, packing_style style) {
    if (style == packing_style::pack) return fill(piece, count, INT64_MAX);
    const std::int64_t level = even_level(piece, count);
    const std::int64_t evenly = room_for(piece, level);
    fill(piece, evenly, level);
    fill(piece, count - evenly, 1);
  }

 private:
  /// The most that every host with room can take without exceeding `count` in all.
  [[nodiscard]] constexpr std::int64_t even_level(const host_room& piece,
                                                  std::int64_t count) const {
    std::int64_t high = 0;
    for (const host_group& group : groups_) high = (std::max)(high, group.free.holds(piece));
    return last_count_where([&](std::int64_t each) { return room_for(piece, each) <= count; }, 0,
                            high + 1);
  }

  /// First fit. Only the last group that it reaches is split, into three at most.
  constexpr void fill(const host_room& piece, std::int64_t count, std::int64_t at_most) {
    for (host_group& group : groups_) {
      const std::int64_t each = (std::min)(at_most, group.free.holds(piece));
      if (count == 0) return;
      if (each == 0) continue;
      if (count / each < group.hosts) return split(group, piece, count, each);
      group.free = group.free.less(piece, each);
      count -= each * group.hosts;
    }
  }

  constexpr void split(host_group& group, const host_room& piece, std::int64_t count,
                       std::int64_t each) {
    const std::int64_t partial = count % each != 0 ? 1 : 0;
    bool first = true;
    for (const host_group& part : {host_group{group.free.less(piece, each), count / each},
                                   host_group{group.free.less(piece, count % each), partial},
                                   host_group{group.free, group.hosts - count / each - partial}}) {
      if (part.hosts == 0) continue;
      if (first) {
        group = part;
      } else {
        groups_.push_back(part);
      }
      first = false;
    }
  }

  /// Each shape is placed twice, and adds up to two groups each time.
  bounded_list<host_group, 4 * max_job_shapes + 1> groups_;
};

}  // namespace plenum::detail

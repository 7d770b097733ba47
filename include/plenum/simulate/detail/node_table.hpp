#pragma once

// What is free on each node, and how many pieces of each kind of job would fit.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "plenum/math/rounding.hpp"
#include "plenum/simulate/detail/node_room.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"

namespace plenum::detail {

struct unit_totals {
  std::int64_t installed = 0;
  std::int64_t idle = 0;
  std::int64_t closed = 0;
};

/// Which of the remaining nodes a search needs. `in_use` leaves out this group's empty ones.
enum class nodes_wanted : std::uint8_t { all, in_use, none };

class node_table {
 public:
  explicit node_table(const scheduled_cluster& cluster) {
    std::int32_t switches = 0;
    for (std::uint32_t g = 0; g < cluster.groups.size(); ++g) {
      const node_group& group = cluster.groups[g];
      const node_room capacity{group.units, group.cores ? millicores_of(*group.cores) : plenty,
                               group.memory ? mebibytes_of(*group.memory) : plenty};
      for (std::int64_t i = 0; i < group.nodes; ++i) {
        if (i == 0 || (group.nodes_per_switch > 0 && i % group.nodes_per_switch == 0)) ++switches;
        nodes_.push_back({capacity, capacity, g, switches - 1});
        count(nodes_.size() - 1, 1);
      }
      group_ends_.push_back(nodes_.size());
    }
    empty_.assign((nodes_.size() + 63) / 64, ~std::uint64_t{0});
    pooled_ = cluster.pooled || nodes_.size() == 1;
    for (const node_partition& each : cluster.partitions) {
      partitions_.push_back({std::vector<char>(cluster.groups.size()), each.exclusive});
      for (const std::size_t group : each.groups) partitions_.back().has_group[group] = 1;
    }
    if (partitions_.empty()) partitions_.push_back({std::vector<char>(cluster.groups.size(), 1)});
    for (partition& each : partitions_) find_largest(each);
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t partitions() const { return partitions_.size(); }
  [[nodiscard]] bool pooled() const { return pooled_; }
  [[nodiscard]] const node_state& operator[](std::size_t node) const { return nodes_[node]; }
  [[nodiscard]] const piece_kind& kind(std::size_t index) const { return kinds_[index]; }
  [[nodiscard]] const unit_totals& totals() const { return totals_; }

  [[nodiscard]] bool in_partition(std::size_t node, std::size_t index) const {
    return partitions_[index].has_group[nodes_[node].group] != 0;
  }
  /// Whether the node is up and in the kind's partition.
  [[nodiscard]] bool serves(std::size_t node, const piece_kind& kind) const {
    return nodes_[node].up() && in_partition(node, kind.partition);
  }

  /// Takes (-1) or gives back (1) an amount.
  void shift(std::size_t index, const node_room& amount, std::int64_t sign) {
    node_state& node = nodes_[index];
    const node_room before = node.free;
    const node_room after = before.plus(amount, sign);
    const std::uint64_t bit = std::uint64_t{1} << (index % 64);
    if (node.is_empty() != after.holds(node.capacity)) empty_[index / 64] ^= bit;
    if (!node.up() || node.kept_for != 0)
      return change(index, [&](node_state& n) { n.free = after; });
    node.free = after;
    totals_.idle += sign * amount.units;
    for (const std::size_t each : counted_) {
      piece_kind& kind = kinds_[each];
      if (!in_partition(index, kind.partition)) continue;
      const std::int64_t had = kind.pieces_in(before, node);
      const std::int64_t has = kind.pieces_in(after, node);
      kind.room += has - had;
      kind.free_units += sign * amount.units;
      kind.fits[index / 64] ^= (had > 0) != (has > 0) ? bit : 0;
    }
  }

  /// Every other change to a node goes through here, to keep the counts.
  template <class Change>
  void change(std::size_t node, Change apply) {
    count(node, -1);
    apply(nodes_[node]);
    count(node, 1);
  }

  job_pieces_of_kind cut(const cluster_job& job) {
    const auto index = static_cast<std::size_t>(job.partition);
    const node_room whole{job.size, millicores_of(job.cores), mebibytes_of(job.memory)};
    std::int64_t pieces = pooled_ && job.size > 0 ? job.size : job.nodes;
    if (pieces == 0) pieces = fewest_nodes(whole, partitions_[index].largest);
    // A pooled job's cores and memory are rounded down, or one that fills a node would not fit.
    const auto part = [&](std::int64_t all) {
      return pooled_ && job.size > 0 ? all / pieces : divide_up(all, pieces);
    };
    const node_room piece{part(whole.units), part(whole.millicores), part(whole.mebibytes)};
    const bool exclusive = !pooled_ && (job.exclusive || partitions_[index].exclusive);
    const auto [at, is_new] =
        kind_of_.try_emplace({piece.units, piece.millicores, piece.mebibytes, job.partition,
                              job.reservation, exclusive ? 1 : 0},
                             kinds_.size());
    if (is_new) kinds_.push_back({piece, index, job.reservation, exclusive, pooled_});
    return {at->second, pieces};
  }

  void add_waiting(std::size_t index, std::int64_t jobs) {
    piece_kind& kind = kinds_[index];
    kind.waiting += jobs;
    if (kind.counted) return;
    // Counting a kind afresh visits every node, and keeping it slows every change: keep a few.
    if (counted_.size() >= kinds_kept) {
      std::erase_if(counted_, [&](std::size_t k) {
        kinds_[k].counted = kinds_[k].waiting > 0;
        if (!kinds_[k].counted) kinds_[k].fits = std::vector<std::uint64_t>();
        return !kinds_[k].counted;
      });
    }
    counted_.push_back(index);
    kind.counted = true;
    kind.room = kind.ceiling = kind.free_units = kind.closed_units = 0;
    kind.fits.assign((nodes_.size() + 63) / 64, 0);
    for (std::size_t node = 0; node < nodes_.size(); ++node) count(kind, node, 1);
  }

  /// In node order, for as long as `visit` wants more.
  template <class Visit>
  void for_each_with_room(const piece_kind& kind, Visit visit) const {
    std::size_t sated_words = 0;
    for (std::size_t word = 0; word < kind.fits.size(); ++word) {
      std::uint64_t bits = kind.fits[word] & ~(word < sated_words ? empty_[word] : 0);
      while (bits != 0) {
        const std::size_t node = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
        bits &= bits - 1;
        const nodes_wanted wanted = visit(node);
        if (wanted == nodes_wanted::all) continue;
        if (wanted == nodes_wanted::none) return;
        const std::size_t end = group_ends_[nodes_[node].group];
        sated_words = end == nodes_.size() ? kind.fits.size() : end / 64;
        if (word < sated_words) bits &= ~empty_[word];
      }
    }
  }

 private:
  static constexpr std::int64_t plenty = std::int64_t{1} << 50U;
  static constexpr std::size_t kinds_kept = 16;

  struct partition {
    std::vector<char> has_group;
    bool exclusive = false;
    node_room largest{};
  };

  void find_largest(partition& each) const {
    for (const node_state& node : nodes_) {
      const auto rank = [](const node_room& r) {
        return std::array{r.units, r.millicores, r.mebibytes};
      };
      if (each.has_group[node.group] != 0 && rank(node.capacity) > rank(each.largest))
        each.largest = node.capacity;
    }
  }

  static std::int64_t fewest_nodes(const node_room& whole, const node_room& node) {
    const auto nodes = [](std::int64_t all, std::int64_t each) {
      return all <= each || each == 0 ? 1 : divide_up(all, each);
    };
    return (std::max)({nodes(whole.units, node.units), nodes(whole.millicores, node.millicores),
                       nodes(whole.mebibytes, node.mebibytes)});
  }

  void count(std::size_t index, std::int64_t sign) {
    const node_state& node = nodes_[index];
    if (node.present) {
      totals_.installed += sign * node.capacity.units;
      (node.failed || node.kept_for != 0 ? totals_.closed : totals_.idle) += sign * node.free.units;
    }
    for (const std::size_t kind : counted_) count(kinds_[kind], index, sign);
  }

  void count(piece_kind& kind, std::size_t index, std::int64_t sign) const {
    if (!in_partition(index, kind.partition)) return;
    const node_state& node = nodes_[index];
    if (node.up()) kind.ceiling += sign * kind.pieces_in(node.capacity, node);
    if (!node.up() || (node.kept_for != 0 && node.kept_for != kind.reservation)) {
      if (node.present) kind.closed_units += sign * node.free.units;
      return;
    }
    const std::int64_t pieces = kind.pieces_in(node.free, node);
    kind.room += sign * pieces;
    kind.free_units += sign * node.free.units;
    if (pieces > 0) kind.fits[index / 64] ^= std::uint64_t{1} << (index % 64);
  }

  std::vector<node_state> nodes_;
  std::vector<std::uint64_t> empty_;  ///< A bit for each node.
  std::vector<std::size_t> group_ends_;
  std::vector<partition> partitions_;
  std::vector<piece_kind> kinds_;
  std::map<std::array<std::int64_t, 6>, std::size_t> kind_of_;
  std::vector<std::size_t> counted_;
  unit_totals totals_;
  bool pooled_ = false;
};

}  // namespace plenum::detail

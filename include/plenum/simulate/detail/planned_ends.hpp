#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "plenum/units/detail/check.hpp"

namespace plenum::detail {

struct planned_end {
  double time;
  std::int64_t tag;  ///< The owner's to use: the job's size, or its slot.
};

/// When the running jobs' estimates end, in order. Backfilling walks this at almost every event, so
/// it is kept in short arrays and not in a tree.
class planned_ends {
 public:
  [[nodiscard]] bool empty() const { return blocks_.front().empty(); }
  [[nodiscard]] double first() const { return blocks_.front().front().time; }

  void insert(planned_end end) {
    const auto block = blocks_.begin() + block_of(end.time);
    block->insert(block->begin() + count_before(*block, end.time), end);
    if (std::ssize(*block) < 2 * half_block) return;
    block_list::value_type later(block->begin() + half_block, block->end());
    block->resize(half_block);
    bounds_.insert(bounds_.begin() + (block - blocks_.begin()), {block->back().time, 0});
    blocks_.insert(block + 1, std::move(later));
  }

  /// It must be there.
  void erase(planned_end end) {
    for (auto block = blocks_.begin() + block_of(end.time);; ++block) {
      const auto at = std::find_if(block->begin() + count_before(*block, end.time), block->end(),
                                   [end](planned_end each) { return each.tag == end.tag; });
      if (at == block->end()) continue;
      block->erase(at);
      if (!block->empty() || bounds_.empty()) return;
      bounds_.erase((std::min)(bounds_.begin() + (block - blocks_.begin()), bounds_.end() - 1));
      blocks_.erase(block);
      return;
    }
  }

  /// Visits those later than `time`, the earliest first, while `visit` returns true.
  template <class Visit>
  void after(double time, Visit visit) const {
    for (auto block = blocks_.begin() + block_of(time); block != blocks_.end(); ++block) {
      for (auto at = block->begin() + count_before(*block, time); at != block->end(); ++at) {
        if (at->time > time && !visit(*at)) return;
      }
    }
  }

  /// Visits those at or before `time`, the latest first, while `visit` returns true.
  template <class Visit>
  void back_from(double time, Visit visit) const {
    const double beyond = std::nextafter(time, infinity);
    for (auto block = blocks_.rend() - block_of(beyond) - 1; block != blocks_.rend(); ++block) {
      for (auto at = block->rend() - count_before(*block, beyond); at != block->rend(); ++at) {
        if (!visit(*at)) return;
      }
    }
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& block : blocks_) {
      for (const planned_end& end : block) visit(end.time, static_cast<std::uint32_t>(end.tag));
    }
  }

 private:
  using block_list = std::vector<std::vector<planned_end>>;
  static constexpr std::ptrdiff_t half_block = 32;

  /// A binary search with no branch to mispredict.
  static std::ptrdiff_t count_before(const std::vector<planned_end>& ends, double time) {
    if (ends.empty()) return 0;
    const planned_end* low = ends.data();
    for (std::size_t size = ends.size(); size > 1; size -= size / 2)
      low += static_cast<std::size_t>(low[size / 2 - 1].time < time) * (size / 2);
    return low - ends.data() + static_cast<std::ptrdiff_t>(low->time < time);
  }

  [[nodiscard]] std::ptrdiff_t block_of(double time) const { return count_before(bounds_, time); }

  block_list blocks_ = block_list(1);  ///< None is empty, unless it is the only one.
  std::vector<planned_end> bounds_;    ///< The time that parts each block from the next.
};

}  // namespace plenum::detail

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace plenum::detail {

/// All that a backfill pass needs to pass over a job, side by side in memory.
struct queue_entry {
  double priority = 0;
  double estimate = 0;
  std::int32_t precedence = 0;
  std::uint32_t arrival = 0;
  std::uint32_t slot = 0;
  std::uint32_t shape = 0;

  static constexpr std::uint32_t gone = ~std::uint32_t{0};
  [[nodiscard]] bool waits() const { return slot != gone; }

  friend bool operator<(const queue_entry& a, const queue_entry& b) {
    return std::tie(b.precedence, b.priority, a.arrival) <
           std::tie(a.precedence, a.priority, b.arrival);
  }
};

/// The waiting jobs in order. One that leaves is only marked, so positions hold during a pass.
class job_queue {
 public:
  [[nodiscard]] bool empty() const { return waiting_ == 0; }
  [[nodiscard]] std::size_t size() const { return entries_.size() - front_; }
  [[nodiscard]] const queue_entry& operator[](std::size_t at) const {
    return entries_[front_ + at];
  }

  void add(const queue_entry& entry) {
    entries_.insert(std::upper_bound(first(), entries_.end(), entry), entry);
    ++waiting_;
  }

  /// The position of a waiting job that has this rank.
  [[nodiscard]] std::size_t find(const queue_entry& entry) {
    auto at = std::lower_bound(first(), entries_.end(), entry);
    while (!at->waits()) ++at;
    return static_cast<std::size_t>(at - first());
  }

  void remove(std::size_t at) {
    entries_[front_ + at].slot = queue_entry::gone;
    --waiting_;
  }

  /// Drops the marked entries at the front, and all of them once they are many.
  void tidy() {
    while (front_ < entries_.size() && !entries_[front_].waits()) ++front_;
    if (entries_.size() > waiting_ + waiting_ / 4 + 4) compact();
  }

  template <class Priority>
  void rank(Priority priority_of) {
    compact();
    for (queue_entry& entry : entries_) entry.priority = priority_of(entry);
    if (!std::is_sorted(entries_.begin(), entries_.end()))
      std::sort(entries_.begin(), entries_.end());
  }

 private:
  std::vector<queue_entry>::iterator first() {
    return entries_.begin() + static_cast<std::ptrdiff_t>(front_);
  }

  void compact() {
    std::erase_if(entries_, [](const queue_entry& entry) { return !entry.waits(); });
    front_ = 0;
  }

  std::vector<queue_entry> entries_;
  std::size_t front_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace plenum::detail

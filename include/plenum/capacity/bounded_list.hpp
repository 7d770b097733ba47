#pragma once

#include <array>
#include <cstddef>

#include "plenum/units/detail/check.hpp"

namespace plenum {

namespace detail {

/// Moves `*last` to its place among the sorted values before it, after its equals. <algorithm>'s
/// `rotate` and `upper_bound` would take far longer to compile, for lists this short.
template <class T, class Before>
constexpr void sink_into_order(T* first, T* last, Before before) {
  const T value = *last;
  for (; last != first && before(value, last[-1]); --last) *last = last[-1];
  *last = value;
}

/// Keeps a list that is in the order of `before` so; equal values stay in the order that they came.
template <class List, class Before>
constexpr void insert_sorted(List& list, const typename List::value_type& value, Before before) {
  list.push_back(value);
  sink_into_order(list.begin(), list.end() - 1, before);
}

}  // namespace detail

/// Up to `Capacity` values, held in place: the list that constexpr results are made of.
template <class T, std::size_t Capacity>
class bounded_list {
 public:
  using value_type = T;

  /// One more than `Capacity` is an `input_error`.
  constexpr void push_back(const T& value) {
    detail::require(size_ < Capacity, "the length of a list", size_ + 1, "within its capacity");
    items_[size_++] = value;
  }

  /// As those of `std::vector`, except that an index past the end is an `input_error`.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const T* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const T* end() const { return items_.data() + size_; }
  [[nodiscard]] constexpr T* begin() { return items_.data(); }
  [[nodiscard]] constexpr T* end() { return items_.data() + size_; }

  [[nodiscard]] constexpr const T& operator[](std::size_t index) const {
    detail::require(index < size_, "an index", index, "below the length of the list");
    return items_[index];
  }
  [[nodiscard]] constexpr T& operator[](std::size_t index) {
    detail::require(index < size_, "an index", index, "below the length of the list");
    return items_[index];
  }

 private:
  std::array<T, Capacity> items_{};
  std::size_t size_ = 0;
};

}  // namespace plenum

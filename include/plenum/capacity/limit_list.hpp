#pragma once

#include <algorithm>  // the iterator tags, without the streams of <iterator>
#include <array>
#include <cstddef>
#include <utility>

#include "plenum/capacity/limit.hpp"

namespace plenum {
namespace detail {
struct limit_places;
}  // namespace detail

/// The limits of an assessment. Each kind has a fixed place, so that the compiler can follow it,
/// and the kinds that nothing turned out to need are passed over.
template <std::size_t N>
class limit_list {
 public:
  /// A forward iterator over the limits that are needed.
  class iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = limit;
    using difference_type = std::ptrdiff_t;
    using pointer = const limit*;
    using reference = const limit&;

    constexpr iterator() = default;

    /// As those of any forward iterator.
    constexpr reference operator*() const { return list_->places_[place_]; }
    constexpr pointer operator->() const { return &**this; }
    constexpr iterator& operator++() { return *this = iterator(list_, place_ + 1); }
    constexpr iterator operator++(int) { return std::exchange(*this, iterator(list_, place_ + 1)); }
    friend constexpr bool operator==(iterator a, iterator b) { return a.place_ == b.place_; }

   private:
    friend class limit_list;

    /// At the first needed limit from `place` on.
    constexpr iterator(const limit_list* list, std::size_t place) : list_(list), place_(place) {
      while (place_ < N && !list_->needed_[place_]) ++place_;
    }

    const limit_list* list_ = nullptr;
    std::size_t place_ = N;
  };

  /// Only the kinds that are needed count, so `size()` may be below `N`.
  [[nodiscard]] constexpr iterator begin() const { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const { return {this, N}; }
  [[nodiscard]] constexpr bool empty() const { return begin() == end(); }
  [[nodiscard]] constexpr std::size_t size() const {
    return static_cast<std::size_t>(std::count(needed_.begin(), needed_.end(), true));
  }

 private:
  friend struct detail::limit_places;

  std::array<limit, N> places_;
  std::array<bool, N> needed_{};
};

namespace detail {

struct limit_places {
  template <std::size_t Place, std::size_t N>
  PLENUM_INLINE static constexpr void set(limit_list<N>& list, const limit& value, bool needed) {
    list.places_[Place] = value;
    list.needed_[Place] = needed;
  }

  template <class Visit>
  PLENUM_INLINE static constexpr void visit_if(bool needed, const limit& value, Visit visit) {
    if (needed) [[likely]] {
      visit(value);
    }
  }

  /// Calls `visit` on each limit, without a loop.
  template <std::size_t N, class Visit, std::size_t... Place>
  PLENUM_INLINE static constexpr void each([[maybe_unused]] const limit_list<N>& list,
                                           [[maybe_unused]] Visit visit,
                                           std::index_sequence<Place...> /*places*/) {
    (visit_if(list.needed_[Place], list.places_[Place], visit), ...);
  }

  template <std::size_t N, class Visit>
  PLENUM_INLINE static constexpr void each(const limit_list<N>& list, Visit visit) {
    each(list, visit, std::make_index_sequence<N>{});
  }
};

}  // namespace detail
}  // namespace plenum

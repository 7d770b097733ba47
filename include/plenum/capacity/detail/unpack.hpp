#pragma once

#include <cstddef>
#include <tuple>
#include <utility>

#include "plenum/units/detail/inline.hpp"

namespace plenum::detail {

template <class Function, class Tuple, std::size_t... Index>
PLENUM_INLINE constexpr auto unpack(const Function& function, const Tuple& members,
                                    std::index_sequence<Index...>) {
  return function(std::get<Index>(members)...);
}

/// std::apply, which clang does not inline through.
template <class Function, class... Members>
PLENUM_INLINE constexpr auto unpack(const Function& function,
                                    const std::tuple<Members...>& members) {
  return unpack(function, members, std::index_sequence_for<Members...>{});
}

}  // namespace plenum::detail

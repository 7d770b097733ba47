#pragma once

// Number formats from text that was typed.

#include <cstddef>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plenum/hardware/precision.hpp"
#include "plenum/units/detail/text.hpp"
#include "plenum/units/parse.hpp"

namespace plenum {

/// "bf16" or "FP8". Any other name is an `input_error` that lists those there are.
template <>
[[nodiscard]] inline precision parse<precision>(std::string_view text) {
  for (std::size_t index = 0; index < detail::precision_names.size(); ++index) {
    if (detail::equal_ignoring_case(detail::trim(text), detail::precision_names[index])) {
      return static_cast<precision>(index);
    }
  }
  detail::fail(fmt::format("cannot read {}: a number format is one of {}", detail::quote(text),
                           fmt::join(detail::precision_names, ", ")));
}

}  // namespace plenum

#pragma once

// Entries of the catalogue by a name that was typed. Like units/parse.hpp, it is left out of its
// folder's umbrella.

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "plenum/units/detail/text.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

/// Only the letters and digits of a name, in lower case.
inline std::string bare_name(std::string_view name) {
  std::string bare;
  for (const char typed : name) {
    const char c = to_lower(typed);
    if (is_digit(c) || (c >= 'a' && c <= 'z')) bare += c;
  }
  return bare;
}

}  // namespace plenum::detail

namespace plenum::catalog {

/// The entry of `models`, `systems`, `accelerators` or `switches` with a name, whatever its letter
/// case and punctuation: "dgx-h100" finds "DGX H100". Any other name is an `input_error` that lists
/// those there are.
template <class Entry, std::size_t N>
[[nodiscard]] Entry entry_named(const std::array<Entry, N>& entries, std::string_view name) {
  const std::string wanted = detail::bare_name(name);
  std::string known;
  for (const Entry& entry : entries) {
    if (detail::bare_name(entry.name) == wanted) return entry;
    known.append(known.empty() ? "" : ", ").append(entry.name.view());
  }
  detail::fail(detail::quote(name) + " is not in the catalogue; it must be one of " + known);
}

}  // namespace plenum::catalog

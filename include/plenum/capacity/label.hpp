#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "plenum/units/detail/printable.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum {

/// A name that owns its text, without allocating, so that a model may outlive the file it came
/// from.
class label {
 public:
  static constexpr std::size_t max_size = 63;  ///< In bytes.

  constexpr label() = default;

  /// Text of over `max_size` bytes is an `input_error`.
  constexpr label(const char* text) { assign(text); }  // NOLINT(*-explicit-*): `.name = "solver"`
  template <class Text>
  requires std::is_class_v<Text> && std::is_convertible_v<const Text&, std::string_view>
  constexpr label(const Text& text) {  // NOLINT(*-explicit-*)
    assign(text);
  }

  /// Valid for as long as this label is.
  constexpr operator std::string_view() const { return view(); }  // NOLINT(*-explicit-*)

  /// The same, where no conversion would take place.
  [[nodiscard]] constexpr std::string_view view() const { return {text_.data(), size_}; }

  /// Byte for byte, so letter case counts.
  friend constexpr bool operator==(const label& a, std::string_view b) { return a.view() == b; }

 private:
  [[noreturn]] PLENUM_COLD static void reject(std::string_view text) {
    detail::fail("the name " + detail::quote(text) + " has " + std::to_string(text.size()) +
                 " bytes; shorten it, as names are kept in a fixed space of " +
                 std::to_string(max_size) + " bytes");
  }

  constexpr void assign(std::string_view text) {
    if (text.size() > max_size) reject(text);
    size_ = static_cast<unsigned char>(text.copy(text_.data(), max_size));
  }

  std::array<char, max_size> text_{};
  unsigned char size_ = 0;
};

}  // namespace plenum

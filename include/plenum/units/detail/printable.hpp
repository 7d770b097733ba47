#pragma once

// Which characters of a user's text are safe to show.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace plenum::detail {

struct utf8_character {
  char32_t code;
  std::size_t bytes;
};

/// The first character of a text that is not empty. A byte that starts none reads as NUL.
inline utf8_character first_character(std::string_view text) {
  constexpr utf8_character invalid{0, 1};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const std::size_t bytes = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < bytes) return invalid;
  char32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((static_cast<unsigned char>(next) & 0xc0U) != 0x80) return invalid;
    code = code << 6U | (static_cast<unsigned char>(next) & 0x3fU);
  }
  const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
  if (overlong || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return invalid;
  return {code, bytes};
}

struct code_range {
  char32_t first;
  char32_t last;
};

inline bool is_in(std::span<const code_range> ranges, char32_t code) {
  return code >= ranges.front().first && std::ranges::any_of(ranges, [code](code_range range) {
           return code >= range.first && code <= range.last;
         });
}

/// C0 and C1 controls, line separators, bidirectional controls, and what XML forbids.
inline bool is_control(char32_t code) {
  static constexpr auto ranges = std::to_array<code_range>({{0x7f, 0x9f},
                                                            {0x61c, 0x61c},
                                                            {0x200e, 0x200f},
                                                            {0x2028, 0x202e},
                                                            {0x2066, 0x206f},
                                                            {0xfeff, 0xfeff},
                                                            {0xfff9, 0xfffb},
                                                            {0xfffe, 0xffff}});
  return code < 0x20 || is_in(ranges, code);
}

/// Valid UTF-8 that moves no cursor and reorders no text: what would is shown as '?'.
inline std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    safe.append(is_control(code) ? "?" : text.substr(0, bytes));
    text.remove_prefix(bytes);
  }
  return safe;
}

/// A user's text for a message: printable, in quotes, and cut short if it is long.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return '"' + printable(text) + '"';
  std::size_t end = longest;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
  return '"' + printable(text.substr(0, end)) + "...\"";
}

}  // namespace plenum::detail

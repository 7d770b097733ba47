#pragma once

// Hashing and comparing the short texts of a log's cells, where a library call costs more than the
// work. The hash differs between platforms, so no result may depend on it.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace plenum::detail {

template <class Word>
std::uint64_t word_at(const char* place) {
  Word word = 0;
  std::memcpy(&word, place, sizeof word);
  return word;
}

/// All of a text of at most eight bytes, or else its last eight. Reads may overlap.
inline std::uint64_t last_word(std::string_view text) {
  const std::size_t size = text.size();
  if (size >= 8) return word_at<std::uint64_t>(text.data() + size - 8);
  if (size >= 4) {
    return word_at<std::uint32_t>(text.data()) << 32U |
           word_at<std::uint32_t>(text.data() + size - 4);
  }
  if (size == 0) return 0;
  const auto byte = [&](std::size_t at) { return word_at<std::uint8_t>(text.data() + at); };
  return byte(0) << 16U | byte(size / 2) << 8U | byte(size - 1);
}

inline bool same_text(std::string_view a, std::string_view b) {
  return a.size() == b.size() && last_word(a) == last_word(b) && (a.size() <= 8 || a == b);
}

inline std::uint32_t hash_text(std::string_view text) {
  const auto mix = [](std::uint64_t bits) {
    bits *= 0x9e3779b97f4a7c15U;  // 2^64 over the golden ratio (Knuth, TAOCP 6.4).
    return bits ^ bits >> 32U;
  };
  std::uint64_t hash = mix(text.size());
  for (std::size_t at = 0; at + 8 < text.size(); at += 8) {
    hash = mix(hash ^ word_at<std::uint64_t>(text.data() + at));
  }
  return static_cast<std::uint32_t>(mix(mix(hash ^ last_word(text))));
}

}  // namespace plenum::detail

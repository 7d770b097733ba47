#pragma once

// A row of delimited text as cells, quoted as in RFC 4180 or not at all.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/detail/text_hash.hpp"

namespace plenum::detail {

inline constexpr std::size_t most_fields = 1024;

using cell_list = std::vector<std::string_view>;

/// The text from the start of one cell to the end of a later one of the same row.
inline std::string_view join_cells(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() - first.data()) + last.size()};
}

/// A line with nothing but delimiters, quotes and dashes.
inline bool is_empty_row(std::string_view line) {
  return std::ranges::none_of(line, [](char c) { return is_digit(c) || is_letter(c); });
}

inline void check_field_count(std::size_t count, const line_source& lines, std::int64_t line) {
  if (count > most_fields) lines.fail_at(line, "the row has more fields than the limit of 1024");
}

class cell_splitter {
 public:
  /// Fills `cells` with trimmed views, valid while `row` is and until the next call. Stops soon
  /// after `most_fields`.
  void split(std::string_view row, std::string_view delimiter, cell_list& cells) {
    cells.clear();
    if (row.find('"') != npos) return split_quoted(row, delimiter, cells);
    if (delimiter.size() == 1 && std::endian::native == std::endian::little) {
      row = take_cells_by_words(row, delimiter[0], cells);
    }
    while (cells.size() <= most_fields) {
      const std::size_t end = row.find(delimiter);
      cells.push_back(trim_blanks(row.substr(0, end)));
      if (end == npos) return;
      row.remove_prefix(end + delimiter.size());
    }
  }

 private:
  static constexpr std::size_t npos = std::string_view::npos;

  /// A bit for each of the eight bytes at `place` that is `mark` (Warren, Hacker's Delight, 6-1).
  static std::uint64_t marks_among_eight(const char* place, char mark) {
    constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7fU;
    const std::uint64_t word =
        word_at<std::uint64_t>(place) ^ (0x0101010101010101U * static_cast<unsigned char>(mark));
    const std::uint64_t high_bits = ~(((word & low_bits) + low_bits) | word | low_bits);
    return (high_bits * 0x0002040810204081U) >> 56U;
  }

  /// Finds the marks of 64 bytes before it takes any cell: cells are too short for memchr to pay,
  /// and too unlike for a branch on each word. Returns the rest of the row.
  static std::string_view take_cells_by_words(std::string_view row, char mark, cell_list& cells) {
    const bool has_blanks = row.find(' ') != npos || row.find('\t') != npos;
    std::size_t first = 0;
    for (std::size_t at = 0; at + 8 <= row.size() && cells.size() <= most_fields; at += 64) {
      const std::size_t words = std::min<std::size_t>(8, (row.size() - at) / 8);
      std::uint64_t found = 0;
      for (std::size_t i = 0; i < words; ++i) {
        found |= marks_among_eight(row.data() + at + 8 * i, mark) << (8 * i);
      }
      for (; found != 0; found &= found - 1) {
        const std::size_t end = at + static_cast<std::size_t>(std::countr_zero(found));
        cells.emplace_back(row.data() + first, end - first);
        first = end + 1;
      }
    }
    if (has_blanks) std::ranges::transform(cells, cells.begin(), trim_blanks);
    return row.substr(first);
  }

  /// The cells are laid out in `unquoted_` with their delimiters, so that neighbours can be joined.
  void split_quoted(std::string_view row, std::string_view delimiter, cell_list& cells) {
    unquoted_.clear();
    unquoted_.reserve(row.size());
    while (cells.size() <= most_fields) {
      const std::size_t first = unquoted_.size();
      if (!take_quoted(row, delimiter)) {
        const std::string_view plain = row.substr(0, row.find(delimiter));
        unquoted_ += plain;
        row.remove_prefix(plain.size());
      }
      cells.push_back(trim_blanks(std::string_view(unquoted_).substr(first)));
      if (row.empty()) return;
      unquoted_ += delimiter;
      row.remove_prefix(delimiter.size());
    }
  }

  /// sacct escapes nothing, so a quote that does not enclose a whole cell is part of its text.
  bool take_quoted(std::string_view& row, std::string_view delimiter) {
    const auto is_padding = [&](char c) { return c == ' ' && delimiter.front() != ' '; };
    std::string_view rest = row;
    take_while(rest, is_padding);
    if (!take(rest, '"')) return false;
    const std::size_t first = unquoted_.size();
    while (rest.find('"') != npos) {
      unquoted_ += take_until(rest, '"');
      if (!take(rest, '"')) {
        take_while(rest, is_padding);
        if (!rest.empty() && !rest.starts_with(delimiter)) break;
        row = rest;
        return true;
      }
      unquoted_ += '"';
    }
    unquoted_.resize(first);
    return false;
  }

  std::string unquoted_;
};

}  // namespace plenum::detail

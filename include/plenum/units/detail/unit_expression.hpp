#pragma once

// The meanings of a unit as typed: "kW", "GPU-h", "GB/s", "tokens per second".

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/units/detail/text.hpp"
#include "plenum/units/detail/unit_table.hpp"

namespace plenum::detail {

struct unit_meaning {
  double scale = 1;
  std::uint64_t signature = 0;
  std::string spelling;
};

/// Adds each way in which `word` is a spelling of `unit`, with or without a prefix.
inline void add_meanings(std::string_view word, const unit_entry& unit, bool any_case,
                         std::vector<unit_meaning>& meanings) {
  const auto same = [any_case](std::string_view a, std::string_view b) {
    return any_case ? equal_ignoring_case(a, b) : a == b;
  };
  for (const std::string_view spelling : split_words(unit.spellings)) {
    if (spelling.size() > word.size()) continue;
    const std::string_view typed_prefix = word.substr(0, word.size() - spelling.size());
    if (!same(word.substr(typed_prefix.size()), spelling)) continue;
    if (typed_prefix.empty()) {
      meanings.push_back({unit.scale, unit.dimension->signature, std::string(spelling)});
    }
    for (const std::string_view allowed : split_words(unit.prefixes)) {
      if (!same(typed_prefix, allowed)) continue;
      const double scale = std::ranges::find(unit_prefixes, allowed, &unit_prefix::symbol)->scale;
      meanings.push_back(
          {unit.scale * scale, unit.dimension->signature, std::string(allowed).append(spelling)});
    }
  }
}

/// Letter case counts where it matches a unit as typed, and is ignored where it does not.
inline std::vector<unit_meaning> meanings_of_word(std::string_view word,
                                                  std::span<const unit_entry> own_units) {
  std::vector<unit_meaning> meanings;
  for (const bool any_case : {false, true}) {
    for (const unit_entry& unit : own_units) add_meanings(word, unit, any_case, meanings);
    for (const unit_entry& unit : known_units) add_meanings(word, unit, any_case, meanings);
    if (!meanings.empty()) break;
  }
  return meanings;
}

/// Every product, or quotient, of one meaning from each list.
inline std::vector<unit_meaning> combine(const std::vector<unit_meaning>& so_far,
                                         const std::vector<unit_meaning>& next, bool divides) {
  std::vector<unit_meaning> all;
  for (const unit_meaning& a : so_far) {
    for (const unit_meaning& b : next) {
      if (divides) {
        all.push_back(
            {a.scale / b.scale, a.signature - b.signature, a.spelling + "/" + b.spelling});
      } else {
        all.push_back({a.scale * b.scale, a.signature + b.signature,
                       a.spelling + (a.spelling.empty() ? "" : "-") + b.spelling});
      }
    }
  }
  return all;
}

struct unit_reading {
  std::vector<unit_meaning> meanings;
  std::string_view unknown_word;  ///< Set when there are no meanings.
};

inline constexpr int max_unit_words = 6;

/// Words multiply, and all that follow a "/" or "per" divide: "/GB-month" and "/GB/month" agree.
inline unit_reading read_unit(std::string_view text, std::span<const unit_entry> own_units = {}) {
  std::vector<unit_meaning> meanings(1);
  bool divides = false;
  int words = 0;
  for (const std::string_view part : split_keeping(text, '/')) {
    for (const std::string_view word : split_words(part, " \t-*")) {
      if (word == "/" || equal_ignoring_case(word, "per")) {
        divides = true;
        continue;
      }
      const std::vector<unit_meaning> options = meanings_of_word(word, own_units);
      if (options.empty()) return {{}, word};
      if (++words > max_unit_words) return {{}, text};
      meanings = combine(meanings, options, divides);
    }
  }
  if (trim(text).ends_with('/')) return {{}, text};
  return {std::move(meanings), {}};
}

inline const unit_ladder* find_ladder(std::uint64_t signature) {
  for (const unit_ladder& ladder : unit_ladders) {
    if (ladder.dimension->signature == signature) return &ladder;
  }
  return nullptr;
}

}  // namespace plenum::detail

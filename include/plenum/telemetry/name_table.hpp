#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/units/input_error.hpp"

namespace plenum {

/// A text in a `name_table`. Within one table, equal texts have equal ids.
enum class name_id : std::uint32_t { none = 0 };

/// Holds each distinct text once, so that a record needs four bytes for a name.
class name_table {
 public:
  /// The id of `text`, which is added if it is new. The empty text is `name_id::none`.
  name_id add(std::string_view text) {
    if (text.empty()) return name_id::none;
    if (4 * size() > 3 * slots_.size()) grow();
    const auto hash = hash_of(text);
    slot& place = find(hash, [&](slot s) { return s.hash == hash && (*this)[s.id] == text; });
    if (place.id == name_id::none) place = {hash, append(text)};
    return place.id;
  }

  /// The text as the log had it, valid until the next `add`.
  [[nodiscard]] std::string_view operator[](name_id id) const {
    const auto index = static_cast<std::size_t>(id);
    return {text_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
  }

  /// One more than the greatest id.
  [[nodiscard]] std::size_t size() const { return bounds_.size() - 1; }

 private:
  struct slot {
    std::uint32_t hash = 0;
    name_id id = name_id::none;
  };

  /// Texts that differ only in the last character get neighbouring slots, so that a run of job ids
  /// misses the processor's cache once in ten.
  static std::uint32_t hash_of(std::string_view text) {
    const std::size_t stem = std::hash<std::string_view>{}(text.substr(0, text.size() - 1));
    return static_cast<std::uint32_t>(stem + static_cast<unsigned char>(text.back()));
  }

  /// Linear probing: the first slot that is free or matches.
  template <class Matches>
  slot& find(std::uint32_t hash, Matches matches) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].id != name_id::none && !matches(slots_[at])) at = (at + 1) & mask;
    return slots_[at];
  }

  name_id append(std::string_view text) {
    if (text_.size() + text.size() > std::numeric_limits<std::uint32_t>::max()) {
      detail::fail("the log's distinct names take more than the limit of 4 GiB");
    }
    text_.append(text);
    bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    return static_cast<name_id>(size() - 1);
  }

  void grow() {
    std::vector<slot> old(slots_.empty() ? 64 : 2 * slots_.size());
    old.swap(slots_);
    for (const slot each : old) {
      if (each.id != name_id::none) find(each.hash, [](slot) { return false; }) = each;
    }
  }

  std::string text_;
  std::vector<std::uint32_t> bounds_{0, 0};
  std::vector<slot> slots_;
};

}  // namespace plenum

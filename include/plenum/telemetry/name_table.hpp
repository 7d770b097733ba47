#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/text_hash.hpp"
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
    const auto hash = hash_of(text);
    const auto matches = [&](slot s) {
      return s.hash == hash && detail::same_text((*this)[s.id], text);
    };
    if (4 * size() > 3 * slots_.size()) grow();
    slot& recent = recent_[hash & (recent_.size() - 1)];
    if (matches(recent)) return recent.id;
    slot& place = find(hash, matches);
    if (place.id != name_id::none) return (recent = place).id;
    place = {hash, append(text)};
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
    return detail::hash_text({text.data(), text.size() - 1}) +
           static_cast<unsigned char>(text.back());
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
    if (text_.size() + text.size() > (std::numeric_limits<std::uint32_t>::max)()) {
      detail::fail("the log's distinct names take more than the limit of 4 GiB");
    }
    text_.append(text);
    bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    return static_cast<name_id>(size() - 1);
  }

  void grow() {
    std::vector<slot> old(slots_.empty() ? 64 : 2 * slots_.size());
    old.swap(slots_);
    recent_.assign((std::min)(slots_.size(), most_recent), {});
    for (const slot each : old) {
      if (each.id != name_id::none) find(each.hash, [](slot) { return false; }) = each;
    }
  }

  static constexpr std::size_t most_recent = 8192;

  std::string text_;
  std::vector<std::uint32_t> bounds_{0, 0};
  std::vector<slot> slots_;
  /// Texts that came again, such as users: these stay in the cache when `slots_` outgrows it.
  std::vector<slot> recent_;
};

}  // namespace plenum

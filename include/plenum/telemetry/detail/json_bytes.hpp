#pragma once

// A stream's bytes for a JSON parser, with the line for messages and a bound on what it buffers.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/line_source.hpp"

namespace plenum::detail {

class json_bytes {
 public:
  /// One that is made with no source is the end.
  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    json_bytes* source = nullptr;

    char operator*() const { return source->block_.front(); }
    iterator& operator++() {
      source->advance();
      return *this;
    }
    [[nodiscard]] bool at_end() const { return source == nullptr || source->block_.empty(); }
    bool operator==(const iterator& other) const { return at_end() == other.at_end(); }
  };

  explicit json_bytes(line_source& lines) : lines_(lines), block_(lines.next_block()) {}

  iterator begin() { return {this}; }
  static iterator end() { return {}; }

  /// The parser keeps all that it has read since the last string or number: call this at each.
  void token_taken() { buffered_ = 0; }

  [[nodiscard]] std::int64_t line() const { return line_; }
  [[noreturn]] void fail(const std::string& cause) const { lines_.fail_at(line_, cause); }

 private:
  void advance() {
    if (block_.front() == '\n') ++line_;
    if (block_.front() == '\0') fail("the file holds a zero byte");  // The parser would stop there.
    if (++buffered_ > longest_line) fail("a JSON value is longer than the limit of 1 MiB");
    block_.remove_prefix(1);
    if (block_.empty()) block_ = lines_.next_block();
  }

  line_source& lines_;
  std::string_view block_;
  std::size_t buffered_ = 0;
  std::int64_t line_ = 1;
};

}  // namespace plenum::detail

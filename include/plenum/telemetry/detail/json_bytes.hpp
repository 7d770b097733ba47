#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "plenum/telemetry/detail/line_source.hpp"

namespace plenum::detail {

/// A stream's bytes for nlohmann's parser, with the line for messages, and the limits.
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

  /// `events` has nlohmann's SAX interface.
  template <class Events>
  void parse(Events& events) {
    nlohmann::json::sax_parse(iterator{this}, iterator{}, &events);
  }

  /// The parser keeps all that it has read since the last string or number: call this at each.
  void token_taken() { buffered_ = 0; }

  [[nodiscard]] std::int64_t line() const { return line_; }
  [[noreturn]] void fail(const std::string& cause) const { lines_.fail_at(line_, cause); }

  void check_depth(std::size_t depth) const {
    if (depth > 64) fail("the JSON nests deeper than the limit of 64");
  }

  [[noreturn]] void fail_to_parse(const std::exception& error) const {
    if (block_.empty()) fail("the JSON is cut short");
    std::string_view cause = error.what();
    if (const std::size_t at = cause.find(": "); at < cause.size()) cause.remove_prefix(at + 2);
    fail("not valid JSON: " + printable(cause.substr(0, cause.find("; last read")).substr(0, 200)));
  }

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

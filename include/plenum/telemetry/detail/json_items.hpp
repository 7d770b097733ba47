#pragma once

// A JSON document whose bulk is one long list, read an item at a time.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "plenum/telemetry/detail/line_source.hpp"

namespace plenum::detail {

inline constexpr std::size_t deepest_json_item = 64;
inline constexpr std::size_t most_json_values = 1'000'000;
inline constexpr std::size_t largest_json_item = std::size_t{64} << 20U;

/// A part of a document, with the place of its item for messages. An absent part is null.
class json_part {
 public:
  json_part(const nlohmann::json& value, const std::string& source, std::int64_t line)
      : value_(&value), source_(&source), line_(line) {}

  [[nodiscard]] json_part operator[](const char* key) const {
    static const nlohmann::json absent;
    if (!is_null() && !value_->is_object()) fail_here(quote(key) + " must stand in an object");
    const auto found = value_->find(key);
    return {found == value_->end() ? absent : *found, *source_, line_};
  }

  [[nodiscard]] bool is_null() const { return value_->is_null(); }
  [[nodiscard]] std::int64_t line() const { return line_; }

  /// A string, or a number or flag as written; empty if absent.
  [[nodiscard]] std::string text() const {
    if (value_->is_structured()) fail_here("a list or object stands where a text should");
    if (value_->is_string()) return value_->get<std::string>();
    return is_null() ? "" : value_->dump();
  }

  [[nodiscard]] std::vector<json_part> items() const {
    if (!is_null() && !value_->is_array()) fail_here("something else stands where a list should");
    std::vector<json_part> all;
    for (const nlohmann::json& each : *value_) all.emplace_back(each, *source_, line_);
    return all;
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> texts() const {
    if (!is_null() && !value_->is_object())
      fail_here("something else stands where an object should");
    std::vector<std::pair<std::string, std::string>> all;
    for (auto each = value_->begin(); each != value_->end(); ++each) {
      all.emplace_back(each.key(), json_part(*each, *source_, line_).text());
    }
    return all;
  }

  [[noreturn]] void fail_here(const std::string& cause) const {
    fail(printable(*source_) + ':' + std::to_string(line_) + ": " + cause);
  }

 private:
  const nlohmann::json* value_;
  const std::string* source_;
  std::int64_t line_;
};

/// Hands over each item of the list under `list_key`, with as much of the rest of the document as
/// came before it, and then drops the item.
class json_item_reader {
 public:
  using json = nlohmann::json;
  using item_handler = std::function<void(const json_part& item, const json_part& document)>;

  json_item_reader(std::istream& stream, std::string name, std::string list_key,
                   item_handler on_item)
      : stream_(stream),
        name_(std::move(name)),
        list_key_(std::move(list_key)),
        on_item_(std::move(on_item)) {}

  /// The document without the list's items, valid while this reader is.
  json_part read() {
    refill();
    json::sax_parse(cursor{this}, cursor{}, this);
    return {document_, name_, 1};
  }

  // The parser's events.
  bool null() { return add(nullptr); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const json::binary_t& /*bytes*/) { return true; }  // not in JSON text
  bool start_object(std::size_t /*size*/) { return add(json::object()); }
  bool start_array(std::size_t /*size*/) { return add(json::array()); }
  bool end_array() { return end_object(); }
  bool key(const std::string& name) {
    if (open_.back()->contains(name)) refuse("the key " + quote(name) + " is given twice");
    key_ = name;
    token_bytes_ = 0;
    return true;
  }
  bool end_object() {
    if (open_.back() == list_) list_ = nullptr;
    open_.pop_back();
    return end_value();
  }
  [[nodiscard]] bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                                 const json::exception& /*error*/) const {
    refuse(at_ == block_.size() ? "the JSON is cut short" : "not valid JSON");
  }

 private:
  struct cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    json_item_reader* reader = nullptr;

    char operator*() const { return reader->block_[reader->at_]; }
    cursor& operator++() {
      reader->advance();
      return *this;
    }
    bool operator==(const cursor& /*end*/) const { return reader->at_ == reader->block_.size(); }
  };

  [[noreturn]] void refuse(const std::string& cause) const {
    json_part(document_, name_, line_).fail_here(cause);
  }

  void refill() {
    block_.resize(std::size_t{1} << 16U);
    stream_.read(block_.data(), static_cast<std::streamsize>(block_.size()));
    if (stream_.bad()) refuse("the input could not be read");
    block_.resize(static_cast<std::size_t>(stream_.gcount()));
    at_ = 0;
  }

  void advance() {
    if (block_[at_] == '\0') refuse("the file is binary or UTF-16; save it as UTF-8");
    line_ += block_[at_] == '\n' ? 1 : 0;
    if (++token_bytes_ > longest_line) refuse("a text is longer than the limit of 1 MiB");
    if (++held_.bytes > largest_json_item) refuse("an item is larger than the limit of 64 MiB");
    if (++at_ == block_.size()) refill();
  }

  bool add(json value) {
    if (!open_.empty() && open_.back() == list_) item_line_ = line_;
    if (++held_.values > most_json_values) refuse("an item is past the limit of a million values");
    json* place = &document_;
    if (!open_.empty()) {
      place = open_.back()->is_array() ? &open_.back()->emplace_back() : &(*open_.back())[key_];
    }
    *place = std::move(value);
    if (!place->is_structured()) return end_value();
    if (list_ == nullptr && place->is_array() && key_ == list_key_ && open_.size() <= 2) {
      list_ = place;
      before_list_ = held_;
    }
    open_.push_back(place);
    if (open_.size() > deepest_json_item) refuse("the JSON nests deeper than the limit of 64");
    token_bytes_ = 0;
    return true;
  }

  bool end_value() {
    token_bytes_ = 0;
    if (open_.empty() || open_.back() != list_) return true;
    on_item_({list_->back(), name_, item_line_}, {document_, name_, 1});
    list_->clear();
    held_ = before_list_;
    return true;
  }

  struct amount {
    std::size_t bytes = 0;
    std::size_t values = 0;
  };

  std::istream& stream_;
  std::string name_;
  std::string list_key_;
  item_handler on_item_;
  std::string block_;
  std::size_t at_ = 0;
  std::size_t token_bytes_ = 0;
  std::int64_t line_ = 1;
  std::int64_t item_line_ = 1;
  amount held_;
  amount before_list_;
  json document_;
  std::vector<json*> open_;
  json* list_ = nullptr;
  std::string key_;
};

}  // namespace plenum::detail

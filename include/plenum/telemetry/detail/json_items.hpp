#pragma once

// JSON read as a stream: a document whose bulk is one long list is held an item at a time.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "plenum/telemetry/detail/json_bytes.hpp"

namespace plenum::detail {

inline constexpr std::size_t largest_json_item = std::size_t{128} << 20U;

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

  json_item_reader(line_source& lines, std::string name, std::string list_key, item_handler on_item)
      : bytes_(lines),
        name_(std::move(name)),
        list_key_(std::move(list_key)),
        on_item_(std::move(on_item)) {}

  /// The document without the list's items, valid while this reader is.
  json_part read() {
    bytes_.parse(*this);
    return {document_, name_, 1};
  }

  // The parser's events.
  bool null() { return add(nullptr); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(const std::string& text) { return add(text, text.size()); }
  static bool binary(const json::binary_t& /*bytes*/) { return true; }  // not in JSON text
  bool start_object(std::size_t /*size*/) { return add(json::object()); }
  bool start_array(std::size_t /*size*/) { return add(json::array()); }
  bool end_array() { return end_object(); }
  bool key(const std::string& name) {
    if (open_.back()->contains(name)) refuse("the key " + quote(name) + " is given twice");
    key_ = name;
    held_ += name.size();
    bytes_.token_taken();
    return true;
  }
  bool end_object() {
    if (open_.back() == list_) list_ = nullptr;
    open_.pop_back();
    return end_value();
  }
  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const std::exception& error) {
    bytes_.fail_to_parse(error);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { bytes_.fail(cause); }

  bool add(json value, std::size_t text_size = 0) {
    constexpr std::size_t value_size = 64;
    if (value.is_string() || value.is_number()) bytes_.token_taken();
    if (!open_.empty() && open_.back() == list_) item_line_ = bytes_.line();
    held_ += value_size + text_size;
    if (held_ > largest_json_item) refuse("an item takes more than the limit of 128 MiB");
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
    bytes_.check_depth(open_.size());
    return true;
  }

  bool end_value() {
    if (open_.empty() || open_.back() != list_) return true;
    on_item_({list_->back(), name_, item_line_}, {document_, name_, 1});
    list_->clear();
    held_ = before_list_;
    return true;
  }

  json_bytes bytes_;
  std::string name_;
  std::string list_key_;
  item_handler on_item_;
  std::int64_t item_line_ = 1;
  std::size_t held_ = 0;  // Roughly the bytes that `document_` takes.
  std::size_t before_list_ = 0;
  json document_;
  std::vector<json*> open_;
  json* list_ = nullptr;
  std::string key_;
};

}  // namespace plenum::detail

#pragma once

// Writes, reads or describes a record's JSON. All three follow one list of fields, so they agree.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "plenum/report/detail/record_words.hpp"

namespace plenum::detail {

class record_codec {
 public:
  using json = nlohmann::ordered_json;
  enum class task : std::uint8_t { write, read, describe };

  /// `record` gives the currency and the date, so they must be listed before what needs them.
  /// `format` is that of the JSON.
  record_codec(task what, const decision_record& record, std::string path,
               std::int64_t format = record_format)
      : task_(what), format_(format), record_(record), path_(std::move(path)) {}

  /// One field of the object at hand.
  template <class T>
  record_codec& operator()(const char* key, T& field) {
    const std::size_t length = path_.size();
    json& node = member(key);
    value(node, field);
    path_.resize(length);
    return *this;
  }

  /// Text for people, which a release may reword. The schema says so.
  template <class T>
  record_codec& shown(const char* key, T& field) {
    (*this)(key, field);
    if (task_ == task::describe)
      (*at_.object)["properties"][key]["description"] = "For display only.";
    return *this;
  }

  /// A field that came with a later format. A record of an earlier one leaves it at its default.
  template <class T>
  record_codec& since(std::int64_t format, const char* key, T& field) {
    return format_ < format ? *this : (*this)(key, field);
  }

  /// A time from today, which is written with its date.
  template <class T>
  record_codec& time(const char* key, T& field) {
    dated_ = true;
    (*this)(key, field);
    dated_ = false;
    return *this;
  }

  /// An enumerator, by its place among `words`.
  template <class Enum>
  record_codec& word(const char* key, Enum& field, std::initializer_list<const char*> words) {
    field = static_cast<Enum>(*choose(key, static_cast<std::size_t>(field), words, false));
    return *this;
  }

  template <class Enum>
  record_codec& word(const char* key, std::optional<Enum>& field,
                     std::initializer_list<const char*> words) {
    std::optional<std::size_t> place;
    if (field) place = static_cast<std::size_t>(*field);
    place = choose(key, place, words, true);
    field = place ? std::optional(static_cast<Enum>(*place)) : std::nullopt;
    return *this;
  }

  /// Any struct that has a `list_fields`.
  template <class T>
  void value(json& node, T& object) {
    const frame outer = open(node);
    list_fields(*this, object);
    close(outer);
  }

 private:
  struct frame {
    json* object = nullptr;
    std::vector<std::string_view> keys{};
  };

  [[noreturn]] void refuse(std::string_view problem) const {
    fail(path_ + ": " + std::string(problem));
  }

  frame open(json& node) {
    if (task_ == task::read && !node.is_object()) refuse("an object is expected");
    if (task_ == task::describe) node = {{"type", "object"}, {"additionalProperties", false}};
    return std::exchange(at_, {&node});
  }

  void close(const frame& outer) {
    if (task_ == task::read) {
      for (const auto& item : at_.object->items()) {
        if (std::ranges::count(at_.keys, item.key()) == 0)
          refuse("unknown key " + quote(item.key()));
      }
    }
    at_ = outer;
  }

  json& member(const char* key) {
    json& object = *at_.object;
    at_.keys.emplace_back(key);
    if (task_ == task::read && !object.contains(key)) refuse(quote(key) + " is missing");
    path_.append("/").append(key);
    if (task_ != task::describe) return object[key];
    object["required"].push_back(key);
    return object["properties"][key];
  }

  std::optional<std::size_t> choose(const char* key, std::optional<std::size_t> chosen,
                                    std::initializer_list<const char*> words, bool may_be_null) {
    const std::size_t length = path_.size();
    json& node = member(key);
    if (task_ == task::write && chosen)
      node = std::data(words)[(std::min)(*chosen, words.size() - 1)];
    if (task_ == task::describe) {
      node["enum"] = std::vector<std::string>(words.begin(), words.end());
      if (may_be_null) node["enum"].push_back(nullptr);
    }
    if (task_ == task::read && may_be_null && node.is_null()) {
      chosen.reset();
    } else if (task_ == task::read) {
      const auto* const found =
          std::ranges::find_if(words, [&](const char* w) { return node == w; });
      if (found == words.end())
        refuse(fmt::format("one of {} is expected", fmt::join(words.begin(), words.end(), ", ")));
      chosen = static_cast<std::size_t>(found - words.begin());
    }
    path_.resize(length);
    return chosen;
  }

  template <class T>
  void leaf(json& node, T& field, const char* type, bool is_right) {
    if (task_ == task::write) node = field;
    if (task_ == task::describe) node["type"] = type;
    if (task_ != task::read) return;
    if (!is_right) refuse(fmt::format("a value of type {} is expected", type));
    field = node.get<T>();
  }

  void value(json& node, bool& field) { leaf(node, field, "boolean", node.is_boolean()); }
  void value(json& node, std::string& field) { leaf(node, field, "string", node.is_string()); }
  void value(json& node, std::int64_t& field) {
    leaf(node, field, "integer", node.is_number_integer());
    check_size(node);
  }
  void value(json& node, std::uint64_t& field) {
    leaf(node, field, "integer", node.is_number_unsigned());
  }
  void value(json& node, fraction& field) { value(node, field.base); }

  void value(json& node, double& field) {
    leaf(node, field, "number", node.is_number());
    if (task_ == task::write && !std::isfinite(field)) refuse("the number is not finite");
    check_size(node);
  }

  /// So that every figure that is read can be rounded to an integer.
  void check_size(const json& number) const {
    if (task_ == task::read && std::abs(number.get<double>()) > 1e18)
      refuse("a number of at most 1e18 is expected");
  }

  void value(json& node, money& field) {
    value(node, field.base);
    if (task_ == task::read) field.currency = record_.currency;
  }

  void value(json& node, currency& field) {
    std::optional<std::string> code;
    if (field != currency{}) code = field.code();
    value(node, code);
    if (task_ != task::read) return;
    try {
      field = code ? currency(*code) : currency{};
    } catch (const input_error&) {
      refuse("a code such as USD is expected");
    }
  }

  void value(json& node, duration& field) {
    if (!dated_) return value(node, field.base);
    std::optional<std::string> date;
    if (record_.as_of) date = iso_date(*record_.as_of + field);
    const frame outer = open(node);
    (*this)("from_today_s", field.base)("date", date);
    close(outer);
  }

  template <class T>
  void value(json& node, std::optional<T>& field) {
    if (task_ == task::read) field = node.is_null() ? std::nullopt : std::optional(T{});
    if (task_ == task::describe) field.emplace();
    if (field) value(node, *field);
    if (task_ == task::describe) node["type"] = json::array({node["type"], "null"});
  }

  template <class T>
  void value(json& node, std::vector<T>& items) {
    if (task_ == task::describe) {
      node["type"] = "array";
      return value(node["items"], items.emplace_back());
    }
    if (task_ == task::write) node = json::array();
    if (!node.is_array()) refuse("an array is expected");
    const std::size_t count = task_ == task::read ? node.size() : items.size();
    const std::size_t length = path_.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (task_ == task::read) items.emplace_back();
      path_.append("/").append(std::to_string(i));
      value(node[i], items[i]);
      path_.resize(length);
    }
  }

  task task_;
  std::int64_t format_;
  const decision_record& record_;
  std::string path_;  ///< The file's name, and a JSON pointer into it.
  frame at_;
  bool dated_ = false;
};

}  // namespace plenum::detail

#pragma once

// The top-level keys of a model's config.json, with errors that name the key.

#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plenum/units/detail/text.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

struct config_value {
  enum class type : unsigned char { null, flag, number, text, list, object };

  type is = type::null;
  double number = 0;   ///< 1 or 0, for a flag.
  std::string text{};  ///< As written, unless it is a list or an object.
  std::vector<config_value> items{};
};

class model_config {
 public:
  using type = config_value::type;

  config_value& add(const std::string& key) { return values_[key]; }

  /// Null counts as present: in some keys it means "none", where absence means a default.
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }

  [[nodiscard]] std::optional<std::int64_t> find_count(const std::string& key,
                                                       std::int64_t least = 1) const {
    const config_value* value = find(key);
    return value ? std::optional{count_in(key, *value, least)} : std::nullopt;
  }

  [[nodiscard]] std::int64_t count(const std::string& key, std::int64_t least = 1) const {
    const std::optional<std::int64_t> value = find_count(key, least);
    if (!value) fail(key + " is missing, and this architecture needs it");
    return *value;
  }

  [[nodiscard]] bool flag(const std::string& key, bool absent) const {
    const config_value* value = find(key);
    if (value && value->is != type::flag) refuse(key, *value, "true or false");
    return value ? value->number != 0 : absent;
  }

  [[nodiscard]] std::optional<std::string> find_text(const std::string& key) const {
    const config_value* value = find(key);
    if (value && value->is != type::text) refuse(key, *value, "text");
    return value ? std::optional{value->text} : std::nullopt;
  }

  /// Empty if it is absent.
  [[nodiscard]] std::vector<config_value> list(const std::string& key) const {
    const config_value* value = find(key);
    if (value && value->is != type::list) refuse(key, *value, "a list");
    return value ? value->items : std::vector<config_value>{};
  }

  static std::int64_t count_in(const std::string& key, const config_value& value,
                               std::int64_t least) {
    if (value.is != type::number || value.number != std::floor(value.number) ||
        value.number < static_cast<double>(least) || value.number > 1e7) {
      refuse(key, value, "a whole number from " + std::to_string(least) + " to 10,000,000");
    }
    return static_cast<std::int64_t>(value.number);
  }

  [[noreturn]] static void refuse(const std::string& key, const config_value& value,
                                  const std::string& allowed) {
    const std::string shown = value.is == type::text ? "the text " + quote(value.text) : value.text;
    fail(key + " is " + shown + "; it must be " + allowed);
  }

 private:
  [[nodiscard]] const config_value* find(const std::string& key) const {
    const auto entry = values_.find(key);
    return entry == values_.end() || entry->second.is == type::null ? nullptr : &entry->second;
  }

  std::map<std::string, config_value, std::less<>> values_;
};

}  // namespace plenum::detail

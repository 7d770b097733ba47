#pragma once

// Follows a JSON parser through a model's config.json.

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "plenum/telemetry/detail/model_config.hpp"

namespace plenum::detail {

inline constexpr std::size_t largest_model_config = std::size_t{4} << 20U;
inline constexpr int deepest_model_config = 32;

/// Keeps the top-level values and the items of top-level lists as the parser meets them, so that
/// the large tables of a quantised model cost no memory.
class model_config_events {
 public:
  using type = config_value::type;
  using json = nlohmann::json;

  model_config config;

  bool null() { return add({.text = "null"}); }
  bool boolean(bool flag) { return add({type::flag, flag ? 1.0 : 0.0, flag ? "true" : "false"}); }
  bool number_integer(std::int64_t n) {
    return number_float(static_cast<double>(n), std::to_string(n));
  }
  bool number_unsigned(std::uint64_t n) {
    return number_float(static_cast<double>(n), std::to_string(n));
  }
  bool number_float(double n, const std::string& text) {
    return add({type::number, n, text.substr(0, 40)});
  }
  bool string(const std::string& text) { return add({.is = type::text, .text = text}); }
  static bool binary(const json::binary_t& /*bytes*/) { return true; }  // not in JSON text
  bool start_array(std::size_t /*size*/) { return open({.is = type::list, .text = "a list"}); }
  bool start_object(std::size_t /*size*/) {
    return open({.is = type::object, .text = "an object"});
  }
  bool end_array() { return end_object(); }
  bool end_object() { return --depth_ >= 0; }

  bool key(const std::string& name) {
    if (depth_ > 1) return true;
    if (config.has(name)) fail("the key " + quote(name) + " is given twice");
    value_ = &config.add(name);
    return true;
  }

  static bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                          const json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);  // the exception's own number
    fail("not valid JSON: " + printable(cause.substr(0, cause.find("; last read")).substr(0, 200)));
  }

 private:
  bool add(const config_value& value) {
    if (depth_ == 0 && value.is != type::object) fail("the file must hold one JSON object");
    if (depth_ == 1) *value_ = value;
    if (depth_ == 2 && value_->is == type::list) value_->items.push_back(value);
    return true;
  }

  bool open(const config_value& value) {
    add(value);
    if (++depth_ > deepest_model_config) fail("the file nests deeper than the limit of 32");
    return true;
  }

  int depth_ = 0;
  config_value* value_ = nullptr;  // of the last top-level key
};

inline model_config parse_model_config(std::istream& stream) {
  std::string text(largest_model_config + 1, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (stream.bad()) fail("the file cannot be read");
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.size() > largest_model_config) fail("the file is larger than the limit of 4 MiB");
  if (text.find('\0') != std::string::npos) fail("the file is not UTF-8 text; save it as UTF-8");
  model_config_events events;
  nlohmann::json::sax_parse(text, &events, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return std::move(events.config);
}

}  // namespace plenum::detail

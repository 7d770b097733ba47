#pragma once

// A decision record as JSON. This needs nlohmann/json, so plenum.hpp leaves it out.

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/report/detail/record_fields.hpp"
#include "plenum/telemetry/detail/text_file.hpp"

namespace plenum {
namespace detail {

inline constexpr std::size_t largest_record = 64'000'000;

/// Before parsing, whose time grows with the square of an object's keys.
inline void check_record_shape(std::string_view text, const std::string& name) {
  if (text.size() > largest_record) fail(name + ": a record is at most 64 MB");
  std::vector<int> keys{0};  // Of each array or object that is open.
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;
    if (quoted) continue;
    if (c == '[' || c == '{') keys.push_back(0);
    if ((c == ']' || c == '}') && keys.size() > 1) keys.pop_back();
    if (c == ':' && ++keys.back() > 64) fail(name + ": a record's objects have at most 64 keys");
    if (keys.size() > 33) fail(name + ": a record is nested at most 32 deep");
  }
}

}  // namespace detail

/// In ASCII, whatever the names in it. A byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] inline std::string to_json(decision_record record) {
  using codec = detail::record_codec;
  codec::json root;
  codec(codec::task::write, record, "the record").value(root, record);
  return root.dump(1, ' ', true, codec::json::error_handler_t::replace) + '\n';
}

/// The JSON Schema of what `to_json` writes.
[[nodiscard]] inline std::string record_schema() {
  using codec = detail::record_codec;
  decision_record blank;
  codec::json fields;
  codec(codec::task::describe, blank, "").value(fields, blank);
  fields["properties"]["format"]["const"] = record_format;
  codec::json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                     {"title", "plenum decision record"}};
  schema.update(fields);
  return schema.dump(1) + '\n';
}

/// Reads back all that `to_json` wrote, in this release or an earlier one. It refuses a newer
/// format, over 64 MB, and what is not shaped like a record. Messages call the text `name`.
[[nodiscard]] inline decision_record parse_record(std::string_view text,
                                                  const std::string& name = "the record") {
  using codec = detail::record_codec;
  detail::check_record_shape(text, name);
  codec::json root;
  try {
    root = codec::json::parse(text);
  } catch (const codec::json::exception& error) {
    const std::string_view problem = error.what();
    detail::fail(fmt::format("{}: not a record in JSON:{}", name,
                             detail::printable(problem.substr(problem.find(']') + 1))));
  }
  if (!root.is_object() || !root["format"].is_number_integer() || root["format"] < 1)
    detail::fail(name + ": not a decision record, as it has no format version");
  if (root["format"] > record_format) {
    detail::fail(fmt::format("{}: format {} is newer than this plenum, which reads format {}", name,
                             root["format"].dump(), record_format));
  }
  decision_record record;
  codec(codec::task::read, record, name + ": ", root["format"].get<std::int64_t>())
      .value(root, record);
  return record;
}

/// `parse_record` for a file. Messages name it.
[[nodiscard]] inline decision_record read_record(const std::filesystem::path& path) {
  std::string text;
  std::ifstream file = detail::open_file(path);
  for (std::array<char, 65'536> piece{}; file && text.size() <= detail::largest_record;) {
    file.read(piece.data(), piece.size());
    text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  return parse_record(text, detail::printable(path.string()));
}

}  // namespace plenum

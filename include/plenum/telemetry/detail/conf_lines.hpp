#pragma once

// The syntax of slurm.conf: Key=value pairs, comments, continued lines and included files.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/durations.hpp"
#include "plenum/telemetry/detail/line_source.hpp"

namespace plenum::detail {

struct conf_setting {
  std::string key;
  std::string value;
  std::string place;  ///< "file:line".
  bool used = false;

  [[nodiscard]] bool is(std::string_view name) const { return equal_ignoring_case(key, name); }
  [[nodiscard]] bool says(std::string_view word) const { return equal_ignoring_case(value, word); }

  [[noreturn]] void refuse(const std::string& allowed) const {
    fail(place + ": " + printable(key) + " is " + quote(value) + "; it must be " + allowed);
  }

  [[nodiscard]] std::int64_t count(std::int64_t least = 0,
                                   std::int64_t most = 4'294'967'295) const {
    std::string_view text = value;
    const auto number = take_whole(text);
    if (!number || !text.empty() || *number < least || *number > most)
      refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return *number;
  }

  /// A bare number is in minutes.
  [[nodiscard]] duration time() const {
    const auto parsed = parse_slurm_duration(value, duration{60});
    if (!parsed) refuse("a time, such as 30 (minutes), 12:00:00 or 7-0");
    return *parsed;
  }

  /// The items of a list such as "bf_interval=5,bf_continue".
  [[nodiscard]] std::vector<conf_setting> items() const {
    std::vector<conf_setting> all;
    for (std::string_view item : split_words(value, ", ")) {
      const std::string_view name = take_until(item, '=');
      all.push_back({std::string(name), std::string(item), place});
    }
    return all;
  }
};

using conf_line = std::vector<conf_setting>;

/// The last setting of a key, which is marked as used.
inline conf_setting* use(conf_line& line, std::string_view key) {
  const auto at =
      std::find_if(line.rbegin(), line.rend(), [key](const conf_setting& s) { return s.is(key); });
  if (at == line.rend()) return nullptr;
  at->used = true;
  return &*at;
}

inline std::ifstream open_text(const std::filesystem::path& path,
                               const std::string& asked_at = {}) {
  std::error_code error;
  std::ifstream stream(path, std::ios::binary);
  if (!stream || std::filesystem::is_directory(path, error))
    fail(asked_at + printable(path.string()) + ": the file cannot be opened for reading");
  return stream;
}

class conf_lines {
 public:
  std::vector<conf_line> lines;

  /// Included files are looked for beside `path`.
  void read(std::istream& stream, const std::filesystem::path& path, int depth = 0) {
    line_source source(stream, path.string());
    while (auto text = source.next()) {
      const std::string place = printable(path.string()) + ':' + std::to_string(source.line());
      std::string joined = without_comment(*text);
      while (joined.ends_with('\\')) {
        joined.pop_back();
        if ((text = source.next())) joined += without_comment(*text);
        source.check_length(joined, source.line());
      }
      std::string_view rest = trim(joined);
      if (rest.size() > 8 && equal_ignoring_case(rest.substr(0, 7), "include") &&
          is_blank(rest[7])) {
        if (depth == 10 || ++included_ > 1000)
          source.fail_here("includes go beyond 10 deep or 1,000 files");
        const std::filesystem::path other = path.parent_path() / trim(rest.substr(8));
        std::ifstream included = open_text(other, place + ": ");
        read(included, other, depth + 1);
      } else if (!rest.empty()) {
        lines.emplace_back();
        while (!rest.empty()) lines.back().push_back(take_setting(rest, place));
      }
    }
  }

 private:
  static std::string without_comment(std::string_view text) {
    std::size_t at = text.find('#');
    while (at != std::string_view::npos && at > 0 && text[at - 1] == '\\')
      at = text.find('#', at + 1);
    text = text.substr(0, at);
    return std::string(text.substr(0, text.find_last_not_of(" \t") + 1));
  }

  static conf_setting take_setting(std::string_view& rest, const std::string& place) {
    const std::string_view whole = rest;
    const auto key =
        take_while(rest, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
    take_while(rest, is_blank);
    if (key.empty() || !take(rest, '='))
      fail(place + ": expected Key=value, but found " + quote(whole));
    take_while(rest, is_blank);
    std::string_view value;
    if (take(rest, '"')) {
      if (rest.find('"') == std::string_view::npos) fail(place + ": a quotation is not closed");
      value = take_until(rest, '"');
    } else {
      value = take_while(rest, [](char c) { return !is_blank(c); });
    }
    take_while(rest, is_blank);
    return {std::string(key), std::string(value), place};
  }

  int included_ = 0;
};

}  // namespace plenum::detail

#pragma once

// Slurm's lists of hosts, such as "gpu[01-04,07],rack[1-2]n[1-8]".

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/scan.hpp"

namespace plenum::detail {

inline constexpr std::size_t most_hosts = 1'000'000;
inline constexpr std::size_t longest_host = 255;

/// Each of `stems` followed by each number in a list such as "01-04,07".
inline std::optional<std::vector<std::string>> with_numbers(const std::vector<std::string>& stems,
                                                            std::string_view ranges) {
  std::vector<std::string> numbers;
  do {
    const std::size_t before = ranges.size();
    const auto first = take_whole(ranges);
    const std::size_t width = before - ranges.size();
    const auto last = take(ranges, '-') ? take_whole(ranges) : first;
    if (!first || !last || *last < *first) return std::nullopt;
    if (numbers.size() + static_cast<std::size_t>(*last - *first) >= most_hosts / stems.size())
      return std::nullopt;
    for (std::int64_t n = *first; n <= *last; ++n) {
      const std::string digits = std::to_string(n);
      numbers.push_back(std::string(width - (std::min)(width, digits.size()), '0') + digits);
    }
  } while (take(ranges, ','));
  if (!ranges.empty()) return std::nullopt;
  std::vector<std::string> names;
  names.reserve(stems.size() * numbers.size());
  for (const std::string& stem : stems) {
    for (const std::string& number : numbers) names.push_back(stem + number);
  }
  return names;
}

/// The hosts of the first pattern in `list`, such as "rack[1-2]n[01-08]", which is taken off it.
inline std::optional<std::vector<std::string>> take_pattern(std::string_view& list) {
  std::vector<std::string> names(1);
  while (!list.empty() && list.front() != ',' && list.front() != ' ') {
    const auto text = take_while(list, [](char c) { return c != '[' && c != ',' && c != ' '; });
    if (names.back().size() + text.size() > longest_host) return std::nullopt;
    for (std::string& name : names) name += text;
    if (!take(list, '[')) continue;
    if (list.find(']') == std::string_view::npos) return std::nullopt;
    auto longer = with_numbers(names, take_until(list, ']'));
    if (!longer) return std::nullopt;
    names = std::move(*longer);
  }
  return names;
}

/// Nothing if the list is malformed or too long.
inline std::optional<std::vector<std::string>> expand_hosts(std::string_view list) {
  if (list.find('=') != std::string_view::npos) return std::nullopt;  // a stray quotation mark
  std::vector<std::string> hosts;
  while (!list.empty()) {
    if (take(list, ',') || take(list, ' ')) continue;
    const auto names = take_pattern(list);
    if (!names || hosts.size() + names->size() > most_hosts) return std::nullopt;
    hosts.insert(hosts.end(), names->begin(), names->end());
  }
  return hosts;
}

}  // namespace plenum::detail

#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/host_list.hpp"

namespace plenum::detail {

/// Numbers names as they are met. A number owes nothing to its name, so no guess can be tested.
class pseudonyms {
 public:
  explicit pseudonyms(std::string_view noun) : noun_(noun) {}

  std::string operator()(std::string_view name) {
    if (name.empty()) return {};
    return std::string(noun_) + '-' + std::to_string(number_of(name));
  }

  std::size_t number_of(std::string_view name) {
    return numbers_.try_emplace(std::string(name), numbers_.size() + 1).first->second;
  }

  [[nodiscard]] bool has(const std::string& name) const { return numbers_.contains(name); }

  void replace(std::vector<std::string>& names) {
    for (std::string& name : names) name = (*this)(name);
  }

 private:
  std::string_view noun_;
  std::map<std::string, std::size_t> numbers_;
};

/// For hosts, so that every export's names still match as they did.
class host_pseudonyms {
 public:
  /// An exporter's domain or port is numbered apart from the scheduler's name for the node.
  std::string operator()(std::string_view host) {
    const std::size_t end = host.find_first_of(".:");
    if (end == std::string_view::npos) return nodes_(host);
    return nodes_(host.substr(0, end)) + '.' + domains_(host.substr(end));
  }

  /// Runs of numbers stay ranges, as a list may name thousands. A malformed list is dropped.
  std::string list(std::string_view hosts) {
    std::vector<std::size_t> numbers;
    std::string text;
    for (const std::string& host : expand_hosts(hosts).value_or(std::vector<std::string>{})) {
      if (host.find_first_of(".:") == std::string::npos) {
        numbers.push_back(nodes_.number_of(host));
      } else {
        text += ',' + (*this)(host);
      }
    }
    std::ranges::sort(numbers);
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
      while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
      const std::string from = std::to_string(numbers[first]);
      text += first == last ? ",node-" + from
                            : ",node-[" + from + '-' + std::to_string(numbers[last]) + ']';
    }
    return text.empty() ? text : text.substr(1);
  }

 private:
  pseudonyms nodes_{"node"};
  pseudonyms domains_{"domain"};
};

}  // namespace plenum::detail

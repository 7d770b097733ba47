#pragma once

// Which group an attempt is in.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "plenum/simulate/waits.hpp"
#include "plenum/telemetry/detail/attempt_meter.hpp"

namespace plenum::detail {

inline bool meets(const class_rule& rule, const job_record& attempt, const name_table& names,
                  double size) {
  const auto among = [&names](const std::vector<std::string>& list, name_id name) {
    return list.empty() || std::ranges::find(list, names[name]) != list.end();
  };
  const auto in_name = [&](const std::string& part) {
    return names[attempt.name].find(part) != std::string_view::npos;
  };
  return (!rule.smallest || size >= static_cast<double>(*rule.smallest)) &&
         (!rule.largest || size <= static_cast<double>(*rule.largest)) &&
         (!rule.shortest || *attempt.run_time >= *rule.shortest) &&
         (!rule.longest || *attempt.run_time <= *rule.longest) &&
         among(rule.accounts, attempt.account) && among(rule.users, attempt.user) &&
         among(rule.partitions, attempt.partition) && among(rule.tiers, attempt.qos) &&
         (rule.name_parts.empty() || std::ranges::any_of(rule.name_parts, in_name));
}

inline void check(const class_rule& rule) {
  if (rule.name.empty()) fail("a class of jobs must have a name");
  require(rule.smallest.value_or(0) <= rule.largest.value_or(rule.smallest.value_or(0)),
          "class_rule.smallest", rule.smallest.value_or(0), "at most largest");
  require(rule.shortest.value_or(0_s) <= rule.longest.value_or(duration{infinity}),
          "class_rule.shortest", rule.shortest.value_or(0_s), "at most longest");
}

/// Each account's programme.
inline std::map<std::string_view, std::string_view> programmes_by_account(
    const std::vector<programme>& programmes) {
  std::map<std::string_view, std::string_view> found;
  for (const programme& each : programmes) {
    if (each.name.empty()) fail("a programme must have a name");
    for (const std::string& account : each.accounts) {
      const std::string_view first = found.try_emplace(account, each.name).first->second;
      if (first == each.name) continue;
      fail("account " + quote(account) + " is in both " + quote(first) + " and " +
           quote(each.name) + "; it may be in one programme");
    }
  }
  return found;
}

/// Numbers the groups from 0, as they are met. By node, a group is a whole list of nodes.
class attempt_groups {
 public:
  attempt_groups(const job_log& log, const attempt_meter& meter, log_grouping by,
                 const measure_options& options)
      : log_(log),
        meter_(meter),
        by_(by),
        rules_(options.classes),
        programmes_(programmes_by_account(options.programmes)) {
    for (const class_rule& rule : rules_) check(rule);
  }

  std::size_t of(const job_record& attempt) {
    const std::size_t key = key_of(attempt);
    const auto [known, is_new] = by_key_.try_emplace(key);
    if (!is_new) return known->second;
    const auto [named, is_first] = by_name_.try_emplace(name_of(key), names_.size());
    if (is_first) names_.push_back(named->first);
    return known->second = named->second;
  }

  /// Empty for the attempts that the log gives no such name.
  [[nodiscard]] const std::string& name(std::size_t group) const { return names_[group]; }

 private:
  static constexpr auto spreads = std::to_array<std::string_view>({"", ", several nodes"});
  static constexpr auto lengths = std::to_array<std::string_view>(
      {", under 1 h", ", 1 to 24 h", ", a day or more", ", no run time"});

  [[nodiscard]] std::size_t key_of(const job_record& attempt) const {
    switch (by_) {
      case log_grouping::partition: return static_cast<std::size_t>(attempt.partition);
      case log_grouping::node: return static_cast<std::size_t>(attempt.node_list);
      case log_grouping::gpu_type: return static_cast<std::size_t>(meter_.gpu_type(attempt));
      case log_grouping::account:
      case log_grouping::programme: return static_cast<std::size_t>(attempt.account);
      case log_grouping::user: return static_cast<std::size_t>(attempt.user);
      case log_grouping::tier: return static_cast<std::size_t>(attempt.qos);
      case log_grouping::shape:
        return size_key(attempt) * spreads.size() + (*attempt.nodes > node_count{1} ? 1 : 0);
      case log_grouping::job_class: break;
    }
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (meets(rules_[i], attempt, log_.names, meter_.size(attempt))) return i;
    }
    return rules_.size() + size_key(attempt) * lengths.size() + length_key(attempt.run_time);
  }

  [[nodiscard]] std::size_t size_key(const job_record& attempt) const {
    const std::int64_t size = ceil_count(meter_.size(attempt));
    return size == 0 ? 0 : 1 + size_class_of(size);
  }

  static std::size_t length_key(recorded<duration> run) {
    if (!run) return 3;
    if (*run < 1_h) return 0;
    return *run < 1_day ? 1 : 2;
  }

  [[nodiscard]] std::string name_of(std::size_t key) const {
    if (by_ == log_grouping::shape) return shape_name(key, spreads);
    if (by_ == log_grouping::job_class)
      return key < rules_.size() ? rules_[key].name : shape_name(key - rules_.size(), lengths);
    const std::string_view name = log_.names[static_cast<name_id>(key)];
    if (by_ != log_grouping::programme) return std::string(name);
    const auto found = programmes_.find(name);
    return found == programmes_.end() ? "" : std::string(found->second);
  }

  [[nodiscard]] std::string shape_name(std::size_t key,
                                       std::span<const std::string_view> endings) const {
    const std::size_t size = key / endings.size();
    const std::string rest = (meter_.counts_gpus() ? " GPU" : " processor") +
                             std::string(size > 1 ? "s" : "").append(endings[key % endings.size()]);
    if (size <= 1) return (size == 0 ? "no" : "1") + rest;
    return std::to_string(largest_in_class(size - 2) + 1) + " to " +
           std::to_string(largest_in_class(size - 1)) + rest;
  }

  const job_log& log_;
  const attempt_meter& meter_;
  log_grouping by_;
  const std::vector<class_rule>& rules_;
  std::map<std::string_view, std::string_view> programmes_;
  std::unordered_map<std::size_t, std::size_t> by_key_;
  std::map<std::string, std::size_t> by_name_;
  std::vector<std::string> names_;
};

}  // namespace plenum::detail

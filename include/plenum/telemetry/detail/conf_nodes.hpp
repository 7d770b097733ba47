#pragma once

// The NodeName, NodeSet and PartitionName lines of a slurm.conf, as a cluster.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/conf_lines.hpp"
#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/slurm_config.hpp"

namespace plenum::detail {

/// A line's settings, and behind them those of the DEFAULT lines before it.
struct defaulted_line {
  conf_line* own;
  std::vector<conf_line*> defaults;

  [[nodiscard]] conf_setting* find(std::string_view key) const {
    conf_setting* fallback = nullptr;
    for (conf_line* line : defaults) {
      if (conf_setting* later = use(*line, key)) fallback = later;
    }
    conf_setting* found = use(*own, key);
    return found != nullptr ? found : fallback;
  }
  [[nodiscard]] std::int64_t count(std::string_view key, std::int64_t otherwise,
                                   std::int64_t most) const {
    const conf_setting* setting = find(key);
    return setting != nullptr ? setting->count(0, most) : otherwise;
  }
  /// Whether the key has this value. Any other counts as ignored.
  [[nodiscard]] bool says(std::string_view key, std::string_view word) const {
    conf_setting* setting = find(key);
    return setting != nullptr && (setting->used = setting->says(word));
  }
};

inline std::vector<defaulted_line> lines_of(std::vector<conf_line>& lines, std::string_view key) {
  std::vector<defaulted_line> found;
  std::vector<conf_line*> defaults;
  for (conf_line& line : lines) {
    if (!line.front().is(key)) continue;
    line.front().used = true;
    if (!line.front().says("DEFAULT")) {
      found.push_back({&line, defaults});
    } else {
      if (defaults.size() == 1000) line.front().refuse("given at most 1,000 times");
      defaults.push_back(&line);
    }
  }
  return found;
}

class conf_nodes {
 public:
  conf_nodes(slurm_config& config, bool counts_memory)
      : config_(config), counts_memory_(counts_memory) {}

  void add_nodes(const defaulted_line& line) {
    const conf_setting& names = line.own->front();
    const std::int64_t sockets = line.count("Boards", 1, 64) * line.count("SocketsPerBoard", 1, 64);
    const std::int64_t threads = line.count("Sockets", sockets, 4096) *
                                 line.count("CoresPerSocket", 1, 4096) *
                                 line.count("ThreadsPerCore", 1, 16);
    const std::int64_t cpus = line.count("CPUs", line.count("Procs", threads, 65535), 65535);
    node_group group{.units = gpus_of(line.find("Gres")),
                     .cores = core_count{static_cast<double>(cpus)},
                     .name = printable(names.value)};
    if (counts_memory_)
      group.memory = data_size{0x1p20 * static_cast<double>(line.count("RealMemory", 1, 1 << 30))};
    if (group.units > 0) config_.unit = scarce_unit::gpus;
    for (const std::string& name : hosts_of(names)) {
      if (!named_.try_emplace(name, std::vector{nodes_.size()}).second)
        fail(names.place + ": the node " + quote(name) + " is defined twice");
      if (nodes_.size() == most_hosts) names.refuse("within 1,000,000 nodes in all");
      config_.node_names.push_back(name);
      nodes_.push_back({types_.size()});
    }
    types_.push_back(std::move(group));
  }

  void add_set(const defaulted_line& line) { named_[line.own->front().value] = members_of(line); }

  void add_partition(const defaulted_line& line, bool whole_nodes) {
    std::vector<node_partition>& partitions = config_.cluster.partitions;
    const conf_setting& name = line.own->front();
    if (partitions.size() == 1000) name.refuse("one of at most 1,000 partitions");
    if (std::ranges::count(partitions, name.value, &node_partition::name) > 0)
      name.refuse("defined once");
    if (line.says("Default", "YES"))
      config_.default_partition = static_cast<std::int32_t>(partitions.size());
    for (const std::size_t node : members_of(line))
      nodes_[node].partitions.push_back(partitions.size());
    config_.precedences.push_back(static_cast<std::int32_t>(line.count("PriorityTier", 1, 65533)));
    partitions.push_back(
        {.name = name.value, .exclusive = line.says("OverSubscribe", "EXCLUSIVE") || whole_nodes});
  }

  /// Neighbours of one type that are in the same partitions become a group.
  void form_groups() {
    std::vector<node_group>& groups = config_.cluster.groups;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (i == 0 || nodes_[i] != nodes_[i - 1]) {
        for (const std::size_t p : nodes_[i].partitions)
          config_.cluster.partitions[p].groups.push_back(groups.size());
        groups.push_back(types_[nodes_[i].type]);
        if (config_.unit == scarce_unit::processors)
          groups.back().units = ceil_count(groups.back().cores->base);
      }
      ++groups.back().nodes;
    }
  }

 private:
  struct defined_node {
    std::size_t type;
    std::vector<std::size_t> partitions{};
    friend bool operator==(const defined_node&, const defined_node&) = default;
  };

  static std::vector<std::string> hosts_of(const conf_setting& setting) {
    auto hosts = expand_hosts(setting.value);
    if (!hosts) setting.refuse("a list of at most 1,000,000 hosts, such as node[01-08,11]");
    return std::move(*hosts);
  }

  /// From a list such as "gpu:h100:8(S:0-1),shard:32". Other resources leave it listed as ignored.
  static std::int64_t gpus_of(conf_setting* gres) {
    if (gres == nullptr) return 0;
    std::int64_t gpus = 0;
    for (std::string_view rest = gres->value; !rest.empty(); take(rest, ',')) {
      const auto parts =
          split_words(take_while(rest, [](char c) { return c != ',' && c != '('; }), ":");
      if (take(rest, '(')) take_until(rest, ')');
      if (parts.empty() || !equal_ignoring_case(parts.front(), "gpu")) {
        gres->used = false;
      } else if (parts.size() > 2 || (parts.size() == 2 && is_digit(parts.back().front()))) {
        gpus += conf_setting{"the number of GPUs", std::string(parts.back()), gres->place}.count(
            0, 65535);
      } else {
        ++gpus;
      }
    }
    return gpus;
  }

  [[nodiscard]] std::vector<std::size_t> members_of(const defaulted_line& line) const {
    const conf_setting* list = line.find("Nodes");
    if (list == nullptr) return {};
    std::vector<std::size_t> members(list->says("ALL") ? nodes_.size() : 0);
    std::iota(members.begin(), members.end(), std::size_t{0});
    if (list->says("ALL")) return members;
    for (const std::string& name : hosts_of(*list)) {
      const auto at = named_.find(name);
      if (at == named_.end()) fail(list->place + ": no NodeName or NodeSet defines " + quote(name));
      members.insert(members.end(), at->second.begin(), at->second.end());
      if (members.size() > most_hosts) list->refuse("a list of at most 1,000,000 hosts");
    }
    return members;
  }

  slurm_config& config_;
  bool counts_memory_;
  std::vector<node_group> types_;
  std::vector<defined_node> nodes_;
  std::map<std::string, std::vector<std::size_t>> named_;  ///< Nodes and sets of them.
};

}  // namespace plenum::detail

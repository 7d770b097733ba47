#pragma once

// Keeps each node once, however many rows and exports list it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>

#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/inventory.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

class inventory_builder : public report_writer<inventory> {
 public:
  /// A later listing fills in what an earlier one lacked, and wins where they differ.
  void add(const inventory_node& node, std::int64_t line) {
    listed_bytes_ += bytes_of(node);
    if (listed_bytes_ > most_listed_bytes || index_.size() > most_nodes_listed) {
      fail(printable(result.sources.back()) + ':' + std::to_string(line) +
           ": past the limit of 200,000 nodes, or of 256 MiB once the host lists are expanded");
    }
    const auto [place, added] = index_.try_emplace(node.name, result.nodes.size());
    if (added) return result.nodes.push_back(node);
    inventory_node& known = result.nodes[place->second];
    bool differs = update(known.cores, node.cores);
    differs |= update(known.memory, node.memory);
    differs |= update(known.gpus, node.gpus);
    if (differs) flag("a node is listed again with another size; the later one is kept", line);
    if (node.condition != node_condition::unknown) known.condition = node.condition;
    if (!node.reason.empty() || !is_out_of_service(known.condition)) known.reason = node.reason;
    for (const std::string& partition : node.partitions) {
      if (std::ranges::count(known.partitions, partition) == 0) {
        known.partitions.push_back(partition);
      }
    }
  }

 private:
  static constexpr std::size_t most_nodes_listed = 200'000;
  static constexpr std::size_t most_listed_bytes = std::size_t{256} << 20U;

  static std::size_t bytes_of(const inventory_node& node) {
    std::size_t bytes = sizeof(node) + node.name.size() + node.reason.size();
    for (const std::string& each : node.partitions) bytes += sizeof(std::string) + each.size();
    if (!node.gpus) return bytes;
    for (const gpu_group& each : *node.gpus) bytes += sizeof(each) + each.type.size();
    return bytes;
  }

  template <class Figure>
  static bool update(Figure& known, const Figure& later) {
    const bool differs = known && later && *known != *later;
    if (later) known = later;
    return differs;
  }

  std::unordered_map<std::string, std::size_t> index_;
  std::size_t listed_bytes_ = 0;
};

}  // namespace plenum::detail

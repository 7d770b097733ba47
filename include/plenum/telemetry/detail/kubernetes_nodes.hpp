#pragma once

// A Node of Kubernetes as a node of an inventory.

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/inventory_builder.hpp"
#include "plenum/telemetry/detail/json_items.hpp"
#include "plenum/telemetry/detail/kubernetes_quantity.hpp"
#include "plenum/telemetry/detail/node_cells.hpp"

namespace plenum::detail {

inline constexpr std::string_view mig_resource = "nvidia.com/mig-";
inline constexpr std::string_view whole_gpu_resources =
    "nvidia.com/gpu amd.com/gpu gpu.intel.com/i915 gpu.intel.com/xe habana.ai/gaudi";

inline double amount_of(const json_part& item, const std::string& resource,
                        const std::string& text) {
  const auto amount = parse_kubernetes_quantity(text);
  const bool counted = resource == "cpu" || resource.find('/') != std::string_view::npos;
  if (!amount || *amount > (counted ? 1e15 : 0x1p63)) {
    item.fail_here("the amount of " + quote(resource) + " is " + quote(text) +
                   "; it must be a quantity such as 8, 500m or 1.5Gi");
  }
  return *amount;
}

/// What GPU feature discovery says of a node's cards.
struct node_cards {
  std::string type{};
  double replicas = 1;  ///< Under time-slicing, each card is offered this many times.
};

inline node_cards cards_of(const json_part& node) {
  const json_part labels = node["metadata"]["labels"];
  node_cards cards;
  for (const char* key :
       {"nvidia.com/gpu.product", "amd.com/gpu.product-name", "cloud.google.com/gke-accelerator"}) {
    if (cards.type.empty()) cards.type = in_lower_case(labels[key].text());
  }
  if (cards.type.ends_with("-shared")) cards.type.resize(cards.type.size() - 7);
  const std::int64_t replicas = digits_value(labels["nvidia.com/gpu.replicas"].text());
  if (replicas > 1) cards.replicas = static_cast<double>(replicas);
  return cards;
}

inline void set_condition(const json_part& item, inventory_node& node) {
  for (const json_part& condition : item["status"]["conditions"].items()) {
    if (condition["type"].text() != "Ready") continue;
    const bool ready = condition["status"].text() == "True";
    node.condition = ready ? node_condition::ready : node_condition::down;
    if (!ready) node.reason = condition["reason"].text();
  }
  if (item["spec"]["unschedulable"].text() == "true" && node.condition != node_condition::down) {
    node.condition = node_condition::draining;
    node.reason = "cordoned";
  }
}

inline void add_kubernetes_node(const json_part& item, inventory_builder& out) {
  out.count_row();
  inventory_node node{.name = item["metadata"]["name"].text()};
  if (node.name.empty()) item.fail_here("the node has no name");
  const node_cards cards = cards_of(item);
  const json_part status = item["status"];
  if (!status["capacity"].is_null()) node.gpus.emplace();
  for (const auto& [resource, text] : status["capacity"].texts()) {
    const double amount = amount_of(item, resource, text);
    if (resource == "cpu") node.cores = static_cast<std::int64_t>(amount);
    if (resource == "memory") node.memory = data_size{amount};
    const bool mig = resource.starts_with(mig_resource);
    if (!mig && !is_among(resource, whole_gpu_resources) && resource != "nvidia.com/gpu.shared") {
      continue;
    }
    if (amount > greatest_count) item.fail_here(quote(text) + " is not a count of GPUs");
    const std::string type = mig ? resource.substr(mig_resource.size()) : cards.type;
    add_gpus(*node.gpus, type.substr(0, type.find(".shared")), std::ceil(amount / cards.replicas));
    if (cards.replicas > 1) out.flag("time-sliced GPUs are counted once each", item.line());
    const std::string usable = status["allocatable"][resource.c_str()].text();
    if (!usable.empty() && amount_of(item, resource, usable) < amount) {
      out.flag("some of a node's GPUs are not allocatable; they are counted", item.line());
    }
  }
  if (node.gpus && node.gpus->empty() && !cards.type.empty()) {
    node.gpus.reset();
    out.flag("a node is labelled with GPUs but offers none: its GPUs are unknown", item.line());
  }
  set_condition(item, node);
  for (const char* key : {"cloud.google.com/gke-nodepool", "eks.amazonaws.com/nodegroup",
                          "kubernetes.azure.com/agentpool", "karpenter.sh/nodepool"}) {
    const std::string pool = item["metadata"]["labels"][key].text();
    if (!pool.empty()) node.partitions = {pool};
  }
  out.add(node, item.line());
}

}  // namespace plenum::detail

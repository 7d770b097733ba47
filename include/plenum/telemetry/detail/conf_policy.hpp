#pragma once

// What the keys of a slurm.conf mean (slurm.conf(5), release 22.05).

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/conf_nodes.hpp"
#include "plenum/telemetry/detail/tres.hpp"

namespace plenum::detail {

class conf_interpreter {
 public:
  explicit conf_interpreter(std::vector<conf_line> lines) {
    for (conf_line& line : lines) {
      const auto starts = [&](std::string_view key) { return line.front().is(key); };
      if (starts("NodeName") || starts("PartitionName") || starts("NodeSet")) {
        lines_.push_back(std::move(line));
      } else {
        keys_.insert(keys_.end(), line.begin(), line.end());
      }
    }
  }

  slurm_config interpret() {
    read_cluster();
    read_scheduler();
    if (!says("PriorityType", "priority/basic")) read_priority();
    if (says("PreemptType", "preempt/partition_prio") && says("PreemptMode", "REQUEUE")) {
      config_.preemption.emplace();
      const conf_setting* exempt = use(keys_, "PreemptExemptTime");
      if (exempt != nullptr && !exempt->says("-1")) config_.preemption->exempt = exempt->time();
    }
    note_ignored(keys_);
    for (const conf_line& line : lines_) note_ignored(line);
    return std::move(config_);
  }

 private:
  /// Whether the key has this value, in which case it counts as used.
  bool says(std::string_view key, std::string_view word) {
    const auto at =
        std::find_if(keys_.rbegin(), keys_.rend(), [key](const auto& s) { return s.is(key); });
    if (at == keys_.rend() || !at->says(word)) return false;
    return at->used = true;
  }

  conf_line items_of(std::string_view key) {
    const conf_setting* list = use(keys_, key);
    return list != nullptr ? list->items() : conf_line{};
  }

  void note_ignored(const conf_line& line, const std::string& within = {}) {
    for (const conf_setting& each : line) {
      if (!each.used)
        config_.ignored.push_back(
            {within + printable(each.key), printable(each.value), each.place});
    }
  }

  void read_cluster() {
    conf_line select = items_of("SelectTypeParameters");
    const auto has = [&](std::string_view flag) { return use(select, flag) != nullptr; };
    const bool counts_memory = has("CR_Core_Memory") || has("CR_CPU_Memory");
    has("CR_Core");
    has("CR_CPU");
    config_.least_loaded = has("CR_LLN");
    note_ignored(select, "SelectTypeParameters.");
    says("SelectType", "select/cons_tres");
    says("SelectType", "select/cons_res");
    const bool whole_nodes = says("SelectType", "select/linear");

    conf_nodes nodes(config_, counts_memory);
    for (const defaulted_line& line : lines_of(lines_, "NodeName")) nodes.add_nodes(line);
    for (const defaulted_line& line : lines_of(lines_, "NodeSet")) nodes.add_set(line);
    partitions_ = lines_of(lines_, "PartitionName");
    for (const defaulted_line& line : partitions_) nodes.add_partition(line, whole_nodes);
    nodes.form_groups();
  }

  void read_scheduler() {
    conf_line items = items_of("SchedulerParameters");
    slurm_backfill& scheduler = config_.scheduler;
    const auto read_time = [&](std::string_view key, duration& field, duration unit) {
      const conf_setting* item = use(items, key);
      if (item != nullptr) field = static_cast<double>(item->count(1)) * unit;
    };
    if (const auto* item = use(items, "bf_max_job_test")) scheduler.depth = item->count(1);
    if (const auto* item = use(items, "default_queue_depth")) scheduler.main_depth = item->count();
    const conf_setting* interval = use(items, "bf_interval");
    says("SchedulerType", "sched/backfill");
    if (says("SchedulerType", "sched/builtin") || (interval != nullptr && interval->says("-1"))) {
      scheduler.depth = 0;
    } else {
      read_time("bf_interval", scheduler.interval, 1_s);
    }
    read_time("bf_resolution", scheduler.resolution, 1_s);
    read_time("bf_window", scheduler.window, 1_min);
    read_time("sched_interval", scheduler.main_interval, 1_s);
    note_ignored(items, "SchedulerParameters.");
  }

  void read_priority() {
    says("PriorityType", "priority/multifactor");
    const auto weight = [&](std::string_view key) {
      const conf_setting* setting = use(keys_, key);
      return setting != nullptr ? static_cast<double>(setting->count()) : 0;
    };
    priority_weights weights{.age = weight("PriorityWeightAge"),
                             .fair_share = weight("PriorityWeightFairshare"),
                             .size = weight("PriorityWeightJobSize"),
                             .full_size = 0,
                             .favour_small = says("PriorityFavorSmall", "YES")};
    says("PriorityFavorSmall", "NO");
    for (const node_group& group : config_.cluster.groups)
      weights.full_size += group.nodes * group.units;
    weights.full_size = std::max<std::int64_t>(weights.full_size, 1);
    if (const auto* setting = use(keys_, "PriorityDecayHalfLife"))
      weights.half_life = setting->time();
    for (const auto& [key, field] : {std::pair{"PriorityMaxAge", &weights.max_age},
                                     std::pair{"PriorityCalcPeriod", &weights.period}}) {
      const conf_setting* setting = use(keys_, key);
      if (setting != nullptr && (*field = setting->time()) == 0_s) setting->refuse("above zero");
    }
    weights.billing.assign(partitions_.empty() ? 1 : 0, billing_of(nullptr));
    double greatest = 1;
    for (const defaulted_line& line : partitions_) {
      weights.billing.push_back(billing_of(line.find("TRESBillingWeights")));
      weights.partition.push_back(static_cast<double>(line.count("PriorityJobFactor", 1, 65533)));
      greatest = (std::max)(greatest, weights.partition.back());
    }
    for (double& points : weights.partition) points *= weight("PriorityWeightPartition") / greatest;
    config_.priority = std::move(weights);
  }

  billing_weights billing_of(const conf_setting* list) {
    if (list == nullptr) return {.unit = 0, .core = 1};
    conf_line items = list->items();
    // A weight of 0.25G is for each GiB. Without a letter, memory's is for each MiB.
    const auto weight = [&](std::string_view key, double amount, double bare_unit) {
      const conf_setting* item = use(items, key);
      if (item == nullptr) return 0.0;
      const std::string spelt = '0' + item->value;
      std::string_view text = spelt;
      const auto number = take_decimal(text);
      const double unit = take_binary_prefix(text).value_or(bare_unit);
      if (!number || !text.empty()) item->refuse("a weight, such as 1.0 or 0.25G");
      return *number * amount / unit;
    };
    const double per_gpu = weight("GRES/gpu", 1, 1);
    const billing_weights weights{config_.unit == scarce_unit::gpus ? per_gpu : 0,
                                  weight("CPU", 1, 1), weight("Mem", 0x1p30, 0x1p20)};
    note_ignored(items, "TRESBillingWeights.");
    return weights;
  }

  conf_line keys_;
  std::vector<conf_line> lines_;
  std::vector<defaulted_line> partitions_;
  slurm_config config_;
};

}  // namespace plenum::detail

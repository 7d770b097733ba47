#pragma once

// One pool of a log's cluster: its processors, or its GPUs of one type. Unlike pools never add.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/logged_requests.hpp"
#include "plenum/telemetry/gpu_scale.hpp"
#include "plenum/telemetry/inventory.hpp"

namespace plenum::detail {

class logged_pool {
 public:
  /// By default, the unit is `scarce_unit_of(log)`, and the type the one that was held longest.
  logged_pool(const job_log& log, const std::optional<std::string>& gpu_type,
              std::optional<scarce_unit> unit = {}) {
    if (gpu_type && unit == scarce_unit::processors)
      fail("a GPU type is chosen, but the unit is processors");
    if (log.attempts.empty()) return;
    if (!gpu_type && (unit ? *unit : scarce_unit_of(log)) == scarce_unit::processors) return;
    const std::vector<scaled_gpu_type> types = held_gpu_types(log);
    if (types.empty() && !gpu_type) fail("the unit is GPUs, but no job in the log held one");
    const auto is_wanted = [&](const scaled_gpu_type& each) {
      return !gpu_type || equal_ignoring_case(each.type, *gpu_type);
    };
    const auto found = std::ranges::find_if(types, is_wanted);
    if (found == types.end()) refuse(gpu_type.value_or(""), types);
    unit_ = scarce_unit::gpus;
    type_ = found->type;
    alone_ = types.size() == 1;
    if (!alone_) find_partitions(log);
  }

  [[nodiscard]] scarce_unit unit() const { return unit_; }
  [[nodiscard]] const std::string& type() const { return type_; }
  /// Whether the log's jobs held no other type.
  [[nodiscard]] bool alone() const { return alone_; }

  /// What an attempt held of this pool, or asks of it. A request that names no type is for this
  /// pool if its partition has run no other.
  [[nodiscard]] double size(const job_log& log, const job_record& attempt) const {
    if (unit_ == scarce_unit::processors) return attempt.cores.value_or({}).base;
    const bool open = !attempt.started && attempt.gpu_type == name_id::none;
    const auto partition = own_partitions_.find(attempt.partition);
    const bool ours = open ? alone_ || (partition != own_partitions_.end() && partition->second)
                           : log.names[attempt.gpu_type] == type_ || (alone_ && attempt.started);
    return ours ? attempt.gpus.value_or({}).base : 0;
  }

  /// What a node, an event or an inventory's totals have of it, if the export says.
  template <class Holder>
  [[nodiscard]] std::optional<std::int64_t> units_in(const Holder& holder) const {
    if (unit_ == scarce_unit::processors) return holder.cores;
    if (!holder.gpus) return std::nullopt;
    std::int64_t units = 0;
    for (const gpu_group& group : *holder.gpus) units += takes(group.type) ? group.count : 0;
    return units;
  }

  [[nodiscard]] std::optional<std::int64_t> installed(const std::optional<inventory>& nodes) const {
    const std::optional<std::int64_t> units = nodes ? units_in(totals_of(*nodes)) : std::nullopt;
    return units > 0 ? units : std::nullopt;
  }

 private:
  [[nodiscard]] bool takes(std::string_view type) const {
    if (type.empty() || type_.empty()) return alone_ || type == type_;
    return equal_ignoring_case(type, type_) ||
           (alone_ && gpu_model_of(type) == gpu_model_of(type_));
  }

  void find_partitions(const job_log& log) {
    for (const job_record& attempt : log.attempts) {
      if (!attempt.started || !(*attempt.gpus > gpu_count{})) continue;
      bool& only_ours = own_partitions_.try_emplace(attempt.partition, true).first->second;
      only_ours = only_ours && log.names[attempt.gpu_type] == type_;
    }
  }

  [[noreturn]] static void refuse(std::string_view wanted,
                                  const std::vector<scaled_gpu_type>& types) {
    std::string listed;
    for (const scaled_gpu_type& each : types)
      listed += (listed.empty() ? "" : ", ") +
                (each.type.empty() ? "GPUs of no stated type" : quote(each.type));
    fail("no job held GPUs of type " + quote(wanted) + "; the log has " +
         (listed.empty() ? "no GPUs" : listed));
  }

  scarce_unit unit_ = scarce_unit::processors;
  std::string type_;
  bool alone_ = true;
  std::map<name_id, bool> own_partitions_;
};

}  // namespace plenum::detail

#pragma once

// Readings of GPUs, nodes and jobs over time, whichever tool took them.

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/read_report.hpp"
#include "plenum/telemetry/recorded.hpp"
#include "plenum/telemetry/served_traffic.hpp"
#include "plenum/units/fraction.hpp"
#include "plenum/units/quantities.hpp"
#include "plenum/units/temperature.hpp"

namespace plenum {

/// What a series measures. `metric_value` gives each one's type.
enum class metric : std::uint8_t {
  gpu_utilization,  ///< The share of time in which any kernel ran.
  engine_activity,  ///< The same from the profiling counters, which also work under MIG.
  sm_activity,      ///< The share of time that a multiprocessor had a warp, averaged over them.
  tensor_activity,  ///< The share of cycles in which the tensor cores worked.
  memory_activity,  ///< The share of time in which GPU memory was read or written.
  cache_hits,       ///< The share of a job's reads that a cache served.
  loader_stalls,    ///< The share of time that a job waited for its input.
  gpu_memory_used,
  gpu_memory_free,
  gpu_memory_total,
  host_memory_available,
  host_memory_total,
  gpu_power,  ///< Of the whole card.
  gpu_temperature,
  gpu_memory_temperature,
  network_received,
  network_sent,
  network_speed,  ///< Of the link, in each direction.
  storage_read,
  storage_written,
  checkpoint_time,   ///< That one checkpoint took.
  storage_activity,  ///< The share of time in which a disk had a request in flight.
};

namespace detail {

constexpr bool is_share(metric what) {
  return what <= metric::loader_stalls || what == metric::storage_activity;
}
constexpr bool is_temperature(metric what) {
  return what == metric::gpu_temperature || what == metric::gpu_memory_temperature;
}

template <metric What>
constexpr auto zero_of_metric() {
  if constexpr (is_share(What)) {
    return fraction{};
  } else if constexpr (What <= metric::host_memory_total) {
    return data_size{};
  } else if constexpr (What == metric::gpu_power) {
    return power{};
  } else if constexpr (is_temperature(What)) {
    return temperature{};
  } else if constexpr (What == metric::checkpoint_time) {
    return duration{};
  } else {
    return bandwidth{};
  }
}

}  // namespace detail

/// The type of a metric: `fraction`, `data_size`, `power`, `temperature`, `bandwidth` or
/// `duration`.
template <metric What>
using metric_value = decltype(detail::zero_of_metric<What>());

/// Where a series was measured. A label that the export lacks is empty.
struct metric_labels {
  std::string node{};
  std::string gpu{};       ///< The card's index in its node.
  std::string gpu_uuid{};  ///< Of the card.
  std::string gpu_type{};  ///< Such as "NVIDIA H100 PCIe".
  std::string mig_instance{};
  std::string mig_profile{};  ///< Such as "3g.20gb".
  std::string device{};       ///< A network interface or a disk.
  std::string job{};          ///< A Slurm job id, or a pod as "namespace/name".

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the 0 that <=> is compared with.
  friend auto operator<=>(const metric_labels&, const metric_labels&) = default;
};

/// One value of a series.
struct metric_reading {
  recorded<duration> time{};  ///< Unix time. A plain scrape has none.
  double base = 0;            ///< In base units: `metric_value<What>{reading.base}`.
};

/// The readings of one metric in one place, in order of time.
struct metric_series {
  metric what = metric::gpu_utilization;
  metric_labels labels{};
  std::vector<metric_reading> readings{};
  std::int64_t missing = 0;  ///< Blanks, error codes and impossible values: not in `readings`.
};

/// The series of one or more exports.
struct metric_log {
  std::vector<metric_series> series{};
  std::vector<std::string> sources{};  ///< The files' names.
  read_report report{};
  std::vector<served_traffic> traffic{};  ///< One for each model that a serving engine counted.
};

/// One metric over all places and times. With no reading, every figure is unknown.
template <class Value>
struct metric_summary {
  std::int64_t readings = 0;
  std::int64_t missing = 0;  ///< As `metric_series::missing`.
  std::optional<Value> mean{};
  std::optional<Value> least{};
  std::optional<Value> most{};
  /// The sum of each device's mean, such as the power of all cards. Not for shares or temperatures.
  std::optional<Value> total{};
};

namespace detail {

/// The labels that tell one physical card from another.
inline metric_labels card_of(const metric_labels& labels) {
  if (!labels.gpu_uuid.empty()) return {.gpu_uuid = labels.gpu_uuid};
  return {.node = labels.node, .gpu = labels.gpu};
}

/// Each device's readings. Exporters repeat a reading for every job that shares the device.
inline std::map<metric_labels, std::vector<metric_reading>> readings_by_device(
    const metric_log& log, metric what) {
  std::map<metric_labels, std::vector<metric_reading>> devices;
  for (const metric_series& series : log.series) {
    if (series.what != what || series.readings.empty()) continue;
    metric_labels device = card_of(series.labels);
    device.mig_instance = series.labels.mig_instance;
    device.device = series.labels.device;
    if (device.gpu.empty() && device.gpu_uuid.empty()) device.job = series.labels.job;
    std::vector<metric_reading>& all = devices[device];
    all.insert(all.end(), series.readings.begin(), series.readings.end());
  }
  const auto time_of = [](const metric_reading& r) { return r.time.value_or(duration{-1}).base; };
  for (auto& [device, all] : devices) {
    sort_by(all, time_of);
    const auto repeats = [](const auto& a, const auto& b) { return a.time && a.time == b.time; };
    all.erase(std::unique(all.begin(), all.end(), repeats), all.end());
  }
  return devices;
}

}  // namespace detail

/// Such as `summary_of<metric::gpu_power>(log).total`. Every reading weighs the same.
template <metric What>
[[nodiscard]] metric_summary<metric_value<What>> summary_of(const metric_log& log) {
  using value = metric_value<What>;
  metric_summary<value> summary;
  for (const metric_series& series : log.series) {
    if (series.what == What) summary.missing += series.missing;
  }
  double sum = 0;
  double total = 0;
  double least = detail::infinity;
  double most = -detail::infinity;
  for (const auto& [device, readings] : detail::readings_by_device(log, What)) {
    for (const metric_reading& reading : readings) {
      ++summary.readings;
      sum += reading.base;
      total += reading.base / static_cast<double>(readings.size());
      least = (std::min)(least, reading.base);
      most = (std::max)(most, reading.base);
    }
  }
  if (summary.readings == 0) return summary;
  summary.mean = value{sum / static_cast<double>(summary.readings)};
  summary.least = value{least};
  summary.most = value{most};
  if (!detail::is_share(What) && !detail::is_temperature(What)) summary.total = value{total};
  return summary;
}

/// The number of physical GPUs that the series name. The MIG instances of a card are one.
[[nodiscard]] inline std::int64_t physical_gpus_of(const metric_log& log) {
  std::set<metric_labels> cards;
  for (const metric_series& series : log.series) {
    const metric_labels& labels = series.labels;
    if (!labels.gpu.empty() || !labels.gpu_uuid.empty()) cards.insert(detail::card_of(labels));
  }
  return static_cast<std::int64_t>(cards.size());
}

}  // namespace plenum

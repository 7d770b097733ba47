#pragma once

// Where metrics show that GPUs wait for something else.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "plenum/telemetry/metrics.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The shares of capacity from which a reading counts as saturated. All are assumptions.
struct saturation_levels {
  fraction gpu_memory = 90_pct;
  fraction network = 80_pct;  ///< Of the link's speed, in either direction.
  fraction storage = 90_pct;  ///< Of the time, with a request in flight.
};

/// Readings as shares of their device's capacity.
struct device_saturation {
  std::int64_t readings = 0;
  fraction mean{};
  fraction saturated{};  ///< The share of the readings at or above the level.
};

/// What the metrics show of bottlenecks. What has no readings, or no known capacity, is unknown.
struct metric_pressure {
  std::optional<fraction> gpu_utilization{};  ///< Over all GPUs, allocated or not.
  std::optional<device_saturation> gpu_memory{};
  std::optional<device_saturation> network{};  ///< In the direction that is saturated more often.
  std::optional<device_saturation> storage{};
  std::optional<duration> checkpoint_time{};  ///< This and the next two are means.
  std::optional<fraction> cache_hits{};
  std::optional<fraction> loader_stalls{};
};

namespace detail {

using device_readings = std::map<metric_labels, std::vector<metric_reading>>;

inline std::optional<double> mean_on(const device_readings& devices, const metric_labels& device) {
  const auto found = devices.find(device);
  if (found == devices.end()) return std::nullopt;
  double sum = 0;
  for (const metric_reading& reading : found->second) sum += reading.base;
  return sum / static_cast<double>(found->second.size());
}

/// `capacity_of(device)` is 0 where it is unknown.
template <class Capacity>
std::optional<device_saturation> saturation_of(const device_readings& devices, fraction level,
                                               Capacity capacity_of) {
  require_positive_share("a saturation level", level);
  double count = 0;
  double sum = 0;
  double full = 0;
  for (const auto& [device, readings] : devices) {
    const double capacity = capacity_of(device);
    if (capacity <= 0) continue;
    for (const metric_reading& reading : readings) {
      ++count;
      sum += reading.base / capacity;
      full += reading.base / capacity >= level ? 1 : 0;
    }
  }
  if (count == 0) return std::nullopt;
  return device_saturation{static_cast<std::int64_t>(count), fraction{sum / count},
                           fraction{full / count}};
}

inline std::optional<device_saturation> gpu_memory_saturation(const metric_log& log,
                                                              fraction level) {
  const device_readings used = readings_by_device(log, metric::gpu_memory_used);
  const device_readings spare = readings_by_device(log, metric::gpu_memory_free);
  const device_readings total = readings_by_device(log, metric::gpu_memory_total);
  return saturation_of(used, level, [&](const metric_labels& device) {
    const std::optional<double> left = mean_on(spare, device);
    return mean_on(total, device).value_or(left ? *left + mean_on(used, device).value_or(0) : 0);
  });
}

inline std::optional<device_saturation> network_saturation(const metric_log& log, fraction level) {
  const device_readings speeds = readings_by_device(log, metric::network_speed);
  const auto speed = [&](const metric_labels& link) { return mean_on(speeds, link).value_or(0); };
  const auto in = saturation_of(readings_by_device(log, metric::network_received), level, speed);
  const auto out = saturation_of(readings_by_device(log, metric::network_sent), level, speed);
  if (!in || !out) return in ? in : out;
  const bool tied = in->saturated == out->saturated;
  return (tied ? in->mean > out->mean : in->saturated > out->saturated) ? in : out;
}

}  // namespace detail

/// How often memory, networks and disks were saturated. Every reading weighs the same.
[[nodiscard]] inline metric_pressure pressure_of(const metric_log& log,
                                                 const saturation_levels& levels = {}) {
  const std::optional<fraction> busy = summary_of<metric::gpu_utilization>(log).mean;
  return {
      .gpu_utilization = busy ? busy : summary_of<metric::engine_activity>(log).mean,
      .gpu_memory = detail::gpu_memory_saturation(log, levels.gpu_memory),
      .network = detail::network_saturation(log, levels.network),
      .storage = detail::saturation_of(detail::readings_by_device(log, metric::storage_activity),
                                       levels.storage, [](const metric_labels&) { return 1.0; }),
      .checkpoint_time = summary_of<metric::checkpoint_time>(log).mean,
      .cache_hits = summary_of<metric::cache_hits>(log).mean,
      .loader_stalls = summary_of<metric::loader_stalls>(log).mean};
}

}  // namespace plenum

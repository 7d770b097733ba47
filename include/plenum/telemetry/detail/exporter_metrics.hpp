#pragma once

// What the names and labels of dcgm-exporter and node-exporter mean.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/prometheus_text.hpp"
#include "plenum/telemetry/metrics.hpp"

namespace plenum::detail {

struct exported_metric {
  std::string_view name;
  metric what;
  double scale = 1;  ///< To base units; temperatures are in Celsius.
  bool counter = false;
};

inline constexpr auto exported_metrics = std::to_array<exported_metric>({
    {"DCGM_FI_DEV_GPU_UTIL", metric::gpu_utilization, 0.01},
    {"DCGM_FI_DEV_MEM_COPY_UTIL", metric::memory_activity, 0.01},
    {"DCGM_FI_PROF_GR_ENGINE_ACTIVE", metric::engine_activity},
    {"DCGM_FI_PROF_SM_ACTIVE", metric::sm_activity},
    {"DCGM_FI_PROF_PIPE_TENSOR_ACTIVE", metric::tensor_activity},
    {"DCGM_FI_DEV_FB_USED", metric::gpu_memory_used, 0x1p20},
    {"DCGM_FI_DEV_FB_FREE", metric::gpu_memory_free, 0x1p20},
    {"DCGM_FI_DEV_FB_TOTAL", metric::gpu_memory_total, 0x1p20},
    {"DCGM_FI_DEV_POWER_USAGE", metric::gpu_power},
    {"DCGM_FI_DEV_GPU_TEMP", metric::gpu_temperature},
    {"DCGM_FI_DEV_MEMORY_TEMP", metric::gpu_memory_temperature},
    {"node_memory_MemAvailable_bytes", metric::host_memory_available},
    {"node_memory_MemTotal_bytes", metric::host_memory_total},
    {"node_network_receive_bytes_total", metric::network_received, 1, true},
    {"node_network_transmit_bytes_total", metric::network_sent, 1, true},
    {"node_network_speed_bytes", metric::network_speed},
    {"node_infiniband_port_data_received_bytes_total", metric::network_received, 1, true},
    {"node_infiniband_port_data_transmitted_bytes_total", metric::network_sent, 1, true},
    {"node_infiniband_rate_bytes_per_second", metric::network_speed},
    {"node_disk_read_bytes_total", metric::storage_read, 1, true},
    {"node_disk_written_bytes_total", metric::storage_written, 1, true},
    {"node_disk_io_time_seconds_total", metric::storage_activity, 1, true},
    // No exporter has these; a job's own code may publish them.
    {"job_cache_hit_ratio", metric::cache_hits},
    {"job_loader_stall_ratio", metric::loader_stalls},
    {"job_checkpoint_duration_seconds", metric::checkpoint_time},
});

inline const exported_metric* exported_metric_named(std::string_view name) {
  const auto* found = std::ranges::find_if(
      exported_metrics, [&](const auto& each) { return equal_ignoring_case(each.name, name); });
  return found == exported_metrics.end() ? nullptr : found;
}

/// "node7:9400" or "[::1]:9400" without the port.
inline std::string host_of_instance(const std::string& instance) {
  const std::size_t colon = instance.rfind(':');
  const bool port =
      colon != std::string_view::npos && digits_value(instance.substr(colon + 1)) >= 0;
  return port ? instance.substr(0, colon) : instance;
}

/// Prometheus's own "job" names the scrape, and its "pod" may be the exporter's.
inline std::string job_in(const label_set& labels) {
  if (auto id = label_in(labels, "hpc_job slurmjobid slurm_job_id jobid job_id"); !id.empty()) {
    return id;
  }
  const std::string pod = label_in(labels, "exported_pod pod pod_name");
  if (pod.empty() || pod.find("dcgm-exporter") != std::string_view::npos) return {};
  return label_in(labels, "exported_namespace namespace pod_namespace") + '/' + pod;
}

inline metric_labels place_of(const exported_metric& known, const label_set& labels) {
  metric_labels place{.node = label_in(labels, "kubernetes_node node Hostname hostname")};
  if (place.node.empty()) place.node = host_of_instance(label_in(labels, "instance"));
  if (known.name.starts_with("node_")) {
    const std::string port = label_in(labels, "port");
    place.device = label_in(labels, "device") + (port.empty() ? "" : ':' + port);
    return place;
  }
  place.gpu = label_in(labels, "gpu");
  place.gpu_uuid = label_in(labels, "UUID uuid");
  place.gpu_type = label_in(labels, "modelName");
  place.mig_instance = label_in(labels, "GPU_I_ID");
  place.mig_profile = label_in(labels, "GPU_I_PROFILE");
  place.job = job_in(labels);
  return place;
}

}  // namespace plenum::detail

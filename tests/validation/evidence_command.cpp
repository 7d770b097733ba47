// validate evidence FILE: what any one export shows, as rows of "figure,value".

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/telemetry/json.hpp"
#include "plenum/telemetry/totals.hpp"
#include "validation/commands.hpp"

namespace validation {
namespace evidence_command {

using namespace plenum;

template <class Value>
void print(std::string_view figure, const std::optional<Value>& value) {
  fmt::print("{},{}\n", figure, value ? fmt::format("{:.10g}", detail::base_of(*value)) : "");
}

/// A figure's name may hold a user's text.
void print_counts(std::string_view prefix, const std::map<std::string, std::int64_t>& counts) {
  for (const auto& [key, count] : counts) {
    std::string name = detail::printable(key);
    std::erase(name, '"');
    fmt::print("\"{} {}\",{}\n", prefix, name, count);
  }
}

void print_notes(const read_report& report) {
  for (const row_note& note : report.notes) {
    fmt::print(stderr, "{} of {} rows, from line {}: {}\n", note.rows, report.rows_read,
               note.first_line, note.reason);
  }
}

void print_part(const job_log& log) {
  const log_totals totals = totals_of(log);
  fmt::print("jobs,{}\n", totals.jobs);
  print("gpu seconds", totals.gpu_time);
  print("core seconds", totals.core_time);
}

void print_part(const inventory& cluster) {
  const inventory_totals totals = totals_of(cluster);
  fmt::print("nodes,{}\nout of service,{}\n", totals.nodes, totals.nodes_out_of_service);
  print("cores", totals.cores);
  print("memory", totals.memory);
  if (!totals.gpus) fmt::print("gpus,\n");
  for (const gpu_group& group : totals.gpus.value_or(std::vector<gpu_group>{})) {
    print_counts("gpus", {{group.type, group.count}});
  }
  std::map<std::string, std::int64_t> sizes;
  for (const inventory_node& node : cluster.nodes) {
    for (const std::string& partition : node.partitions) ++sizes[partition];
  }
  print_counts("partition", sizes);
}

void print_part(const downtime_log& log) {
  std::map<std::string, std::int64_t> seconds;
  std::map<std::string, std::int64_t> open;
  for (const downtime_event& event : log.events) {
    if (event.to) seconds[event.node] += static_cast<std::int64_t>((*event.to - event.from).base);
    if (!event.to) open[event.node] = static_cast<std::int64_t>(event.from.base);
  }
  print_counts("seconds out", seconds);
  print_counts("out since", open);
}

void print_part(const queue_samples& queue) {
  std::map<std::string, std::int64_t> tasks;
  for (const queue_sample& sample : queue.samples) {
    for (const waiting_job& job : sample.waiting) tasks[job.reason] += job.tasks;
  }
  fmt::print("samples,{}\n", queue.samples.size());
  print_counts("waiting", tasks);
}

void print_part(const request_log& log) { fmt::print("requests,{}\n", log.requests.size()); }

void print_part(const series_log& log) {
  std::map<std::string, std::int64_t> points;
  for (const time_series& each : log.series) points[each.name] = std::ssize(each.points);
  print_counts("points", points);
}

template <metric What>
void print_metric(const metric_log& log, const std::string& name) {
  const auto summary = summary_of<What>(log);
  fmt::print("{0} readings,{1}\n{0} missing,{2}\n", name, summary.readings, summary.missing);
  print(name + " mean", summary.mean);
  print(name + " total", summary.total);
}

void print_part(const metric_log& log) {
  fmt::print("physical gpus,{}\n", physical_gpus_of(log));
  print_metric<metric::gpu_utilization>(log, "utilization");
  print_metric<metric::gpu_power>(log, "power");
  print_metric<metric::network_received>(log, "received");
  for (const served_traffic& traffic : log.traffic) {
    print("completed", traffic.completed);
    print("busy hour rate", traffic.busy_hour_rate);
    print("prompt tokens", std::optional(traffic.requests.prompt.mean));
    print("output tokens", std::optional(traffic.requests.output.mean));
  }
}

}  // namespace evidence_command

void evidence_figures(arguments words) {
  const std::vector<std::filesystem::path> paths(words.begin(), words.end());
  const plenum::evidence all = plenum::read_evidence(paths);
  const auto show = [](const auto& part) {
    if (!part) return;
    evidence_command::print_part(*part);
    evidence_command::print_notes(part->report);
  };
  fmt::print("figure,value\n");
  show(all.jobs);
  show(all.inventory);
  show(all.downtime);
  show(all.queue);
  show(all.metrics);
  show(all.requests);
  show(all.series);
}

const command evidence_entry{"evidence", {"FILE"}, evidence_figures};

}  // namespace validation

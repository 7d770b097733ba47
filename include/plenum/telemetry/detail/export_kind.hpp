#pragma once

// Telling what an export is from its first lines.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/event_reader.hpp"
#include "plenum/telemetry/detail/node_csv_reader.hpp"
#include "plenum/telemetry/detail/node_readers.hpp"
#include "plenum/telemetry/detail/prometheus_reader.hpp"
#include "plenum/telemetry/detail/recognise.hpp"
#include "plenum/telemetry/detail/series_reader.hpp"
#include "plenum/telemetry/detail/squeue_reader.hpp"
#include "plenum/telemetry/read_request_log.hpp"

namespace plenum::detail {

enum class export_kind : std::uint8_t {
  jobs,
  nodes,
  node_csv,
  events,
  queue,
  nvidia_smi,
  prometheus_text,
  prometheus_json,
  kubernetes,
  requests,
  series,
};

/// One list of mappings serves every table; each reader gets those of its own fields.
class table_options {
 public:
  explicit table_options(const log_options& given)
      : jobs(given),
        nodes(own(given, node_csv_reader::fields)),
        requests(own(given, request_reader::fields)),
        series(own(given, series_reader::fields)) {
    // Nodes share most fields with jobs, so it takes the field "node" to claim them.
    if (std::ranges::count(given.columns, "node", &column_mapping::field) == 0) nodes.columns = {};
    std::erase_if(nodes.columns, [](const auto& each) { return each.field == "time"; });
    // A field that no reader has stays, for the reader of jobs to refuse.
    std::erase_if(jobs.columns, [](const column_mapping& each) {
      return !has(job_csv_fields, each) &&
             (has(node_csv_reader::fields, each) || has(request_reader::fields, each) ||
              has(series_reader::fields, each));
    });
  }

  log_options jobs;
  csv_options nodes;
  csv_options requests;
  csv_options series;

 private:
  static bool has(std::span<const csv_field> fields, const column_mapping& mapping) {
    return std::ranges::count(fields, mapping.field, &csv_field::name) > 0;
  }

  static csv_options own(const log_options& given, std::span<const csv_field> fields) {
    csv_options options{.dates = given.dates, .decimals = given.decimals, .columns = given.columns};
    std::erase_if(options.columns, [&](const auto& each) { return !has(fields, each); });
    return options;
  }
};

inline bool is_nvidia_smi_header(const slurm_table& table) {
  return table.has(
             "utilizationgpu memoryusedmib memoryfreemib memorytotalmib powerdraw powerdraww "
             "powerdrawaveragew powerdrawinstantw temperaturegpu") &&
         table.has("index uuid gpuuuid pcibusid gpubusid name gpuname timestamp") &&
         !table.has("jobid");
}

/// Whether a table is of jobs, though it may lack a column: more than sizes were recognised.
inline bool is_about_jobs(const recognised_log& found, const log_options& options) {
  using enum job_field::index;
  if (found.format == log_format::swf) return true;
  if (found.format == log_format::sacct) {
    const column_map& columns = found.layout.columns;
    return std::ranges::any_of(std::array{columns.id_column(), column::submit, column::start,
                                          column::elapsed, column::elapsed_seconds},
                               [&](column each) { return columns.has(each); });
  }
  const csv_columns columns(job_csv_fields, found.header.titles, options.columns);
  return std::ranges::any_of(std::array{submit, start, end, run_time, wall_time, time_limit},
                             [&](auto field) { return columns.has(field); });
}

/// A file that is nothing that we know goes to the reader of jobs only if it seems meant for it.
inline void refuse_unless_meant_as_jobs(line_source& lines, const log_options& options) {
  auto line = lines.next();
  while (line && is_empty_row(*line)) line = lines.next();
  if (!line || line->starts_with(';') || line->starts_with("sacct: ")) return;
  if (is_digit(line->front()) && line->find('|') != std::string_view::npos) return;
  if (!options.fields.empty()) return;
  lines.fail_here(
      quote(*line) +
      " does not begin any export that is known. These are: jobs (sacct, the Standard Workload "
      "Format, kubectl's JSON or a CSV with a run time and a size); nodes (sinfo, scontrol or a "
      "CSV with a node and its GPUs or cores); sacctmgr's events; squeue; Prometheus and "
      "nvidia-smi "
      "metrics; a CSV of requests with a time, prompt and output tokens; and a CSV of values over "
      "time. A CSV's other titles can be mapped (log_options::columns)");
}

inline export_kind kind_of_table(line_source& lines, const table_options& options) {
  if (request_reader::recognises(lines, options.requests)) return export_kind::requests;
  const std::optional<recognised_log> log = recognise(lines, options.jobs);
  if (log && is_about_jobs(*log, options.jobs)) return export_kind::jobs;
  if (node_csv_reader::header_in(lines, options.nodes)) return export_kind::node_csv;
  if (series_reader::header_in(lines, options.series)) return export_kind::series;
  if (!log || log->format != log_format::csv) refuse_unless_meant_as_jobs(lines, options.jobs);
  return export_kind::jobs;
}

/// `head` is the start of the file.
inline export_kind kind_of_export(const std::string& head, const std::string& name,
                                  const table_options& options) {
  std::istringstream stream(head);
  line_source lines(stream, name);
  refuse_other_files(lines);
  if (std::string_view text = trim(lines.peek(head.size())); take(text, '{')) {
    take_until(text, '"');
    const std::string_view key = take_until(text, '"');
    if (is_among(key, "apiVersion kind items metadata")) return export_kind::kubernetes;
    if (is_among(key, "status data error errorType")) return export_kind::prometheus_json;
    return export_kind::jobs;
  }
  if (is_scontrol_nodes(lines) || has_header(lines, is_sinfo_header)) return export_kind::nodes;
  if (has_header(lines, is_event_header)) return export_kind::events;
  if (has_header(lines, is_squeue_header)) return export_kind::queue;
  if (has_header(lines, is_nvidia_smi_header)) return export_kind::nvidia_smi;
  if (is_prometheus_text(lines)) return export_kind::prometheus_text;
  return guess_sinfo_header(lines).empty() ? kind_of_table(lines, options) : export_kind::nodes;
}

}  // namespace plenum::detail

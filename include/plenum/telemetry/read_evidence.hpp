#pragma once

// Reading any mix of exports, each recognised by its content. It needs nlohmann/json: include
// telemetry/json.hpp.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "plenum/telemetry/detail/export_kind.hpp"
#include "plenum/telemetry/detail/kubernetes_pods.hpp"
#include "plenum/telemetry/detail/merge_tables.hpp"
#include "plenum/telemetry/detail/nvidia_smi_reader.hpp"
#include "plenum/telemetry/detail/prometheus_json.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/detail/watched_buffer.hpp"
#include "plenum/telemetry/evidence.hpp"
#include "plenum/telemetry/read_series.hpp"
#include "plenum/telemetry/slurm/json.hpp"

namespace plenum {

/// How far a read has come.
struct read_progress {
  std::int64_t bytes_read = 0;
  std::optional<std::int64_t> bytes_in_all{};  ///< Unknown if an input is a pipe or a stream.
};

/// How to read evidence.
struct evidence_options {
  /// For job logs; `dates`, `decimals` and `columns` hold for every table.
  log_options log{};
  std::function<void(const read_progress&)> on_progress{};  ///< Called for each 64 KiB.
};

/// Reads the exports of one cluster in any order. They may overlap. After an error, discard it.
class evidence_reader {
 public:
  /// The options hold for every export that it reads.
  explicit evidence_reader(evidence_options options = {})
      : options_(std::move(options)), tables_(options_.log), jobs_(with_json(tables_.jobs)) {}

  /// Reads a stream to its end; messages call it `name`.
  void read(std::istream& stream, const std::string& name) {
    progress_.bytes_in_all.reset();
    read_watched(stream, name);
  }

  /// Reads files. The path "-" is standard input.
  void read(std::span<const std::filesystem::path> paths) {
    if (std::ranges::count(paths, "-") > 1) detail::fail("standard input (-) is named twice");
    progress_.bytes_in_all = progress_.bytes_read;
    for (const std::filesystem::path& path : paths) {
      std::error_code unknown;
      const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, unknown));
      if (unknown || path == "-") progress_.bytes_in_all.reset();
      if (progress_.bytes_in_all) *progress_.bytes_in_all += size;
    }
    for (const std::filesystem::path& path : paths) {
      if (path == "-") {
        read_watched(std::cin, "standard input");
      } else {
        auto stream = detail::open_file(path);
        read_watched(stream, path.string());
      }
    }
  }

  /// All that was read. Call it once.
  [[nodiscard]] evidence finish() {
    if (progress_.bytes_read == 0) detail::fail("no export was given");
    evidence all;
    if (has_jobs_ && !pods_.empty()) {
      detail::fail(detail::printable(pods_.result.sources.front()) +
                   ":1: Kubernetes pods and another job log cannot be read together");
    }
    if (has_jobs_) all.jobs = jobs_.finish();
    if (!pods_.empty()) all.jobs = pods_.finish();
    if (!nodes_.result.sources.empty()) all.inventory = std::move(nodes_.result);
    if (!events_.result.sources.empty()) all.downtime = std::move(events_.result);
    if (!queue_.result.sources.empty()) all.queue = std::move(queue_.result);
    if (!metrics_.out.result.sources.empty()) all.metrics = metrics_.finish();
    all.requests = std::move(requests_);
    all.series = std::move(series_);
    return all;
  }

 private:
  void read_watched(std::istream& source, const std::string& name) {
    detail::watched_buffer buffer(source, name, [this](std::int64_t bytes) {
      progress_.bytes_read += bytes;
      if (options_.on_progress) options_.on_progress(progress_);
    });
    std::istream stream(&buffer);
    stream.exceptions(std::ios::badbit);  // So that `on_progress` may stop a read by throwing.
    read_as(detail::kind_of_export(buffer.head(), name, tables_), stream, name);
  }

  void read_as(detail::export_kind kind, std::istream& stream, const std::string& name) {
    using enum detail::export_kind;
    has_jobs_ |= kind == jobs;
    if (kind == jobs) return jobs_.read(stream, name);
    if (kind == requests) return add(requests_, read_request_log(stream, name, tables_.requests));
    if (kind == series) return add(series_, read_series(stream, name, tables_.series));
    detail::line_source lines(stream, name);
    if (kind == kubernetes) return detail::read_kubernetes(lines, name, nodes_, pods_);
    if (kind == prometheus_json) return detail::read_prometheus_json(lines, name, metrics_);
    if (kind == nvidia_smi) {
      const csv_options options{.dates = options_.log.dates, .decimals = options_.log.decimals};
      metrics_.out.begin(name);
      return detail::nvidia_smi_reader(lines, metrics_.out, options).read();
    }
    if (kind == prometheus_text) return metrics_.read_text(lines, name);
    if (!try_read_table(kind, lines, name)) {
      lines.fail_here("the header is not within the first 64 KiB");
    }
  }

  bool try_read_table(detail::export_kind kind, detail::line_source& lines,
                      const std::string& name) {
    using enum detail::export_kind;
    if (kind == nodes) return detail::try_read_nodes(lines, name, nodes_);
    if (kind == node_csv) return detail::try_read_node_csv(lines, nodes_, tables_.nodes);
    if (kind == events) return events_.try_read(lines, name, options_.log.dates);
    return queue_.try_read(lines, name, options_.log.dates);
  }

  template <class Log>
  static void add(std::optional<Log>& all, Log more) {
    if (all) return detail::join(*all, std::move(more));
    all = std::move(more);
  }

  evidence_options options_;
  detail::table_options tables_;
  read_progress progress_;
  job_log_reader jobs_;
  bool has_jobs_ = false;
  detail::pod_reader pods_;
  detail::inventory_builder nodes_;
  detail::event_reader events_;
  detail::squeue_reader queue_;
  detail::prometheus_reader metrics_;
  std::optional<request_log> requests_;
  std::optional<series_log> series_;
};

/// Reads job logs, inventories, events, queue samples, metrics, requests and series, in any order;
/// "-" is standard input. Bad input throws an `input_error` that gives the file, the line and the
/// cause.
[[nodiscard]] inline evidence read_evidence(std::span<const std::filesystem::path> paths,
                                            evidence_options options = {}) {
  evidence_reader reader(std::move(options));
  reader.read(paths);
  return reader.finish();
}

/// The same for `read_evidence({"jobs.txt", "nodes.txt"})`.
[[nodiscard]] inline evidence read_evidence(std::initializer_list<std::filesystem::path> paths,
                                            evidence_options options = {}) {
  return read_evidence(std::span(paths.begin(), paths.size()), std::move(options));
}

/// Reads one file.
[[nodiscard]] inline evidence read_evidence(const std::filesystem::path& path,
                                            evidence_options options = {}) {
  return read_evidence(std::span(&path, 1), std::move(options));
}

/// Reads one export from a stream, which messages call `name`.
[[nodiscard]] inline evidence read_evidence(std::istream& stream, const std::string& name,
                                            evidence_options options = {}) {
  evidence_reader reader(std::move(options));
  reader.read(stream, name);
  return reader.finish();
}

}  // namespace plenum

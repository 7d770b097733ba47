#pragma once

// The reader of `squeue` output, taken once or again and again.

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/detail/slurm_ids.hpp"
#include "plenum/telemetry/detail/slurm_table.hpp"
#include "plenum/telemetry/queue_samples.hpp"

namespace plenum::detail {

inline constexpr std::string_view squeue_advice =
    R"(Run: date +%s; TZ=UTC squeue -a -o "%i|%u|%a|%P|%q|%T|%V|%D|%b|%r")";

/// sacct has JobID, State and Reason too, but a job log needs a run time, which squeue lacks.
inline bool is_squeue_header(const slurm_table& table) {
  const bool job_log = table.has("elapsed elapsedraw end duration runtime walltime finishtime") ||
                       (table.has("endtime") && !table.has("st time timeleft trespernode"));
  return table.has("jobid") && table.has("st state") &&
         (table.has("nodelistreason") || (table.has("reason") && !job_log));
}

class squeue_reader : public report_writer<queue_samples> {
 public:
  /// Reads the samples if the text has squeue's header; else reads nothing and gives false.
  bool try_read(line_source& lines, const std::string& name, date_order dates) {
    if (!has_header(lines, is_squeue_header)) return false;
    begin(name);
    const time_cells time_of(lines, dates);
    time_.reset();
    for_each_row(
        lines, is_squeue_header, [&](const slurm_table& row) { add(row, lines, time_of); },
        [&] { begin_sample(); }, [&](std::string_view text) { time_ = parse_heading_time(text); });
    return true;
  }

 private:
  void begin_sample() {
    listed_.clear();
    repeated_ = time_ && !times_.insert(time_->base).second;
    if (!repeated_) result.samples.push_back({time_});
    time_.reset();
  }

  void add(const slurm_table& row, const line_source& lines, const time_cells& time_of) {
    count_row();
    const std::string_view id = row["jobid"];
    const std::string_view state = row["state st"];
    if (kind_of_id(id) == id_kind::invalid) lines.fail_here(quote(id) + " is not a job id");
    if (state.empty() ||
        !std::ranges::all_of(state, [](char c) { return is_letter(c) || c == '_'; })) {
      lines.fail_here(quote(state) + " is not a job's state");
    }
    // Later samples may have been taken with -h: then a time, or a job seen again, starts one.
    const std::string key = std::string(id) + ' ' + std::string(row["partition"]);
    if (time_ || listed_.contains(key)) begin_sample();
    listed_.insert(key);
    if (repeated_) return skip("a sample that was listed before", lines.line());
    if (!is_among(state, "PD PENDING PEND PENDI PENDIN")) {
      return skip("a job that is not waiting", lines.line());
    }
    waiting_job job{.id = std::string(id),
                    .reason = reason_of(row["reason nodelistreason"]),
                    .partition = std::string(row["partition"]),
                    .user = std::string(row["user"]),
                    .account = std::string(row["account"]),
                    .qos = std::string(row["qos"]),
                    .submit = time_of(row["submittime"])};
    if (kind_of_id(id) == id_kind::task_range) {
      const task_range range(id);
      job.tasks = (std::max)(1, range.size());
      if (!range.complete) flag("a range of tasks is cut short, so more may wait", lines.line());
    }
    add_gpus_asked(row, job);
    result.samples.back().waiting.push_back(std::move(job));
  }

  /// "(ReqNodeNotAvail, UnavailableNodes:n[1-4])" is one reason, whichever the nodes.
  static std::string reason_of(std::string_view cell) {
    if (take(cell, '(') && cell.ends_with(')')) cell.remove_suffix(1);
    return std::string(cell.starts_with("ReqNodeNotAvail") ? take_until(cell, ',') : cell);
  }

  /// GPUs may be asked for by the job, task or socket too, so "N/A" a node does not mean none.
  static void add_gpus_asked(const slurm_table& row, waiting_job& job) {
    const auto gpus_in = [&](std::string_view names) {
      std::string text(row.may_be_cut(names) ? "" : row[names]);
      for (auto at = text.find("gres:"); at != std::string_view::npos;
           at = text.find("gres:", at)) {
        text[at + 4] = '/';
      }
      std::ranges::replace(text, '=', ':');
      const auto list = parse_gres(text);
      return list && *list->gpus > gpu_count{} ? list : std::nullopt;
    };
    const std::string_view whole = row.may_be_cut("tresalloc") ? "" : row["tresalloc"];
    auto list = whole.empty() ? gpus_in("tresperjob") : parse_tres(whole);
    std::optional<double> times = 1;
    if (!list) {
      list = gpus_in("trespernode gres");
      times = parse_slurm_count(row["nodes"]);
    }
    if (!list || !list->gpus || !times) return;
    job.gpus = *list->gpus * *times;
    job.gpu_type = in_lower_case(list->gpu_type);
  }

  std::optional<duration> time_;  // Of the next sample.
  std::set<double> times_;
  std::set<std::string> listed_;
  bool repeated_ = false;
};

}  // namespace plenum::detail

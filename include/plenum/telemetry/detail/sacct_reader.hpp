#pragma once

// Rows of sacct output as job records.

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/attempt_times.hpp"
#include "plenum/telemetry/detail/measured_use.hpp"
#include "plenum/telemetry/detail/sacct_cells.hpp"

namespace plenum::detail {

class sacct_reader {
 public:
  sacct_reader(line_source& lines, log_builder& out, sacct_layout layout,
               const log_options& options)
      : lines_(lines),
        out_(out),
        row_(lines, out, std::move(layout), options),
        cells_(row_, out, options.dates) {}

  void read() {
    const std::size_t first = out_.log.attempts.size();
    while (row_.next()) read_row();
    if (!gpus_cut_) return;
    // The longest lists are those with GPUs, so a sum of the rest would be far too low.
    for (job_record& job : std::span(out_.log.attempts).subspan(first)) {
      job.gpus = {};
      job.gpu_type = {};
    }
  }

 private:
  void read_row() {
    column id = row_.columns().id_column();
    id_kind kind = kind_of_id(row_[id]);
    if (kind == id_kind::cut && row_.has(column::raw_id)) {
      id = column::raw_id;
      kind = kind_of_id(row_[id]);
    }
    if (kind == id_kind::invalid || kind == id_kind::cut) row_.reject(id, "a Slurm job id");
    if (kind == id_kind::step || is_renumbered_step(id)) {
      read_step(row_[id]);
      return out_.skip("a step, whose time is within its job's", row_.line());
    }

    job_record job{.time_limit = cells_.time_limit(),
                   .id = cells_.name(id),
                   .name = cells_.name(column::name),
                   .user = cells_.name(column::user),
                   .account = cells_.name(column::account),
                   .partition = cells_.name(column::partition),
                   .qos = cells_.name(column::qos),
                   .cluster = cells_.name(column::cluster),
                   .state = cells_.state()};
    read_times(job);
    job.started = has_started(job);
    if (job.started) {
      time_reconciler(job, lines_, out_, row_.line()).reconcile();
    } else {
      job.start = job.run_time = job.suspended = {};
    }
    if (kind == id_kind::task_range) count_tasks(job, id);
    read_sizes(job);
    if (row_[column::reason] != "None") job.reason = cells_.name(column::reason);
    if (job.started) read_use(job);
    if (row_.open_ended() > column::node_list) {
      out_.flag("the file has no final line end, so its last field may be cut", row_.line());
    }
    out_.add(job, lines_, row_.line());
  }

  void read_use(job_record& job) {
    if (!row_[column::node_list].ends_with('+')) job.node_list = cells_.name(column::node_list);
    job.used_core_time = *parse_used_core_time(row_[column::used_core_time]);
    raise_peak(job.peak_memory, row_[column::peak_memory]);
  }

  /// Memory and GPU use are given only for steps, which follow their job.
  void read_step(std::string_view id) {
    if (out_.log.attempts.empty()) return;
    job_record& job = out_.log.attempts.back();
    if (!job.started || out_.log.names[job.id] != take_until(id, '.')) return;
    raise_peak(job.peak_memory, row_[column::peak_memory]);
    if (row_[column::usage].empty() || !(*job.run_time > duration{})) return;
    const column length = row_.has(column::elapsed) ? column::elapsed : column::elapsed_seconds;
    const duration lasted = parse_slurm_duration(row_[length], duration{1}).value_or(*job.run_time);
    add_step_usage(job, row_[column::usage], (std::min)(1.0, lasted / *job.run_time));
  }

  /// A spreadsheet saves step "12.0" as "12". Unlike its job, a step has no user or partition.
  [[nodiscard]] bool is_renumbered_step(column id) const {
    if (!row_[column::user].empty() || !row_[column::partition].empty()) return false;
    if (!row_[column::limit].empty() || out_.log.attempts.empty()) return false;
    const job_record& job = out_.log.attempts.back();
    const bool told_apart = (row_.has(column::user) && job.user != name_id::none) ||
                            (row_.has(column::partition) && job.partition != name_id::none) ||
                            (row_.has(column::limit) && job.time_limit);
    return told_apart && out_.log.names[job.id] == row_[id];
  }

  void read_times(job_record& job) {
    job.submit = cells_.time(column::submit);
    job.eligible = cells_.time(column::eligible);
    job.start = cells_.time(column::start);
    job.end = cells_.time(column::end);
    // Slurm stores zero for a time that has not come.
    if (job.submit != duration{} && !(*job.submit < duration{1e6})) {
      for (recorded<duration>* time : {&job.eligible, &job.start, &job.end}) {
        if (*time == duration{}) *time = {};
      }
    }
    job.suspended = cells_.length(column::suspended);
    job.run_time = cells_.length(column::elapsed_seconds, duration{1});
    if (!job.run_time) job.run_time = cells_.length(column::elapsed);
    if (job.state == job_state::unknown && !row_.has(column::state) && row_.has(column::end) &&
        row_.has(column::start) && !job.end) {
      job.state = job.start || *job.run_time > duration{} ? job_state::running : job_state::pending;
    }
  }

  /// Older releases give a job that was cancelled in the queue a Start equal to its End.
  [[nodiscard]] bool has_started(const job_record& job) const {
    if (job.state == job_state::pending) {
      if (*job.run_time > duration{}) out_.repair("pending, so Elapsed is ignored", row_.line());
      return false;
    }
    if (*job.run_time > duration{} || (!job.run_time && *job.end > *job.start)) return true;
    if (row_.has(column::start) && !job.start) return false;
    if (row_.has(column::node_list)) {
      const std::string_view nodes = row_[column::node_list];
      return !nodes.empty() && !equal_ignoring_case(nodes.substr(0, 5), "None ");
    }
    if (row_.has(column::tres) && row_[column::tres].empty()) return false;
    if (row_[column::cores] == "0") return false;
    return job.state != job_state::cancelled || row_.has(column::tres);
  }

  void count_tasks(job_record& job, column id) {
    if (job.started) row_.reject(id, "a single job, as the row has a start");
    const task_range range(row_[id]);
    job.tasks = (std::max)(1, range.size());
    if (!range.complete)
      out_.flag("a range of array tasks is cut, so some are missed", row_.line());
  }

  void read_sizes(job_record& job) {
    resource_list list = cells_.tres(column::tres);
    if (job.started && list.cut && !list.gpus) note_cut();
    const auto cores = cells_.count<core_count>(column::cores);
    const auto nodes = cells_.count<node_count>(column::nodes);
    if (!list.cores && *cores > core_count{}) list.cores = cores;
    if (!list.nodes && *nodes > node_count{}) list.nodes = nodes;
    if (job.started && row_.has(column::gres) && !(*list.gpus > gpu_count{})) add_gres(list);
    if (!list.cut && (!list.cores || !list.gpus || !list.nodes)) fill_from_request(list, job);
    if (list.shares_gpus) out_.flag("shares of a GPU (shard, mps) are not counted", row_.line());

    job.cores = list.cores;
    job.nodes = list.nodes;
    job.gpus = list.gpus;
    job.gpu_type = out_.log.names.add(list.gpu_type);
    job.memory = list.memory ? list.memory : requested_memory(row_[column::requested_memory], job);
    if (job.started && !job.cores && !job.gpus && !job.nodes) {
      if (row_.open_ended() != column::other) row_.fail("the job has no size; is it cut short?");
      out_.flag("no size, so left out of the hours", row_.line());
    }
  }

  void note_cut() {
    gpus_cut_ = true;
    out_.flag("a TRES list is cut by a narrow column, so the file's GPUs are unknown", row_.line());
  }

  /// Clusters that did not track GPUs as a TRES have them in AllocGRES alone.
  void add_gres(resource_list& list) {
    auto gres = parse_gres(row_[column::gres]);
    if (!gres) {
      list.gpus = {};
      return out_.flag("AllocGRES is not readable, so the job's GPUs are unknown", row_.line());
    }
    list.gpus = gres->gpus;
    list.gpu_type = std::move(gres->gpu_type);
  }

  void fill_from_request(resource_list& list, const job_record& job) {
    resource_list asked = cells_.tres(column::requested_tres);
    if (job.started && !list.gpus && asked.cut && !asked.gpus) note_cut();
    if (!asked.cores) asked.cores = cells_.count<core_count>(column::requested_cores);
    if (!asked.nodes) asked.nodes = cells_.count<node_count>(column::requested_nodes);
    if (job.started && ((!list.cores && asked.cores) || (!list.gpus && asked.gpus))) {
      out_.repair("no allocation is given, so the request stands for it", row_.line());
    }
    if (!list.cores) list.cores = asked.cores;
    if (!list.nodes) list.nodes = asked.nodes;
    if (!list.memory) list.memory = asked.memory;
    if (list.gpus) return;
    list.gpus = asked.gpus;
    list.gpu_type = std::move(asked.gpu_type);
  }

  line_source& lines_;
  log_builder& out_;
  sacct_rows row_;
  sacct_cells cells_;
  bool gpus_cut_ = false;
};

}  // namespace plenum::detail

#pragma once

// Rows of any table of jobs as job records.

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/attempt_times.hpp"
#include "plenum/telemetry/detail/csv_times.hpp"
#include "plenum/telemetry/detail/job_csv_columns.hpp"

namespace plenum::detail {

/// Slurm's states, and the words of other schedulers.
inline std::optional<job_state> parse_any_state(std::string_view text) {
  constexpr auto words = std::to_array<std::pair<std::string_view, job_state>>({
      {"complete succeeded success pass passed done finished ok", job_state::completed},
      {"fail failure error", job_state::failed},
      {"canceled killed aborted", job_state::cancelled},
      {"timedout deadlineexceeded", job_state::timed_out},
      {"oomkilled outofmemory", job_state::out_of_memory},
      {"queued waiting held", job_state::pending},
      {"evicted", job_state::preempted},
  });
  // A letter or two means one thing to Slurm and another to PBS.
  if (text.size() > 2 && parse_slurm_state(text)) return parse_slurm_state(text);
  const std::string plain = plain_title(text);
  for (const auto& [spellings, state] : words) {
    if (is_among(plain, spellings)) return state;
  }
  return std::nullopt;
}

class job_csv_reader : job_field {
 public:
  job_csv_reader(line_source& lines, log_builder& out, csv_header header,
                 const log_options& options)
      : lines_(lines),
        out_(out),
        row_(lines, std::move(header), out.log.report),
        columns_(job_csv_fields, row_.header().titles, options.columns),
        cells_(row_, options.decimals),
        times_(row_, cells_, options.dates) {}

  void read() {
    if (const std::string fault = fault_of_job_table(columns_); !fault.empty()) row_.fail(fault);
    row_.flag_unread(columns_);
    const std::size_t first = out_.log.attempts.size();
    if (first > 0 && !has(id)) row_.flag("no job ids, so jobs that two files hold count twice");
    while (row_.next()) read_row();
    if (first == out_.log.attempts.size()) return;
    if (first > 0 && out_.log.clock_start != times_.clock_start()) {
      row_.fail("one file has dates, and another has times from a zero of its own");
    }
    out_.log.clock_start = times_.clock_start();
    drop_unbelievable_limits(std::span(out_.log.attempts).subspan(first));
  }

 private:
  [[nodiscard]] bool has(index field) const { return columns_.has(field); }
  [[nodiscard]] std::string_view text(index field) const {
    const std::string_view cell = has(field) ? row_[columns_[field].index] : "";
    return is_missing(cell) ? "" : cell;
  }
  name_id named(index field) { return out_.log.names.add(text(field)); }
  recorded<duration> moment(index field) {
    return has(field) ? times_.moment(columns_[field]) : std::nullopt;
  }
  recorded<duration> length(index field, double greatest = longest_run_seconds) {
    return has(field) ? cells_.length(columns_[field], greatest) : std::nullopt;
  }
  /// Not a number if it is unknown.
  double count(index field) {
    return has(field) ? cells_.amount(columns_[field]).value_or(not_a_number) : not_a_number;
  }

  void read_row() {
    if (is_step()) return row_.skip("a step, whose time is within its job's");
    job_record job{.id = named(id),
                   .name = named(name),
                   .gpu_type = named(gpu_type),
                   .user = named(user),
                   .account = named(account),
                   .partition = named(partition),
                   .qos = named(qos),
                   .cluster = named(cluster),
                   .state = read_state()};
    read_times(job);
    read_limit(job);
    read_sizes(job);
    if (!job.submit && !job.start && !job.end && !job.run_time && job.state == job_state::unknown) {
      return row_.skip("no times and no state");
    }
    out_.add(job, lines_, row_.line());
  }

  /// "12.batch", or "12.0" after job 12. By itself that may be a number, and "12.head" is PBS's
  /// job.
  [[nodiscard]] bool is_step() const {
    std::string_view suffix = text(id);
    if (kind_of_id(suffix) != id_kind::step) return false;
    const std::string_view stem = take_until(suffix, '.');
    return is_among(suffix, "batch extern interactive") ||
           (!out_.log.attempts.empty() && out_.log.names[out_.log.attempts.back().id] == stem);
  }

  job_state read_state() {
    for (const index field : {state, second_state}) {
      if (const auto known = parse_any_state(text(field))) return *known;
    }
    if (!text(state).empty()) row_.flag("a state that is not known");
    return job_state::unknown;
  }

  /// "Wall time" is the time used, unless other columns give that.
  [[nodiscard]] index run_field() const {
    return has(run_time) || (has(start) && has(end)) ? run_time : wall_time;
  }

  void read_times(job_record& job) {
    job.submit = moment(submit);
    job.eligible = moment(eligible);
    job.start = moment(start);
    job.end = moment(end);
    for (recorded<duration>* time : {&job.eligible, &job.start, &job.end}) {
      if (*time == duration{} && *job.submit > duration{}) *time = {};  // It has not come.
    }
    job.suspended = length(suspended);
    job.run_time = length(run_field());
    if (!job.start && (!has(start) || *job.run_time > duration{})) {
      job.start = *job.submit + *length(wait);
    }
    if (!job.submit) job.submit = *job.start - *length(wait);
    job.started = job.state != job_state::pending &&
                  (*job.run_time > duration{} || (has(start) && job.start) ||
                   (!has(start) && (job.run_time || (job.start && job.end)) &&
                    (job.state != job_state::cancelled || *job.end > *job.start)));
    if (job.started) return settle_run(job);
    if (*job.run_time > duration{}) out_.repair("pending, so its time is ignored", row_.line());
    if (job.state == job_state::unknown && has(start) && has(end) && !job.end) {
      job.state = job_state::pending;
    }
    job.start = job.run_time = job.suspended = {};
  }

  void settle_run(job_record& job) {
    const duration between = *job.end - *job.start - job.suspended.value_or({});
    if (!job.run_time && between >= duration{}) job.run_time = between;
    check_run_unit(*job.run_time, between);
    if (!job.start && !job.submit) job.start = *job.end - *job.run_time;
    if (has(end) && !job.end && job.state == job_state::unknown) job.state = job_state::running;
    time_reconciler(job, lines_, out_, row_.line()).reconcile();
  }

  /// A run time without a unit is read as seconds, which start and end may show to be wrong.
  void check_run_unit(duration run, duration between) {
    if (!(run > duration{}) || !(between > duration{120})) return;
    const double ratio = between / run;
    if (std::abs(ratio - 1) < 0.1) unit_confirmed_ = true;
    if (!unit_confirmed_ && (ratio > 30 || ratio < 1 / 500.0) && !columns_[run_field()].unit) {
      row_.reject(columns_[run_field()].index,
                  "in seconds, that is far from end less start; give the column's unit "
                  "(column_mapping::unit)");
    }
    if (between - run > duration{120}) row_.flag("the run time is short of end less start");
  }

  void read_limit(job_record& job) {
    const index field = has(time_limit) || !has(run_time) ? time_limit : wall_time;
    if (text(field).empty() || is_letter(text(field).front())) return;
    const recorded<duration> limit = length(field, infinity);
    if (*limit > duration{} && *limit < duration{longest_run_seconds}) job.time_limit = limit;
  }

  /// Slurm keeps limits in minutes, which some tables copy without saying so.
  void drop_unbelievable_limits(std::span<job_record> jobs) {
    const auto overran = [](const job_record& job) { return *job.run_time > 2 * *job.time_limit; };
    const auto limited = [](const job_record& job) { return job.run_time && job.time_limit; };
    if (4 * std::ranges::count_if(jobs, overran) <= std::ranges::count_if(jobs, limited)) return;
    for (job_record& job : jobs) job.time_limit = {};
    row_.flag("many jobs ran far past their limits, which are left out; give the column's unit");
  }

  void read_sizes(job_record& job) {
    const double node_number = count(nodes);
    job.nodes = node_count{node_number};
    job.cores = core_count{has(cores) ? count(cores) : count(cores_per_node) * node_number};
    job.gpus = gpu_count{has(gpus) ? count(gpus) : count(gpus_per_node) * node_number};
    if (has(gpu_share)) apply_gpu_share(job);
    if (!text(memory).empty()) read_memory(job);
    if (!text(tres).empty()) read_tres(job);
    const bool blank = (has(cores) && !job.cores) || (has(gpus) && !job.gpus);
    if (job.started && (blank || (!job.cores && !job.gpus && !job.nodes))) {
      row_.flag("a size is blank, so it is left out of the hours");
    }
  }

  /// Beside a count of GPUs it is the share of each, and by itself it is the count.
  void apply_gpu_share(job_record& job) {
    csv_column place = columns_[gpu_share];
    if (plain_title(row_.header().titles[place.index]).ends_with("milli")) place.unit = 1e-3;
    if (has(gpus) || has(gpus_per_node)) {
      job.gpus = *job.gpus * cells_.amount(place, 1).value_or(1);
    } else {
      job.gpus = gpu_count{cells_.amount(place).value_or(not_a_number)};
    }
  }

  void read_memory(job_record& job) {
    const auto bytes = cells_.scaled_number(columns_[memory], csv_measure::bytes, not_a_number);
    if (bytes > 0 && bytes < 0x1p60) job.memory = data_size{bytes.value_or(0)};
    if (!bytes) job.memory = requested_memory(text(memory), job);
    if (!job.memory && bytes != 0) row_.flag("the memory has no known unit, so it is left out");
  }

  void read_tres(job_record& job) {
    const auto list = parse_tres(text(tres));
    if (!list || !list->cores) {
      row_.reject(columns_[tres].index, "it must be a list such as cpu=8,gres/gpu=2,node=1");
    }
    job.cores = list->cores;
    if (!job.gpus) job.gpus = list->gpus;
    if (list->nodes) job.nodes = list->nodes;
    if (list->memory) job.memory = list->memory;
    if (!list->gpu_type.empty()) job.gpu_type = out_.log.names.add(list->gpu_type);
  }

  line_source& lines_;
  log_builder& out_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
  csv_times times_;
  bool unit_confirmed_ = false;
};

}  // namespace plenum::detail

#pragma once

// One job of `sacct --json` as a record. Slurm 23.02 and later wrap numbers that may be unset as
// {"set", "infinite", "number"}, and give the state as a list.

#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/attempt_times.hpp"
#include "plenum/telemetry/detail/slurm_ids.hpp"
#include "plenum/telemetry/detail/slurm_states.hpp"
#include "plenum/telemetry/detail/tres.hpp"

namespace plenum::detail {

/// A job's values as text, by their paths such as "time.start". A list's items have its path, and
/// the first is kept. Nulls are left out.
using json_values = std::map<std::string, std::string, std::less<>>;

/// "2-5,8" from "0x13C", as Slurm before 23.02 gives the waiting tasks of an array.
inline std::string tasks_in_mask(std::string_view mask) {
  const auto is_set = [&](std::size_t bit) {
    if (bit / 4 >= mask.size()) return false;
    const char digit = to_lower(mask[mask.size() - 1 - bit / 4]);
    return (std::string_view("0123456789abcdef").find(digit) >> (bit % 4) & 1U) != 0;
  };
  std::string list;
  for (std::size_t bit = 0; bit < 4 * mask.size(); ++bit) {
    if (!is_set(bit)) continue;
    const std::size_t first = bit;
    while (is_set(bit + 1)) ++bit;
    list.append(list.empty() ? "" : ",").append(std::to_string(first));
    if (bit > first) list.append("-").append(std::to_string(bit));
  }
  return list;
}

class sacct_json_job {
 public:
  sacct_json_job(const json_values& values, const line_source& lines, log_builder& out,
                 std::int64_t line)
      : values_(values), lines_(lines), out_(out), line_(line) {}

  void add() {
    const auto elapsed = number("time.elapsed");
    if (!number("job_id") || !elapsed) {
      lines_.fail_at(line_, "the job has no job_id or no time.elapsed; is this sacct --json?");
    }
    const std::string id = job_id();
    job_record job{.submit = time("time.submission"),
                   .eligible = time("time.eligible"),
                   .end = time("time.end"),
                   .time_limit = time_limit(),
                   .id = out_.log.names.add(id),
                   .name = name("name"),
                   .user = name(text("user").empty() ? "association.user" : "user"),
                   .account = name("account"),
                   .partition = name("partition"),
                   .qos = name("qos"),
                   .cluster = name("cluster"),
                   .state = state()};
    const bool placed = time("time.start") && !text("nodes").starts_with("None ");
    job.started = job.state != job_state::pending && (*elapsed > 0 || placed);
    if (job.started) {
      job.start = time("time.start");
      job.run_time = duration{static_cast<double>(*elapsed)};
      job.suspended = duration{static_cast<double>(number("time.suspended").value_or(0))};
      time_reconciler(job, lines_, out_, line_).reconcile();
    } else if (kind_of_id(id) == id_kind::task_range) {
      const task_range range(id);
      job.tasks = (std::max)(1, range.size());
      if (!range.complete) out_.flag("a range of array tasks is cut, so some are missed", line_);
    }
    read_sizes(job);
    out_.add(job, lines_, line_);
  }

 private:
  static constexpr std::int64_t first_marker = 0xfffffffe;  // Slurm's NO_VAL, then INFINITE.

  [[nodiscard]] std::string_view text(std::string_view path) const {
    const auto found = values_.find(path);
    return found == values_.end() ? std::string_view{} : found->second;
  }
  name_id name(std::string_view path) { return out_.log.names.add(text(path)); }

  [[nodiscard]] std::optional<std::int64_t> number(const std::string& path) const {
    if (text(path + ".set") == "false" || text(path + ".infinite") == "true") return std::nullopt;
    const std::string_view digits = text(path).empty() ? text(path + ".number") : text(path);
    if (digits.empty() || digits == "-1" || digits == "-2") return std::nullopt;
    const std::int64_t value = digits_value(digits);
    if (value < 0) {
      lines_.fail_at(line_, path + " is " + quote(digits) + "; it must be a whole number");
    }
    return value == first_marker || value == first_marker + 1 ? std::nullopt : std::optional(value);
  }

  /// Zero is a time that has not come.
  [[nodiscard]] recorded<duration> time(const std::string& path) const {
    const auto seconds = static_cast<double>(number(path).value_or(0));
    if (seconds > latest_time_seconds) lines_.fail_at(line_, path + " is past the year 2103");
    return seconds > 0 ? recorded(duration{seconds}) : std::nullopt;
  }

  [[nodiscard]] recorded<duration> time_limit() const {
    const double seconds = 60 * static_cast<double>(number("time.limit").value_or(0));
    return seconds > 0 && seconds < longest_run_seconds ? recorded(duration{seconds})
                                                        : std::nullopt;
  }

  job_state state() {
    const auto known = parse_slurm_state(text("state.current"));
    if (!known) out_.flag("a state that is not known", line_);
    return known.value_or(job_state::unknown);
  }

  /// As the text output spells it, so that the two can be read together.
  [[nodiscard]] std::string job_id() const {
    const auto spelt = [&](const char* path) { return std::to_string(number(path).value_or(0)); };
    if (number("array.job_id") > 0) {
      const std::string_view tasks = text("array.task");
      if (!tasks.empty()) {
        return spelt("array.job_id") + "_[" +
               (tasks.starts_with("0x") ? tasks_in_mask(tasks.substr(2)) : std::string(tasks)) +
               ']';
      }
      if (number("array.task_id")) return spelt("array.job_id") + '_' + spelt("array.task_id");
    }
    if (number("het.job_id") > 0) return spelt("het.job_id") + '+' + spelt("het.job_offset");
    return spelt("job_id");
  }

  void read_sizes(job_record& job) {
    const bool allocated = !text("tres.allocated").empty();
    const std::string_view entries = text(allocated ? "tres.allocated" : "tres.requested");
    if (entries.empty()) {
      if (job.started) out_.flag("no size, so left out of the hours", line_);
      return;
    }
    const auto list = parse_tres(entries);
    if (!list) lines_.fail_at(line_, "the job's tres, " + quote(entries) + ", are not valid");
    if (job.started && !allocated) {
      out_.repair("no allocation is given, so the request stands for it", line_);
    }
    if (list->shares_gpus) out_.flag("shares of a GPU (shard, mps) are not counted", line_);
    job.cores = list->cores;
    job.nodes = list->nodes;
    job.gpus = list->gpus;
    job.gpu_type = out_.log.names.add(list->gpu_type);
    job.memory = list->memory;
  }

  const json_values& values_;
  const line_source& lines_;
  log_builder& out_;
  std::int64_t line_;
};

}  // namespace plenum::detail

#pragma once

// The Standard Workload Format (Chapin et al., JSSPP 1999): comments after ';', then a job a line
// in 18 numbers, with -1 for one that is not known.

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/telemetry/detail/scan.hpp"

namespace plenum::detail {

inline constexpr std::array<std::string_view, 18> swf_field_names{"job number",
                                                                  "submit time",
                                                                  "wait time",
                                                                  "run time",
                                                                  "allocated processors",
                                                                  "CPU time",
                                                                  "used memory",
                                                                  "requested processors",
                                                                  "requested time",
                                                                  "requested memory",
                                                                  "status",
                                                                  "user",
                                                                  "group",
                                                                  "executable",
                                                                  "queue",
                                                                  "partition",
                                                                  "preceding job",
                                                                  "think time"};

/// Whether a line is a job, or the start of one.
inline bool looks_like_swf_job(std::string_view line) {
  const auto words = split_words(line, " \t");
  return words.size() >= 5 &&
         std::ranges::all_of(words, [](auto word) { return parse_decimal(word).has_value(); });
}

class swf_reader {
 public:
  swf_reader(line_source& lines, log_builder& out) : lines_(lines), out_(out) {}

  void read() {
    while (const auto line = lines_.next()) {
      std::string_view text = trim_blanks(*line);
      if (take(text, ';')) {
        read_comment(text);
      } else if (text.empty()) {
        continue;
      } else if (!in_jobs_ && is_letter(text.front())) {
        out_.skip("text above the jobs", lines_.line());
      } else {
        split(take_until(text, ';'));
        read_job();
      }
    }
  }

 private:
  enum field : std::uint8_t {
    number = 0,
    submit = 1,
    wait = 2,
    run = 3,
    allocated = 4,
    cpu_each = 5,
    used_kib = 6,
    requested = 7,
    limit = 8,
    kib_each = 9,
    status = 10,
    user = 11,
    group = 12,
    queue = 14,
    partition = 15,
  };

  void read_comment(std::string_view text) {
    const std::string_view key = trim_blanks(take_until(text, ':'));
    text = trim_blanks(text);
    logged_machine& machine = out_.log.machine;
    if (equal_ignoring_case(key, "Computer")) machine.computer = text;
    if (equal_ignoring_case(key, "Installation")) machine.installation = text;
    if (equal_ignoring_case(key, "MaxNodes")) machine.nodes = header_number(key, text);
    if (equal_ignoring_case(key, "MaxProcs")) {
      machine.processors = processors_ = header_number(key, text);
    }
    if (equal_ignoring_case(key, "UnixStartTime")) set_clock(header_number(key, text));
  }

  /// A remark may follow the number, as in "MaxNodes: 416 (in three partitions)".
  [[nodiscard]] std::optional<std::int64_t> header_number(std::string_view key,
                                                          std::string_view text) const {
    if (text.empty() || text == "-1" || text == "0") return std::nullopt;
    std::string_view rest = text;
    const auto value = take_whole(rest);
    if (!value || (!rest.empty() && !is_blank(rest.front()))) {
      lines_.fail_here(std::string(key) + " is " + quote(text) + "; it must be a whole number");
    }
    return value;
  }

  /// Later files are put on the clock of the first.
  void set_clock(std::optional<std::int64_t> unix_time) {
    if (!unix_time) return;
    const duration start{static_cast<double>(*unix_time)};
    if (!out_.log.clock_start) out_.log.clock_start = start;
    clock_shift_ = start - out_.log.clock_start.value_or(start);
  }

  void split(std::string_view text) {
    in_jobs_ = true;
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
      const std::string_view word = take_while(text, [](char c) { return !is_blank(c); });
      take_while(text, is_blank);
      if (count < words_.size()) words_[count] = word;
    }
    if (count != words_.size()) {
      lines_.fail_here("an SWF job has 18 fields, and the row has " + std::to_string(count) +
                       (count < words_.size() ? "; is the file cut short?" : ""));
    }
    for (std::size_t i = 0; i < count; ++i) {
      values_[i] = static_cast<double>(digits_value(words_[i]));
      if (values_[i] >= 0 || words_[i] == "-1") continue;
      const auto value = parse_decimal(words_[i]);
      if (!value) reject(i, "a number");
      values_[i] = *value;
    }
  }

  [[noreturn]] void reject(std::size_t index, const char* allowed) const {
    lines_.fail_here("field " + std::to_string(index + 1) + " (" +
                     std::string(swf_field_names[index]) + ") is " + quote(words_[index]) +
                     "; it must be " + allowed);
  }

  void check_values() const {
    if (values_[submit] > latest_time_seconds) reject(submit, "under 4.2e9 seconds");
    for (const field each : {wait, run}) {
      if (values_[each] > longest_run_seconds) reject(each, "under ten years");
    }
    if (values_[run] < -1) reject(run, "zero or more, or -1 for unknown");
    for (const field each : {allocated, requested}) {
      const double count = values_[each];
      if (count < -1 || count > greatest_count || count != std::floor(count)) {
        reject(each, "a whole number up to a billion, or -1 for unknown");
      }
    }
  }

  [[nodiscard]] const char* why_unusable(double size) const {
    if (values_[submit] < 0) return "no submit time";
    if (values_[run] == 0) return "a run time of zero";
    if (values_[run] > 0 && size <= 0) return "no number of processors";
    if (processors_ && size > static_cast<double>(*processors_)) {
      return "more processors than the machine has (MaxProcs)";
    }
    // A job that was swapped out has a line for the whole, then one for each part (status 2 to 4).
    if (is_part() && values_[number] == last_whole_job_) return "a part of a job listed as a whole";
    return nullptr;
  }

  [[nodiscard]] bool is_part() const { return values_[status] >= 2 && values_[status] <= 4; }

  [[nodiscard]] job_state state() const {
    const double code = values_[status];
    if (code == 1 || code == 3) return job_state::completed;
    if (code == 0 || code == 4) return job_state::failed;
    if (code == 2) return job_state::preempted;
    return code == 5 ? job_state::cancelled : job_state::unknown;
  }

  name_id name(field index) {
    return values_[index] < 0 ? name_id::none : out_.log.names.add(words_[index]);
  }

  void read_job() {
    check_values();
    if (!is_part()) last_whole_job_ = values_[number];
    const double size = values_[values_[requested] > 0 ? requested : allocated];
    if (const char* reason = why_unusable(size)) return out_.skip(reason, lines_.line());

    job_record job{.submit = duration{values_[submit]} + clock_shift_,
                   .id = name(number),
                   .user = name(user),
                   .account = name(group),
                   .partition = name(partition),
                   .qos = name(queue),
                   .state = state(),
                   .started = values_[run] > 0};
    if (size > 0) job.cores = core_count{size};
    if (size > 0 && values_[kib_each] > 0) job.memory = data_size{1024 * values_[kib_each] * size};
    if (values_[limit] > 0) job.time_limit = duration{values_[limit]};
    set_run(job);
    if (job.started) set_use(job);
    out_.add(job, lines_, lines_.line());
  }

  /// Both figures are means over the processors allocated.
  void set_use(job_record& job) const {
    const double held = values_[allocated] > 0 ? values_[allocated] : (*job.cores).base;
    if (values_[cpu_each] > 0) job.used_core_time = core_time{values_[cpu_each] * held};
    if (values_[used_kib] > 0) job.peak_memory = data_size{1024 * values_[used_kib] * held};
  }

  void set_run(job_record& job) {
    if (!job.started) return out_.flag("no run time, so not counted as started", lines_.line());
    job.run_time = duration{values_[run]};
    if (values_[wait] < -1) out_.repair("a negative wait is taken as unknown", lines_.line());
    if (values_[wait] < 0) return;
    job.start = *job.submit + duration{values_[wait]};
    job.end = *job.start + *job.run_time;
  }

  line_source& lines_;
  log_builder& out_;
  std::array<std::string_view, swf_field_names.size()> words_{};
  std::array<double, swf_field_names.size()> values_{};
  std::optional<std::int64_t> processors_;
  duration clock_shift_;
  double last_whole_job_ = -1;
  bool in_jobs_ = false;
};

}  // namespace plenum::detail

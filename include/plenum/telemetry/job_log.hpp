#pragma once

// What every reader of job logs yields, whatever the format.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/telemetry/name_table.hpp"
#include "plenum/telemetry/read_report.hpp"
#include "plenum/telemetry/recorded.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// How an attempt ended, or what it was doing when the log was taken.
enum class job_state : std::uint8_t {
  unknown,
  pending,
  running,
  suspended,
  completed,
  failed,
  cancelled,
  timed_out,
  out_of_memory,
  node_failed,
  preempted,
  requeued,  ///< Put back in the queue, for a later attempt.
  resized,
};

/// Whether the attempt was over when the log was taken.
[[nodiscard]] constexpr bool has_ended(job_state state) {
  return state != job_state::pending && state != job_state::running &&
         state != job_state::suspended;
}

/// One attempt to run a job. Times count from `job_log::clock_start`; names are in
/// `job_log::names`. Sizes are those held, or those asked for if the attempt never started.
struct job_record {
  recorded<duration> submit{};
  recorded<duration> eligible{};    ///< When holds, dependencies and begin times were over.
  recorded<duration> start{};       ///< May be unknown although the attempt `started`.
  recorded<duration> end{};         ///< Unknown while it waits or runs.
  recorded<duration> run_time{};    ///< So far, and without suspended time.
  recorded<duration> suspended{};   ///< The time for which it was, in all.
  recorded<duration> time_limit{};  ///< Unknown if there is none.
  recorded<core_count> cores{};
  recorded<gpu_count> gpus{};
  recorded<node_count> nodes{};
  recorded<data_size> memory{};  ///< Over all its nodes.
  name_id id{};
  name_id name{};
  name_id gpu_type{};  ///< Such as "h100", or "a100+h100" for a job that holds both.
  name_id user{};
  name_id account{};  ///< In SWF, the group.
  name_id partition{};
  name_id qos{};  ///< In SWF, the queue.
  name_id cluster{};
  std::int32_t tasks = 1;  ///< More for a range of array tasks that have not started.
  job_state state = job_state::unknown;
  bool started = false;
  bool rerun = false;   ///< An earlier attempt of the same job had started.
  name_id node_list{};  ///< As Slurm writes it: "gpu[01-04]".
  name_id reason{};     ///< What last kept it waiting, such as "QOSMaxGRESPerUser".
  recorded<core_time, float> used_core_time{};  ///< The time that its cores were busy.
  /// Of its largest task, or of all its tasks where the log gives their sum.
  recorded<data_size, float> peak_memory{};
  recorded<gpu_count, float> busy_gpus{};        ///< Mean utilization, summed over its GPUs.
  recorded<data_size, float> peak_gpu_memory{};  ///< Summed over its GPUs.
};

/// The formats of job logs.
enum class log_format : std::uint8_t {
  sacct,       ///< The output of Slurm's `sacct`, as text or JSON.
  swf,         ///< The Standard Workload Format of the Parallel Workloads Archive.
  csv,         ///< Any other table of jobs.
  kubernetes,  ///< Pods, from `kubectl get -o json`.
};

/// What a log says of its machine.
struct logged_machine {
  std::string computer{};      ///< Such as "IBM SP2"; empty if not stated.
  std::string installation{};  ///< The site; empty if not stated.
  std::optional<std::int64_t> processors{};
  std::optional<std::int64_t> nodes{};
};

/// The jobs of one or more exports.
struct job_log {
  std::vector<job_record> attempts{};  ///< In file order, each once, started or not.
  name_table names{};                  ///< `log.names[attempt.user]` is the user's name.
  std::vector<std::string> sources{};  ///< The files' names.
  log_format format = log_format::sacct;
  logged_machine machine{};
  /// The Unix time at which the records' clock reads zero: 0 for dates, `UnixStartTime` for SWF.
  std::optional<duration> clock_start{};
  read_report report{};
};

}  // namespace plenum

#pragma once

// The titles under which job tables keep their fields, and telling such a table from sacct output.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/csv_rows.hpp"
#include "plenum/telemetry/detail/sacct_layout.hpp"

namespace plenum::detail {

/// The places in `job_csv_fields`.
struct job_field {
  enum index : std::uint8_t {
    id,
    name,
    user,
    account,
    partition,
    qos,
    cluster,
    state,
    second_state,
    gpu_type,
    tres,
    submit,
    eligible,
    start,
    end,
    wait,
    run_time,
    suspended,
    time_limit,
    wall_time,
    gpu_share,
    gpus,
    gpus_per_node,
    cores,
    cores_per_node,
    nodes,
    memory,
  };
};

inline constexpr auto job_csv_fields = std::to_array<csv_field>({
    {"id", csv_measure::text, "jobid jobidraw idjob jobnumber jobno jobnum id job"},
    {"name", csv_measure::text, "jobname name podname pod"},
    {"user", csv_measure::text, "user username owner userid iduser uid"},
    {"account", csv_measure::text, "account project projectname projectid team vc namespace group"},
    {"partition", csv_measure::text, "partition queue queuename pool"},
    {"qos", csv_measure::text, "qos tier priorityclass"},
    {"cluster", csv_measure::text, "cluster clustername"},
    {"state", csv_measure::text, "state jobstate status jobstatus phase podphase finalstatus"},
    {"second_state", csv_measure::text, "status jobstatus finalstatus newstatus outcome result"},
    {"gpu_type", csv_measure::text, "gputype gpumodel gpuname acceleratortype"},
    {"tres", csv_measure::text, "alloctres tresalloc tres"},
    {"submit", csv_measure::time,
     "submit submittime submitted submittedat submittedtime submission submissiontime submitdate "
     "timesubmit queuedat queuedtimestamp arrival arrivaltime created createdat createtime "
     "creationtime creationtimestamp"},
    {"eligible", csv_measure::time, "eligible eligibletime timeeligible"},
    {"start", csv_measure::time,
     "start starttime started startedat startdate starttimestamp timestart begin begintime "
     "scheduledtime scheduledat"},
    {"end", csv_measure::time,
     "end endtime ended endedat enddate endtimestamp timeend finish finishtime finished finishedat "
     "completedat completiontime stoptime deletiontime"},
    {"wait", csv_measure::time, "wait waittime waitingtime waitduration queuetime queuewait"},
    {"run_time", csv_measure::time,
     "runtime elapsed elapsedtime elapsedraw duration jobduration runduration executiontime run "
     "wallduration walltimeused usedwalltime"},
    {"suspended", csv_measure::time, "suspended suspendedtime"},
    {"time_limit", csv_measure::time,
     "timelimit requestedtime reqtime requestedwalltime walltimerequested reqwalltime walltimereq "
     "walltimelimit"},
    {"wall_time", csv_measure::time, "walltime wallclock wallclocktime wall"},
    {"gpu_share", csv_measure::count, "gpushare gpufraction gpumilli"},
    {"gpus", csv_measure::count,
     "gpus ngpus ngpu numgpus numgpu gpunum gpucount numberofgpus totalgpus allocgpus gpusalloc "
     "numgpusalloc allocatedgpus gpusallocated accelerators reqgpus requestedgpus gpusrequested "
     "gpu"},
    {"gpus_per_node", csv_measure::count, "gpuspernode"},
    {"cores", csv_measure::count,
     "cores cpus ncpus ncpu ncores numcpus numcpu numcores cpunum cpucount corecount cpucores "
     "numberofcpus numberofcores alloccpus cpusalloc numcoresalloc allocatedcpus coresused "
     "processors procs nprocs numprocs vcpus slots reqcpus requestedcpus cpusrequested cpu"},
    {"cores_per_node", csv_measure::count, "corespernode cpuspernode ppn"},
    {"nodes", csv_measure::count,
     "nnodes numnodes nodenum nodecount numberofnodes allocnodes nodesalloc numnodesalloc "
     "nodesused reqnodes nodes"},
    {"memory", csv_measure::bytes, "memory mem ram reqmem memreq requestedmemory"},
});
static_assert(job_csv_fields.size() == job_field::memory + 1);

/// Why a table with these columns is no job log; empty if it is one.
inline std::string fault_of_job_table(const csv_columns& columns) {
  using enum job_field::index;
  const auto lacks = [](const std::string& what) {
    return "no column is recognised as " + what + "; rename it, or map it (log_options::columns)";
  };
  if (!columns.fault().empty()) return columns.fault();
  if (!columns.has(run_time) && !columns.has(wall_time) &&
      !(columns.has(end) && (columns.has(start) || (columns.has(submit) && columns.has(wait))))) {
    return lacks("the run time (run_time, or start and end)");
  }
  for (const auto size : {gpus, gpu_share, cores, nodes, tres}) {
    if (columns.has(size)) return {};
  }
  return lacks("the job's size (gpus, cores or nodes)");
}

/// Whether a line that sacct's reader might take is better read as a table of jobs: it has a field
/// under a title that sacct never prints, or the id below it is not Slurm's.
inline bool is_job_table(const csv_header& header, const csv_columns& columns,
                         std::string_view below, const std::optional<sacct_layout>& sacct) {
  if (columns.recognised() < 2) return false;
  const bool whole_sacct = sacct && sacct->columns.missing().empty();
  if (whole_sacct && (sacct->columns.has(column::tres) || !fault_of_job_table(columns).empty())) {
    return false;
  }
  for (std::size_t i = 0; i < header.titles.size(); ++i) {
    const std::string& title = header.titles[i];
    const bool foreign =
        column_titled(title) == column::other && !is_among(plain_title(title), "uid group");
    if (foreign && columns.reads(i)) return true;
  }
  if (!whole_sacct || header.delimiter == "|" || is_empty_row(below)) return false;
  cell_splitter splitter;
  cell_list cells;
  splitter.split(below, header.delimiter, cells);
  return cells.size() == header.titles.size() &&
         kind_of_id(cells[columns[job_field::id].index]) == id_kind::invalid;
}

}  // namespace plenum::detail

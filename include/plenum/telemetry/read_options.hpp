#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace plenum {

/// The fields that the readers make most of.
inline constexpr std::string_view sacct_fields =
    "JobID,JobIDRaw,JobName,User,Account,Partition,QOS,State,Submit,Eligible,Start,End,Elapsed,"
    "Timelimit,Suspended,NNodes,NCPUS,ReqMem,ReqTRES,AllocTRES,TotalCPU,MaxRSS,Reason,NodeList";

/// The shell command that exports the last 90 days of a Slurm cluster.
[[nodiscard]] inline std::string sacct_command() {
  return "TZ=UTC sacct -a -D -P -S now-90days -E now -o " + std::string(sacct_fields);
}

/// How to read a date such as 03/04/2025.
enum class date_order : std::uint8_t {
  from_file,  ///< As another date of the file shows; refused if none does.
  day_first,
  month_first,
};

/// What a file cannot say of itself.
struct log_options {
  /// For sacct output without a header: what `--format` was given, such as "JobID,State,Elapsed".
  std::string fields{};
  /// What `--delimiter` was given. If empty, it is found from the header.
  std::string delimiter{};
  date_order dates = date_order::from_file;
};

}  // namespace plenum

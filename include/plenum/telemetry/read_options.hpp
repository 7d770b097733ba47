#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plenum {
namespace detail {
class line_source;
struct log_builder;
struct json_access;

/// The fields that the readers make most of.
inline constexpr std::string_view sacct_fields =
    "JobID,JobIDRaw,JobName,User,Account,Partition,QOS,State,Submit,Eligible,Start,End,Elapsed,"
    "Timelimit,Suspended,NNodes,NCPUS,ReqMem,ReqTRES,AllocTRES,TotalCPU,MaxRSS,Reason,NodeList";

}  // namespace detail

/// The shell command that exports the last 90 days of a Slurm cluster.
[[nodiscard]] inline std::string sacct_command() {
  return "TZ=UTC sacct -a -D -P -S now-90days -E now -o " + std::string(detail::sacct_fields);
}

/// How to read a date such as 03/04/2025.
enum class date_order : std::uint8_t {
  from_file,  ///< As another date of the file shows; refused if none does.
  day_first,
  month_first,
};

/// How to read a number such as 1,234.
enum class decimal_mark : std::uint8_t {
  from_file,  ///< As another number of the file shows; refused if none does.
  point,
  comma,
};

/// Says what a column of a CSV holds: `{.field = "run_time", .title = "Dauer", .unit = "min"}`.
struct column_mapping {
  std::string field{};  ///< Each reader's are listed in docs/csv.md.
  std::string title{};  ///< Letter case, blanks and punctuation do not matter.
  std::string unit{};   ///< Of bare numbers, such as "ms", "h", "GiB" or "milli".
};

/// What a CSV of readings or requests cannot say of itself.
struct csv_options {
  std::string delimiter{};  ///< If empty, it is found from the header.
  date_order dates = date_order::from_file;
  decimal_mark decimals = decimal_mark::from_file;
  std::vector<column_mapping> columns{};  ///< For titles that are not recognised.
};

/// Whether `sacct --json` can be read. It cannot, unless this comes from `with_json`.
class json_support {
  friend struct detail::json_access;

  void (*read_)(detail::line_source&, detail::log_builder&) = nullptr;
};

/// What a job log cannot say of itself.
struct log_options {
  /// For sacct output without a header: what `--format` was given, such as "JobID,State,Elapsed".
  std::string fields{};
  /// What `--delimiter` was given. If empty, it is found from the header.
  std::string delimiter{};
  date_order dates = date_order::from_file;
  decimal_mark decimals = decimal_mark::from_file;  ///< In a CSV.
  std::vector<column_mapping> columns{};  ///< For titles of a CSV that are not recognised.
  json_support json{};                    ///< Set by `with_json`.
};

namespace detail {

struct json_access {
  static auto& reader(json_support& json) { return json.read_; }
  static auto reader(const json_support& json) { return json.read_; }
};

}  // namespace detail
}  // namespace plenum

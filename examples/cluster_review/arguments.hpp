#pragma once

// The command line of cluster_review.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/form_options.hpp"
#include "plenum/telemetry/measure_options.hpp"
#include "plenum/telemetry/read_options.hpp"

namespace cluster_review {

using namespace plenum;

struct arguments {
  std::vector<std::filesystem::path> files;
  std::optional<std::filesystem::path> site_path;
  std::optional<std::int64_t> units;
  std::optional<std::string> gpu_type;
  std::optional<duration> wait;
  std::optional<duration> from;  ///< Unix time.
  std::optional<duration> to;
  std::optional<scarce_unit> unit;
  std::optional<std::filesystem::path> previous;
  std::optional<std::filesystem::path> starter_site;
  std::optional<duration> as_of;
  std::uint64_t seed = 1;
  std::vector<log_grouping> by;
  record_view view = record_view::full;
  bool check = false;
  bool anonymize = false;
  std::string format = "text";
  std::filesystem::path output;
  log_options reading;
};

/// The exit status, if the program is to end here: after --help, or a mistake.
std::optional<int> parse_arguments(int argc, char** argv, arguments& to);

/// The library's refusals name its options; a user of this program needs the flags.
std::string with_flags(std::string message);

}  // namespace cluster_review

#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

#include "plenum/simulate/share_tree.hpp"
#include "plenum/telemetry/detail/share_reader.hpp"
#include "plenum/telemetry/name_table.hpp"

namespace plenum {

/// Reads the output of `sacctmgr -P show associations format=Account,ParentName,User,Share`. Users
/// and accounts get their ids from `names`: pass the job log's, so that they match its jobs.
[[nodiscard]] inline share_tree read_slurm_shares(std::istream& stream, const std::string& name,
                                                  name_table& names) {
  return detail::share_reader(stream, name, names).read();
}

/// Reads a file.
[[nodiscard]] inline share_tree read_slurm_shares(const std::filesystem::path& path,
                                                  name_table& names) {
  std::ifstream stream = detail::open_text(path);
  return read_slurm_shares(stream, path.string(), names);
}

}  // namespace plenum

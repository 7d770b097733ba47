#pragma once

// Today's cloud prices, from github.com/skypilot-org/skypilot-catalog.

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

#include "plenum/telemetry/detail/skypilot_reader.hpp"
#include "plenum/telemetry/detail/text_file.hpp"
#include "plenum/telemetry/price_list.hpp"

namespace plenum {

/// Reads one provider's `vms.csv`. Google's hosts are joined with their GPUs, zone by zone.
[[nodiscard]] inline price_list read_skypilot_catalog(std::istream& stream, const std::string& name,
                                                      const price_list_options& options = {}) {
  detail::line_source lines(stream, name);
  detail::refuse_other_files(lines);
  price_list list;
  detail::skypilot_reader(lines, list, options).read();
  return list;
}

/// Reads one file.
[[nodiscard]] inline price_list read_skypilot_catalog(const std::filesystem::path& path,
                                                      price_list_options options = {}) {
  std::ifstream stream = detail::open_file(path);
  const std::string folder =
      std::filesystem::absolute(path).lexically_normal().parent_path().filename().string();
  if (options.provider == "" && folder.size() <= label::max_size) options.provider = folder;
  return read_skypilot_catalog(stream, path.string(), options);
}

}  // namespace plenum

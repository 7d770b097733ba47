#pragma once

#include <filesystem>
#include <fstream>
#include <system_error>

#include "plenum/telemetry/detail/recognise.hpp"

namespace plenum::detail {

inline std::ifstream open_export(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  std::error_code error;
  if (!stream || std::filesystem::is_directory(path, error)) {
    fail(printable(path.string()) + ": the file cannot be opened for reading");
  }
  return stream;
}

inline void refuse_all_but_text(line_source& lines) {
  if (!trim(lines.peek(4096)).starts_with('{')) refuse_other_files(lines);
}

}  // namespace plenum::detail

#pragma once

// Opening a file that must be text.

#include <array>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "plenum/telemetry/detail/line_source.hpp"

namespace plenum::detail {

inline std::ifstream open_file(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) fail(name + ": " + error.message());
  if (std::filesystem::is_directory(status)) fail(name + ": is a directory, not a file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail(name + ": the file cannot be opened for reading");
  return stream;
}

/// Refuses by name the files that are not text, or are empty.
inline void refuse_other_files(line_source& lines) {
  constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\x1f\x8b", "compressed with gzip; unpack it with gunzip or zcat"},
      {"BZh9", "compressed with bzip2; unpack it with bzcat"},
      {"\xfd\x37zXZ", "compressed with xz; unpack it with xzcat"},
      {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it with zstdcat"},
      {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"},
      {"\xff\xfe", "UTF-16 text; save it as UTF-8"},
      {"\xfe\xff", "UTF-16 text; save it as UTF-8"},
  });
  const std::string_view head = lines.peek(4096);
  for (const auto& [signature, what] : signatures) {
    if (head.starts_with(signature)) lines.fail_here("the file is " + std::string(what));
  }
  if (head.find('\0') != std::string_view::npos) {
    lines.fail_here("the file is binary or UTF-16, and must be UTF-8 text");
  }
  if (trim(head).empty() && head.size() < 4096) lines.fail_here("the file is empty");
}

}  // namespace plenum::detail

#pragma once

// The reader of site files, which docs/site-file.md describes.

#include <filesystem>
#include <string_view>

#include "plenum/planning/site.hpp"

namespace site_file {

/// Reads and checks a site file. An `input_error` names the file, the line, the key and the fix.
[[nodiscard]] plenum::site read_site(const std::filesystem::path& path);

/// The same for text in memory. Messages name `path`, and other files are looked for beside it.
[[nodiscard]] plenum::site parse_site(std::string_view text, const std::filesystem::path& path);

/// The nodes of a site that names its node. By default there is one, racked as a review would.
[[nodiscard]] plenum::pool pool_of(const plenum::site& place);

}  // namespace site_file

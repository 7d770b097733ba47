#pragma once

// From a file to a TOML table, within limits of size and nesting.

#include <filesystem>
#include <string>
#include <string_view>

#include <toml++/toml.h>

namespace site_file {

/// A file's bytes, or enough of them for `parse_document` to find it too large.
std::string contents_of(const std::filesystem::path& path);

/// Messages call the text `file`.
toml::table parse_document(std::string_view text, const std::string& file);

}  // namespace site_file

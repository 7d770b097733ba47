#pragma once

// The reader of Hugging Face config.json. It needs nlohmann/json, so plenum.hpp leaves it out.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <istream>
#include <string>
#include <system_error>

#include "plenum/telemetry/detail/known_architectures.hpp"
#include "plenum/telemetry/detail/model_config_events.hpp"

namespace plenum {
namespace detail {

/// A file's name without its extension, or its folder's if that is only "config".
inline label model_name_of(const std::filesystem::path& path) {
  const bool by_folder = path.stem() == "config" && path.has_parent_path();
  const std::string name =
      printable((by_folder ? path.parent_path().filename() : path.stem()).string());
  std::size_t end = (std::min)(name.size(), label::max_size);
  while (end > 0 && (static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80) --end;
  return name.substr(0, end);
}

}  // namespace detail

/// Reads a Hugging Face config.json from a stream, which messages call `name`. An architecture that
/// is not known is refused, and so is a file of over 4 MiB or 32 levels.
[[nodiscard]] inline transformer read_transformer(std::istream& stream, const std::string& name) {
  try {
    const detail::model_config config = detail::parse_model_config(stream);
    transformer model = detail::architectures::named_in(config).read(config);
    detail::check(model);
    model.name = detail::model_name_of(name);
    return model;
  } catch (const input_error& error) {
    detail::fail(detail::printable(name) + ": " + error.what());
  }
}

/// Reads a Hugging Face config.json, given its path or that of the model's folder.
[[nodiscard]] inline transformer read_transformer(const std::filesystem::path& path) {
  std::error_code unknown;
  const auto file = std::filesystem::is_directory(path, unknown) ? path / "config.json" : path;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) detail::fail(detail::printable(file.string()) + ": the file cannot be opened");
  return read_transformer(stream, file.string());
}

}  // namespace plenum

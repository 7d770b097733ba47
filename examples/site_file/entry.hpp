#pragma once

// The generic reader: a value with its place in the file, and a table as a list of keys.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <toml++/toml.h>

#include "plenum/units/input_error.hpp"

namespace site_file {

class entry;

/// Whether a key must be given.
enum presence : unsigned char { not_required, required };

/// One key of a table, and what to do with its value.
struct key {
  /// Fills `field` with the `read` for its type.
  template <class T>
  key(std::string_view key_name, T& field, presence given = not_required)
      : name(key_name),
        take([&field](const entry& value) { read(value, field); }),
        needed(given == required) {}

  /// A key that the caller reads for itself.
  explicit key(std::string_view key_name, presence given = not_required)
      : name(key_name), needed(given == required) {}

  std::string_view name;
  std::function<void(const entry&)> take;
  bool needed;
};

/// A value in a site file. It must not outlive the document.
class entry {
 public:
  entry(const toml::node& value, const std::filesystem::path& file, std::string path = {})
      : value_(&value), root_(&value), file_(&file), path_(std::move(path)) {}

  [[nodiscard]] const toml::node& value() const { return *value_; }
  [[nodiscard]] const std::filesystem::path& file() const { return *file_; }

  /// The whole document.
  [[nodiscard]] entry root() const { return {*root_, *file_}; }

  /// The value as a message shows it.
  [[nodiscard]] std::string shown() const;

  /// What this table holds at a dotted path.
  [[nodiscard]] std::optional<entry> find(std::string_view path) const;

  /// The items of a list.
  [[nodiscard]] std::vector<entry> items() const;

  /// Reads a table, and refuses a key that is not listed, or is required and missing.
  void read_keys(const std::vector<key>& keys) const;

  /// Which of `names` the text is, whatever its letter case and punctuation.
  [[nodiscard]] std::size_t index_among(std::span<const std::string_view> names) const;

  /// Runs a model's own checks, and blames a failure on the key that it names.
  void check(const std::function<void()>& checks) const;

  /// Fails with "FILE:LINE: PATH: PROBLEM".
  [[noreturn]] void refuse(std::string_view problem) const;

  /// Fails for a value of the wrong type.
  [[noreturn]] void expected(std::string_view wanted) const;

  /// Fails for a key that this table lacks.
  [[noreturn]] void missing(std::string_view name, std::string_view advice) const;

 private:
  [[nodiscard]] entry within(const toml::node& held, std::string path) const;
  [[nodiscard]] entry child(const toml::node& held, std::string_view name) const;

  const toml::node* value_;
  const toml::node* root_;
  const std::filesystem::path* file_;
  std::string path_;
};

}  // namespace site_file

#pragma once

// The commands of `validate`. Each prints CSV on standard output, and any error summary on standard
// error. They call only the public API, with default settings.

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace validation {

using arguments = std::span<const std::string>;

/// Defining one at namespace scope adds it to `validate`.
struct command {
  command(std::string_view name, std::initializer_list<std::string_view> words,
          void (*action)(arguments))
      : parameters(words), run(action) {
    all()[name] = this;
  }

  static std::map<std::string_view, const command*>& all() {
    static std::map<std::string_view, const command*> by_name;
    return by_name;
  }

  std::vector<std::string_view> parameters;
  void (*run)(arguments);
};

}  // namespace validation

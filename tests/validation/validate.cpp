// Sets the models against measurements.

#include <exception>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "validation/commands.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  for (const auto& [name, each] : validation::command::all()) {
    if (words.size() != each->parameters.size() + 1 || words[0] != name) continue;
    try {
      each->run(validation::arguments(words).subspan(1));
      return 0;
    } catch (const std::exception& error) {
      fmt::print(stderr, "validate: {}\n", error.what());
      return 1;
    }
  }
  fmt::print(stderr, "Usage:\n");
  for (const auto& [name, each] : validation::command::all()) {
    fmt::print(stderr, "  validate {} {}\n", name, fmt::join(each->parameters, " "));
  }
  return 2;
}

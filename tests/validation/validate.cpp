// Sets the models against measurements.

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "validation/commands.hpp"

namespace {

struct command {
  std::string_view name;
  std::vector<std::string_view> parameters;
  void (*run)(validation::arguments);
};

std::vector<command> commands() {
  std::vector<command> all;
  all.push_back({"circuits", {"FILE"}, validation::circuits});
  all.push_back({"evidence", {"FILE"}, validation::evidence_figures});
  all.push_back({"fabric", {"FILE"}, validation::fabric});
  all.push_back({"inference", {"FILE"}, validation::inference});
  all.push_back({"log", {"FILE"}, validation::totals_of_log});
  all.push_back({"replicas", {"EVERY"}, validation::replicas});
  all.push_back({"random-replicas", {"EVERY"}, validation::random_replicas});
  all.push_back({"queueing", {"FILE"}, validation::queueing});
  all.push_back(
      {"schedule", {"FILE", "fcfs|easy|conservative", "UNITS"}, validation::schedule_command});
  all.push_back({"model", {"FILE"}, validation::model_config});
  all.push_back({"models", {"FILE"}, validation::models});
  all.push_back({"training", {"FILE"}, validation::training});
  all.push_back({"waits", {"FILE", "UNITS"}, validation::waits_command});
  all.push_back({"windows", {"FILE", "UNITS"}, validation::windows_command});
  all.push_back({"slurm", {"RUN_FOLDER"}, validation::slurm_command});
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  for (const command& each : commands()) {
    if (words.size() != each.parameters.size() + 1 || words[0] != each.name) continue;
    try {
      each.run(validation::arguments(words).subspan(1));
      return 0;
    } catch (const std::exception& error) {
      fmt::print(stderr, "validate: {}\n", error.what());
      return 1;
    }
  }
  fmt::print(stderr, "Usage:\n");
  for (const command& each : commands()) {
    fmt::print(stderr, "  validate {} {}\n", each.name, fmt::join(each.parameters, " "));
  }
  return 2;
}

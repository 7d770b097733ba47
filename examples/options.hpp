#pragma once

// Command-line options that several examples take.

#include <array>
#include <cstddef>
#include <map>
#include <string>

#include <CLI/CLI.hpp>

#include "plenum/catalog/systems.hpp"
#include "plenum/units/parse.hpp"

namespace options {

/// An option that picks one of some named values, in any letter case.
template <class Value, class Field>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, Field& field,
                        const std::map<std::string, Value>& values, const std::string& help) {
  const auto read = [&field, values](const std::string& name) { field = values.at(name); };
  return app.add_option_function<std::string>(flag, read, help)
      ->transform(CLI::IsMember(values, CLI::ignore_case));
}

/// The entries of a catalogue, for `add_choice`.
template <class Entry, std::size_t N>
std::map<std::string, Entry> by_name(const std::array<Entry, N>& entries) {
  std::map<std::string, Entry> named;
  for (const Entry& entry : entries) named.emplace(entry.name.view(), entry);
  return named;
}

/// An option that takes a quantity with its unit.
template <class Quantity, class Field>
CLI::Option* add_quantity(CLI::App& app, const std::string& flag, Field& field,
                          const std::string& help) {
  return app.add_option_function<std::string>(
      flag,
      [&field, flag](const std::string& text) {
        try {
          field = plenum::parse<Quantity>(text);
        } catch (const plenum::input_error& error) {
          throw CLI::ValidationError(flag, error.what());
        }
      },
      help);
}

/// `--system` picks a node of the catalogue. `--gpu` makes one up around any of its accelerators.
inline void add_node(CLI::App& app, plenum::node& machine) {
  using namespace plenum::literals;
  std::map<std::string, plenum::node> servers;
  for (const auto& [name, gpu] : by_name(plenum::catalog::accelerators)) {
    const std::string title = "8 x " + name;
    servers[name] = {.name = title, .gpu = gpu, .gpus = 8, .nics = 8, .nic_speed = 400_Gbps};
  }
  auto* system = add_choice(app, "--system", machine, by_name(plenum::catalog::systems), "The node")
                     ->default_str(std::string(machine.name.view()));
  add_choice(app, "--gpu", machine, servers, "Or nodes of 8 of these, with 400 Gbit/s each")
      ->excludes(system);
}

}  // namespace options

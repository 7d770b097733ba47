// A service that sizes inference replicas. It answers each line of standard input, which is
//   model; system; format of the weights; rate; prompt; output; first token; time per token

#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/catalog/lookup.hpp>
#include <plenum/catalog/models.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/hardware/format.hpp>
#include <plenum/hardware/parse.hpp>
#include <plenum/math/format.hpp>
#include <plenum/units/format.hpp>
#include <plenum/units/parse.hpp>
#include <plenum/workloads/format.hpp>
#include <plenum/workloads/inference.hpp>

namespace {

using namespace plenum;

std::vector<std::string> fields_of(const std::string& line) {
  constexpr std::size_t wanted = 8;
  std::vector<std::string> fields;
  std::istringstream text(line);
  for (std::string field; std::getline(text >> std::ws, field, ';');) fields.push_back(field);
  if (fields.size() != wanted) {
    throw input_error(fmt::format("it has {} fields, not {}", fields.size(), wanted));
  }
  return fields;
}

void answer(const std::string& line) {
  const std::vector<std::string> field = fields_of(line);
  const inference service{
      .model = catalog::entry_named(catalog::models, field[0]),
      .volume = parse<request_rate>(field[3]),
      .requests = {.prompt = {.mean = parse<token_count>(field[4])},
                   .output = {.mean = parse<token_count>(field[5])}},
      .promise = {.first_token = parse<duration>(field[6]), .per_token = parse<duration>(field[7])},
      .quantization = {.weights = parse<precision>(field[2])}};
  const platform machine{.node = catalog::entry_named(catalog::systems, field[1])};

  const inference_sizing sizing = sizing_of(service, machine);
  const serving_pool& serving = sizing.serving;
  fmt::print("{} in {} on {} at {}\n", service.model.name, service.quantization.weights,
             machine.node.name, service.volume);
  if (!sizing.keeps_promise()) {
    fmt::print("  no fleet keeps the promise: limited by {}\n", serving.limited_by);
    return;
  }
  fmt::print("  a replica: {}, {:.3} of weights on each, {:.3}, limited by {}\n",
             serving.layout.gpus() * 1_gpu, serving.memory.weights, serving.replica_rate,
             serving.limited_by);
  const fleet& planned = serving.fleet.expected;
  fmt::print("  {} replicas = {} load + {} spikes + {} rollouts + {} failover, on {} nodes\n",
             planned.replicas, planned.for_load, planned.for_spikes, planned.for_rollouts,
             planned.for_failover, planned.nodes);
  fmt::print("  GPUs: {}\n", sizing.gpus);
  if (sizing.caveats.any()) fmt::print("  outside what was measured: {}\n", sizing.caveats);
}

}  // namespace

int main() {
  int number = 0;
  for (std::string line; std::getline(std::cin, line);) {
    fmt::print("line {}: ", ++number);
    try {
      answer(line);
    } catch (const input_error& error) {
      fmt::print("refused: {}\n", error.what());
    }
  }
}

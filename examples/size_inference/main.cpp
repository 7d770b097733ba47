// How many GPUs does a 70B model need for a launch, and where does its promise break?

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "options.hpp"
#include "plenum/catalog/models.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/workloads/serving_calibration.hpp"
#include "size_inference/report.hpp"

namespace {

using namespace plenum;
using options::add_choice;
using options::add_quantity;

struct question {
  inference service{.model = catalog::llama_3_1_70b,
                    .volume = 100_req_s,
                    .requests = {.prompt = {1500_tok, 0.8}, .output = {300_tok, 0.7}},
                    .promise = {.first_token = 1_s, .per_token = 50_ms},
                    .quantization = {.weights = precision::fp8, .kv_cache = precision::fp8},
                    .reserve = {.zones = 3}};
  platform machine{.node = catalog::dgx_h100};
  std::optional<std::int64_t> tensor{};
  std::int64_t pipeline = 1;
  serving_measurement measured{};
};

void add_service_options(CLI::App& app, question& asked) {
  inference& service = asked.service;
  request_mix& requests = service.requests;
  add_choice(app, "--model", service.model, options::by_name(catalog::models), "To serve")
      ->default_str("Llama-3.1-70B");
  options::add_node(app, asked.machine.node);
  app.add_option("--rate", service.volume.base, "Requests a second")->capture_default_str();
  app.add_option("--prompt", requests.prompt.mean.base, "Mean tokens")->capture_default_str();
  app.add_option("--output", requests.output.mean.base, "Mean tokens")->capture_default_str();
  app.add_option("--prompt-variation", requests.prompt.variation, "Standard deviation over mean")
      ->capture_default_str();
  app.add_option("--output-variation", requests.output.variation, "Standard deviation over mean")
      ->capture_default_str();
  add_quantity<fraction>(app, "--prefix-hits", requests.prefix_hits, "Prompt tokens already cached")
      ->default_str("0%");
  add_quantity<duration>(app, "--first-token", service.promise.first_token, "The promise")
      ->default_str("1s");
  add_quantity<duration>(app, "--per-token", service.promise.per_token, "The promise")
      ->default_str("50ms");
  add_quantity<fraction>(app, "--share", service.promise.share, "Of requests")->default_str("95%");
  add_quantity<fraction>(app, "--spike", service.reserve.spike, "Load above the rate")
      ->default_str("20%");
  add_quantity<fraction>(app, "--rollout", service.reserve.rollout, "Replicas being replaced")
      ->default_str("10%");
  app.add_option("--zones", service.reserve.zones, "Of which one may fail")->capture_default_str();
}

void add_replica_options(CLI::App& app, question& asked) {
  quantization& stored = asked.service.quantization;
  const std::map<std::string, precision> formats{{"bf16", precision::bf16},
                                                 {"fp8", precision::fp8},
                                                 {"int8", precision::int8},
                                                 {"fp4", precision::fp4}};
  add_choice(app, "--weights", stored.weights, formats, "Their format")->default_str("fp8");
  add_choice(app, "--experts", stored.experts, formats, "Their format, if unlike the weights'");
  add_choice(app, "--kv-cache", stored.kv_cache, formats, "Its format")->default_str("fp8");
  auto* tensor = app.add_option("--tensor", asked.tensor, "GPUs a stage; by default the cheapest");
  app.add_option("--pipeline", asked.pipeline, "Stages")->needs(tensor);
  app.add_flag("--separate-pools", asked.service.separate_pools, "Prefill on its own replicas");

  auto* clients = app.add_option("--measured-clients", asked.measured.benchmark.concurrency,
                                 "Recalibrate from your closed-loop test of one such replica");
  clients->needs(tensor);
  add_quantity<duration>(app, "--measured-first-token", asked.measured.first_token, "Its mean")
      ->needs(clients);
  add_quantity<duration>(app, "--measured-per-token", asked.measured.per_token, "Its mean")
      ->needs(clients);
}

}  // namespace

int main(int argc, char** argv) {
  question asked;
  CLI::App app{"Sizes a language-model service. Ends with 3 if no fleet keeps the promise."};
  add_service_options(app, asked);
  add_replica_options(app, asked);
  CLI11_PARSE(app, argc, argv);
  try {
    inference& service = asked.service;
    if (!(service.volume > 0_req_s)) throw input_error("--rate must be above zero");
    if (asked.tensor) service.layout = {.tensor = *asked.tensor, .pipeline = asked.pipeline};
    if (app.count("--measured-clients") > 0) {
      asked.measured.benchmark.requests = service.requests;
      service.engine =
          recalibrated(service.server(*service.layout), asked.machine, std::array{asked.measured});
    }
    return size_inference::report(service, asked.machine) ? 0 : 3;
  } catch (const input_error& error) {
    fmt::print(stderr, "size_inference: {}\n", error.what());
    return 1;
  }
}

// One libFuzzer program for every parser; PLENUM_FUZZ_TARGET chooses which. Any outcome but success
// or an `input_error` is a finding. To add a parser, give it a row of `targets` and a folder of
// seeds.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>

#include "plenum/telemetry/hugging_face/json.hpp"
#include "plenum/telemetry/read_evidence.hpp"
#include "plenum/telemetry/read_nvidia_smi.hpp"
#include "plenum/telemetry/read_request_log.hpp"
#include "plenum/telemetry/read_series.hpp"
#include "plenum/telemetry/read_skypilot_catalog.hpp"
#include "plenum/telemetry/read_slurm_config.hpp"
#include "plenum/telemetry/read_slurm_shares.hpp"
#include "plenum/telemetry/served_workload.hpp"
#include "plenum/telemetry/slurm/json.hpp"
#include "plenum/telemetry/totals.hpp"
#include "plenum/units/parse.hpp"

namespace {

using namespace plenum;

void expect(bool holds) {
  if (!holds) std::abort();
}

/// The reader tells the format from the content, so the seeds decide which one is explored.
void job_logs(std::istringstream& input) {
  const job_log log = read_job_log(input, "input", with_json());
  const auto records = static_cast<std::int64_t>(log.attempts.size());
  expect(log.report.rows_read == records + log.report.rows(row_action::skipped));
  const log_totals totals = totals_of(log);
  expect(totals.jobs <= totals.attempts);
  for (const double sum :
       {totals.gpu_time.value_or(gpu_time{}).base, totals.core_time.value_or(core_time{}).base,
        totals.waits.value_or(wait_distribution{}).mean.base}) {
    expect(std::isfinite(sum) && sum >= 0);
  }
}

void expect_in_order(const series_log& log) {
  for (const time_series& each : log.series) {
    const auto out_of_order = [](const auto& a, const auto& b) { return !(a.time < b.time); };
    expect(std::ranges::adjacent_find(each.points, out_of_order) == each.points.end());
  }
}

void series(std::istringstream& input) { expect_in_order(read_series(input, "input")); }

void requests(std::istringstream& input) {
  expect(inference_of(read_request_log(input, "input"), {}).volume.base > 0);
}

void cloud_prices(std::istringstream& input) {
  for (const cloud_offer& offer : read_skypilot_catalog(input, "input").offers) {
    expect(offer.on_demand ? offer.on_demand->base > 0 : offer.spot && offer.spot->rate.base > 0);
  }
}

void nvidia_smi(std::istringstream& input) {
  const auto summary = summary_of<metric::gpu_power>(read_nvidia_smi(input, "input"));
  expect(std::isfinite(summary.total.value_or(power{}).base));
}

/// As with job logs, the seeds decide which format is explored.
void other_exports(std::istringstream& input) {
  const evidence all = read_evidence(input, "input");
  expect(totals_of(all.inventory.value_or(inventory{})).cores.value_or(0) >= 0);
  for (const downtime_event& event : all.downtime.value_or(downtime_log{}).events) {
    expect(event.to.value_or(event.from) >= event.from);
  }
  const metric_log metrics = all.metrics.value_or(metric_log{});
  expect(summary_of<metric::gpu_utilization>(metrics).most.value_or(fraction{}) <= 1);
  expect(
      std::isfinite(summary_of<metric::network_received>(metrics).mean.value_or(bandwidth{}).base));
}

/// A form feed parts the files, so that joining them is explored too.
void several_exports(std::istringstream& input) {
  evidence_reader reader;
  for (std::string text; std::getline(input, text, '\f');) {
    std::istringstream file(text);
    reader.read(file, "input");
  }
  const evidence all = reader.finish();
  expect_in_order(all.series.value_or(series_log{}));
  const request_log log = all.requests.value_or(request_log{});
  expect(log.report.rows_read == std::ssize(log.requests) + log.report.rows(row_action::skipped));
  expect(std::ranges::is_sorted(log.requests, {}, [](const auto& a) { return a.arrival.base; }));
}

void slurm_conf(std::istringstream& input) {
  // An Include line would have the fuzzer open files of the machine that it runs on.
  if (detail::in_lower_case(input.str()).find("include") != std::string::npos) return;
  const slurm_config config = read_slurm_config(input, "input");
  std::int64_t nodes = 0;
  for (const auto& group : config.cluster.groups) nodes += group.nodes;
  expect(nodes == std::ssize(config.node_names));
  for (const node_partition& partition : config.cluster.partitions) {
    for (const std::size_t group : partition.groups) expect(group < config.cluster.groups.size());
  }
}

void slurm_shares(std::istringstream& input) {
  name_table names;
  for (const user_share& each : read_slurm_shares(input, "input", names).users) {
    expect(std::isfinite(each.shares) && each.shares >= 0);
    expect(!names[static_cast<name_id>(each.user)].empty());
  }
}

void host_list(std::istringstream& input) {
  const auto hosts = detail::expand_hosts(input.str());
  if (!hosts) return;
  expect(hosts->size() <= detail::most_hosts);
  for (const std::string& host : *hosts) expect(host.find_first_of("[, ") == std::string::npos);
}

void model_config(std::istringstream& input) {
  expect(read_transformer(input, "input").layers > 0);
}

template <class Action>
void allow_refusal(Action action) {
  try {
    action();
  } catch (const input_error& error) {
    expect(*error.what() != '\0');
  }
}

template <class... Quantities>
void parse_as_each(std::istringstream& input) {
  (allow_refusal([&] { static_cast<void>(parse<Quantities>(input.str())); }), ...);
}

struct target {
  std::string_view name;  ///< That of its folder in seeds/.
  void (*run)(std::istringstream&);
};

constexpr auto targets = std::to_array<target>({
    {"sacct", job_logs},
    {"swf", job_logs},
    {"job_csv", job_logs},
    {"sacct_json", job_logs},
    {"series", series},
    {"requests", requests},
    {"skypilot", cloud_prices},
    {"nvidia_smi", nvidia_smi},
    {"sinfo", other_exports},
    {"scontrol", other_exports},
    {"events", other_exports},
    {"squeue", other_exports},
    {"prometheus_text", other_exports},
    {"prometheus_json", other_exports},
    {"kubernetes", other_exports},
    {"node_csv", other_exports},
    {"several_exports", several_exports},
    {"slurm_conf", slurm_conf},
    {"slurm_shares", slurm_shares},
    {"host_list", host_list},
    {"model_config", model_config},
    {"units", parse_as_each<power, bandwidth, gpu_time, fraction, temperature, money>},
});

const target& chosen_target() {
  const char* const name = std::getenv("PLENUM_FUZZ_TARGET");
  for (const target& each : targets) {
    if (name != nullptr && each.name == name) return each;
  }
  std::fputs("Set PLENUM_FUZZ_TARGET to the name of a folder in tests/fuzz/seeds.\n", stderr);
  std::exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const target& chosen = chosen_target();
  std::istringstream input(std::string(data, data + size));
  allow_refusal([&] { chosen.run(input); });
  return 0;
}

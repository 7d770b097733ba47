// Prometheus text, from exporters and serving engines. The inputs are synthetic.

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include <rapidcheck.h>

#include "plenum/telemetry/read_prometheus.hpp"
#include "plenum/telemetry/served_workload.hpp"
#include "support/checks.hpp"

namespace metrics_test {

using namespace plenum;
using namespace plenum::literals;
using test::near;

metric_log metrics_in(const std::string& text) {
  std::istringstream stream(text);
  return read_prometheus_text(stream, "scrape.txt");
}

/// One line for each value, `step` seconds apart.
std::string scrapes(const std::string& series, const std::vector<std::int64_t>& values,
                    std::int64_t step = 60) {
  std::string text;
  std::int64_t time = 1'700'000'000'000;
  for (const std::int64_t value : values) {
    text += series + ' ' + std::to_string(value) + ' ' + std::to_string(time) + '\n';
    time += 1000 * step;
  }
  return text;
}

TEST_CASE("DCGM's blanks and impossible values are missing") {
  const metric_log log = metrics_in(R"(DCGM_FI_DEV_GPU_UTIL{gpu="0"} 90
DCGM_FI_DEV_GPU_UTIL{gpu="1"} 9223372036854775792
DCGM_FI_DEV_GPU_UTIL{gpu="2"} 101
DCGM_FI_DEV_GPU_UTIL{gpu="3"} 0
DCGM_FI_DEV_GPU_UTIL{gpu="4"} NaN
DCGM_FI_DEV_GPU_TEMP{gpu="0"} 2147483634
DCGM_FI_DEV_FB_USED{gpu="0"} 2147483632
DCGM_FI_DEV_POWER_USAGE{gpu="0"} 1.40737488355328e+14
DCGM_FI_PROF_SM_ACTIVE{gpu="0"} 140737488355330
DCGM_FI_PROF_SM_ACTIVE{gpu="3"} 0.75
)");
  const auto use = summary_of<metric::gpu_utilization>(log);
  CHECK(use.readings == 2);
  CHECK(use.missing == 3);
  CHECK(use.mean.value_or(0_pct).base == doctest::Approx(0.45));
  CHECK_FALSE(use.total);
  CHECK_FALSE(summary_of<metric::gpu_temperature>(log).mean);
  CHECK_FALSE(summary_of<metric::gpu_memory_used>(log).mean);
  CHECK_FALSE(summary_of<metric::gpu_power>(log).total);
  CHECK(summary_of<metric::sm_activity>(log).mean == 75_pct);
  CHECK(log.report.rows(row_action::skipped) == 7);
}

TEST_CASE("MIG instances share one card's power, with times or without") {
  for (const char* time : {"\n", " 1700000000000\n"}) {
    std::string text;
    for (const std::string instance : {"3", "4", "5"}) {
      const std::string labels = R"({gpu="1",UUID="GPU-b",GPU_I_ID=")" + instance + "\"} ";
      text += "DCGM_FI_DEV_POWER_USAGE" + labels + "210" + time;
      text += "DCGM_FI_DEV_GPU_UTIL" + labels + "0" + time;
      text += "DCGM_FI_PROF_GR_ENGINE_ACTIVE" + labels + "0." += instance + time;
    }
    const metric_log log = metrics_in(text);
    CHECK(physical_gpus_of(log) == 1);
    CHECK(summary_of<metric::gpu_power>(log).total == 210_W);
    CHECK(summary_of<metric::gpu_power>(log).readings == 1);
    CHECK(summary_of<metric::engine_activity>(log).readings == 3);
    CHECK(summary_of<metric::engine_activity>(log).most == 50_pct);
    CHECK_FALSE(summary_of<metric::gpu_utilization>(log).mean);
  }
}

TEST_CASE("a bad line is reported and costs no other") {
  const metric_log log = metrics_in(R"(DCGM_FI_DEV_GPU_UTIL{gpu="0",modelName="A, \"B\" }",} 10
DCGM_FI_DRIVER_VERSION{gpu="0"} 550.54.15
DCGM_FI_DEV_GPU_UTIL{gpu="1"}
DCGM_FI_DEV_GPU_UTIL{gpu="2" 99
DCGM_FI_DEV_GPU_UTIL{gpu="3"} 2e1
)");
  CHECK(summary_of<metric::gpu_utilization>(log).mean.value_or(0_pct).base ==
        doctest::Approx(0.15));
  CHECK(log.series.at(0).labels.gpu_type == "A, \"B\" }");
  REQUIRE(log.report.notes.size() == 2);
  CHECK(log.report.notes[0].rows == 2);
  CHECK(log.report.notes[0].first_line == 2);
  CHECK(log.report.notes[1].first_line == 4);
  CHECK_REFUSED("scrape.txt:1: this is not", metrics_in("hello there\n"));
}

TEST_CASE("labels give the node and job, and a shared card counts once") {
  const std::string card = R"(DCGM_FI_DEV_POWER_USAGE{gpu="0",instance="n1:9400",job="dcgm",)";
  const metric_log log = metrics_in(scrapes(card + R"(hpc_job="41"})", {100, 300}) +
                                    scrapes(card + R"(namespace="ml",pod="p"})", {100}) +
                                    scrapes(card + R"(pod="nvidia-dcgm-exporter-x"})", {100}));
  CHECK(log.series.at(0).labels == metric_labels{.node = "n1", .gpu = "0", .job = "41"});
  CHECK(log.series.at(1).labels.job == "ml/p");
  CHECK(log.series.at(2).labels.job.empty());
  CHECK(summary_of<metric::gpu_power>(log).total == 200_W);
}

TEST_CASE("total GPU memory is used plus free where it is not exported") {
  const metric_log log = metrics_in(R"(DCGM_FI_DEV_FB_USED{gpu="0"} 1024
DCGM_FI_DEV_FB_FREE{gpu="0"} 3072
)");
  CHECK(summary_of<metric::gpu_memory_total>(log).total == 4_GiB);
}

TEST_CASE("counters become rates, unknown across a restart or without times") {
  const metric_log log = metrics_in(
      scrapes(R"(node_network_receive_bytes_total{device="ib0"})", {0, 6'000'000'000, 60, 120}) +
      scrapes(R"(node_network_receive_bytes_total{device="lo"})", {0, 6000}) +
      "node_disk_read_bytes_total{device=\"sda\"} 5e9\n");
  const auto received = summary_of<metric::network_received>(log);
  CHECK(received.readings == 2);
  CHECK(received.missing == 1);
  CHECK(received.most == 100_MB / 1_s);
  CHECK_FALSE(summary_of<metric::storage_read>(log).mean);
}

TEST_CASE("vLLM's counters give a workload, across replicas and a restart") {
  const auto replica = [](const std::string& name, const std::vector<std::int64_t>& requests) {
    const auto counter = [&](const std::string& counted, std::int64_t each) {
      std::vector<std::int64_t> values = requests;
      for (std::int64_t& value : values) value *= each;
      return scrapes("vllm:" + counted + R"({model_name="m",instance=")" + name + "\"}", values,
                     1800);
    };
    return counter("request_success_total", 1) + counter("prompt_tokens_total", 800) +
           counter("generation_tokens_total", 50) + counter("prefix_cache_queries_total", 800) +
           counter("prefix_cache_hits_total", 200);
  };
  // By the half hour, the two gain 900, 3600, 3600 and 900 requests.
  const metric_log log = metrics_in(replica("a", {5000, 5900, 7700, 9500, 9500}) +
                                    replica("b", {9000, 9000, 1800, 3600, 4500}));
  const served_traffic& traffic = log.traffic.at(0);
  CHECK(traffic.completed == request_count{9000});
  CHECK(traffic.mean_rate == request_rate{1.25});
  CHECK_FALSE(traffic.spread_known);
  const inference service = inference_of(traffic, {.name = "chat"});
  CHECK(near(service.volume, request_rate{2}));
  CHECK(service.requests.prompt.mean == 800_tok);
  CHECK(service.requests.output.mean == 50_tok);
  CHECK(service.requests.prefix_hits == 25_pct);
}

TEST_CASE("one scrape gives lengths and their spread, but no rate") {
  const metric_log log = metrics_in(R"(vllm:request_prompt_tokens_bucket{le="100.0"} 5
vllm:request_prompt_tokens_bucket{le="400.0"} 10
vllm:request_prompt_tokens_bucket{le="+Inf"} 10
vllm:request_prompt_tokens_sum 1200
vllm:request_prompt_tokens_count 10
vllm:request_generation_tokens_sum 70
vllm:request_generation_tokens_count 10
)");
  const served_traffic& traffic = log.traffic.at(0);
  CHECK(traffic.requests.prompt.mean == 120_tok);
  CHECK(near(traffic.requests.prompt.variation, 95.0 / 105));  // Half at 10 and half at 200.
  CHECK_REFUSED("give no rate", inference_of(traffic, {}));
}

TEST_CASE("scrapes read twice give what they gave once") {
  CHECK(rc::check([](const std::vector<std::uint8_t>& gains) {
    std::vector<std::int64_t> counts{0, 1};
    for (const std::uint8_t gain : gains) counts.push_back(counts.back() + gain);
    const std::string text = scrapes("sglang:num_requests_total", counts) +
                             scrapes("sglang:prompt_tokens_total", counts) +
                             scrapes("sglang:generation_tokens_total", counts);
    const auto completed = metrics_in(text + text).traffic.at(0).completed;
    RC_ASSERT(completed.value_or(request_count{}).base == static_cast<double>(counts.back()));
  }));
}

}  // namespace metrics_test

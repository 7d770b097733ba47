// The CSVs that are not of jobs: series, nvidia-smi and requests.

#include <sstream>
#include <string>

#include "telemetry/logs.hpp"

namespace readings_csv_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

/// "name: day=value ...;" for each series, with days from 1 May 2025.
std::string series_in(const std::string& text, const csv_options& options = {}) {
  std::istringstream stream(text);
  std::ostringstream out;
  for (const time_series& series : read_series(stream, "in.csv", options).series) {
    out << series.name << ':';
    for (const auto& [time, value] : series.points) {
      out << ' ' << (time.base - 1746057600) / 86400 << '=';
      value ? out << *value : out << '?';
    }
    out << ';';
  }
  return out.str();
}

TEST_CASE("series: long or wide, however it is saved") {
  for (const char* text : {
           "series,time,value\na,2025-05-13T00:00:00Z,1500\na,2025-05-01,0.5\nb,2025-05-01,\n"
           "b,2025-05-13T02:00:00+02:00,-2\nb,2025-05-13,-2\n",
           "Use, by day\n\nTag;a;b\n01/05/2025;50%;n/a\n13/05/2025;1.500,0;-2\n",
           "date,a,b,note\n2025-05-01,0.5,,low\n2025-05-13,1500,\u2212"
           "2,high\n",
           "date,a,b\n20250501,0.5,\n20250513,\"1,500\",-2\n",
           "Date,Time,a,b\n1 May 2025,0:00,0.5,\n13 May 2025,12:00 AM,1500,-2\n",
           "a,b,timestamp\n0.5,NaN,1746057600000\n1500,-2,1747094400000\n",
       }) {
    CAPTURE(text);
    CHECK(series_in(text) == "a: 0=0.5 12=1500;b: 0=? 12=-2;");
  }
}

TEST_CASE("series: refusals") {
  CHECK_REFUSED("in.csv:3: \"v\" has two values", series_in("time,v\n5,1\n5,2\n"));
  CHECK_REFUSED("in.csv:2: \"v\" is \"l0\"", series_in("time,v\n5,l0\n6,2\n"));
  CHECK_REFUSED("no header", series_in("2025-05-01,1\n2025-05-02,2\n"));
  CHECK_REFUSED("needs a time", series_in("time,v\n,1\n"));
}

metric_log smi(const std::string& text) {
  std::istringstream stream(text);
  return read_nvidia_smi(stream, "in.csv");
}

TEST_CASE("nvidia-smi: [N/A] is missing, not zero") {
  const std::string header =
      "index, name, utilization.gpu [%], memory.used [MiB], power.draw [W]\n";
  for (const char* rows : {"0, A100, 80 %, 20000 MiB, 250.50 W\n1, A100, [N/A], 100 MiB, 60.00 W\n"
                           "2, A100, 40 %, 10000 MiB, [N/A]\n",
                           "0, A100, 80, 20000, 250.50\n1, A100, [Not Supported], 100, 60.00\n"
                           "2, A100, 40, 10000, N/A\n"}) {
    const metric_log log = smi(header + rows);
    const auto busy = summary_of<metric::gpu_utilization>(log);
    CHECK(physical_gpus_of(log) == 3);
    CHECK(near(busy.mean.value_or(0_pct), 60_pct));
    CHECK((busy.readings == 2 && busy.missing == 1));
    CHECK(summary_of<metric::gpu_power>(log).total == 310.5_W);
    CHECK(summary_of<metric::gpu_memory_used>(log).total == 30100_MiB);
  }
  CHECK_REFUSED("a number in MiB", smi(header + "0, A100, 80 %, 2 GiB, 1 W\n"));
  CHECK_REFUSED("add index or uuid", smi("name, power.draw [W]\nA100, 1 W\n"));
  CHECK_REFUSED("no header", smi("0, A100, 80, 20000, 250.50\n"));
}

TEST_CASE("nvidia-smi: a loop has a series for each GPU") {
  const std::string header = "timestamp, index, temperature.gpu\n";
  const metric_log log = smi(header + "2025/05/01 00:00:00.250, 0, 60\n" + header +
                             "2025/05/01 00:00:05.250, 0, 70\n");
  REQUIRE(log.series.size() == 1);
  CHECK(*log.series[0].readings.at(1).time == 1746057605.25_s);
  CHECK(near(log.series[0].readings.at(1).base, 343.15));
}

request_log requests_in(const std::string& text) {
  std::istringstream stream(text);
  return read_request_log(stream, "in.csv");
}

TEST_CASE("requests: the busiest hour and the lengths become a workload") {
  const request_log log = requests_in(
      "TIMESTAMP,ContextTokens,GeneratedTokens,cached_tokens\n2025-05-01 11:40:00,300,20,0\n"
      "2025-05-01 08:00:00,100,20,100\n2025-05-01 10:50:00,300,20,100\n"
      "2025-05-01 11:10:00,100,20,0\n2025-05-01 11:11:00,900,0,0\n");
  const inference service = inference_of(log, {.name = "chat"});
  CHECK(log.report.rows(row_action::skipped) == 1);
  CHECK(near(service.volume, 3_req / 1_h));
  CHECK(service.requests.prompt.mean == 200_tok);
  CHECK(near(service.requests.prompt.variation, 0.5));
  CHECK(service.requests.output.longest == 20_tok);
  CHECK(service.requests.prefix_hits == 25_pct);

  const std::string header = "time_ms,input_length,output_length\n";
  CHECK(near(inference_of(requests_in(header + "0,1,1\n500,1,1\n1000,1,1\n"), {}).volume,
             2_req / 1_s));
  CHECK_REFUSED("two different times", inference_of(requests_in(header + "0,1,1\n"), {}));
  CHECK_REFUSED("as \"output\"", requests_in("time,prompt_tokens\n0,1\n"));
}

}  // namespace readings_csv_test

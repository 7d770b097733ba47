// Kubernetes, Prometheus's JSON, and telling exports apart. The inputs are synthetic.

#include <cstdint>
#include <initializer_list>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "plenum/telemetry/json.hpp"
#include "support/checks.hpp"

namespace evidence_test {

using namespace plenum;
using namespace plenum::literals;

evidence evidence_in(std::initializer_list<std::string> texts, evidence_options options = {}) {
  evidence_reader reader(std::move(options));
  for (const std::string& text : texts) {
    std::istringstream stream(text);
    reader.read(stream, "export");
  }
  return reader.finish();
}

std::string list_of(const std::string& items) {
  return "{\"apiVersion\": \"v1\", \"items\": [\n" + items + R"(], "kind": "List"})";
}

std::string pod(const std::string& spec, const std::string& status = R"({"phase": "Pending"})") {
  return R"({"kind": "Pod", "metadata": {"name": "p", "namespace": "ml", "uid": "u",
      "creationTimestamp": "2025-03-04T09:00:00Z"}, "spec": )" +
         spec + R"(, "status": )" + status + '}';
}

job_log jobs_in(std::initializer_list<std::string> texts) {
  return evidence_in(texts).jobs.value_or(job_log{});
}

double memory_of(const std::string& text) {
  const std::string spec = R"({"containers": [{"resources": {"limits": {"memory": ")" + text;
  return (*jobs_in({list_of(pod(spec + "\"}}}]}"))}).attempts.at(0).memory).base;
}

TEST_CASE("Kubernetes quantities") {
  const std::vector<std::pair<std::string, double>> cases{
      {"250m", 0.25},  {"2Ki", 2048},           {"2k", 2000},
      {"3M", 3e6},     {"12e6", 12e6},          {"12E6", 12e6},
      {"2E", 2e18},    {"2Ei", 0x1p61},         {".5Mi", 524288},
      {"1e-3", 0.001}, {"1.2Gi", 1288490188.8}, {"1288490188800m", 1288490188.8}};
  for (const auto& each : cases) {
    CAPTURE(each.first);
    CHECK(test::near(memory_of(each.first), each.second));
  }
  for (const char* bad : {"1GB", "1K", "1gi", "-1", "Gi", "1e", "1e999", "1.2.3", ""}) {
    CHECK_REFUSED("export:2: the amount of \"memory\"", memory_of(bad));
  }
}

TEST_CASE("a pod reserves the greater of its start and its run") {
  const job_log log = jobs_in({list_of(pod(R"({"overhead": {"cpu": "250m"}, "initContainers": [
      {"restartPolicy": "Always", "resources": {"requests": {"cpu": "1", "memory": "1Gi"}}},
      {"resources": {"requests": {"cpu": "6"}, "limits": {"nvidia.com/gpu": "1"}}}], "containers": [
      {"resources": {"requests": {"cpu": "2"}, "limits": {"cpu": "9", "nvidia.com/gpu": 2}}},
      {"resources": {"limits": {"cpu": "500m", "memory": "2Gi"}}}]})"))});
  const job_record& job = log.attempts.at(0);
  CHECK(*job.cores == core_count{7.25});
  CHECK(*job.memory == 3_GiB);
  CHECK(*job.gpus == gpu_count{2});
  CHECK(job.state == job_state::pending);
  CHECK_FALSE(job.started);
}

TEST_CASE("nodes give the inventory and the type of a pod's GPUs, and a pod counts once") {
  const std::string spec =
      R"({"nodeName": "g1", "containers": [{"resources": {"limits": {"nvidia.com/gpu": "2"}}}]})";
  const std::string running = R"({"phase": "Running", "startTime": "2025-03-04T09:10:00Z"})";
  const std::string ended = R"({"phase": "Failed", "startTime": "2025-03-04T09:10:00Z",
      "containerStatuses": [{"state": {"terminated":
      {"reason": "OOMKilled", "finishedAt": "2025-03-04T12:10:00Z"}}}]})";
  const std::string nodes = R"({"kind": "NodeList", "items": [
      {"metadata": {"name": "g1", "labels": {"nvidia.com/gpu.product": "NVIDIA-L4"}},
       "spec": {"unschedulable": true}, "status": {"capacity": {"cpu": "32", "memory": "1048576Ki",
       "nvidia.com/gpu": "3", "nvidia.com/mig-2g.20gb": "2"}}},
      {"metadata": {"name": "g2", "labels": {"nvidia.com/gpu.product": "Tesla-T4-SHARED",
       "nvidia.com/gpu.replicas": "4"}}, "status": {"capacity": {"cpu": "8", "nvidia.com/gpu": "8"},
       "conditions": [{"type": "Ready", "status": "True"}]}}]})";
  const evidence all = evidence_in({pod(spec, ended), list_of(pod(spec, running)), nodes});
  const inventory_totals totals = totals_of(all.inventory.value_or(inventory{}));
  CHECK(totals.cores == 40);
  CHECK(totals.nodes_out_of_service == 1);
  CHECK(totals.gpus == std::vector<gpu_group>{{"2g.20gb", 2}, {"nvidia-l4", 3}, {"tesla-t4", 2}});
  const job_log log = all.jobs.value_or(job_log{});
  REQUIRE(log.attempts.size() == 1);
  CHECK(*log.attempts[0].run_time == 3_h);
  CHECK(log.attempts[0].state == job_state::out_of_memory);
  CHECK(log.names[log.attempts[0].gpu_type] == "nvidia-l4");
  CHECK(log.names[log.attempts[0].account] == "ml");
}

TEST_CASE("MIG instances keep their profile, and claimed devices are unknown") {
  const job_log log = jobs_in(
      {pod(R"({"containers": [{"resources": {"limits": {"nvidia.com/mig-1g.5gb": "2"}}}]})")});
  CHECK(log.names[log.attempts.at(0).gpu_type] == "1g.5gb");
  CHECK_FALSE(jobs_in({pod(R"({"resourceClaims": [{"name": "gpu"}]})")}).attempts.at(0).gpus);
}

std::string answer(const std::string& series) {
  return R"({"status":"success","data":{"resultType":"matrix","result":[)" + series + "]}}";
}

TEST_CASE("overlapping answers to query_range merge") {
  const std::string head =
      R"({"metric":{"__name__":"DCGM_FI_DEV_POWER_USAGE","gpu":"0"},"values":)";
  const evidence all =
      evidence_in({answer(head + R"([[1700000060.5,"300"],[1700000120,"NaN"]]})"),
                   answer(head + R"([[1700000000,"100"],[1700000060.5,"300"]]})")});
  const metric_log log = all.metrics.value_or(metric_log{});
  CHECK(summary_of<metric::gpu_power>(log).mean == 200_W);
  CHECK(summary_of<metric::gpu_power>(log).missing == 1);
  CHECK(*log.series.at(0).readings.at(1).time == 1'700'000'060.5_s);
}

TEST_CASE("JSON that cannot be trusted is refused with its cause") {
  CHECK_REFUSED("no __name__", evidence_in({answer(R"({"metric":{},"values":[[1,"2"]]})")}));
  CHECK_REFUSED("matched no series", evidence_in({answer("")}));
  CHECK_REFUSED("bad step", evidence_in({R"({"status":"error","error":"bad step"})"}));
  CHECK_REFUSED("export:3: the JSON is cut", evidence_in({"{\"kind\":\n\"List\",\n\"items\":["}));
  CHECK_REFUSED("limit of 64", evidence_in({list_of(std::string(100, '['))}));
  CHECK_REFUSED("limit of 1 MiB", evidence_in({list_of('"' + std::string(1'100'000, 'x'))}));
  CHECK_REFUSED("\"Service\" is not read", evidence_in({list_of(R"({"kind": "Service"})")}));
  CHECK_REFUSED("where a list should", evidence_in({pod(R"({"containers": 3})")}));
}

constexpr const char* sacct_text =
    "JobID|State|Reason|NodeList|Partition|Elapsed|NCPUS\n1|COMPLETED|None|n1|p|01:00:00|4\n";

TEST_CASE("each export is recognised by its content") {
  const evidence all =
      evidence_in({"JOBID|STATE|REASON\n2|PENDING|Priority\n", sacct_text,
                   "NodeName|TimeStart|TimeEnd\nn1|1700000000|Unknown\n", "n1|main|4|(null)\n",
                   "node_memory_MemTotal_bytes 1e9\n",
                   "NodeName=n1 CPUTot=4 RealMemory=1024 State=IDLE\n", sacct_text});
  CHECK(all.jobs.value_or(job_log{}).attempts.size() == 1);
  CHECK(totals_of(all.inventory.value_or(inventory{}), "main").memory == 1_GiB);
  CHECK(all.downtime.value_or(downtime_log{}).events.size() == 1);
  CHECK(all.queue.value_or(queue_samples{}).samples.size() == 1);
  CHECK(all.metrics.value_or(metric_log{}).series.size() == 1);
  CHECK_FALSE(evidence_in({sacct_text}).inventory);
  CHECK_FALSE(evidence_in({std::string("gpu_jobs 2025\n") + sacct_text}).metrics);
  CHECK_REFUSED("cannot be read together", evidence_in({sacct_text, pod("{}")}));
  CHECK_REFUSED("gzip", evidence_in({"\x1f\x8b"}));
}

TEST_CASE("a file that is no export is told of them all, and a faulty job log of its fault") {
  for (const char* kind : {"sacct", "sinfo", "Prometheus", "requests", "values over time"}) {
    CHECK_REFUSED(kind, evidence_in({"colour,shape\nred,round\n"}));
    CHECK_REFUSED(kind, evidence_in({"Account|User|RawShares\nlab|ann|1\n"}));
  }
  CHECK_REFUSED("the run time", evidence_in({"submit_time,gpus\n2025-01-01 10:00,4\n"}));
  CHECK_REFUSED("sacct -a -D", evidence_in({"JobID|Start|State\n1|2025-01-01T10:00:00|FAILED\n"}));
  CHECK_REFUSED("has no header", evidence_in({"1|01:00:00|4\n"}));
  CHECK(jobs_in({pod("{}")}).format == log_format::kubernetes);
}

TEST_CASE("request logs overlap, and like requests of one file stay apart") {
  const std::string head = "time,prompt_tokens,output_tokens,model\n";
  const request_log log = evidence_in({head + "1,10,5,a\n2,20,5,b\n2,20,5,b\n",
                                       head + "2,20,5,b\n2,20,5,a\n3,30,5,c\n"})
                              .requests.value_or(request_log{});
  std::string models;
  for (const request_record& each : log.requests) models += log.names[each.model];
  CHECK(models == "aabbc");
  CHECK((log.report.rows_read == 6 && log.report.rows(row_action::skipped) == 1));
  CHECK_REFUSED("with dates and without",
                evidence_in({head + "1,10,5,a\n", head + "2025-01-01 10:00,10,5,a\n"}));
  CHECK(evidence_in({"time,requests,prompt_tokens,output_tokens\n0,9,900,90\n"}).series);
  const evidence sums = evidence_in({head + "0,9,9,a\n60,9,9,a\n120,9,9,a\n180,9,9,a\n"});
  CHECK(test::contains(sums.requests.value_or(log).report.notes.back().reason, "evenly spaced"));
}

TEST_CASE("series of one name are joined") {
  const std::string january = "date,gpus,cpus\n2025-01-30,4,40\n2025-01-31,,50\n";
  const evidence all =
      evidence_in({"Date;gpus\n2025-01-31;5\n2025-02-01;6\n", sacct_text, january});
  const std::vector<time_series> series = all.series.value_or(series_log{}).series;
  REQUIRE(series.size() == 2);
  std::vector<double> values;
  for (const series_point& point : series[0].points) values.push_back(point.value.value_or(-1));
  CHECK(values == std::vector<double>{4, 5, 6});
  CHECK_REFUSED("another value", evidence_in({january, "date,gpus\n2025-01-30,7\n"}));
  CHECK(evidence_in({"time,host,gpus\n0,n1,4\n"}).series);
}

TEST_CASE("a CSV of nodes is an inventory") {
  const auto totals = [](const std::string& text, const evidence_options& options = {}) {
    return totals_of(evidence_in({text}, options).inventory.value_or(inventory{}));
  };
  const inventory_totals all = totals(
      "Host;Count;cpu_milli;Memory (GiB);GPUs;Model;State\n"
      "g[1-3];3;96000;512;8;H100;idle\nNode 9;1;7000;64;0;;down\n");
  CHECK((all.nodes == 4 && all.nodes_out_of_service == 1 && all.cores == 295));
  CHECK(all.memory == 1600_GiB);
  CHECK(all.gpus == std::vector<gpu_group>{{"h100", 24}});
  const inventory_totals unsure = totals("node,cores,memory,gpus\na,4,64,\n");
  CHECK((unsure.cores == 4 && !unsure.memory && !unsure.gpus));
  CHECK(totals("Knoten,Karten\na,2\n", {{.columns = {{"node", "Knoten"}, {"gpus", "Karten"}}}})
            .gpus == std::vector<gpu_group>{{"", 2}});
  CHECK_REFUSED("export:2: \"count\" is \"16\"", totals("node,count,gpus\ndgx,16,8\n"));
  CHECK_REFUSED("must be whole", totals("node,gpus\na,0.5\n"));
  CHECK_REFUSED("lists no nodes", totals("node,gpus\n"));
  CHECK(evidence_in({"node,gpus,duration\na,2,60\n"}).jobs);
}

TEST_CASE("one list of mappings serves every table") {
  const evidence all =
      evidence_in({"Dauer,gpus\n60,1\n", "time,ein,aus\n1,10,5\n"},
                  {{.columns = {{"run_time", "Dauer"}, {"prompt", "ein"}, {"output", "aus"}}}});
  CHECK((all.jobs && all.requests));
}

TEST_CASE("nvidia-smi's readings join DCGM's") {
  const evidence all = evidence_in({"index, uuid, power.draw [W]\n0, GPU-a, 70.00 W\n",
                                    "DCGM_FI_DEV_POWER_USAGE{UUID=\"GPU-b\"} 30\n"});
  CHECK(summary_of<metric::gpu_power>(all.metrics.value_or(metric_log{})).total == 100_W);
}

TEST_CASE("series that may be of two nodes are flagged") {
  const evidence all = evidence_in({"node_memory_MemTotal_bytes 1e9 1700000000000\n",
                                    "node_memory_MemTotal_bytes 2e9 1700000000000\n"});
  CHECK(all.metrics.value_or(metric_log{}).report.rows(row_action::flagged) == 2);
}

TEST_CASE("progress counts every byte, and may stop the read") {
  const std::string text = sacct_text + std::string(200'000, '\n');
  std::int64_t bytes = 0;
  evidence_in({text}, {.on_progress = [&](const read_progress& now) { bytes = now.bytes_read; }});
  CHECK(bytes == std::ssize(text));
  const auto stop = [](const read_progress& now) {
    if (now.bytes_read > 100'000) throw std::range_error("stopped");
  };
  CHECK_THROWS_AS(evidence_in({text}, {.on_progress = stop}), std::range_error);
}

TEST_CASE("evidence is read from one path, or from several in braces") {
  CHECK_REFUSED("no-jobs.txt: No such file", read_evidence("no-jobs.txt"));
  CHECK_REFUSED("no-jobs.txt: No such file", read_evidence({"no-jobs.txt", "no-nodes.txt"}));
}

}  // namespace evidence_test

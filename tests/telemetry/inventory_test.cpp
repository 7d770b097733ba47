// sinfo, scontrol, sacctmgr and squeue. The inputs are synthetic.

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <rapidcheck.h>

#include "plenum/telemetry/read_downtime.hpp"
#include "plenum/telemetry/read_inventory.hpp"
#include "plenum/telemetry/read_queue_samples.hpp"
#include "support/checks.hpp"

namespace inventory_test {

using namespace plenum;
using namespace plenum::literals;
using groups = std::vector<gpu_group>;

inventory nodes_in(const std::string& text) {
  std::istringstream stream(text);
  return read_inventory(stream, "nodes.txt");
}

downtime_log events_in(const std::string& text) {
  std::istringstream stream(text);
  return read_downtime(stream, "events.txt");
}

queue_samples queue_in(const std::string& text) {
  std::istringstream stream(text);
  return read_queue_samples(stream, "queue.txt");
}

TEST_CASE("a node in several partitions counts once, and socket notes are not counts") {
  const inventory cluster = nodes_in(
      "a7|main*|48|gpu:V100:2(S:0,1),shard:V100:16(S:0,1)\n"
      "a7|debug|48|gpu:V100:2(S:0,1),shard:V100:16(S:0,1)\n"
      "a8|main*|96|gpu:4(S:0-3),gpu:1g.10gb:7(S:1)\n"
      "b1|main*|16|(null)\n");
  const inventory_totals all = totals_of(cluster);
  CHECK(all.nodes == 3);
  CHECK(all.cores == 160);
  CHECK(all.gpus == groups{{"", 4}, {"1g.10gb", 7}, {"v100", 2}});
  CHECK_FALSE(all.memory);
  CHECK(totals_of(cluster, "debug").cores == 48);
  CHECK(totals_of(cluster, "main").nodes == 3);
  CHECK_FALSE(totals_of(cluster, "absent").cores);
}

TEST_CASE("sinfo without a header is refused where a column could be two things") {
  CHECK(totals_of(nodes_in("\"a7\",\"48\",\"gpu:4\",\n")).cores == 48);
  CHECK_REFUSED("nodes.txt:1: this is not", nodes_in("a7|48|2|gpu:4\n"));
  CHECK_REFUSED("sinfo -N -o", nodes_in("a7|(null)|48|gpu:4\n"));
  CHECK_REFUSED("sinfo -N -o", nodes_in("main*|a7|48|gpu:4\n"));
}

TEST_CASE("sinfo's summary expands host lists, and what it lacks is unknown") {
  const inventory cluster = nodes_in(
      "Tue Mar  4 09:00:00 2025\n"
      "PARTITION AVAIL NODES CPUS STATE NODELIST\n"
      "big*         up     5  64+  idle r[1-2]n[09-10],x\n"
      "empty        up     0    0   n/a \n");
  REQUIRE(cluster.nodes.size() == 5);
  CHECK(cluster.nodes[2].name == "r2n09");
  CHECK_FALSE(totals_of(cluster).cores);
  CHECK_FALSE(totals_of(cluster).gpus);
  CHECK(cluster.report.rows(row_action::skipped) == 1);
}

TEST_CASE("a GRES cell that was cut leaves GPUs unknown") {
  for (const char* gres : {"gpu:nvidia_h100", "gpu:a30:2(S:0", "gpu:a30:2,gp", "gpu:a30:2,"}) {
    CHECK_FALSE(totals_of(nodes_in(std::string("NODELIST|GRES\nn1|") + gres + "\n")).gpus);
  }
  CHECK_FALSE(totals_of(nodes_in("NODELIST GRES       CPUS\nn1       gpu:v100:1 8\n")).gpus);
  CHECK(totals_of(nodes_in("NODELIST GRES        CPUS\nn1       gpu:v100:1  8\n")).gpus ==
        groups{{"v100", 1}});
}

TEST_CASE("bad sinfo rows are refused with their line") {
  CHECK_REFUSED(":2: \"n[1-3\"", nodes_in("NODELIST|CPUS\nn[1-3|8\n"));
  CHECK_REFUSED("million hosts", nodes_in("NODELIST|CPUS\nn[1-9999]x[1-9999]|8\n"));
  CHECK_REFUSED("cut short", nodes_in("NODELIST|NODES|CPUS\nn[1-3]|4|8\n"));
  CHECK_REFUSED(":3: \"many\"", nodes_in("NODELIST|CPUS\nn1|8\nn2|many\n"));
  CHECK_REFUSED("remove this row", nodes_in("NODELIST|CPUS\nn1|8\nTotal|8\n"));
  CHECK_REFUSED("two nodes to one", nodes_in("NODELIST  PARTITION\ngpunode01 p\ngpunode01 p\n"));
  CHECK_REFUSED("has 2 fields", nodes_in("NODELIST|CPUS|GRES\nn1|8\n"));
  CHECK_REFUSED("sinfo -R", nodes_in("REASON|TIMESTAMP|STATE|NODELIST\nfan|Unknown|down|n1\n"));
}

TEST_CASE("the gravest part of a node's state decides") {
  using enum node_condition;
  const std::vector<std::pair<std::string, node_condition>> cases{
      {"mix-", mixed},         {"idle~", powered_off},
      {"idle*", down},         {"drng", draining},
      {"IDLE+DRAIN", drained}, {"MIXED+DRAIN", draining},
      {"DOWN+DRAIN", down},    {"IDLE+CLOUD", idle},
      {"alloc$", maintenance}, {"IDLE+NOT_RESPONDING", down},
      {"sleepy", unknown}};
  for (const auto& each : cases) {
    CAPTURE(each.first);
    CHECK(nodes_in("NODELIST|STATE\nn1|" + each.first + "\n").nodes[0].condition == each.second);
  }
  CHECK(totals_of(nodes_in("NODELIST|STATE\nn1|idle\nn2|future\n")).nodes == 1);
}

TEST_CASE("scontrol gives the same node on one line or many, whatever its reason says") {
  for (const char gap : {' ', '\n'}) {
    std::string text =
        "NodeName=n1 Arch=x86_64;  CPUAlloc=2 CPUTot=32;  Gres=gpu:l40s:4(S:0);  RealMemory=2048;"
        "  State=MIXED+DRAIN;  Reason=check Partitions=x [slot 2] [root@2025-03-04T09:00:00]\n";
    std::ranges::replace(text, ';', gap);
    const inventory cluster = nodes_in(text);
    const inventory_node& node = cluster.nodes.at(0);
    CHECK(node.cores == 32);
    CHECK(node.memory == 2_GiB);
    CHECK(node.gpus == groups{{"l40s", 4}});
    CHECK(node.partitions.empty());
    CHECK(node.reason == "check Partitions=x [slot 2]");
  }
  CHECK_REFUSED(":1: the node lacks", nodes_in("NodeName=n1\n   CPUTot=32\n"));
}

TEST_CASE("totals do not depend on how many partitions list a node") {
  CHECK(rc::check([](const std::vector<std::uint8_t>& sizes) {
    std::string text = "NODELIST|PARTITION|CPUS\nhead|p|1\n";
    std::int64_t cores = 1;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      cores += sizes[i];
      for (int partition = 0; partition <= sizes[i] % 3; ++partition) {
        text += 'n' + std::to_string(i) + "|p" + std::to_string(partition) + '|' +
                std::to_string(sizes[i]) + '\n';
      }
    }
    RC_ASSERT(totals_of(nodes_in(text)).cores.value_or(0) == cores);
  }));
}

TEST_CASE("an event in two exports is kept once, with its end") {
  const std::string header = "NodeName|TimeStart|TimeEnd|State|Reason|TRES\n";
  const std::string tail = "|DOWN*|fan|psu|cpu=8,gres/gpu:t4=1,gres/gpu=3\n";
  const downtime_log log =
      events_in(header + "|2025-03-01T00:00:00|Unknown||Cluster Registered TRES|cpu=8\n" +
                "n1|2025-03-04T09:00:00|Unknown" + tail + header +
                "n1|2025-03-04T09:00:00|2025-03-04T11:00:00" + tail);
  REQUIRE(log.events.size() == 1);
  CHECK(log.events[0].from == 1'741'078'800_s);
  CHECK(log.events[0].to == 1'741'086'000_s);
  CHECK(log.events[0].reason == "fan|psu");
  CHECK(log.events[0].gpus == groups{{"", 2}, {"t4", 1}});
  CHECK(log.report.rows(row_action::skipped) == 2);
  CHECK_REFUSED("day or the month", events_in(header + "n1|03/04/2025 09:00|Unknown" + tail));
}

TEST_CASE("events of fixed width follow the rule of dashes") {
  const std::string head =
      "  NodeName           TimeStart             TimeEnd  State       Reason \n"
      "---------- ------------------- ------------------- ------ ------------ \n";
  const std::string times = " 2025-03-04T09:00:00             Unknown ";
  const downtime_log log = events_in(head + "          " + times + "       Cluster Reg+ \n" +
                                     "n1        " + times + "DRAIN  bad cable    \n");
  REQUIRE(log.events.size() == 1);
  CHECK(log.events[0].reason == "bad cable");
  CHECK_FALSE(log.events[0].to);
  CHECK_FALSE(log.events[0].gpus);
  CHECK_REFUSED("whole node name", events_in(head + "longname0+" + times + "DRAIN  x\n"));
}

TEST_CASE("squeue samples keep their times, and names and reasons may hold blanks") {
  const std::string header = "     JOBID     NAME ST NODES NODELIST(REASON)\n";
  const std::string first = "Tue Mar  4 09:00:00 2025\n" + header +
                            " 5_[1-9%2] my (big) PD     1 (ReqNodeNotAvail, UnavailableNodes:n1)\n"
                            "         6      a b  R     1 n2\n";
  const queue_samples queue =
      queue_in(first + "1741078860\n" + header +
               "         7        c PD     2 (launch failed held)\n" + first);
  REQUIRE(queue.samples.size() == 2);
  CHECK(queue.samples[0].time == 1'741'078'800_s);
  CHECK(queue.samples[1].time == 1'741'078'860_s);
  REQUIRE(queue.samples[0].waiting.size() == 1);
  CHECK(queue.samples[0].waiting[0].tasks == 9);
  CHECK(queue.samples[0].waiting[0].reason == "ReqNodeNotAvail");
  CHECK(queue.samples[1].waiting.at(0).reason == "launch failed held");
}

TEST_CASE("a waiting job's GPUs are those of all its nodes, or unknown") {
  const auto jobs = queue_in(
                        "JOBID|NAME|STATE|NODES|TRES_PER_NODE|REASON\n"
                        "1|a|b|PENDING|3|gres:gpu:H100:4|Resources\n"
                        "2|c|PENDING|2|gres/gpu=1|Priority\n"
                        "3|d|PENDING|1|N/A|Priority\n")
                        .samples.at(0)
                        .waiting;
  CHECK(jobs.at(0).gpus == gpu_count{12});
  CHECK(jobs.at(0).gpu_type == "h100");
  CHECK(jobs.at(1).gpus == gpu_count{2});
  CHECK_FALSE(jobs.at(2).gpus);
}

}  // namespace inventory_test

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "plenum/telemetry/read_job_log.hpp"
#include "plenum/telemetry/read_slurm_config.hpp"
#include "plenum/telemetry/read_slurm_shares.hpp"
#include "plenum/telemetry/slurm_jobs.hpp"
#include "support/checks.hpp"

namespace slurm_config_test {

using namespace plenum;

slurm_config config_of(const std::string& text) {
  std::istringstream stream(text);
  return read_slurm_config(stream, "slurm.conf");
}

const char* const site =
    "\xef\xbb\xbf# synthetic\r\n"
    "SlurmctldHost=head\n"
    "schedulerparameters = bf_interval=60,bf_window=2880,\\\nbf_continue  # two days\n"
    "SelectTypeParameters=CR_Core_Memory,CR_LLN\n"
    "PriorityWeightFairshare=1000 PriorityWeightPartition=50 PriorityDecayHalfLife=14-0\n"
    "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\n"
    "NodeName=DEFAULT Sockets=2 CoresPerSocket=8 RealMemory=1024\n"
    "NodeName=r[1-2]g[09-10] Gres=gpu:a100:2(S:0,1),gpu:2 Weight=5\n"
    "NodeName=cpu1 CPUs=4\n"
    "NodeSet=first Nodes=r1g[09,10]\n"
    "PartitionName=urgent Nodes=first PriorityTier=9 PriorityJobFactor=2 OverSubscribe=EXCLUSIVE\n"
    "PartitionName=all Nodes=ALL Default=yes TRESBillingWeights=\"CPU=.5,Mem=0.25G,GRES/gpu=4\"\n";

TEST_CASE("a slurm.conf gives nodes, partitions and a policy, and lists what is ignored") {
  const slurm_config config = config_of(site);
  CHECK(config.node_names == std::vector<std::string>{"r1g09", "r1g10", "r2g09", "r2g10", "cpu1"});
  const auto& groups = config.cluster.groups;
  REQUIRE(groups.size() == 3);
  CHECK((groups[1].nodes == 2 && groups[1].units == 4 && groups[1].cores == 16_core));
  CHECK((groups[2].units == 0 && groups[2].cores == 4_core && groups[2].memory == 1_GiB));
  CHECK(config.cluster.partitions[0].groups == std::vector<std::size_t>{0});
  CHECK((config.cluster.partitions[0].exclusive && config.default_partition == 1));
  CHECK((config.scheduler.interval == 1_min && config.scheduler.window == 48_h));
  REQUIRE(config.priority);
  CHECK((config.priority->half_life == 14 * 24_h &&
         config.priority->partition == std::vector{50.0, 25.0}));
  const billing_weights billing = config.priority->billing.at(1);
  CHECK((billing.unit == 4 && billing.core == 0.5 && billing.gibibyte == 0.25));
  CHECK((config.preemption && config.least_loaded));

  std::string ignored;
  for (const ignored_setting& each : config.ignored) ignored += each.place + ' ' + each.key + ';';
  CHECK(ignored ==
        "slurm.conf:3 SchedulerParameters.bf_continue;slurm.conf:2 SlurmctldHost;slurm.conf:10 "
        "Weight;");
}

TEST_CASE("a log's jobs take their partition and its precedence from the configuration") {
  std::istringstream text(
      "JobID|Partition|State|Submit|Start|End|Elapsed|NNodes|AllocTRES\n"
      "1|urgent|COMPLETED|2024-01-01T00:00:00|||00:01:00|2|cpu=8,gres/gpu=6\n");
  const job_log log = read_job_log(text, "sacct.txt");
  const cluster_job job = slurm_jobs_of(log, config_of(site)).jobs.at(0);
  CHECK((job.size == 6 && job.nodes == 2 && job.cores == 8_core && job.precedence == 9 &&
         job.run_time == 1_min));
  CHECK_REFUSED("\"urgent\" is not in slurm.conf",
                slurm_jobs_of(log, config_of("NodeName=a\nPartitionName=b Nodes=a")));
}

TEST_CASE("a tier's number is found from the name of its QOS") {
  std::istringstream text(
      "JobID|QOS|State|Submit|Start|Elapsed|AllocTRES\n"
      "1|high|COMPLETED|2024-01-01T00:00:00|2024-01-01T00:00:00|00:01:00|cpu=8,gres/gpu=6\n"
      "2|normal|COMPLETED|2024-01-01T00:00:00|2024-01-01T00:00:00|00:01:00|cpu=8,gres/gpu=2\n");
  const job_log log = read_job_log(text, "sacct.txt");
  for (const logged_jobs& work : {logged_jobs_of(log), slurm_jobs_of(log, config_of(site))}) {
    CHECK(qos_number_of(work, log, "high") == work.jobs.at(0).qos);
    CHECK(qos_number_of(work, log, "normal") == work.jobs.at(1).qos);
    CHECK(work.jobs[0].qos != work.jobs[1].qos);
    CHECK_REFUSED("no job has the QOS \"low\"", qos_number_of(work, log, "low"));
  }
}

TEST_CASE("included files are read, but not for ever") {
  const auto folder =
      std::filesystem::temp_directory_path() / ("plenum" + std::to_string(std::random_device{}()));
  create_directory(folder);
  std::ofstream(folder / "slurm.conf") << "Include nodes.conf\n";
  std::ofstream(folder / "nodes.conf") << "NodeName=n[1-3] CPUs=4\n";
  CHECK(read_slurm_config(folder / "slurm.conf").cluster.groups.at(0).units == 4);
  std::ofstream(folder / "nodes.conf") << "include slurm.conf\n";
  CHECK_REFUSED("includes go beyond 10 deep", read_slurm_config(folder / "slurm.conf"));
  remove_all(folder);
}

TEST_CASE("a bad slurm.conf is refused with its line and cause") {
  CHECK_REFUSED("slurm.conf:1: no NodeName", config_of("ClusterName=x"));
  CHECK_REFUSED("slurm.conf:2: expected Key=value", config_of("NodeName=a\nhello there"));
  CHECK_REFUSED("slurm.conf:1: CPUs is \"many\"", config_of("NodeName=a CPUs=many"));
  CHECK_REFUSED("at most 1,000,000 hosts", config_of("NodeName=a[1-9999]b[1-9999]"));
  CHECK_REFUSED("\"a2\" is defined twice", config_of("NodeName=a[1-2],a2"));
  CHECK_REFUSED("defines \"b\"", config_of("NodeName=a\nPartitionName=p Nodes=b"));
  CHECK_REFUSED("PriorityMaxAge is \"0\"", config_of("NodeName=a\nPriorityMaxAge=0"));
}

TEST_CASE("associations give the share tree") {
  name_table names;
  const auto shares_of = [&](const std::string& rows) {
    std::istringstream stream("Shares\nAccount|ParentName|User|Share\nroot|||1\nroot||root|1\n" +
                              rows);
    return read_slurm_shares(stream, "assoc.txt", names);
  };
  const share_tree tree = shares_of("science|root||20\n\nphysics|science||5\nphysics||ann|2\n");
  REQUIRE((tree.accounts.size() == 2 && tree.users.size() == 2));
  CHECK((!tree.accounts[0].parent && tree.accounts[1].parent == tree.accounts[0].account));
  CHECK((!tree.users[0].account && tree.users[1].account == tree.accounts[1].account));
  CHECK((names[static_cast<name_id>(tree.users[1].user)] == "ann" && tree.users[1].shares == 2));
  CHECK_REFUSED("assoc.txt:5: the account \"x\" has no row", shares_of("x||ann|1\n"));
  CHECK_REFUSED("assoc.txt:5: the share is \"lots\"", shares_of("x|root||lots\n"));
}

}  // namespace slurm_config_test

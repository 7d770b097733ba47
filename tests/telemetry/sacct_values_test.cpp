// What the rows of sacct output mean. Each expected figure is worked from the row's own numbers.

#include "telemetry/logs.hpp"

namespace sacct_values_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

const std::string brief = "JobID|State|Elapsed|AllocTRES\n";
const std::string timed = "JobID|User|State|Submit|Start|End|Elapsed|AllocTRES\n";

TEST_CASE("typed GPUs break the untyped count down") {
  const job_log log =
      log_from(brief +
               "1|COMPLETED|02:00:00|cpu=6,gres/gpu:v100=3,gres/gpu=3,node=1\n"
               "2|COMPLETED|01:00:00|cpu=1,gres/gpu:v100=1,node=1\n"
               "3|COMPLETED|01:00:00|cpu=1,gres/gpu:a40=1,gres/gpu:t4=3,gres/gpu=4\n"
               "4|COMPLETED|01:00:00|cpu=1,gres/gpu=5,node=1\n");
  CHECK(tally(log) == "4/16/15");
  const auto types = totals_of(log).gpu_time_by_type;
  REQUIRE(types.size() == 3);
  CHECK((types[0].type.empty() && types[0].gpu_time == 5_gpu_h));
  CHECK((types[1].type == "a40+t4" && types[1].gpu_time == 4_gpu_h));
  CHECK((types[2].type == "v100" && types[2].gpu_time == 7_gpu_h));
}

TEST_CASE("GPU memory and utilisation are not GPUs") {
  CHECK(tally("JobID|Elapsed|AllocTRES|TRESUsageInTot\n"
              "1|03:00:00|cpu=2,gres/gpu=1,gres/gpumem=16G,gres/gpuutil=90,node=1|\n"
              "1.0|03:00:00|cpu=2,gres/gpu=1,node=1|cpu=05:00:00,gres/gpuutil=90\n") == "1/3/6");
}

TEST_CASE("GPUs come from AllocGRES or the request where AllocTRES is absent, else are unknown") {
  CHECK(tally("JobID|Elapsed|NCPUS|AllocGRES\n1|01:00:00|4|gpu:k80:2\n2|01:00:00|1|\n") == "2/2/5");
  const job_log asked = log_from("JobID|Elapsed|ReqTRES\n1|01:00:00|cpu=4,gres/gpu=2,node=1\n");
  CHECK(tally(asked) == "1/2/4");
  CHECK(note_on(asked, "request").rows == 1);
  CHECK(tally("JobID|Elapsed|NCPUS\n1|01:00:00|4\n") == "1/?/4");
  const job_log partly = log_from(brief + "1|FAILED|01:00:00|\n2|FAILED|01:00:00|cpu=1,node=1\n");
  CHECK(tally(partly) == "2/0/1");
  CHECK(totals_of(partly).attempts_without_gpu_time == 1);
}

TEST_CASE("memory is asked for by core, by node or in all") {
  const job_log log = log_from(
      "JobID|Elapsed|NNodes|AllocCPUS|ReqMem|MaxRSS\n1|01:00:00|3|6|4Gc|\n2|01:00:00|3|6|4Gn|\n"
      "3|01:00:00|1|2|0n|8?\n4|01:00:00|2|2|1536M|\n5|01:00:00|1|1|0?|\n");
  CHECK(tally(log) == "5/?/17");
  CHECK(*log.attempts[0].memory == 24_GiB);
  CHECK(*log.attempts[1].memory == 12_GiB);
  CHECK(!log.attempts[2].memory);
  CHECK(*log.attempts[3].memory == 1.5_GiB);
  CHECK(!log.attempts[4].memory);
}

TEST_CASE("counts may have a K of 1024") {
  const job_log log = log_from("JobID|Elapsed|AllocNodes|NCPUS\n1|02:00:00|1.50K|3K\n");
  CHECK(*log.attempts[0].nodes == node_count{1536});
  CHECK(totals_of(log).node_time == node_time{3072 * 3600});
  CHECK(tally(log) == "1/?/6144");
}

TEST_CASE("steps are not jobs") {
  const job_log log = log_from(brief +
                               "7_1|COMPLETED|01:00:00|cpu=4,gres/gpu=2,node=1\n"
                               "7_1.batch|COMPLETED|01:00:00|cpu=4,gres/gpu=2,node=1\n"
                               "9+0|COMPLETED|01:00:00|cpu=1,node=1\n"
                               "9+0.0|COMPLETED|01:00:00|cpu=1,node=1\n"
                               "9+1|COMPLETED|01:00:00|cpu=2,node=1\n");
  CHECK(tally(log) == "3/2/7");
  CHECK(log.report.rows_read == 5);
  CHECK(log.report.rows(row_action::skipped) == 2);
  CHECK(note_on(log, "step").first_line == 3);
  CHECK(tally("JobID|User|Elapsed|NCPUS\n5|ann|02:00:00|4\n5||01:00:00|4\n") == "1/?/8");
}

TEST_CASE("a job that never started is kept, but not counted") {
  const job_log log = log_from(
      timed +
      "1|a|CANCELLED by 77|2024-03-05T10:00:00|None|2024-03-05T10:05:00|00:00:00|\n"
      "2|a|CANCELLED by 77|2024-03-05T10:00:00|2024-03-05T10:30:00|2024-03-05T11:30:00|01:00:00|"
      "cpu=3,gres/gpu=1,node=1\n"
      "3|a|PENDING|2024-03-05T10:00:00|Unknown|Unknown|00:00:00|\n"
      "4|a|CANCELLED|2024-03-05T10:00:00|2024-03-05T12:00:00|2024-03-05T12:00:00|00:00:00|\n"
      "5|a|CANCELLED|1709632800|0|1709632900|00:00:00|\n");
  CHECK(tally(log) == "1/1/3");
  CHECK(log.attempts[0].state == job_state::cancelled);
  CHECK(!log.attempts[0].start);
  CHECK(waits_in(log).mean == 1800_s);
  CHECK(totals_of(log).never_started == 3);
  CHECK(totals_of(log).still_waiting == 1);
  CHECK(totals_of(log).span == 5400_s);
}

TEST_CASE("a waiting range counts its tasks") {
  const auto waiting = [](const std::string& id) {
    return totals_of(log_from(brief + id + "|PENDING|00:00:00|\n")).still_waiting;
  };
  CHECK(waiting("8_[4-50%2]") == 47);
  CHECK(waiting("8_[1,3-5,10-20:5]") == 7);
  CHECK(note_on(log_from(brief + "8_[1,3,5...]|PENDING|00:00:00|\n"), "cut").rows == 1);
}

recorded<duration> limit_from(const std::string& text, const std::string& title = "Timelimit") {
  return log_from("JobID|Elapsed|NCPUS|" + title + "\n1|00:00:01|1|" + text + "\n")
      .attempts[0]
      .time_limit;
}

recorded<duration> run_from(const std::string& text, const std::string& title = "Elapsed") {
  return log_from("JobID|NCPUS|" + title + "\n1|1|" + text + "\n").attempts[0].run_time;
}

TEST_CASE("durations follow Slurm's grammar") {
  CHECK(*run_from("2-03:04:05") == 183845_s);
  CHECK(*run_from("03:04:05") == 11045_s);
  CHECK(*run_from("36:00:00") == 129600_s);
  CHECK(*run_from("04:05.500") == 245.5_s);
  CHECK(note_on(log_from("JobID|NCPUS|Elapsed\n1|1|04:05\n"), "minutes and seconds").rows == 1);
  CHECK(*run_from("30", "ElapsedRaw") == 30_s);
  CHECK(*limit_from("30:00") == 1800_s);
  CHECK(*limit_from("30") == 1800_s);
  CHECK(*limit_from("30", "TimelimitRaw") == 1800_s);
  CHECK(*limit_from("1-12") == 129600_s);
  CHECK(*limit_from("1-12:30") == 131400_s);
  for (const char* word : {"UNLIMITED", "Partition_Limit", "partition_limit", "INVALID"}) {
    CHECK(!limit_from(word));
  }
}

TEST_CASE("a requeued job is one job, and a reused id is two") {
  const std::string first =
      "|2024-03-05T08:00:00|2024-03-05T08:00:00|2024-03-05T09:00:00|01:00:00|"
      "cpu=2,gres/gpu=1,node=1\n";
  const auto second = [](const std::string& user, const std::string& year) {
    return "6|" + user + "|COMPLETED|" + year + "-03-05T09:00:00|" + year + "-03-05T09:00:00|" +
           year + "-03-05T12:00:00|03:00:00|cpu=2,gres/gpu=1,node=1\n";
  };
  for (const char* state : {"REQUEUED", "PREEMPTED", "NODE_FAIL", "TIMEOUT"}) {
    const job_log log =
        log_from((timed + "6|a|").append(state).append(first).append(second("a", "2024")));
    CHECK(tally(log) == "1/4/8");
    CHECK(totals_of(log).attempts == 2);
  }
  CHECK(tally(timed + second("a", "2024") + "6|a|REQUEUED" + first) == "1/4/8");
  CHECK(tally(timed + "6|a|COMPLETED" + first + second("a", "2027")) == "2/4/8");
  CHECK(tally(timed + "6|a|NODE_FAIL" + first + second("b", "2024")) == "2/4/8");
  CHECK(tally(brief + "6|REQUEUED|01:00:00|cpu=1\n6|REQUEUED|01:00:00|cpu=1\n") == "1/0/2");
  CHECK(tally("JobID|Cluster|Elapsed|NCPUS\n6|x|01:00:00|1\n6|y|01:00:00|1\n") == "2/?/2");
}

TEST_CASE("suspended time is not run time") {
  const std::string row = "1|2024-03-05T08:00:00|2024-03-05T13:00:00|02:00:00|5";
  CHECK(tally("JobID|Start|End|Suspended|NCPUS|Elapsed\n" + row + "|03:00:00\n") == "1/?/15");
  const job_log doubtful =
      log_from("JobID|Start|End|Suspended|NCPUS|Elapsed\n" + row + "|00:03:00\n");
  CHECK(note_on(doubtful, "fall short").rows == 1);
  CHECK(tally("JobID|Start|End|Suspended|NCPUS\n" + row + "\n") == "1/?/15");
}

TEST_CASE("Elapsed holds when the clocks go back") {
  const job_log log = log_from(
      timed +
      "1|a|COMPLETED|2023-11-05T00:00:00|2023-11-05T00:00:00|2023-11-05T03:00:00|04:00:00|cpu=1\n"
      "2|a|COMPLETED|2023-11-05T01:50:00|2023-11-05T01:50:00|2023-11-05T01:20:00|00:30:00|cpu=1\n"
      "3|a|COMPLETED|2023-11-05T01:50:00|2023-11-05T01:10:00|2023-11-05T01:40:00|00:30:00|cpu=1\n");
  CHECK(tally(log) == "3/0/5");
  CHECK(note_on(log, "during the run").rows == 2);
  CHECK(*wait_of(log.attempts[2], wait_origin::submission) == 1200_s);
}

TEST_CASE("the wait counts from eligibility where the log has it") {
  const job_log log = log_from(
      "JobID|Submit|Eligible|Start|Elapsed|NCPUS\n"
      "1|2024-03-05T08:00:00|2024-03-05T11:00:00|2024-03-05T11:10:00|01:00:00|1\n");
  CHECK(waits_in(log).origin == wait_origin::eligibility);
  CHECK(waits_in(log).mean == 600_s);
  CHECK(*wait_of(log.attempts[0], wait_origin::submission) == 11400_s);
  CHECK(waits_in(log_from("JobID|Submit|Start|Elapsed|NCPUS\n1|100|160|01:00:00|1\n")).origin ==
        wait_origin::submission);
}

std::string attempt(const std::string& state, const std::string& start, const std::string& end,
                    const std::string& elapsed, const std::string& submit = "04-30T20:00:00") {
  const auto time = [](const std::string& text) {
    return text.empty() ? "Unknown" : "2024-" + text;
  };
  return timed + "3|a|" + state + '|' + time(submit) + '|' + time(start) + '|' + time(end) + '|' +
         elapsed + "|cpu=3,gres/gpu=1,node=1\n";
}

TEST_CASE("a job across the turn of a month counts once, and is shared between the months") {
  const std::string whole = attempt("COMPLETED", "04-30T22:00:00", "05-01T03:00:00", "05:00:00");
  const job_log log = log_from_all({whole, whole});
  CHECK(tally(log) == "1/5/15");
  CHECK(note_on(log, "repeats").rows == 1);
  const duration may = 1714521600_s;
  CHECK(tally(log, {.to = may}) == "1/2/6");
  CHECK(tally(log, {.from = may}) == "1/3/9");
  CHECK(totals_of(log, {.from = may + 3_h}).jobs == 0);
}

TEST_CASE("overlapping exports give the latest view, in either order") {
  const std::string whole = attempt("COMPLETED", "04-30T22:00:00", "05-01T03:00:00", "05:00:00");
  const std::string may = attempt("COMPLETED", "05-01T00:00:00", "05-01T03:00:00", "03:00:00");
  const std::string april = attempt("COMPLETED", "04-30T22:00:00", "05-01T00:00:00", "02:00:00");
  const std::string running = attempt("RUNNING", "04-30T22:00:00", "", "01:00:00");
  const std::string waiting = attempt("PENDING", "", "", "00:00:00");
  const std::string zoned =
      attempt("COMPLETED", "05-01T00:00:00", "05-01T05:00:00", "05:00:00", "04-30T22:00:00");
  for (const auto& [a, b] :
       {std::pair(whole, running), std::pair(whole, waiting), std::pair(april, may),
        std::pair(whole, may), std::pair(whole, zoned)}) {
    for (const job_log& log : {log_from_all({a, b}), log_from_all({b, a})}) {
      CHECK(tally(log) == "1/5/15");
      CHECK(log.attempts.size() == 1);
      CHECK(waits_in(log).mean == 2_h);
    }
  }
  CHECK(tally(whole + running) == "1/5/15");
}

TEST_CASE("tasks that a later export shows are no longer waiting") {
  const std::string before = brief + "4_[1-6]|PENDING|00:00:00|\n";
  const std::string started = brief + "4_1|RUNNING|01:00:00|cpu=1\n4_2|RUNNING|01:00:00|cpu=1\n";
  CHECK(totals_of(log_from_all({before, started})).still_waiting == 4);
  const std::string after = started + "4_[3-6]|PENDING|00:00:00|\n";
  CHECK(totals_of(log_from_all({before, after})).still_waiting == 4);
}

TEST_CASE("what a job used comes from its own row and from its steps") {
  const job_log log = test::log_from(
      "JobID|State|Elapsed|AllocTRES|TotalCPU|MaxRSS|TRESUsageInTot|Reason|NodeList\n"
      "1|COMPLETED|02:00:00|cpu=4,gres/gpu=2,node=1|06:00:00|||Priority|g[1-2]\n"
      "1.batch|COMPLETED|02:00:00|cpu=4|05:06.250|3M|cpu=06:00:00,gres/gpuutil=0||g1\n"
      "1.0|COMPLETED|01:00:00|cpu=4|01:00:00|2G|gres/gpumem=30000M,gres/gpuutil=150||g1\n"
      "2|COMPLETED|01:00:00|cpu=4,node=1|00:00:00|16?||None|c1\n");
  const job_record& job = log.attempts.at(0);
  CHECK(*job.used_core_time == 6_core_h);
  CHECK(*job.peak_memory == 2_GiB);
  CHECK(*job.peak_gpu_memory == 30'000_MiB);
  CHECK(*job.busy_gpus == 0.75_gpu);  // 1.5 GPUs for half of the job
  CHECK(log.names[job.node_list] == "g[1-2]");
  CHECK(log.names[job.reason] == "Priority");
  const job_record& bare = log.attempts.at(1);
  CHECK((!bare.used_core_time && !bare.peak_memory && bare.reason == name_id::none));
}

}  // namespace sacct_values_test

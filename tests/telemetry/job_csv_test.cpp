#include <string>

#include "telemetry/logs.hpp"

namespace job_csv_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

TEST_CASE("job CSV: the same two jobs, however they are saved") {
  for (const char* text : {
           "job_id,submit_time,duration,num_gpu,cpus\na,0,5400,2,8\nb,60,7200,0.5,1000\n",
           "\xef\xbb\xbfsep=;\r\nJobs in May;;\r\n;;;\r\nJob ID;Run time (h);GPUs;Cores\r\n"
           "a;1,5;2;8\r\n\r\nb;2;0,5;1.000\r\nTotal;3,5;2,5;1.008\r\n",
           "Name\tDuration\tGPUs\tCPUs\n\"x\t\"\"y\"\"\nz\"\t90 min\t2\t8\nb\t2:00:00\t.5\t1 000\n",
           "id,start,end,gpus,ncpus\n1,5/1/2025 11:00 PM,5/2/2025 12:30 AM,2,8\n"
           "2,5/13/2025 1:00,5/13/2025 3:00,0.5,\"1,000\"\n",
           "name,cpu_milli,num_gpu,gpu_milli,scheduled_time,deletion_time\na,8000,2,1000,0,5400\n"
           "b,1000000,1,500,100,7300\nc,1000,1,1000,,50\n",
           "id,started,finished,nodes,gpus_per_node,ppn\n1,1746000000000,1746005400000,2,1,4\n"
           "2,1746000000000,1746007200000,1,0.5,1000\n",
           "job,wall_time,gpus,cores\n1,0 days 01:30:00,2,8\n1.batch,5400,2,8\n1.0,60,2,8\n"
           "job,wall_time,gpus,cores\n2.0,7200,0.5,1e3\n",
       }) {
    CAPTURE(text);
    CHECK(tally(text) == "2/4/2012");
  }
}

TEST_CASE("job CSV: a column that sacct lacks is not lost to sacct's reader") {
  CHECK(tally("JobID,User,Elapsed,NCPUS,GPUs\n1,ann,01:00:00,8,2\n") == "1/2/8");
  CHECK(tally("JobID,User,Elapsed,NCPUS\nrun-a,ann,01:00:00,8\n") == "1/?/8");
}

TEST_CASE("job CSV: a mapping names other titles and units") {
  const std::string text = "Auftrag;Dauer;Karten\n1;90;2\n";
  CHECK_REFUSED("log_options::columns", log_from(text));
  log_options options{.columns = {{"run_time", "Dauer", "min"}, {"gpus", "karten"}}};
  const job_log log = log_from(text, options);
  CHECK(tally(log) == "1/3/?");
  CHECK(note_on(log, "not read: \"Auftrag\"").rows == 1);
  options.columns.push_back({"user", "Nutzer"});
  CHECK_REFUSED("log.txt:1: no column has the mapped title \"Nutzer\"", log_from(text, options));
  CHECK_REFUSED("must be one of: id name", log_from(text, {.columns = {{"length", "Dauer"}}}));
}

TEST_CASE("job CSV: what is ambiguous is refused, and an option settles it") {
  const std::string number = "duration;gpus\n1,800;2\n";
  CHECK_REFUSED("log.txt:2: \"duration\" is \"1,800\"; the mark", log_from(number));
  CHECK(tally(log_from(number, {.decimals = decimal_mark::point})) == "1/1/?");
  CHECK(tally(log_from(number, {.decimals = decimal_mark::comma})) == "1/0.001/?");

  const std::string dates = "start,end,gpus\n01/02/2025 0:00,02/02/2025 0:00,1\n";
  CHECK_REFUSED("the day or the month", log_from(dates));
  CHECK(tally(log_from(dates, {.dates = date_order::day_first})) == "1/24/?");
  CHECK(tally(log_from(dates, {.dates = date_order::month_first})) == "1/744/?");

  const std::string days = "start,end,gpus\n45700.25,45700.5,1\n";
  CHECK_REFUSED("count of days", log_from(days));
  const log_options in_days{.columns = {{"start", "start", "days"}, {"end", "end", "days"}}};
  CHECK(tally(log_from(days, in_days)) == "1/6/?");

  CHECK_REFUSED("hours and minutes", log_from("duration,gpus\n1:30,2\n"));
  CHECK(tally("duration_h,gpus\n1:30,2\n") == "1/3/?");
  CHECK_REFUSED("column's unit", log_from("start,end,duration,gpus\n0,5400,90,2\n"));
}

TEST_CASE("job CSV: damage is refused by line and cause") {
  CHECK_REFUSED("log.txt:3: the row has 1 fields", log_from("duration,gpus\n1,2\n3"));
  CHECK_REFUSED("must be in quotes", log_from("duration,gpus\n1,5,2\n"));
  CHECK_REFUSED("must be in quotes", log_from("duration,gpus,user\n1,2,\n1,5,2,\n"));
  CHECK(tally("duration,gpus,\n3600,2,0\n") == "1/2/?");
  CHECK_REFUSED("not closed", log_from("name,duration,gpus\n\"a,1,2\nb,1,2\n"));
  CHECK_REFUSED("\"gpus\" is \"two\"", log_from("duration,gpus\n1,two\n"));
  CHECK_REFUSED("\"duration\" is \"-5\"", log_from("duration,gpus\n-5,1\n"));
  CHECK_REFUSED("two columns", log_from("duration,gpus,GPUs\n1,2,3\n"));
  CHECK_REFUSED("above the header", log_from("1,2\nduration,gpus\n1,2\n"));
  CHECK_REFUSED("rounded", log_from("submit,duration,gpus\n1.746E+09,1,2\n"));
  CHECK_REFUSED("the job's size", log_from("job_id,user,duration\n1,ann,2\n"));
}

TEST_CASE("job CSV: waits, states, limits and overlap") {
  const std::string text =
      "job,state,new_status,submit_time,wait_time,run_time,wall_time,gpus\n"
      "1,0,Killed,1746000000,600,3600,7200,2\n2,0,Queued,1746000000,,,60,1\n";
  const job_log log = log_from_all({text, text});
  CHECK(tally(log) == "1/2/?");
  CHECK(waits_in(log).mean == 600_s);
  CHECK(totals_of(log).still_waiting == 1);
  CHECK(log.attempts[0].state == job_state::cancelled);
  CHECK(*log.attempts[0].time_limit == 2_h);
  CHECK(log.clock_start == 0_s);
  CHECK_FALSE(log_from("run_time,time_limit,gpus\n3000,60,1\n").attempts[0].time_limit);
}

}  // namespace job_csv_test

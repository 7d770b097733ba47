#include "telemetry/logs.hpp"

namespace swf_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

static_assert(sizeof(job_record) <= 152);

/// A job's first eleven fields, up to its status, and the rest.
std::string job(const std::string& fields) { return fields + " 7 8 -1 2 3 -1 -1\n"; }

TEST_CASE("an SWF log gives its machine and its jobs") {
  const job_log log = log_from(
      "; Computer: Cray T3E\n; MaxNodes: 8 (two racks)\n; MaxProcs: 32\n"
      "; UnixStartTime: 900000000\n" +
      job(" 41\t10 20 1800 6 -1 -1 4 3600 1024 1"));
  CHECK(log.format == log_format::swf);
  CHECK(log.machine.computer == "Cray T3E");
  CHECK(log.machine.nodes == 8);
  CHECK(log.machine.processors == 32);
  CHECK(log.clock_start == 900000000_s);
  const job_record& first = log.attempts.at(0);
  CHECK((log.names[first.id] == "41" && log.names[first.user] == "7"));
  CHECK((*first.start == 30_s && *first.end == 1830_s && *first.time_limit == 1_h));
  CHECK(*first.memory == 4_MiB);
  CHECK(first.state == job_state::completed);
  CHECK(tally(log) == "1/?/2");
}

TEST_CASE("-1 is unknown, and unusable jobs are counted by reason") {
  const job_log log =
      log_from("; MaxProcs: 32\n" + job("1 0 300 3600 2 -1 -1 2 -1 -1 1") +
               job("2 5 -1 -1 -1 -1 -1 8 60 -1 5") + job("3 9 -1 7200 3 -1 -1 -1 -1 -1 1") +
               job("4 9 0 0 1 -1 -1 1 60 -1 1") + job("5 9 0 60 33 -1 -1 33 60 -1 1") +
               job("6 -1 0 60 1 -1 -1 1 60 -1 1") + job("7 9 0 60 -1 -1 -1 -1 60 -1 1"));
  CHECK(tally(log) == "2/?/8");
  CHECK((waits_in(log).mean == 300_s && waits_in(log).started == 1));
  CHECK(totals_of(log).never_started == 1);
  CHECK(totals_of(log).span == 7209_s);
  CHECK(log.report.rows(row_action::skipped) == 4);
  CHECK(note_on(log, "MaxProcs").first_line == 6);
}

TEST_CASE("a job that was swapped out counts once") {
  const std::string parts =
      job("1 0 0 3600 2 -1 -1 2 -1 -1 2") + job("1 4000 0 3600 2 -1 -1 2 -1 -1 3");
  CHECK(tally(parts) == "1/?/4");
  CHECK(tally(job("1 0 0 7200 2 -1 -1 2 -1 -1 1") + parts) == "1/?/4");
}

TEST_CASE("SWF files are put on one clock, and repeats are dropped") {
  const std::string first = "; UnixStartTime: 1000\n" + job("1 0 0 3600 1 -1 -1 1 -1 -1 1");
  const std::string second = "; UnixStartTime: 1500\n" + job("1 0 0 3600 1 -1 -1 1 -1 -1 1");
  const job_log log = log_from_all({first, second, first});
  CHECK(tally(log) == "2/?/2");
  CHECK(*log.attempts[1].submit == 500_s);
  CHECK_REFUSED("read together", log_from_all({first, "JobID|Elapsed|NCPUS\n1|01:00:00|1\n"}));
}

TEST_CASE("a damaged SWF log is refused with the line and the field") {
  const std::string good = job("1 0 0 60 1 -1 -1 1 -1 -1 1");
  CHECK_REFUSED("log.txt:2: an SWF job has 18 fields, and the row has 4",
                log_from(good + "2 0 0 6"));
  CHECK_REFUSED("field 4 (run time) is \"nan\"",
                log_from(good + job("2 0 0 nan 1 -1 -1 1 -1 -1 1")));
  CHECK_REFUSED("log.txt:1: field 4", log_from(job("2 0 0 nan 1 -1 -1 1 -1 -1 1") + good));
  CHECK_REFUSED("field 4 (run time) is \"-5\"", log_from(job("2 0 0 -5 1 -1 -1 1 -1 -1 1")));
  CHECK_REFUSED("field 8", log_from(job("2 0 0 5 1 -1 -1 1.5 -1 -1 1")));
  CHECK_REFUSED("MaxProcs is \"1,024\"", log_from("; MaxProcs: 1,024\n" + good));
  CHECK_REFUSED("holds no jobs", log_from("; MaxProcs: 4\n"));
}

}  // namespace swf_test

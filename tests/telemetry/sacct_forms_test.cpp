// The forms in which sacct output arrives, and those that are refused.

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "plenum/math/random.hpp"
#include "telemetry/logs.hpp"

namespace sacct_forms_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

const std::string named = "JobID|JobName|State|Elapsed|AllocTRES\n";
const std::string rest = "|COMPLETED|02:00:00|cpu=3,gres/gpu=1,node=1\n";

TEST_CASE("every layout gives the same totals") {
  for (const char* text : {
           "JobID|Elapsed|AllocTRES|\n1|02:00:00|cpu=3,gres/gpu=1|\n",
           "alloctres;ELAPSED;Job ID\r\ncpu=3,gres/gpu=1;2:00:00;1\r\n;;\r\n",
           "\xef\xbb\xbfJobIDRaw\tElapsedRaw\tAllocTRES\r1\t7200\tcpu=3,gres/gpu=1\r",
           "JobID^|^Elapsed^|^AllocTRES\n1^|^02:00:00^|^cpu=3,gres/gpu=1\n",
           "JobID@Elapsed@AllocTRES\n1@02:00:00@cpu=3,gres/gpu=1",
           "Jobs in May\n\n\"JobID\",\"Elapsed\",\"AllocTRES\"\n1,02:00:00,\"cpu=3,gres/gpu=1\"\n",
           "JobID,ReqTRES,AllocTRES,Elapsed\n1,cpu=1,node=1,cpu=3,gres/gpu=1,node=1,02:00:00\n",
           "JobID | Elapsed | AllocTRES\n1 | 02:00:00 | cpu=3,gres/gpu=1\n",
       }) {
    INFO(std::string(text));
    CHECK(tally(text) == "1/2/6");
  }
}

TEST_CASE("fixed widths count bytes, a line end in a name among them") {
  const std::string header =
      "JobID  JobName  Elapsed        AllocTRES \n------ ------- -------- ---------------- \n";
  CHECK(tally(header + "1      a b|\xc3\xa9+ 02:00:00 cpu=3,gres/gpu=1 \n") == "1/2/6");
  CHECK(tally(header + "1        ab\ncd 02:00:00 cpu=3,gres/gpu=1 \n") == "1/2/6");
  CHECK_REFUSED("log.txt:3: ", log_from(header + "1            x 02:00:00 cpu=3,gres"));
  CHECK_REFUSED("line up", log_from(header + "1      far_too_long 02:00:00 cpu=3,gres/gpu=1 \n"));
}

TEST_CASE("a TRES list cut by its column leaves all GPUs unknown") {
  CHECK(tally("JobID  Elapsed NCPUS    AllocTRES\n----- -------- ----- ------------\n"
              "1     01:00:00     1 cpu=1,node=1\n2     01:00:00     2 cpu=2,gres/+\n") == "2/?/3");
}

TEST_CASE("without a header the fields must be named") {
  const std::string row = "1|a|b" + rest + "2|c" + rest;
  CHECK(tally(log_from(row, {.fields = "jobid,jobname%30,state,elapsed,alloctres"})) == "2/4/12");
  CHECK_REFUSED("log.txt:1: the file has no header", log_from(row));
  CHECK_REFUSED("does not hold the fields", log_from(row, {.fields = "JobID,Elapsed,NCPUS"}));
}

TEST_CASE("a name may hold the delimiter, quotes and line ends") {
  for (const std::string name :
       {"x|y", "||", "x|FAILED|01:00:00", "x\ny", "x\n\ny\nz", "x|y\nz", "\"x", "say \"x\""}) {
    INFO(name);
    const job_log log = log_from(
        std::string(named).append("1|").append(name).append(rest).append("2|z").append(rest));
    CHECK(tally(log) == "2/4/12");
    CHECK(log.names[log.attempts[0].name] == name);
  }
  CHECK(tally("JobID|Elapsed|NCPUS|JobName\n1|01:00:00|2|x\ny\n2|01:00:00|1|z\n") == "2/?/3");
  CHECK(tally("JobName|JobID|Elapsed|NCPUS\nx\ny|1|01:00:00|2\nz|2|01:00:00|1\n") == "2/?/3");
  const job_log both =
      log_from("JobID|JobName|User|Elapsed|Comment|NCPUS\n1|a|b|ann|01:00:00|c|d|2\n");
  CHECK(both.names[both.attempts[0].user] == "ann");
  CHECK_REFUSED("log.txt:2: the row has 7 fields for 6 columns, and more than one",
                log_from("JobID|JobName|User|Comment|Elapsed|NCPUS\n1|a|b|c|d|01:00:00|2\n"));
}

std::string started_at(const std::string& time) {
  return "JobID|Start|Elapsed|NCPUS\n1|" + time + "|01:00:00|1\n";
}

TEST_CASE("times are read in the spellings of sacct and of spreadsheets") {
  for (const char* time :
       {"1718900100", "2024-06-20T16:15:00", "2024-06-20 16:15", "2024/06/20 16:15:00.000",
        "2024-06-20T16:15:00Z", "2024-06-20T18:15:00+02:00", "2024-06-20T09:15:00-0700",
        "6/20/2024 4:15:00 PM", "6/20/24 16:15", "20/06/2024 16:15", "20.06.2024 16:15:00",
        "20-Jun-2024 16:15", "June 20, 2024 4:15 pm"}) {
    INFO(std::string(time));
    CHECK(*log_from(started_at(time)).attempts[0].start == 1718900100_s);
  }
}

TEST_CASE("the order of day and month comes from the file or the caller, never from a guess") {
  const std::string text = started_at("02/01/2024 00:00");
  const duration january_2 = 1704153600_s;
  const duration february_1 = 1706745600_s;
  CHECK_REFUSED("log.txt:2: the date \"02/01/2024 00:00\"", log_from(text));
  CHECK(*log_from(text, {.dates = date_order::day_first}).attempts[0].start == january_2);
  CHECK(*log_from(text + "2|13/01/2024 00:00|01:00:00|1\n").attempts[0].start == january_2);
  CHECK(*log_from(text + "2|02/13/2024 00:00|01:00:00|1\n").attempts[0].start == february_1);
}

TEST_CASE("a file that is no job log is refused by name") {
  CHECK_REFUSED("no-such-log.txt: No such file", read_job_log("no-such-log.txt"));
  // Two texts in braces would otherwise be taken for the two ends of one path.
  CHECK_REFUSED("no-may.txt: No such file", read_job_log({"no-may.txt", "no-june.txt"}));
  CHECK_REFUSED("is a directory", read_job_log(std::filesystem::current_path()));
  CHECK_REFUSED("log.txt:1: the file is empty", log_from(""));
  CHECK_REFUSED("holds no jobs", log_from(named));
  CHECK_REFUSED("1 skipped: a step", log_from(named + "1.0|x" + rest));
  CHECK_REFUSED("gzip", log_from("\x1f\x8b\x08"));
  CHECK_REFUSED("UTF-16", log_from("\xff\xfeJ"));
  CHECK_REFUSED("JSON", log_from("{\"jobs\": []}\n"));
  CHECK_REFUSED("log.txt:1: \"?[2Jhello\" is neither", log_from("\x1b[2Jhello\n"));
  CHECK_REFUSED(sacct_command(), log_from("JobID|State|NCPUS\n1|FAILED|2\n"));
  CHECK_REFUSED("no job sizes", log_from("JobID|State|Elapsed\n1|FAILED|01:00:00\n"));
  CHECK_REFUSED("log.txt:3: the export failed",
                log_from(named + "1|x" + rest + "sacct: error: x\n"));
}

TEST_CASE("an impossible value is refused with its line and column") {
  const auto row = [](const std::string& cells) {
    return log_from("JobID|Submit|Start|End|Elapsed|NCPUS|AllocTRES\n" + cells + "\n");
  };
  CHECK_REFUSED("log.txt:2: JobID is \"Total\"", row("Total||||01:00:00|1|"));
  CHECK_REFUSED("JobID is \"1.2E+07\"", row("1.2E+07||||01:00:00|1|"));
  CHECK_REFUSED("Start is \"2023-02-29T00:00:00\"", row("1||2023-02-29T00:00:00||01:00:00|1|"));
  CHECK_REFUSED("Start is \"45463.5\"", row("1||45463.5||01:00:00|1|"));
  CHECK_REFUSED("Elapsed is \"-01:00:00\"", row("1||||-01:00:00|1|"));
  CHECK_REFUSED("Elapsed is \"01:61:00\"", row("1||||01:61:00|1|"));
  CHECK_REFUSED("Elapsed is \"0.5\"", row("1||||0.5|1|"));
  CHECK_REFUSED("over ten years", row("1||||49710-06:28:15|1|"));
  CHECK_REFUSED("NCPUS is \"-4\"", row("1||||01:00:00|-4|"));
  CHECK_REFUSED("AllocTRES is", row("1||||01:00:00|1|cpu=1,gres/gpu=x"));
  CHECK_REFUSED("End is before Start", row("1||90000|100|01:00:00|1|"));
  CHECK_REFUSED("Start is before Submit", row("1|90000|100||01:00:00|1|"));
}

TEST_CASE("a cut row is refused wherever it is cut") {
  const std::string head = named + "1|x" + rest;
  const std::string row = "2|y" + rest;
  for (std::size_t size = 1; size + 1 < row.size(); ++size) {
    INFO(size);
    CHECK_REFUSED("log.txt:3: ", log_from(head + row.substr(0, size)));
  }
  CHECK_REFUSED("log.txt:2: the row has 2 of 5", log_from(named + "1|x\n" + row));
  CHECK(note_on(log_from("JobID|Elapsed|NCPUS\n1|01:00:00|12"), "may be cut").rows == 1);
}

TEST_CASE("input past the limits is refused") {
  CHECK_REFUSED("log.txt:1: the line is longer", log_from(std::string(3'000'000, 'x')));
  CHECK_REFUSED("log.txt:2: the line is longer", log_from(named + std::string(3'000'000, '1')));
  CHECK_REFUSED("limit of 1024", log_from(named + "1" + std::string(2000, '|') + "\n"));
}

TEST_CASE("random histories keep their totals in any order, split and overlap") {
  const std::string header = "JobID|JobName|State|Submit|Start|ElapsedRaw|AllocTRES\n";
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    random_stream random(seed);
    std::vector<std::string> files(3, header);
    std::int64_t gpu_seconds = 0;
    std::int64_t attempts = 0;
    for (int id = 1; id <= 60; ++id) {
      std::int64_t now = 1'700'000'000 + random.below(100'000);
      for (std::int64_t left = random.below(3); left >= 0; --left, ++attempts) {
        const std::int64_t start = now + random.below(500);
        const std::int64_t run = 1 + random.below(5000);
        const std::int64_t gpus = random.below(9);
        std::ostringstream row;
        row << id << (id % 7 == 0 ? "|a|b\nc|" : "|a|") << (left > 0 ? "REQUEUED|" : "FAILED|")
            << now << '|' << start << '|' << run << "|cpu=1,gres/gpu=" << gpus << '\n';
        for (std::int64_t copies = 1 + random.below(2); copies > 0; --copies) {
          files[static_cast<std::size_t>(random.below(3))] += row.str();
        }
        gpu_seconds += gpus * run;
        now = start + run;
      }
    }
    const job_log log = log_from_all({files[0], files[1], files[2]});
    const log_totals totals = totals_of(log);
    CHECK(totals.jobs == 60);
    CHECK(totals.attempts == attempts);
    CHECK(totals.gpu_time == gpu_time{static_cast<double>(gpu_seconds)});
    CHECK(log.report.rows_read == attempts + log.report.rows(row_action::skipped));
  }
}

TEST_CASE("damaged text is read or refused, and every row is accounted for") {
  const std::string clean =
      "JobID|JobName|State|Submit|Start|End|Elapsed|AllocTRES\n"
      "1|\"a|b\"|REQUEUED|2024-03-05T10:00:00|05/03/2024 10:00|13/03/2024 1:00 "
      "PM|1-01:00:00|cpu=2\n"
      "1_[1-9:2%3]|x|PENDING|1709632800|Unknown|Unknown|00:00:00|\n"
      "1_3|x|RUNNING|1709632800|1709632900|Unknown|00:10:00|cpu=1,gres/gpu:t4=1,mem=1G,node=1\n";
  constexpr std::string_view marks = "|\n\r\",:-+_[]=. 09K";
  random_stream random(1);
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.below(static_cast<std::int64_t>(count)));
  };
  for (int i = 0; i < 1000; ++i) {
    std::string text = clean;
    for (int edit = 0; edit < 2; ++edit) {
      text.replace(below(text.size()), below(4), below(3), marks[below(marks.size())]);
    }
    const std::string error = error_of([&] {
      const job_log log = log_from(text);
      CHECK(log.report.rows_read ==
            std::ssize(log.attempts) + log.report.rows(row_action::skipped));
      return totals_of(log);
    });
    CHECK((error == "no error" || error.starts_with("log.txt:")));
  }
}

}  // namespace sacct_forms_test

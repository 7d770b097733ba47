#include <string>

#include "plenum/telemetry/slurm/json.hpp"
#include "telemetry/logs.hpp"

namespace sacct_json_test {

using namespace plenum;
using namespace plenum::literals;
using namespace plenum::test;

job_log jobs_in(const std::string& list) {
  return log_from(R"({"errors": [], "jobs": [)" + list + "]}", with_json());
}

const std::string tres = R"("tres": {"allocated": [{"type": "cpu", "name": "", "count": 8},
  {"type": "mem", "count": 1024}, {"type": "energy", "count": null},
  {"type": "gres", "name": "gpu", "count": 2}, {"type": "gres", "name": "gpu:h100", "count": 2}]})";

TEST_CASE("sacct --json: old and new spellings give the same job") {
  const std::string old_form = R"({"job_id": 9, "array": {"job_id": 7, "task_id": 0},
    "state": {"current": "COMPLETED"}, "steps": [{"time": {"elapsed": 1}}], "time": {"limit": 90,
    "submission": 1736841600, "start": 1736841660, "end": 1736845260, "elapsed": 3600}, )";
  const std::string new_form = R"({"job_id": 9, "state": {"current": ["COMPLETED", "REQUEUED"]},
    "array": {"job_id": 7, "task": "", "task_id": {"set": true, "infinite": false, "number": 0}},
    "time": {"limit": {"set": true, "infinite": false, "number": 90}, "submission": 1736841600,
    "start": {"set": true, "number": 1736841660}, "end": 1736845260, "elapsed": 3600}, )";
  for (const std::string& form : {old_form, new_form}) {
    const job_log log = jobs_in(form + tres + "}");
    const job_record& job = log.attempts.at(0);
    CHECK(tally(log) == "1/2/8");
    CHECK(log.names[job.id] == "7_0");
    CHECK(log.names[job.gpu_type] == "h100");
    CHECK(job.state == job_state::completed);
    CHECK(*job.time_limit == 90_min);
    CHECK(*job.memory == 1_GiB);
    CHECK(waits_in(log).mean == 60_s);
  }
}

TEST_CASE("sacct --json: waiting tasks, and limits that are not set") {
  for (const std::string tasks : {"0x1D3C", "2-5,8,10-12"}) {
    const job_log log = jobs_in(R"({"job_id": 4, "state": {"current": "PENDING"}, "time":
      {"elapsed": 0, "start": 0, "limit": {"set": true, "infinite": true, "number": 5}},
      "array": {"job_id": 4, "task": ")" +
                                tasks + "\"}}");
    CHECK(log.names[log.attempts.at(0).id] == "4_[2-5,8,10-12]");
    CHECK(totals_of(log).still_waiting == 8);
    CHECK_FALSE(log.attempts.at(0).time_limit);
  }
}

TEST_CASE("sacct --json: refusals") {
  CHECK_REFUSED("log.txt:2: the JSON is cut short", log_from("{\"jobs\":\n[", with_json()));
  CHECK_REFUSED("log.txt:2: not valid JSON", log_from("{\"jobs\":\n[x]}", with_json()));
  CHECK_REFUSED("no \"jobs\"", log_from("{\"nodes\": []}", with_json()));
  CHECK_REFUSED("failed with \"no database\"",
                log_from(R"({"errors": [{"error": "no database"}], "jobs": []})", with_json()));
  CHECK_REFUSED("no time.elapsed", jobs_in(R"({"job_id": 1})"));
  CHECK_REFUSED("time.elapsed is \"-9\"", jobs_in(R"({"job_id": 1, "time": {"elapsed": -9}})"));
  CHECK_REFUSED("must be a JSON object", jobs_in("7"));
}

}  // namespace sacct_json_test

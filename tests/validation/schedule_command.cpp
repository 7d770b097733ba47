// validate schedule FILE fcfs|easy|conservative UNITS

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/simulate/replay.hpp"
#include "plenum/telemetry/logged_jobs.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {

void schedule_command(arguments words) {
  using namespace plenum;
  const std::map<std::string, textbook_policy> policies{
      {"fcfs", textbook_policy::fcfs},
      {"easy", textbook_policy::easy},
      {"conservative", textbook_policy::conservative}};
  if (!policies.contains(words[1])) {
    throw input_error(
        fmt::format("the policy is \"{}\"; it must be fcfs, easy or conservative", words[1]));
  }
  const std::int64_t units = csv_row("the command line", {{"UNITS", words[2]}}).count("UNITS");
  const job_log log = read_job_log(words[0]);
  const logged_jobs all = logged_jobs_of(log);

  std::vector<cluster_job> jobs;
  std::vector<name_id> ids;
  for (std::size_t i = 0; i < all.jobs.size(); ++i) {
    if (all.jobs[i].size > units) continue;
    jobs.push_back(all.jobs[i]);
    ids.push_back(log.attempts[all.attempts[i]].id);
  }
  const auto starts = replay(jobs, units, policies.at(words[1]));

  fmt::print("id,start\n");
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    fmt::print("{},{}\n", csv_cell(log.names[ids[i]]), starts[i] / 1_s);
  }
  fmt::print(stderr,
             "{} jobs replayed; left out: {} larger than the machine, {} with no run or size\n",
             jobs.size(), all.jobs.size() - jobs.size(),
             static_cast<std::int64_t>(log.attempts.size() - all.jobs.size()));
}

const command schedule_entry{
    "schedule", {"FILE", "fcfs|easy|conservative", "UNITS"}, schedule_command};

}  // namespace validation

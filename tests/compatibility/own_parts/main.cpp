// A tool with parts of its own: a kind, two resources, a workload, a queue order and an admission
// rule. It reads a synthetic day of solver runs from standard input. Each run holds a licence seat.

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <vector>

#include <fmt/format.h>

#include <plenum/capacity.hpp>
#include <plenum/simulate/schedule.hpp>
#include <plenum/telemetry/logged_jobs.hpp>
#include <plenum/telemetry/read_job_log.hpp>

using namespace plenum;

struct seats_t : basic_kind<seats_t, double, kind_domain::operations> {
  static constexpr const char* name = "solver seats";
};
constexpr seats_t seats;

struct licence_server {
  std::int64_t count = 0;

  [[nodiscard]] auto provides() const { return seats(static_cast<double>(count)); }
};

struct gpu_server {
  std::int64_t gpus = 0;

  [[nodiscard]] auto provides() const { return kind::gpus(gpus * 1_gpu); }
};

/// A run that comes once in every working day.
struct daily_run {
  cluster_job job;

  [[nodiscard]] auto needs() const {
    return (kind::gpus(job.size * 1_gpu) + seats(1)) * (job.run_time / 10_h);
  }
};

struct shortest_first {
  static double priority(const cluster_job& job, duration) { return -(job.time_limit / 1_s); }
};
static_assert(queue_order<shortest_first>);

struct seat_check {
  std::int64_t free_seats = 0;

  [[nodiscard]] bool admits(const cluster_job&, duration) const { return free_seats > 0; }
  void started(const cluster_job&, duration) { --free_seats; }
  void stopped(const cluster_job&, duration) { ++free_seats; }
};
static_assert(admission_rule<seat_check>);

int main() {
  constexpr gpu_server server{.gpus = 8};
  constexpr licence_server licences{.count = 2};
  const job_log log = read_job_log(std::cin, "standard input");
  const logged_jobs day = logged_jobs_of(log);

  std::vector<daily_run> work;
  work.reserve(day.jobs.size());
  for (const cluster_job& job : day.jobs) work.push_back({job});
  const auto verdict = assess(work, server | maintenance{10_pct}, licences);
  fmt::print("GPUs: {:.2f} needed\n", verdict[kind::gpus].demand / 1_gpu);
  fmt::print("seats: {:.2f} needed\n", verdict[seats].demand);
  for (const limit& each : verdict.ranked())
    fmt::print("{} run out at {:.2f} times the work\n", each.name(), each.binds_at().value_or(0));

  const auto schedule_by = [&](const any_order& order) {
    return schedule_of(day.jobs, flat_cluster(server.gpus),
                       {.order = order, .admission = seat_check{licences.count}});
  };
  const job_schedule built_in = schedule_by(first_come{});
  const job_schedule own = schedule_by(shortest_first{});
  const auto print_row = [](auto title, duration first, duration second) {
    fmt::print("{:<10}{:>12.2f}{:>16.2f}\n", title, first / 1_h, second / 1_h);
  };
  fmt::print("\n{:<10}{:>12}{:>16}\n", "wait, h", "first come", "shortest first");
  for (std::size_t i = 0; i < day.jobs.size(); ++i) {
    const job_record& logged = log.attempts[day.attempts[i]];
    print_row(log.names[logged.id], built_in.jobs[i].waited, own.jobs[i].waited);
  }
  print_row("mean", built_in.mean_wait(), own.mean_wait());
}

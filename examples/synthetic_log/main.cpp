// Writes the synthetic log that cluster_review runs on by default:
//
//     examples/run synthetic_log > examples/data/synthetic_gpu_cluster.txt
//
// Four weeks of invented jobs on 128 H100s, as `sacct -P -X` would export them.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "plenum/math/random.hpp"
#include "plenum/simulate/quotas.hpp"
#include "plenum/simulate/replay.hpp"
#include "plenum/units.hpp"

namespace {

using namespace plenum;

struct team {
  std::string_view account;
  frequency rate;  // in working hours
  std::array<std::int64_t, 3> sizes;
  duration median_run;
  fraction failures;
};

constexpr std::array teams{team{"prototyping", 50 / 1_day, {1, 1, 2}, 40_min, 15_pct},
                           team{"vision", 22 / 1_day, {4, 8, 8}, 4_h, 8_pct},
                           team{"physics", 12 / 1_day, {2, 4, 16}, 5_h, 4_pct},
                           team{"language", 3.5 / 1_day, {16, 32, 64}, 9_h, 12_pct}};

struct job {
  cluster_job request;
  std::string_view account;
  std::int64_t user;
  std::string_view state;
};

bool in_working_hours(duration since_monday) {
  const double hour = std::fmod(since_monday / 1_h, 24);
  return std::fmod(since_monday / 1_day, 7) < 5 && hour >= 8 && hour < 19;
}

job make_job(const team& owner, std::int64_t users, duration submit, random_stream& random) {
  const duration planned = std::min(owner.median_run * std::exp(0.9 * random.normal()), 47_h);
  const duration limit = std::min(std::ceil(planned * random.uniform(1.1, 3) / 1_h) * 1_h, 48_h);
  const bool fails = random.chance(owner.failures);
  const duration run = fails ? planned * random.uniform() : planned;
  const std::int64_t size = owner.sizes.at(static_cast<std::size_t>(random.below(3)));
  return {{std::floor(submit / 1_s) * 1_s, size, std::ceil(run / 1_s) * 1_s, limit},
          owner.account,
          1 + random.below(users),
          fails ? "FAILED" : "COMPLETED"};
}

std::vector<job> make_jobs(std::uint64_t seed, duration period, std::int64_t scale) {
  random_stream random(seed);
  std::vector<job> jobs;
  for (const team& owner : teams) {
    for (duration now; (now += random.exponential() / (scale * owner.rate)) < period;) {
      if (in_working_hours(now) || random.chance(25_pct))
        jobs.push_back(make_job(owner, 5 * scale, now, random));
    }
  }
  std::ranges::stable_sort(jobs, {}, [](const job& each) { return each.request.submit.base; });
  return jobs;
}

std::vector<duration> starts_for(const std::vector<job>& jobs, std::int64_t gpus,
                                 std::optional<std::int64_t> jobs_per_user) {
  std::vector<cluster_job> requests(jobs.size());
  std::ranges::transform(jobs, requests.begin(), &job::request);
  if (!jobs_per_user) {
    // A maintenance window that the log does not show, as real logs do not.
    requests.push_back({16_day, gpus, 6_h});
    return replay(requests, gpus);
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto team_number =
        std::ranges::find(teams, jobs[i].account, &team::account) - teams.begin();
    requests[i].user = static_cast<std::int32_t>(jobs[i].user * std::ssize(teams) + team_number);
  }
  return starts_of(schedule_of(requests, flat_cluster(gpus),
                               {.admission = quotas{job_quota{.jobs = jobs_per_user}}}));
}

std::string timestamp(duration since_monday) {
  using namespace std::chrono_literals;
  const std::chrono::sys_seconds monday = std::chrono::sys_days{2026y / std::chrono::March / 2};
  const auto time = monday + std::chrono::seconds{std::llround(since_monday / 1_s)};
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

std::string elapsed(duration time) {
  const std::int64_t s = std::llround(time / 1_s);
  const std::string days = s >= 86'400 ? fmt::format("{}-", s / 86'400) : "";
  return fmt::format("{}{:02}:{:02}:{:02}", days, s / 3'600 % 24, s / 60 % 60, s % 60);
}

}  // namespace

int main(int argc, char** argv) {
  std::uint64_t seed = 1;
  int days = 28;
  std::int64_t gpus = 128;
  std::int64_t scale = 1;
  std::optional<std::int64_t> cap;
  CLI::App app{"Prints a synthetic sacct export of a GPU cluster."};
  app.add_option("--gpus", gpus)->check(CLI::Range(64, 1'000'000))->capture_default_str();
  app.add_option("--scale", scale, "So many times the users")->check(CLI::Range(1, 1'000));
  app.add_option("--jobs-per-user", cap, "The most that run at once")->check(CLI::PositiveNumber);
  app.add_option("--seed", seed)->capture_default_str();
  app.add_option("--days", days)->check(CLI::Range(1, 36'500))->capture_default_str();
  CLI11_PARSE(app, argc, argv);

  const std::vector<job> jobs = make_jobs(seed, days * 1_day, scale);
  const std::vector<duration> starts = starts_for(jobs, gpus, cap);

  fmt::print("JobID|JobName|User|Account|State|Submit|Start|End|Elapsed|Timelimit|AllocTRES\n");
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto& [request, account, user, state] = jobs[i];
    fmt::print(
        "{}|synthetic|{}{}|{}|{}|{}|{}|{}|{}|{}|cpu={},gres/gpu:h100={},gres/gpu={},node={}\n",
        i + 1, account.substr(0, 4), user, account, state, timestamp(request.submit),
        timestamp(starts[i]), timestamp(starts[i] + request.run_time), elapsed(request.run_time),
        elapsed(request.time_limit), 12 * request.size, request.size, request.size,
        (request.size + 7) / 8);
  }
}

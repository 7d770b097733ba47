// The cluster stands idle for nearly half the time. Why do its users ask for a larger one?

#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include <plenum/math/random.hpp>
#include <plenum/simulate/smallest_cluster.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr std::int64_t gpus = 512;
constexpr std::int64_t weeks = 8;
constexpr fraction busy = 55_pct;
constexpr double office_days = 5;
constexpr duration office_day = 8_h;
constexpr wait_promise prompt{.within = 4_h, .share = 95_pct};

/// Synthetic jobs of 1, 8 and 64 GPUs. The days and hours move only their submit times.
std::vector<cluster_job> jobs_over(double days_a_week, duration hours_a_day) {
  random_stream random(1);
  std::vector<cluster_job> jobs;
  for (gpu_time left = busy * gpus * weeks * 1_gpu * 1_week; left > 0_gpu_h;) {
    const duration week = random.below(weeks) * 1_week;
    const duration day = floor_count(random.uniform(0, days_a_week)) * 1_day;
    const double pick = random.uniform();
    const std::int64_t small_size = pick < 0.6 ? 1 : 8;
    jobs.push_back({.submit = week + day + random.uniform() * hours_a_day,
                    .size = pick < 0.95 ? small_size : 64,
                    .run_time = random.exponential() * 4_h});
    left -= jobs.back().size * 1_gpu * jobs.back().run_time;
  }
  return jobs;
}

/// Prints the waits of each size of job, and returns the GPUs that would keep the promise.
std::int64_t print_row(const char* name, const std::vector<cluster_job>& jobs) {
  fmt::print("  {:<18}", name);
  for (const class_waits& size : waits_of(jobs, replay(jobs, gpus), prompt.share)) {
    fmt::print("{:>8.1f} h", size.tail / 1_h);
  }
  const std::int64_t needed = smallest_cluster_of(jobs, {.target = prompt, .step = 32}).units;
  fmt::print("{:>14}\n", needed);
  return needed;
}

}  // namespace

int main() {
  fmt::print("{} GPUs are {} busy. Do {} of the jobs of each size start within {}?\n\n", gpus, busy,
             prompt.share, prompt.within);
  fmt::print("  submitted              1 GPU    8 GPUs   64 GPUs   GPUs needed\n");
  const std::int64_t if_even = print_row("round the clock", jobs_over(7, 24_h));
  const std::int64_t needed = print_row("in office hours", jobs_over(office_days, office_day));

  fmt::print("\nThe jobs are the same. Sent in office hours they need {} GPUs rather than {},\n",
             needed, if_even);
  fmt::print("and that cluster, of just the right size, is {:.2} busy.\n",
             fraction{busy * gpus / static_cast<double>(needed)});
  fmt::print("In those hours work arrives {:.1f} times as fast as {} GPUs can do it,\n",
             busy * 1_week / (office_days * office_day), gpus);
  fmt::print("and an idle Sunday cannot be saved up for Monday.\n");
}

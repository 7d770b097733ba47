// The servers are not yet full. What harm can a little more work do?

#include <cstdint>
#include <initializer_list>

#include <fmt/format.h>

#include <plenum/capacity/queueing.hpp>
#include <plenum/units/format.hpp>
#include <plenum/units/literals.hpp>

using namespace plenum;

namespace {

constexpr std::int64_t servers = 8;
constexpr duration job_length = 4_h;

/// Jobs that arrive at random, just often enough to keep the servers so busy.
constexpr queue_traffic traffic_at(fraction busy) {
  return {.arrivals = busy * servers / job_length, .service = job_length};
}

}  // namespace

int main() {
  fmt::print("How long do jobs of {} wait for one of {} servers?\n\n", job_length, servers);
  fmt::print("  busy   must wait   mean wait   95th percentile\n");
  for (const fraction busy : {50_pct, 70_pct, 80_pct, 90_pct, 95_pct, 99_pct}) {
    const queue_state queue = queue_state_of(traffic_at(busy), servers);
    fmt::print("  {:>4} {:>11.2} {:>9.2f} h {:>15.1f} h\n", busy, queue.delayed,
               queue.mean_wait / 1_h, wait_percentile_of(traffic_at(busy), servers, 95_pct) / 1_h);
  }

  const queue_traffic more = traffic_at(99_pct);
  const queue_state before = queue_state_of(traffic_at(90_pct), servers);
  const queue_state after = queue_state_of(more, servers);
  fmt::print("\nFrom {} to {} busy is {:.2} more work, and {:.0f} times the wait.\n",
             before.utilization, after.utilization,
             fraction{after.utilization / before.utilization - 1},
             after.mean_wait / before.mean_wait);
  fmt::print("Only spare capacity clears a backlog, and that has shrunk {:.0f} times.\n",
             (1 - before.utilization) / (1 - after.utilization));
  fmt::print("The share of jobs that meet a backlog has also grown {:.1f} times.\n",
             after.delayed / before.delayed);
  fmt::print("One more server would cut the wait from {:.0f} h to {:.1f} h.\n",
             after.mean_wait / 1_h, queue_state_of(more, servers + 1).mean_wait / 1_h);
}

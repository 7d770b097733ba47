// Each team has GPUs of its own, and none to spare. What could sharing gain?

#include <cstddef>
#include <initializer_list>
#include <vector>

#include <fmt/format.h>

#include <plenum/capacity/staffing.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr queue_traffic team{.arrivals = 1 / 1_h, .service = 4_h};  // jobs of one GPU
constexpr wait_promise prompt{.within = 10_min, .share = 95_pct};

pooling_gain gain_for(std::size_t teams) {
  return pooling_gain_of(std::vector(teams, team), prompt);
}

}  // namespace

int main() {
  fmt::print("A team keeps {:.0f} GPUs busy. How many let {} of its jobs start within {}?\n\n",
             team.load(), prompt.share, prompt.within);
  fmt::print("  teams   GPUs apart   GPUs pooled   idle in the pool   busy\n");
  for (const std::size_t teams : {1U, 2U, 4U, 16U, 64U}) {
    const pooling_gain gain = gain_for(teams);
    fmt::print("  {:>5} {:>12} {:>13} {:>18.0f} {:>6.2}\n", teams, gain.separate, gain.pooled,
               static_cast<double>(gain.pooled) - gain.merged.load(),
               queue_state_of(gain.merged, gain.pooled).utilization);
  }

  const std::size_t teams = 16;
  const pooling_gain gain = gain_for(teams);
  fmt::print("\nNo team can give up a GPU and keep its promise. Yet {} of them together can give\n",
             teams);
  fmt::print("up {} of their {}, because they are seldom all busy at once.\n", gain.saving(),
             gain.separate);
}

// A solver has run faster with every doubling of its nodes. Should it get the whole machine?

#include <array>
#include <cstdint>

#include <fmt/format.h>

#include <plenum/units/format.hpp>
#include <plenum/units/literals.hpp>
#include <plenum/workloads/speedup.hpp>

using namespace plenum;

namespace {

// Synthetic timings of one problem.
constexpr std::array<run_timing, 5> timings{
    {{4, 25.8_h}, {8, 13.4_h}, {16, 7.3_h}, {32, 4.4_h}, {64, 3.2_h}}};
constexpr std::int64_t whole_machine = 512;

}  // namespace

int main() {
  const speedup_fit fit = speedup_fit_of(timings);
  const auto time_on = [&](std::int64_t nodes) { return run_time_of(fit.curve, nodes); };

  fmt::print("How fast will the solver run on all {} nodes?\n\n", whole_machine);
  fmt::print("  nodes      time   speedup   efficiency   node-hours\n");
  for (std::int64_t nodes = fit.least_nodes; nodes <= whole_machine; nodes *= 2) {
    const double speedup = speedup_of(fit.curve, nodes);
    fmt::print("  {:>5} {:>7.1f} h {:>9.1f} {:>12.2} {:>12.0f}{}\n", nodes, time_on(nodes) / 1_h,
               speedup, fraction{speedup / static_cast<double>(nodes)},
               nodes * time_on(nodes) / 1_h, nodes > fit.most_nodes ? "   extrapolated" : "");
  }

  const std::int64_t fastest = fastest_nodes_of(fit.curve).value_or(whole_machine);
  fmt::print("\nOnly {:.1} of the work is serial, but each node must also keep up with the rest.\n",
             fit.curve.serial);
  fmt::print("The fit is fastest on {} nodes, at {:.1f} h. On {} it takes {:.1f} times as long,\n",
             fastest, time_on(fastest) / 1_h, whole_machine,
             time_on(whole_machine) / time_on(fastest));
  fmt::print("for {:.0f} times the node-hours.\n",
             (whole_machine * time_on(whole_machine)) / (fastest * time_on(fastest)));
}

// Three teams ask for service, each in its own unit. How many GPUs is that?

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/hardware/pool.hpp>
#include <plenum/workloads/batch.hpp>
#include <plenum/workloads/envelope.hpp>
#include <plenum/workloads/interactive.hpp>
#include <plenum/workloads/service.hpp>

using namespace plenum;

namespace {

constexpr pool cluster{.node = catalog::dgx_h100, .nodes = 32};

constexpr batch tuning{.volume = 90 / 1_month, .intensity = 600_gpu_h, .ceiling = 80_pct};
constexpr service ranking{.volume = 400_req_s,
                          .latency = 150_ms,
                          .load_test = {{10_req_s, 80_ms}, {20_req_s, 100_ms}, {40_req_s, 300_ms}},
                          .replica = {.gpus = 2}};
constexpr interactive notebooks{.user_hours = 800_h, .period = 1_week, .idle = 4_h};

double gpus_for(const auto& work) { return needs_of(work, cluster)[kind::gpus] / 1_gpu; }
double busy_gpus(const auto& work) { return useful_of(work, cluster)[kind::gpus] / 1_gpu; }

void print_row(const char* name, const auto& demand) {
  fmt::print("  {:<10} {:>8.1f} {:>9.0f} {:>6.0f} {:>7.0f}\n", name, busy_gpus(demand.expected),
             gpus_for(demand.expected), gpus_for(demand.peak), gpus_for(demand.stress));
}

}  // namespace

int main() {
  const auto deadlines = envelope_of(tuning, {.peak = 1.5, .stress = 2});
  const auto holidays = envelope_of(ranking, {.peak = 1.3, .stress = 3});
  const auto courses = envelope_of(notebooks, {.peak = 1.2, .stress = 1.5});
  const auto all = deadlines + holidays + courses;
  const gpu_count installed = cluster.provides()[kind::gpus];

  fmt::print("The work keeps {:.0f} GPUs busy on average. Are {} enough?\n\n",
             busy_gpus(all.expected), installed);
  fmt::print("  GPUs           busy  expected   peak  stress\n");
  print_row("tuning", deadlines);
  print_row("ranking", holidays);
  print_row("notebooks", courses);
  print_row("all", all);

  const auto verdict = assess(all, cluster);
  fmt::print("\nThe cluster {} in an ordinary month, {} at the peak and {} under stress.\n",
             verdict.expected[kind::gpus].outcome, verdict.peak[kind::gpus].outcome,
             verdict.stress[kind::gpus].outcome);
  const interactive_sizing seats = sizing_of(notebooks);
  fmt::print("Notebooks need {:.0f} times what they keep busy: by day {:.0f} GPUs are in use,\n",
             gpus_for(notebooks) / busy_gpus(notebooks), seats.in_use);
  fmt::print("{:.0f} are left open, and {:.0f} must be free so that a newcomer seldom waits.\n",
             seats.held_idle, seats.reserve);
}

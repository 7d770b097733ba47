// An owned GPU costs a third as much as a rented one. Should we own them all?

#include <vector>

#include <fmt/format.h>

#include <plenum/planning/sourcing.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

// The prices are made up. A holding price is paid for every hour, used or not.
constexpr capacity_source build{
    .name = "build", .kind = source_kind::owned, .holding = 1.5_usd / 1_gpu_h};
constexpr capacity_source buy{
    .name = "buy", .kind = source_kind::committed, .holding = 2_usd / 1_gpu_h};
constexpr capacity_source burst{.name = "burst", .usage = 4.5_usd / 1_gpu_h};

}  // namespace

int main() {
  // The GPUs wanted in each tenth of the year, from the quietest to the busiest.
  const demand_distribution demand({120, 120, 120, 120, 120, 240, 240, 240, 400, 800});
  const auto print_row = [&](const char* name, const std::vector<capacity_source>& sources) {
    const sourcing_mix mix = sourcing_mix_of(demand, sources);
    fmt::print("  {:<22} {:>11}  ", name, mix.cost() * 1_year);
    for (const source_use& use : mix.sources) {
      fmt::print(" {} {:.0f}", use.name.view(), (use.held > 0_gpu ? use.held : use.busy) / 1_gpu);
    }
    fmt::print("\n");
    return mix.cost();
  };

  fmt::print("Demand is {:.0f} GPUs on average and {:.0f} at its peak. Build, buy or burst?\n\n",
             demand.mean(), demand.peak());
  fmt::print("                              a year   GPUs held, or burst on average\n");
  const spend_rate owning = print_row("build for the peak", {build});
  print_row("buy for the peak", {buy});
  const spend_rate renting = print_row("burst for everything", {burst});
  const spend_rate mixed = print_row("the best mix", {build, buy, burst});
  capacity_source small_hall = build;
  small_hall.quota = 160_gpu;
  print_row("with a small hall", {small_hall, buy, burst});

  fmt::print("\nOwning everything at {} costs {:.1} more than renting it all at {}.\n",
             build.holding, fraction{owning / renting - 1}, burst.usage);
  fmt::print("An owned GPU pays only if it is busy for over {:.2} of the time.\n",
             fraction{build.holding / burst.usage});
  fmt::print("Own those that are, rent the rest, and the bill falls by {:.2}.\n",
             fraction{1 - mixed / owning});
}

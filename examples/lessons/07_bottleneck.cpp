// How much more work will twice the GPUs do?

#include <cstdint>

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/hardware/estate.hpp>
#include <plenum/hardware/storage.hpp>
#include <plenum/workloads/batch.hpp>

using namespace plenum;

namespace {

// Training on images. Beside each GPU, cores decode what the storage delivers.
constexpr batch vision{.volume = 20 / 1_h,
                       .intensity = 8_gpu_h,
                       .footprint = {.cores = 12_core,
                                     .host_memory = 128_GB,
                                     .storage_read = 0.7_GB_s,
                                     .metadata_rate = 1'000_iops}};

struct equipment {
  std::int64_t nodes;
  std::int64_t appliances;
};
constexpr equipment installed{.nodes = 32, .appliances = 4};

/// The nodes are hosted, so that power and cooling are somebody else's limits.
auto assess_with(equipment ours) {
  return assess(vision, hosted{pool{.node = catalog::dgx_h100, .nodes = ours.nodes}},
                storage_system{.appliances = ours.appliances,
                               .read = 40_GB_s,
                               .metadata_rate = 48'000_iops,
                               .in_hall = false});
}

/// Prints what some equipment can carry, and returns its gain over what is installed.
fraction print_row(const char* name, equipment ours) {
  const auto result = assess_with(ours);
  const double growth = result.binds_at(growth_driver::work);
  fmt::print("  {:<18} {:.1f} x the work, limited by {}\n", name, growth,
             result.bottleneck().name());
  return fraction{growth / assess_with(installed).binds_at(growth_driver::work) - 1};
}

}  // namespace

int main() {
  const auto [nodes, appliances] = installed;
  fmt::print("What runs out first on {} nodes and {} storage appliances?\n\n{}\n\n", nodes,
             appliances, assess_with(installed));
  const fraction by_nodes = print_row("twice the nodes", {2 * nodes, appliances});
  const fraction by_storage = print_row("twice the storage", {nodes, 2 * appliances});
  const fraction by_both = print_row("twice both", {2 * nodes, 2 * appliances});

  fmt::print("\nThe nodes add {:.2} to the work that fits, the storage {:.2}, and both {:.2}.\n",
             by_nodes, by_storage, by_both);
  fmt::print("A purchase helps only if it lifts the first limit, and only as far as the second.\n");
}

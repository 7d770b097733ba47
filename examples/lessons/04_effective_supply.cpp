// The cluster has far more GPUs than the work uses. Why does the work not fit?

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/capacity/losses.hpp>
#include <plenum/capacity/waterfall.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/hardware/pool.hpp>
#include <plenum/workloads/batch.hpp>

using namespace plenum;

namespace {

// The shares are made up. Measure your own from a job log.
constexpr auto supply = pool{.node = catalog::dgx_h100, .nodes = 64} | maintenance{3_pct} |
                        reserved_capacity{.share = 5_pct} | failed_jobs{8_pct} |
                        fragmentation{7_pct} | data_staging{4_pct};
constexpr batch work{.volume = 360 / 1_day, .intensity = 24_gpu_h, .ceiling = 85_pct};

}  // namespace

int main() {
  const auto falls = waterfall_of(kind::gpus, work, supply);
  const auto need = required_capacity_of(kind::gpus, work, supply);

  fmt::print("Can {} do work that keeps {} busy?\n\n", falls.nominal, need.useful);
  fmt::print("  GPUs                 lost   left\n");
  for (const auto& step : falls.steps) {
    fmt::print("  {:<18} {:>6.1f} {:>6.1f}\n", step.name, step.lost / 1_gpu, step.left / 1_gpu);
  }

  fmt::print("\nOn paper {:.2} of the cluster is spare. But after the losses and the reserve,\n",
             fraction{1 - need.useful / falls.nominal});
  fmt::print("{:.3} are left for work that needs {}, a margin of {:+.0f}.\n", falls.effective,
             need.useful, (falls.effective - need.useful) / 1_gpu);
  fmt::print("The work takes {:.3} installed, which is {:.2f} for each useful one.\n", need.nominal,
             need.nominal / need.useful);
}

// A GPU runs for years between failures. Need a training job care?

#include <array>
#include <cstdint>

#include <fmt/format.h>

#include <plenum/capacity/goodput.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr std::array<std::int64_t, 5> job_sizes{256, 1'024, 4'096, 16'384, 32'768};
constexpr checkpointing habit{.stall = 1_min, .restart = 10_min, .interval = 4_h};
constexpr checkpointing tuned{.stall = habit.stall, .restart = habit.restart};  // the best interval

/// The GPUs' worth of work that is kept.
double kept_by(std::int64_t gpus, const checkpointing& saving) {
  return static_cast<double>(gpus) * goodput_of(saving, job_mtbf_of(gpus)).useful;
}

}  // namespace

int main() {
  fmt::print("Each GPU stops the job once in {:.1f} years. Is a checkpoint every {} enough?\n\n",
             typical_gpu_mtbf / 1_year, *habit.interval);
  fmt::print("    GPUs   fails every   goodput   best interval   its goodput\n");
  for (const std::int64_t gpus : job_sizes) {
    const duration mtbf = job_mtbf_of(gpus);
    const goodput best = goodput_of(tuned, mtbf);
    fmt::print("  {:>6} {:>11.1f} h {:>9.2} {:>11.0f} min {:>13.2}\n", gpus, mtbf / 1_h,
               goodput_of(habit, mtbf).useful, best.interval / 1_min, best.useful);
  }

  const std::int64_t large = 16'384;
  fmt::print("\nSaving every {}, a job of {} GPUs keeps the work of {:.0f}. Double it, and it\n",
             *habit.interval, large, kept_by(large, habit));
  fmt::print("keeps that of only {:.0f}, as most stretches fail before they are saved.\n",
             kept_by(2 * large, habit));
  fmt::print("At its best interval, the doubled job keeps the work of {:.0f}.\n",
             kept_by(2 * large, tuned));
}

// Will the dataset reach the new site overnight?

#include <fmt/format.h>

#include <plenum/units.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr data_size dataset = 500_TiB;
constexpr bandwidth line_speed = 100_Gbps;
constexpr duration night = 8_h;

template <class A, class B>
constexpr bool adds = requires(A a, B b) {
  a + b;
};

// Units of one dimension mix freely. Different dimensions do not compile.
static_assert(adds<decltype(1_TiB), decltype(1_Gbit)>);
static_assert(!adds<power, energy> && !adds<gpu_time, core_time>);

}  // namespace

int main() {
  // The spreadsheet's sum: tera over giga is a thousand, and the rest of each unit is dropped.
  const duration guess = (dataset / 1_TiB) / (line_speed / 1_Gbps) * 1000_s;
  const duration copy = dataset / line_speed;

  fmt::print("Will {:.0f} TiB cross a link of {:.0f} Gbps in a night of {}?\n\n", dataset / 1_TiB,
             line_speed / 1_Gbps, night);
  fmt::print("  bare numbers {:>8.3}\n  with units   {:>8.3}\n\n", guess, copy);
  fmt::print(
      "The copy takes {:.1f} times as long as the bare numbers say. A byte is {:.0f} bits,\n",
      copy / guess, 1_B / 1_bit);
  fmt::print("and a TiB is {:.2f} TB, so this is {:.3} at {}.\n", 1_TiB / 1_TB, dataset,
             line_speed);
  fmt::print("One night would take {:.0f} Gbps, with nothing lost to overhead.\n",
             dataset / night / 1_Gbps);
}

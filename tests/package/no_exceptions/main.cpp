// Assesses a cluster in a hall of the power that is given.

#include <plenum/plenum.hpp>

int main(int /*count*/, char** arguments) {
  const plenum::pool cluster{.node = plenum::catalog::dgx_h100, .nodes = 64};
  const plenum::data_hall hall{.power = plenum::parse<plenum::power>(arguments[1])};
  fmt::print("{}\n", assess(cluster, hall).bottleneck());
}

// A second unit with the whole library in it: the link fails if a definition is not inline.

#include <string>

#include <plenum/plenum.hpp>

std::string describe(plenum::power feed) {
  const plenum::pool cluster{.node = plenum::catalog::dgx_h100, .nodes = 64};
  return fmt::format("{}", assess(cluster, plenum::data_hall{.power = feed}).bottleneck());
}

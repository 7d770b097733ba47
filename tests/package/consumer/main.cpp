#ifdef SINGLE_HEADER
#include <plenum/plenum.hpp>
#else
#include <plenum/capacity.hpp>
#include <plenum/capacity/format.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/facility/data_hall.hpp>
#include <plenum/hardware/pool.hpp>
#include <plenum/units/parse.hpp>
#endif

int main() {
  const plenum::pool cluster{.node = plenum::catalog::dgx_h100, .nodes = 64};
  const plenum::data_hall hall{.power = plenum::parse<plenum::power>("0.6 MW")};
  fmt::print("{}\n", assess(cluster, hall).bottleneck());
}

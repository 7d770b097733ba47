// error: this workload needs a platform
#include "plenum/capacity/workload.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/pool.hpp"
using namespace plenum;

struct whole_node {
  [[nodiscard]] static auto needs(const platform& on) { return kind::gpus(on.node.gpus * 1_gpu); }
};

#ifdef MISTAKE
const auto needs = needs_of(whole_node{});
#else
const auto needs = needs_of(whole_node{}, pool{.node = catalog::dgx_h100, .nodes = 4});
#endif

// error: unlike pools do not add
#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/estate.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/workloads/batch.hpp"
using namespace plenum;

const pool newer{.node = catalog::dgx_h100, .nodes = 16};
const pool older{.node = catalog::dgx_a100, .nodes = 20};
const batch jobs{.volume = 80 / 1_h, .intensity = 1_gpu_h};

#ifdef MISTAKE
const auto verdict = assess(jobs, newer, older);
#else
const auto verdict =
    assess(estate{"site", std::array{assignment{"new", scaled(jobs, 0.6), newer},
                                     assignment{"old", scaled(jobs, 0.4), older}}});
#endif

// error: reject_value
#include "plenum/capacity/losses.hpp"
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
constexpr auto down = maintenance{130_pct}.lost(64_gpu);
#else
constexpr auto down = maintenance{13_pct}.lost(64_gpu);
#endif

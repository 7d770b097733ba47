// error: double, fraction
#include "plenum/capacity/losses.hpp"
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const maintenance down{.share = 0.03};
#else
const maintenance down{.share = 3_pct};
#endif

// error: designator, order
#include "plenum/capacity/queueing.hpp"
#include "plenum/units.hpp"
using namespace plenum;
#ifdef __clang__  // It would only warn.
#pragma clang diagnostic error "-Wreorder-init-list"
#endif

#ifdef MISTAKE
const queue_traffic jobs{.service = 4_h, .arrivals = 14 / 1_h};
#else
const queue_traffic jobs{.arrivals = 14 / 1_h, .service = 4_h};
#endif

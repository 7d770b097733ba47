// error: traffic.service
#include "plenum/capacity/queueing.hpp"
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
constexpr auto state = queue_state_of({.arrivals = 14 / 1_h}, 64);
#else
constexpr auto state = queue_state_of({.arrivals = 14 / 1_h, .service = 4_h}, 64);
#endif

// error: int, dim::power
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const power feed = 600;
#else
const power feed = 600_kW;
#endif

// error: dim::power, double
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const double kilowatts = 64 * 10.2_kW;
#else
const double kilowatts = 64 * 10.2_kW / 1_kW;
#endif

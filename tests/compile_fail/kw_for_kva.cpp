// error: dim::power, dim::apparent_power
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const apparent_power rating = 500_kW;
#else
const apparent_power rating = 500_kW / (0.95_kW / 1_kVA);
#endif

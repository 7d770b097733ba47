// error: literal, _kW
#include "plenum/units.hpp"

#ifndef MISTAKE
using namespace plenum::literals;
#endif
const plenum::power feed = 600_kW;

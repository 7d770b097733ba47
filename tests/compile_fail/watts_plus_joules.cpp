// error: power, energy
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const auto total = 700_W + 5_J;
#else
const auto total = 700_W * 1_s + 5_J;
#endif

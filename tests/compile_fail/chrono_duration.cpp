// error: duration, ambiguous
#include <chrono>

#include "plenum/units.hpp"
using namespace plenum;
using namespace std::chrono;

#ifdef MISTAKE
constexpr duration patience = 4_h;
#else
constexpr plenum::duration patience = 4_h;
#endif

// error: outcome, bool
#include "plenum/capacity/limit.hpp"
using namespace plenum;

#ifdef MISTAKE
bool passes(outcome verdict) { return verdict; }
#else
bool passes(outcome verdict) { return verdict == outcome::fits; }
#endif

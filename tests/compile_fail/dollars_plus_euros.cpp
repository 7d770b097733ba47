// error: us_dollars, euros
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const auto total = 100_usd + 100_eur;
#else
const auto total = 100_usd + 100_eur * (1.08_usd / 1_eur);
#endif

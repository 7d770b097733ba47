// error: must be a resource, my_room
#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/kinds.hpp"
#include "plenum/units.hpp"
using namespace plenum;

struct my_room {
  power feed;
#ifndef MISTAKE
  [[nodiscard]] auto provides() const { return kind::power(feed); }
#endif
};

const auto verdict = assess(portfolio<>{}, my_room{600_kW});

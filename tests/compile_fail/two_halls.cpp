// error: as two halls do
#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/kinds.hpp"
using namespace plenum;

struct room {
  rack_count free;
  [[nodiscard]] auto provides() const { return kind::racks(free); }
};

#ifdef MISTAKE
const auto verdict = assess(room{}, room{});
#else
const auto verdict = assess(room{});
#endif

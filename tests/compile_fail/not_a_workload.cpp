// error: the first argument of assess must be a workload, my_jobs
#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/kinds.hpp"
#include "plenum/units.hpp"
using namespace plenum;

struct my_jobs {
  gpu_count busy;
#ifdef MISTAKE
  [[nodiscard]] auto needs() const { return busy; }
#else
  [[nodiscard]] auto needs() const { return kind::gpus(busy); }
#endif
};

const auto verdict = assess(my_jobs{8_gpu});

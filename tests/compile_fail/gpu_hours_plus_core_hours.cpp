// error: gpu_time, core_time
#include "plenum/units.hpp"
using namespace plenum;

#ifdef MISTAKE
const auto total = 8_gpu_h + 64_core_h;
#else
const auto total = 8_gpu_h + 64_core_h / (8_core / 1_gpu);
#endif

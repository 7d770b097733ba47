#pragma once

#include <cstdint>

#include "plenum/capacity/label.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// What one job holds at once. A job with more GPUs than a host has takes whole hosts.
struct job_shape {
  label name{};
  std::int64_t gpus = 0;
  std::int64_t cores = 0;   ///< Of the whole job.
  data_size host_memory{};  ///< Of the whole job.
  data_size gpu_memory{};   ///< On each of its GPUs.
  std::int64_t count = 1;   ///< Its share of a mix: so many of these to so many of the others.
};

}  // namespace plenum

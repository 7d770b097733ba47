#pragma once

#include <span>

#include "plenum/facility/data_hall.hpp"
#include "plenum/facility/upgrade.hpp"
#include "plenum/hardware/pool.hpp"

namespace hall_check {

/// Prints whether the hall can take the pool, what to order first, and the most that it can take.
void print_answer(const plenum::pool& order, const plenum::data_hall& hall,
                  std::span<const plenum::upgrade> quotes);

}  // namespace hall_check

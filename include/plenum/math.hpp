#pragma once

#include "plenum/math/estimate_range.hpp"
#include "plenum/math/random.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/math/statistics.hpp"
#include "plenum/units.hpp"

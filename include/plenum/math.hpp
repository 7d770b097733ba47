#pragma once

#include "plenum/math/random.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/math/statistics.hpp"
#include "plenum/units.hpp"

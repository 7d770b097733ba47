#pragma once

// Quantities and literals. Opt in to units/format.hpp, units/parse.hpp, units/chrono.hpp and
// units/boost_units.hpp, which cost more to compile.

#include "plenum/units/fraction.hpp"
#include "plenum/units/input_error.hpp"
#include "plenum/units/literals.hpp"
#include "plenum/units/money.hpp"
#include "plenum/units/quantities.hpp"
#include "plenum/units/temperature.hpp"

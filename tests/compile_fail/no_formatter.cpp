// error: formatter
#include <fmt/format.h>

#include "plenum/units.hpp"
#ifndef MISTAKE
#include "plenum/units/format.hpp"
#endif
using namespace plenum;

std::string shown(power draw) { return fmt::format("{}", draw); }

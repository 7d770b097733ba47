// error: quantities_take_significant_digits_and_no_letter
#include <fmt/format.h>

#include "plenum/units.hpp"
#include "plenum/units/format.hpp"
using namespace plenum;

#ifdef MISTAKE
std::string shown(power draw) { return fmt::format("{:.2f}", draw); }
#else
std::string shown(power draw) { return fmt::format("{:.2f} kW", draw / 1_kW); }
#endif

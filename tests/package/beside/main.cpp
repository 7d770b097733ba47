// The standalone header beside a user's own fmt and Boost, in either order.

#ifdef PLENUM_FIRST
#include "plenum.hpp"
#endif

#include <fmt/format.h>
#include <boost/units/quantity.hpp>
#include <boost/units/systems/si/power.hpp>

#ifndef PLENUM_FIRST
#include "plenum.hpp"
#endif

// Lets the user's fmt print quantities.
template <class D>
struct fmt::formatter<plenum::quantity<D>> : fmt::formatter<fmt::string_view> {
  auto format(plenum::quantity<D> value, format_context& context) const {
    return formatter<string_view>::format(plenum_fmt::to_string(value), context);
  }
};

int main() {
  using namespace plenum;
  const auto node = 10'200.0 * boost::units::si::watts;
  for (int racks = 1; racks <= 2; ++racks) {
    const power draw = racks * 4 * node.value() * 1_W;
    fmt::print("{} is {}\n", draw, plenum_fmt::format("{:.2}", draw));
  }
}

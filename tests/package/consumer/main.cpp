#include <plenum/units/format.hpp>
#include <plenum/units/literals.hpp>
#include <plenum/version.hpp>

int main() {
  using namespace plenum;
  fmt::print("{}.{}.{} is {}: {}\n", PLENUM_VERSION_MAJOR, PLENUM_VERSION_MINOR,
             PLENUM_VERSION_PATCH, PLENUM_VERSION, 64 * 10.2_kW);
}

#include <string>

#include <plenum/plenum.hpp>

std::string describe(plenum::power feed);

int main() { fmt::print("{}\n", describe(plenum::parse<plenum::power>("0.6 MW"))); }

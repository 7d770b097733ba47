#include <chrono>
#include <compare>
#include <concepts>

#include <boost/units/base_units/temperature/conversions.hpp>
#include <boost/units/systems/cgs/length.hpp>
#include <boost/units/systems/information/bit.hpp>
#include <boost/units/systems/si/energy.hpp>
#include <boost/units/systems/si/power.hpp>
#include <boost/units/systems/temperature/celsius.hpp>

#include "plenum/units/boost_units.hpp"
#include "plenum/units/chrono.hpp"
#include "support/checks.hpp"

namespace quantity_test {

using namespace plenum;
using test::near;

template <class A, class B>
concept addable = requires(A a, B b) {
  a + b;
};
template <class A, class B>
concept comparable = requires(A a, B b) {
  a < b;
};

static_assert(addable<power, power> && !addable<power, double> && !addable<io_rate, request_rate>);
static_assert(!addable<temperature, temperature> && addable<temperature, temperature_difference>);
static_assert(comparable<power, power> && !comparable<power, apparent_power>);
static_assert(!std::convertible_to<double, power> && !std::convertible_to<double, fraction>);
static_assert(!std::convertible_to<power, money> && !std::convertible_to<money, spend_rate>);
static_assert(sizeof(power) == sizeof(double));

TEST_CASE("products and quotients have the named dimension") {
  static_assert(std::same_as<decltype(1_kW * 1_h), energy>);
  static_assert(std::same_as<decltype(1_gpu_h / 1_month), gpu_count>);
  static_assert(std::same_as<decltype(1_kW / 1_W), double>);
  static_assert(std::same_as<decltype(1_B / 1_tok * 1_tok_s), bandwidth>);
  CHECK(120 / 1_month * 1'460_gpu_h == 240_gpu);
  CHECK(230_V * 10_A == 2.3_kVA);
  CHECK(90_pct * 100_kW == 90_kW);
}

TEST_CASE("two fractions add and subtract to a fraction, and mix with numbers as a double") {
  fraction left = 100_pct - 25_pct;
  CHECK(left.base == 0.75);
  CHECK((left += 50_pct).base == 1.25);
  CHECK((left -= 100_pct).base == 0.25);
  static_assert(std::same_as<decltype(1_pct + 1_pct), fraction>);
  static_assert(std::same_as<decltype(1 - 1_pct), double>);
  static_assert(std::same_as<decltype(1_pct + 0.5), double>);
  static_assert(std::same_as<decltype(1_pct * 1_pct), double>);
}

TEST_CASE("abs keeps the type") {
  static_assert(abs(1_kW - 3_kW) == 2_kW && abs(2_kW) == 2_kW);
  static_assert(abs(25_pct - 75_pct).base == 0.5);
  static_assert(abs(money{-5_eur}) == 5_eur && abs(money{5_eur}) == 5_eur);
}

TEST_CASE("three-way comparison") {
  static_assert(std::is_lt(999_W <=> 1_kW) && std::is_eq(60_min <=> 1_h));
  static_assert(std::is_gt(20_degC <=> 60_degF) && std::is_lt(1_pct <=> 2_pct));
  static_assert(std::is_gt(money{2_usd} <=> 1_usd));
  static_assert(std::three_way_comparable<power> && !std::three_way_comparable_with<power, energy>);
  CHECK_REFUSED("an amount in EUR meets one in USD", money{1_eur} <=> 1_usd);
}

TEST_CASE("money scales in place") {
  money sum = 3_eur;
  CHECK((sum *= 2) == 6_eur);
  CHECK((sum /= 4) == 1.5_eur);
  CHECK((sum *= 50_pct) == 0.75_eur);
}

TEST_CASE("scales match NIST Special Publication 811, appendix B") {
  CHECK(near(1_btu_h, 0.2930711_W, 1e-6));
  CHECK(near(1_ton_cooling, 3516.853_W, 1e-6));
  CHECK(near(1_cfm, 4.719474e-4_m3 / 1_s, 1e-6));
  CHECK(near(1_gpm, 6.309020e-5_m3 / 1_s, 1e-6));
  CHECK(near(1_ft2, 9.290304e-2_m2));
  CHECK(near(1_lb, 0.4535924_kg, 1e-6));
  CHECK(1_kWh == 3.6e6_J);
  CHECK(1_TiB == 1'099'511'627'776_B);
  CHECK(400_Gbps == 50_GB_s);
  CHECK((1_year == 365_day && 12_month == 1_year && 1_month == 730_h));
}

TEST_CASE("temperatures are points, and their differences are quantities") {
  CHECK(near((212_degF).celsius(), 100));
  CHECK(near(temperature::from_celsius(-40).fahrenheit(), -40));
  CHECK(near(45_degC - 25_degC, 36_delta_degF));
  CHECK(20_degC + 10_K > 85_degF);
}

TEST_CASE("std::chrono, both ways") {
  static_assert(from_chrono(std::chrono::minutes{90}) == 1.5_h);
  CHECK(std::chrono::round<std::chrono::hours>(to_chrono(1_month)).count() == 730);
}

TEST_CASE("Boost.Units, both ways") {
  namespace units = boost::units;
  const units::quantity<units::si::energy> work = to_boost(2_kW) * to_boost(3_s);
  CHECK(from_boost(work) == 6'000_J);
  CHECK(from_boost(to_boost(230_V) * to_boost(2_A)) == 460_W);  // Boost has no volt-amperes
  CHECK(from_boost(to_boost(400_V)) == 400_V);
  CHECK(near(from_boost(250.0 * units::cgs::centimeters), 2.5_m));
  CHECK(near(from_boost(16.0 * units::information::bits), 2_B));
  CHECK(from_boost(to_boost(1_GB) / to_boost(2_s)) == 500_MB_s);
  CHECK(near(from_boost(25.0 * units::absolute<units::celsius::temperature>()).celsius(), 25));
  CHECK(near(to_boost(0_degC).value(), 273.15));
}

TEST_CASE("money keeps its currency, and changes it only at a rate") {
  constexpr price_per<energy> tariff = 0.2_eur / 1_kWh;
  constexpr money bill = tariff * 10_kW * 1_day;
  CHECK(near(bill, 48_eur));
  CHECK(near(bill / tariff, 240_kWh));
  CHECK(money{} + bill == bill);
  CHECK_REFUSED("an amount in EUR meets one in USD", bill + 1_usd);
  CHECK_REFUSED("an amount in EUR meets one in USD", bill < 1_usd);
  CHECK(near<double>(bill / 1_eur, 48));
  CHECK(near<double>(tariff / (1_eur / 1_MWh), 200));
  CHECK_REFUSED("an amount in EUR meets one in USD", bill / 1_usd);

  constexpr exchange_rate rate{1_eur, 1.25_usd};
  CHECK(near(convert(bill, rate), 60_usd));
  CHECK(near(convert(tariff, rate), 0.25_usd / 1_kWh));
  CHECK(convert(money{5_usd}, rate) == 5_usd);
  CHECK_REFUSED("GBP", convert(money{5_gbp}, rate));
  CHECK_REFUSED("above zero", convert(bill, {1_eur, 0_usd}));
  CHECK(near(48_eur * (1.25_usd / 1_eur), 60_usd));
  CHECK_REFUSED("a code such as USD", currency{"dollar"});
}

}  // namespace quantity_test

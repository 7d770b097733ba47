#pragma once

#include "plenum/units/fraction.hpp"
#include "plenum/units/quantities.hpp"
#include "plenum/units/temperature.hpp"

namespace plenum {
namespace detail::scale {

// Exact by definition; NIST Special Publication 811, appendix B.
inline constexpr long double hour = 3600;
inline constexpr long double month = 730 * hour;  // a twelfth of the year
inline constexpr long double year = 8760 * hour;  // 365 days
inline constexpr long double kibi = 1024;
inline constexpr long double foot = 0.3048L;
inline constexpr long double pound = 0.45359237L;
inline constexpr long double us_gallon = 3.785411784e-3L;
inline constexpr long double btu = 1055.05585262L;  // International Table

}  // namespace detail::scale

inline namespace literals {

// Scaling in long double rounds once, so 10.2_kW is exactly 10'200_W.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define PLENUM_LITERAL(suffix, type, base_units)             \
  constexpr type operator""_##suffix(long double n) {        \
    using namespace detail::scale;                           \
    return type{static_cast<double>(n * (base_units))};      \
  }                                                          \
  constexpr type operator""_##suffix(unsigned long long n) { \
    return operator""_##suffix(static_cast<long double>(n)); \
  }
// NOLINTEND(bugprone-macro-parentheses)

/// Hundredths: `90_pct` reads as 0.9.
PLENUM_LITERAL(pct, fraction, 0.01L)

/// Time. A year is 365 days, a month a twelfth of that (730 hours), and a quarter three months.
PLENUM_LITERAL(us, duration, 1e-6L)
PLENUM_LITERAL(ms, duration, 1e-3L)
PLENUM_LITERAL(s, duration, 1)
PLENUM_LITERAL(min, duration, 60)
PLENUM_LITERAL(h, duration, hour)
PLENUM_LITERAL(day, duration, 24 * hour)
PLENUM_LITERAL(week, duration, 168 * hour)
PLENUM_LITERAL(month, duration, month)
PLENUM_LITERAL(quarter, duration, 3 * month)
PLENUM_LITERAL(year, duration, year)

/// Units of compute, and an hour of each.
PLENUM_LITERAL(gpu, gpu_count, 1)
PLENUM_LITERAL(gpu_h, gpu_time, hour)
PLENUM_LITERAL(core, core_count, 1)
PLENUM_LITERAL(core_h, core_time, hour)
PLENUM_LITERAL(node, node_count, 1)
PLENUM_LITERAL(node_h, node_time, hour)

/// Floating-point operations, and with `_s` so many a second.
PLENUM_LITERAL(flop, flop_count, 1)
PLENUM_LITERAL(Tflop, flop_count, 1e12L)
PLENUM_LITERAL(Pflop, flop_count, 1e15L)
PLENUM_LITERAL(Eflop, flop_count, 1e18L)
PLENUM_LITERAL(Gflop_s, flop_rate, 1e9L)
PLENUM_LITERAL(Tflop_s, flop_rate, 1e12L)
PLENUM_LITERAL(Pflop_s, flop_rate, 1e15L)

/// Data. `kB` to `PB` are powers of 1,000, and `KiB` to `PiB` of 1,024.
PLENUM_LITERAL(bit, data_size, 0.125L)
PLENUM_LITERAL(Gbit, data_size, 0.125e9L)
PLENUM_LITERAL(B, data_size, 1)
PLENUM_LITERAL(kB, data_size, 1e3L)
PLENUM_LITERAL(MB, data_size, 1e6L)
PLENUM_LITERAL(GB, data_size, 1e9L)
PLENUM_LITERAL(TB, data_size, 1e12L)
PLENUM_LITERAL(PB, data_size, 1e15L)
PLENUM_LITERAL(KiB, data_size, kibi)
PLENUM_LITERAL(MiB, data_size, kibi* kibi)
PLENUM_LITERAL(GiB, data_size, kibi* kibi* kibi)
PLENUM_LITERAL(TiB, data_size, kibi* kibi* kibi* kibi)
PLENUM_LITERAL(PiB, data_size, kibi* kibi* kibi* kibi* kibi)

/// Networks and I/O. `bps` is bits a second, and `B_s` bytes a second.
PLENUM_LITERAL(Mbps, bandwidth, 0.125e6L)
PLENUM_LITERAL(Gbps, bandwidth, 0.125e9L)
PLENUM_LITERAL(Tbps, bandwidth, 0.125e12L)
PLENUM_LITERAL(MB_s, bandwidth, 1e6L)
PLENUM_LITERAL(GB_s, bandwidth, 1e9L)
PLENUM_LITERAL(TB_s, bandwidth, 1e12L)
PLENUM_LITERAL(port, port_count, 1)
PLENUM_LITERAL(op, io_count, 1)
PLENUM_LITERAL(iops, io_rate, 1)

/// Requests and tokens, and with `_s` so many a second.
PLENUM_LITERAL(req, request_count, 1)
PLENUM_LITERAL(req_s, request_rate, 1)
PLENUM_LITERAL(tok, token_count, 1)
PLENUM_LITERAL(tok_s, token_rate, 1)

/// Power, heat, energy and electricity. A ton of cooling is 12,000 BTU an hour.
PLENUM_LITERAL(W, power, 1)
PLENUM_LITERAL(kW, power, 1e3L)
PLENUM_LITERAL(MW, power, 1e6L)
PLENUM_LITERAL(btu_h, power, btu / hour)
PLENUM_LITERAL(ton_cooling, power, 12'000 * btu / hour)
PLENUM_LITERAL(J, energy, 1)
PLENUM_LITERAL(kWh, energy, 1e3L * hour)
PLENUM_LITERAL(MWh, energy, 1e6L * hour)
PLENUM_LITERAL(GWh, energy, 1e9L * hour)
PLENUM_LITERAL(VA, apparent_power, 1)
PLENUM_LITERAL(kVA, apparent_power, 1e3L)
PLENUM_LITERAL(MVA, apparent_power, 1e6L)
PLENUM_LITERAL(V, voltage, 1)
PLENUM_LITERAL(kV, voltage, 1e3L)
PLENUM_LITERAL(A, current, 1)

/// Temperature differences, sizes, flows and weights. `gpm` is US gallons a minute.
PLENUM_LITERAL(K, temperature_difference, 1)
PLENUM_LITERAL(delta_degF, temperature_difference, 1 / 1.8L)
PLENUM_LITERAL(m, length, 1)
PLENUM_LITERAL(ft, length, foot)
PLENUM_LITERAL(m2, area, 1)
PLENUM_LITERAL(ft2, area, foot* foot)
PLENUM_LITERAL(L, volume, 1e-3L)
PLENUM_LITERAL(m3, volume, 1)
PLENUM_LITERAL(L_min, volume_flow, 1e-3L / 60)
PLENUM_LITERAL(gpm, volume_flow, us_gallon / 60)
PLENUM_LITERAL(m3_h, volume_flow, 1 / hour)
PLENUM_LITERAL(cfm, volume_flow, foot* foot* foot / 60)
PLENUM_LITERAL(kg, mass, 1)
PLENUM_LITERAL(lb, mass, pound)
PLENUM_LITERAL(tonne, mass, 1e3L)
PLENUM_LITERAL(rack, rack_count, 1)
PLENUM_LITERAL(U, rack_space, 1)

/// Greenhouse gases, as the mass of CO2 that warms as much. `t` is a tonne.
PLENUM_LITERAL(gCO2e, emissions, 1e-3L)
PLENUM_LITERAL(kgCO2e, emissions, 1)
PLENUM_LITERAL(tCO2e, emissions, 1e3L)

/// Whole units of a currency, which is part of the type. They convert to `money`.
PLENUM_LITERAL(usd, quantity<dim::us_dollars>, 1)
PLENUM_LITERAL(eur, quantity<dim::euros>, 1)
PLENUM_LITERAL(gbp, quantity<dim::pounds_sterling>, 1)
PLENUM_LITERAL(jpy, quantity<dim::yen>, 1)

#undef PLENUM_LITERAL

/// A thermometer's reading. It has no negation; below zero, write `temperature::from_celsius(-5)`.
constexpr temperature operator""_degC(long double degrees) {
  return temperature::from_celsius(static_cast<double>(degrees));
}
constexpr temperature operator""_degC(unsigned long long degrees) {
  return temperature::from_celsius(static_cast<double>(degrees));
}
constexpr temperature operator""_degF(long double degrees) {
  return temperature::from_fahrenheit(static_cast<double>(degrees));
}
constexpr temperature operator""_degF(unsigned long long degrees) {
  return temperature::from_fahrenheit(static_cast<double>(degrees));
}

}  // namespace literals
}  // namespace plenum

#pragma once

// The units that can be read from text, and those that are chosen for display.

#include <array>
#include <string_view>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

struct unit_prefix {
  std::string_view symbol;
  double scale;
};

inline constexpr auto unit_prefixes = std::to_array<unit_prefix>({
    {"n", 1e-9},
    {"u", 1e-6},
    {"µ", 1e-6},
    {"m", 1e-3},
    {"k", 1e3},
    {"M", 1e6},
    {"G", 1e9},
    {"T", 1e12},
    {"P", 1e15},
    {"E", 1e18},
    {"Z", 1e21},
    {"Y", 1e24},
    {"Ki", 0x1p10},
    {"Mi", 0x1p20},
    {"Gi", 0x1p30},
    {"Ti", 0x1p40},
    {"Pi", 0x1p50},
    {"Ei", 0x1p60},
});

/// One unit. The lists are separated by blanks; the first spelling is the one that is printed.
struct unit_entry {
  std::string_view spellings;
  double scale;
  const dimension_info* dimension;
  std::string_view prefixes;
};

template <class Q>
constexpr unit_entry unit(std::string_view spellings, Q size, std::string_view prefixes = "") {
  return {spellings, base_of(size), &info_of<Q>, prefixes};
}

inline constexpr std::string_view large_prefixes = "k M G T P E Z Y";
inline constexpr std::string_view data_prefixes = "k M G T P E Ki Mi Gi Ti Pi Ei";

// A spelling may stand in several rows. The dimension wanted settles it, or it is ambiguous.
inline constexpr auto known_units = std::to_array<unit_entry>({
    unit("% pct percent", 1_pct),
    unit("s", 1_s, "n u µ m"),
    unit("sec secs second seconds", 1_s),
    unit("min mins minute minutes", 1_min),
    unit("h hr hrs hour hours", 1_h),
    unit("d day days", 1_day),
    unit("wk week weeks", 1_week),
    unit("month months mo", 1_month),
    unit("quarter quarters", 1_quarter),
    unit("yr y year years", 1_year),
    unit("Hz", 1 / 1_s),
    unit("run runs job jobs case cases session sessions", 1.0),
    unit("GPU GPUs", 1_gpu),
    unit("core cores CPU CPUs processor processors", 1_core),
    unit("node nodes", 1_node),
    unit("GPUh", 1_gpu_h),
    unit("rack racks", 1_rack),
    unit("U RU", 1_U),
    unit("port ports", 1_port),
    unit("FLOP FLOPs", 1_flop, large_prefixes),
    unit("FLOPS FLOPs", 1_flop / 1_s, large_prefixes),
    unit("B byte bytes", 1_B, data_prefixes),
    unit("bit bits b", 1_bit, data_prefixes),
    unit("KB", 1_kB),
    unit("KB", 1_KiB),
    unit("bps", 1_bit / 1_s, large_prefixes),
    unit("Bps", 1_B / 1_s, large_prefixes),
    unit("op ops operations", 1_op, "k M"),
    unit("IOPS", 1_iops, "k M"),
    unit("req request requests", 1_req, "k M"),
    unit("rps qps", 1_req_s),
    unit("tok token tokens", 1_tok, "k M G T"),
    unit("W watt watts", 1_W, "m k M G"),
    unit("BTU", 1_btu_h * 1_h, "k"),
    unit("TR ton tons", 1_ton_cooling),
    unit("J", 1_J, "m k M G"),
    unit("Wh", 1_W * 1_h, "m k M G T"),
    unit("VA", 1_VA, "k M"),
    unit("V volt volts", 1_V, "k"),
    unit("A amp amps", 1_A, "k"),
    unit("K °C degC C", 1_K),
    unit("°F degF F", 1_delta_degF),
    unit("m", 1_m, "m k"),
    unit("ft", 1_ft),
    unit("m2 m² m^2 sqm", 1_m2),
    unit("ft2 ft² ft^2 sqft", 1_ft2),
    unit("m3 m³ m^3", 1_m3),
    unit("L litre litres liter liters", 1_L),
    unit("gal", 1_gpm * 1_min),
    unit("gpm", 1_gpm),
    unit("lpm", 1_L_min),
    unit("CFM", 1_cfm),
    unit("g", 0.001_kg, "k"),
    unit("lb lbs", 1_lb),
    unit("t tonne tonnes ton tons", 1_tonne),
    unit("ton tons", 2'000_lb),
    unit("gCO2e", 1_gCO2e, "k"),
    unit("tCO2e", 1_tCO2e, "k M"),
    // "369 g CO2e/kWh": the word turns the mass before it into emissions.
    unit("CO2e CO2eq", 1_kgCO2e / 1_kg),
});

/// Display units of each dimension, smallest first, and the one that prices are quoted in.
struct unit_ladder {
  const dimension_info* dimension;
  std::string_view units;
  std::string_view priced_in;
};

inline constexpr auto unit_ladders = std::to_array<unit_ladder>({
    {&info_of<fraction>, "%", "%"},
    {&info_of<duration>, "ns us ms s min h d yr", "yr"},
    {&info_of<frequency>, "/yr /month /d /h /s", "Hz"},
    {&info_of<gpu_count>, "GPUs", "GPU"},
    {&info_of<core_count>, "cores", "core"},
    {&info_of<node_count>, "nodes", "node"},
    {&info_of<rack_count>, "racks", "rack"},
    {&info_of<port_count>, "ports", "port"},
    {&info_of<gpu_time>, "GPU-h", "GPU-h"},
    {&info_of<core_time>, "core-h", "core-h"},
    {&info_of<node_time>, "node-h", "node-h"},
    {&info_of<flop_count>, "FLOP kFLOP MFLOP GFLOP TFLOP PFLOP EFLOP ZFLOP YFLOP", "EFLOP"},
    {&info_of<flop_rate>, "FLOP/s kFLOP/s MFLOP/s GFLOP/s TFLOP/s PFLOP/s EFLOP/s", "PFLOPS"},
    {&info_of<data_size>, "B kB MB GB TB PB EB", "GB"},
    {&info_of<decltype(1_B * 1_s)>, "GB-month TB-month", "GB-month"},
    {&info_of<bandwidth>, "B/s kB/s MB/s GB/s TB/s PB/s", "Gbps"},
    {&info_of<io_rate>, "IOPS kIOPS MIOPS", "IOPS"},
    {&info_of<token_count>, "tok Mtok Gtok Ttok", "Mtok"},
    {&info_of<power>, "W kW MW GW", "kW"},
    {&info_of<energy>, "J kJ kWh MWh GWh TWh", "kWh"},
    {&info_of<apparent_power>, "VA kVA MVA", "kVA"},
    {&info_of<voltage>, "V kV", "V"},
    {&info_of<volume>, "L m3", "m3"},
    {&info_of<volume_flow>, "L/min m3/s", "lpm"},
    {&info_of<mass>, "g kg", "kg"},
    {&info_of<emissions>, "gCO2e kgCO2e tCO2e", "tCO2e"},
    {&info_of<carbon_intensity>, "gCO2e/kWh", "gCO2e/kWh"},
    {&info_of<water_intensity>, "L/kWh", "L/kWh"},
});

}  // namespace plenum::detail

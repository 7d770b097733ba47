#include <cmath>
#include <string>

#include "plenum/math/random.hpp"
#include "plenum/units/format.hpp"
#include "plenum/units/parse.hpp"
#include "support/checks.hpp"

namespace text_test {

using namespace plenum;
using test::near;

TEST_CASE("what people type") {
  CHECK(near(parse<power>("10.2 kW"), 10.2_kW));
  CHECK(near(parse<power>("  10,2KW "), 10.2_kW));
  CHECK(near(parse<power>("1.2e3 W"), 1.2_kW));
  CHECK(near(parse<power>("1 200 kW"), 1.2_MW));
  CHECK(near(parse<power>("1,200.5 kW"), 1'200.5_kW));
  CHECK(near(parse<power>("1.200,5 kW"), 1'200.5_kW));
  CHECK(near(parse<power>("12000 BTU/hr"), 1_ton_cooling));
  CHECK(near(parse<power>("3 tons"), 3_ton_cooling));
  CHECK(parse<bandwidth>("400Gbps") == 50_GB_s);
  CHECK(parse<bandwidth>("400 Gb/s") == 50_GB_s);
  CHECK(parse<bandwidth>("400 Gbit/s") == 50_GB_s);
  CHECK(parse<data_size>("1.5 TiB") == 1'536_GiB);
  CHECK(parse<data_size>("1EB") == 1'000_PB);
  CHECK(parse<gpu_time>("1_500 GPU-hours") == 1'500_gpu_h);
  CHECK(near(parse<frequency>("120 runs per month"), 120 / 1_month));
  CHECK(parse<flop_rate>("989 TFLOPS") == 989_Tflop_s);
  CHECK(parse<flop_count>("3 EFLOPs") == 3_Eflop);
  CHECK(near(parse<carbon_intensity>("369 g CO2e/kWh"), 369_gCO2e / 1_kWh));
  CHECK(near(parse<floor_loading>("250 lb/ft²"), 250_lb / 1_ft2));
  CHECK(parse<rack_space>("48U") == 48_U);
  CHECK(near<double>(parse<fraction>("90%"), 0.9));
  CHECK(near(parse<temperature>("-5 °C").celsius(), -5));
  CHECK(near(parse<temperature>("77F").celsius(), 25));
  CHECK(near(parse<temperature_difference>("18 °F"), 10_K));
}

TEST_CASE("prices") {
  CHECK(near(parse<price_per<gpu_time>>("$2.49/GPU-h"), 2.49_usd / 1_gpu_h));
  CHECK(near(parse<price_per<energy>>("0,125 € / kWh"), 0.125_eur / 1_kWh));
  CHECK(near(parse<spend_rate>("1500 usd per month"), 1'500_usd / 1_month));
  CHECK(parse<money>("$300,000") == 300'000_usd);
  CHECK(parse<money>("-£1.2M") == -1'200'000_gbp);
  CHECK(parse<money>("CHF 250'000") == money{250'000, currency{"CHF"}});
  using storage_price = price_per<decltype(1_GB * 1_month)>;
  CHECK(parse<storage_price>("$0.02/GB-month") == parse<storage_price>("$0.02/GB/month"));
  CHECK(near(parse<decltype(1_usd / 1_kWh)>("$0.12/kWh"), 0.12_usd / 1_kWh));
}

TEST_CASE("a wrong or ambiguous unit is refused by name") {
  CHECK_REFUSED("\"kVA\" measures apparent power; power is wanted", parse<power>("10 kVA"));
  CHECK_REFUSED("\"kWh\" measures energy", parse<power>("10 kWh"));
  CHECK_REFUSED("\"core-h\" measures core time; GPU time", parse<gpu_time>("10 core-h"));
  CHECK_REFUSED("\"m\" measures length", parse<duration>("5 m"));
  CHECK_REFUSED("write mW or MW", parse<power>("10 mw"));
  CHECK_REFUSED("write GB or Gb", parse<data_size>("80 gb"));
  CHECK_REFUSED("\"KB\" is ambiguous", parse<data_size>("4 KB"));
  CHECK_REFUSED("\"tons\" is ambiguous", parse<mass>("2 tons"));
  CHECK_REFUSED("\"horses\" is not a known unit", parse<power>("3 horses"));
  CHECK_REFUSED("it has no unit; power is wanted", parse<power>("600"));
  CHECK_REFUSED("it has no unit", parse<fraction>("0.9"));
  CHECK_REFUSED("°C, °F or K", parse<temperature>("25"));
  CHECK_REFUSED("it names no currency", parse<money>("300000"));
  CHECK_REFUSED("JPY or CNY", parse<money>("¥500"));
  CHECK_REFUSED("it is in USD, and EUR is wanted", parse<quantity<dim::euros>>("$5"));
  CHECK_REFUSED("a price for energy is wanted", parse<price_per<energy>>("$5/kW"));
  CHECK_REFUSED("a plain sum", parse<money>("$5/h"));
}

TEST_CASE("a doubtful number is refused") {
  CHECK_REFUSED("thousands or decimals", parse<power>("1,500 kW"));
  CHECK_REFUSED("thousands or decimals", parse<money>("€300.000"));
  CHECK_REFUSED("grouped in threes", parse<power>("1.2.3 kW"));
  CHECK_REFUSED("out of range", parse<power>("1e308 GW"));
  CHECK_REFUSED("below absolute zero", parse<temperature>("-300 C"));
  CHECK_REFUSED("over 200 characters", parse<power>(std::string(300, '1') + " W"));
  for (const char* text : {"", "kW", "nan W", "inf W", "--3 W"}) {
    CHECK_REFUSED("does not start with a number", parse<power>(text));
  }
  CHECK_REFUSED("\"?[2J\"", parse<power>("1 \x1b[2J"));
  CHECK_REFUSED("\"?x?y?\"", parse<power>("1 \u202ex\u202cy\xff"));
}

TEST_CASE("formatters pick a readable unit") {
  CHECK(fmt::format("{}", 652'800_W) == "652.8 kW");
  CHECK(fmt::format("{}", 999.99_kW) == "1 MW");
  CHECK(fmt::format("{}", -0.5_kW) == "-500 W");
  CHECK(fmt::format("{}", 0_kW) == "0 W");
  CHECK(fmt::format("{}", 400_Gbps) == "50 GB/s");
  CHECK(fmt::format("{}, {}", 9_kW / 1_rack, 2_J / 1_tok) == "9000 W/rack, 2 J/tok");
  CHECK(fmt::format("{}", 5'400_s) == "1.5 h");
  CHECK(fmt::format("{}", 123'456.7_gpu_h) == "123457 GPU-h");
  CHECK(fmt::format("{}, {}", 1_gpu, 2_gpu) == "1 GPU, 2 GPUs");
  CHECK(fmt::format("{} {}", 12.5_pct, 77_degF) == "12.5 % 25 °C");
  CHECK(fmt::format("{}", 1'234'567.8_usd) == "$1,234,568");
  CHECK(fmt::format("{}", 2.5_eur / 1_gpu_h) == "€2.50/GPU-h");
  CHECK(fmt::format("{}", 0.0806_usd / 1_kWh) == "$0.0806/kWh");
  CHECK(fmt::format("{}", money{-20_jpy}) == "-JPY 20.00");
  CHECK(fmt::format("[{:>9.2}] [{:.<8}]", 10.26_kW, 1_kW) == "[    10 kW] [1 kW....]");
}

template <class Q>
void check_round_trips(Q unit) {
  random_stream random(1);
  for (int i = 0; i < 40; ++i) {
    const Q value = unit * std::pow(10, random.uniform(-4, 9));
    const std::string text = fmt::format("{:.12}", value);
    CHECK_MESSAGE(near(parse<Q>(text), value, 1e-10), text);
  }
}

TEST_CASE("what is printed can be parsed") {
  [](auto... unit) { (check_round_trips(unit), ...); }(
      1_s, 1 / 1_day, 1_gpu, 1_core_h, 1_Tflop, 1_Tflop_s, 1_GB, 1_GB_s, 1_iops, 1_req_s, 1_tok,
      1_tok_s, 1_W, 1_kWh, 1_VA, 1_V, 1_A, 1_K, 1_m2, 1_cfm, 1_kg, 1_U, 1_kgCO2e, 1_L / 1_kWh,
      1_kW / 1_rack, 1_B / 1_tok);
}

struct shots : base_dimension<shots, 1> {
  static constexpr const char* name = "QPU shots";
  static constexpr const char* symbol = "shots";
};
constexpr quantity<shots> shot{1};

TEST_CASE("a user's own unit is read and printed like ours") {
  using shot_rate = per<quantity<shots>, duration>;
  CHECK(parse<shot_rate>("120 shots/min") == 2 * shot / 1_s);
  CHECK(parse<quantity<shots>>("3 kshots", {{"kshots", 1000 * shot}}) == 3000 * shot);
  CHECK(parse<power>("2 hp", {{"hp", 745.7_W}}) == 1491.4_W);
  CHECK(fmt::format("{}", 2 * shot / 1_s) == "2 shots/s");
  CHECK(fmt::format("{}", parse<price_per<quantity<shots>>>("$0.01/shots")) == "$0.01/shots");
  CHECK_REFUSED("QPU shots is wanted", parse<quantity<shots>>("3 kW"));
}

TEST_CASE("a price of zero is printed without a currency, and read back") {
  CHECK(parse<money>(fmt::format("{}", money{})).currency == currency{});
  CHECK(parse<spend_rate>(fmt::format("{}", spend_rate{})).base == 0);
  CHECK(parse<decltype(1_usd)>("0.00") == 0_usd);
  CHECK_REFUSED("it names no currency", parse<money>("0.01"));
}

TEST_CASE("a format with a letter is refused with what is allowed") {
  CHECK_REFUSED("significant digits and no letter", fmt::format(fmt::runtime("{:.2f}"), 1_kW));
  CHECK(fmt::format("{:x>6}", 1_kW) == "xx1 kW");
}

}  // namespace text_test

// A cloud commitment is about to expire. Renew it, resize it, let it lapse, or buy servers?

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "options.hpp"
#include "plenum/catalog/prices.hpp"
#include "plenum/cost/ownership.hpp"
#include "renew_or_buy/report.hpp"

namespace {

using namespace plenum;

constexpr const char* about =
    "Compares renewing, resizing and lapsing a cloud commitment with buying servers.\n"
    "Default prices are for 8 x H100: Azure's and Lenovo's in Lenovo Press LP2368 (2026-02).\n"
    "The other defaults are assumptions. Ends with 0, or with 3 if no option meets demand.";

struct question {
  gpu_count committed{};
  gpu_count instance{};
  price_per<gpu_time> quote{};
  price_per<gpu_time> on_demand{};
  duration term{};
  fraction prepaid{};
  duration notice{};
  std::optional<gpu_count> quota{};
  std::string expires{};
  std::string today{};

  std::optional<gpu_count> low{};
  std::optional<gpu_count> peak{};
  fraction growth{};
  fraction growth_spread{};

  ownership server{};
  gpu_count server_gpus{};
  double speed = 1;
  spend_rate staff{};
  duration lead_time{};
  std::optional<std::int64_t> room{};
  fraction discount{};
};

/// An option whose default is read as if it were typed, so that the help cannot differ from it.
template <class Quantity>
void add(CLI::App& app, const std::string& flag, Quantity& field, const std::string& usual,
         const std::string& help) {
  field = parse<Quantity>(usual);
  options::add_quantity<Quantity>(app, flag, field, help)->default_str(usual);
}

void add_options(CLI::App& app, question& asked) {
  using options::add_quantity;
  app.option_defaults()->group("The commitment");
  add(app, "--committed", asked.committed, "256 GPUs", "What it covers now");
  add(app, "--instance", asked.instance, "8 GPUs", "One instance");
  add(app, "--quote", asked.quote, "$5.395/GPU-h", "To renew, prepayment included");
  add(app, "--term", asked.term, "3 years", "Of the quote");
  add(app, "--prepaid", asked.prepaid, "0 %", "The share paid at the start");
  add(app, "--on-demand", asked.on_demand, "$12.29/GPU-h", "Without a commitment");
  add_quantity<gpu_count>(app, "--quota", asked.quota, "The most that can be rented at once");
  app.add_option("--expires", asked.expires, "Such as 2027-06-30; by default, in 270 days");
  add(app, "--notice", asked.notice, "60 days", "That the provider must be given");
  app.add_option("--today", asked.today, "By default, the date in UTC");

  app.option_defaults()->group("Demand, spread evenly from its low to its peak");
  add_quantity<gpu_count>(app, "--low", asked.low, "Today; by default, half of the peak");
  add_quantity<gpu_count>(app, "--peak", asked.peak, "Today; by default, what is committed");
  add(app, "--growth", asked.growth, "10 %", "A year");
  add(app, "--growth-spread", asked.growth_spread, "20 %", "Growth may be this much more or less");

  app.option_defaults()->group("Buying");
  ownership& server = asked.server;
  server = {.price = catalog::sr680a_h100.price, .electricity = catalog::electricity};
  const auto shown = [](const auto& value) { return fmt::format("{}", value); };
  add_quantity<money>(app, "--server-price", server.price, "Add its share of fabric and storage")
      ->default_str(shown(server.price));
  add(app, "--server-gpus", asked.server_gpus, "8 GPUs", "In one server");
  app.add_option("--speed", asked.speed, "Of its GPUs, over the rented ones")
      ->capture_default_str();
  add(app, "--life", server.life, shown(server.life), "Of a server");
  add(app, "--support", server.yearly_support, shown(server.yearly_support),
      "Of its price, a year");
  add(app, "--draw", server.draw, "8 kW", "Of a server, on average");
  app.add_option("--pue", server.pue, "Facility energy over IT energy")->capture_default_str();
  add(app, "--electricity", server.electricity, shown(server.electricity), "With all charges");
  add(app, "--space", server.space, "$1,500/month", "For each server");
  add(app, "--staff", asked.staff, "$1,000/month", "For each server");
  add(app, "--lead-time", asked.lead_time, "26 weeks", "From the order until they run work");
  app.add_option("--room", asked.room, "The most servers that you can house");
  add(app, "--discount", asked.discount, "8 %", "The yearly discount rate");
}

std::int64_t instances_in(const char* flag, gpu_count gpus, gpu_count instance) {
  if (!(instance > 0_gpu)) throw input_error("--instance must be above zero");
  if (floor_count(gpus / instance) != ceil_count(gpus / instance)) {
    throw input_error(
        fmt::format("{} is {}; it must be whole instances of {}", flag, gpus, instance));
  }
  return floor_count(gpus / instance);
}

expiring_commitment commitment_of(const question& asked, renew_or_buy::date today) {
  expiring_commitment held{
      .offer = {.gpus = asked.instance,
                .on_demand = asked.on_demand * asked.instance,
                .committed =
                    committed_price{asked.quote * asked.instance, asked.term, asked.prepaid}},
      .instances = instances_in("--committed", asked.committed, asked.instance),
      .expires_in = 270_day,
      .notice = asked.notice};
  if (asked.quota) held.offer.quota = instances_in("--quota", *asked.quota, asked.instance);
  if (!asked.expires.empty()) {
    held.expires_in = from_chrono(renew_or_buy::read_date("--expires", asked.expires) - today);
  }
  if (held.expires_in < 0_s) throw input_error("--expires is before today");
  for (const duration time : {held.expires_in, asked.term, asked.notice, asked.lead_time}) {
    if (time < 0_s || time > 20_year) {
      throw input_error("--expires, --term, --notice and --lead-time must be 0 to 20 years");
    }
  }
  return held;
}

/// Monthly steps, for an even grid of levels and growth rates.
sample_paths futures_of(const question& asked, duration horizon) {
  constexpr std::int64_t levels = 100;
  constexpr std::int64_t rates = 21;
  const gpu_count peak = asked.peak.value_or(asked.committed);
  const gpu_count low = asked.low.value_or(peak / 2);
  if (low < 0_gpu || low > peak) throw input_error("--low must be from zero to --peak");
  if (asked.growth_spread < 0 || asked.growth - asked.growth_spread <= -1) {
    throw input_error("--growth-spread must be zero or more, and leave --growth above -100 %");
  }
  const auto middle = [](std::int64_t cell, std::int64_t cells) {
    return (static_cast<double>(cell) + 0.5) / static_cast<double>(cells);
  };
  sample_paths futures(levels * rates, ceil_count(horizon / 1_month) + 1, 1_month);
  for (std::int64_t path = 0; path < futures.paths(); ++path) {
    const gpu_count level = low + (peak - low) * middle(path % levels, levels);
    const double growth =
        asked.growth + asked.growth_spread * (2 * middle(path / levels, rates) - 1);
    std::int64_t month = 0;
    for (double& value : futures[path]) {
      value = level / 1_gpu * std::pow(1 + growth, middle(month++, 12));
    }
  }
  return futures;
}

/// The library refuses these too, but names its own fields.
void check(const question& asked) {
  const ownership& server = asked.server;
  using flags = std::initializer_list<std::pair<std::string, double>>;
  for (const auto& [flag, value] : flags{{"--committed", asked.committed.base},
                                         {"--term", asked.term.base},
                                         {"--server-gpus", asked.server_gpus.base},
                                         {"--speed", asked.speed},
                                         {"--life", server.life.base}}) {
    if (!(value > 0)) throw input_error(flag + " must be above zero");
  }
  for (const auto& [flag, value] : flags{{"--quote", asked.quote.base},
                                         {"--on-demand", asked.on_demand.base},
                                         {"--server-price", server.price.base},
                                         {"--staff", asked.staff.base},
                                         {"--room", static_cast<double>(asked.room.value_or(0))}}) {
    if (value < 0) throw input_error(flag + " must be zero or more");
  }
  for (const currency each : {asked.on_demand.currency, server.price.currency, asked.staff.currency,
                              server.electricity.currency, server.space.currency}) {
    if (each == asked.quote.currency) continue;
    throw input_error(
        "--quote, --on-demand, --server-price, --electricity, --space and --staff must be in one "
        "currency; their defaults are in US dollars");
  }
}

bool answer(const question& asked) {
  check(asked);
  const renew_or_buy::date today =
      asked.today.empty() ? std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now())
                          : renew_or_buy::read_date("--today", asked.today);
  const expiring_commitment held = commitment_of(asked, today);
  const cash_flow staff{.name = "staff", .running = asked.staff, .term = asked.server.life};
  const replacement_machines machines{.cost = asked.server + staff,
                                      .gpus = asked.server_gpus * asked.speed,
                                      .lead_time = asked.lead_time,
                                      .most = asked.room};
  const renewal_comparison result = renewal_comparison_of(
      futures_of(asked, held.expires_in + asked.term), held, machines, asked.discount);
  const bool met = renew_or_buy::report(result, held, machines, asked.discount, today);
  if (result.options.back().action != renewal_action::buy) {
    fmt::print("\nBuying is left out: no server can be running within the term.\n");
    return met;
  }
  fmt::print(
      "\nBuying takes {} at delivery. It is charged only for the term, so it assumes that\n"
      "the servers stay useful for the rest of their life of {}.\n",
      asked.server.price * result.options.back().units, asked.server.life);
  return met;
}

}  // namespace

int main(int argc, char** argv) {
  question asked;
  CLI::App app{about};
  add_options(app, asked);
  CLI11_PARSE(app, argc, argv);
  try {
    return answer(asked) ? 0 : 3;
  } catch (const input_error& error) {
    fmt::print(stderr, "renew_or_buy: {}\n", error.what());
    return 1;
  }
}

// validate prices FILE: the offers of a SkyPilot vms.csv, at dollars an hour.
// validate shipped-prices: those of the library's catalogue.

#include <optional>
#include <span>
#include <string>

#include <fmt/format.h>

#include "plenum/catalog/prices.hpp"
#include "plenum/telemetry/read_skypilot_catalog.hpp"
#include "validation/commands.hpp"

namespace validation::prices_command {

using namespace plenum;

std::string hourly(std::optional<spend_rate> rate) {
  return rate ? fmt::format("{:.6f}", (*rate * 1_h).base) : "";
}

/// Always quoted, as names may hold anything.
std::string cell(label name) {
  std::string text = "\"";
  for (const char c : name.view()) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

void print_offers(std::span<const cloud_offer> offers) {
  fmt::print("instance,region,zone,gpu,gpus,on_demand,spot,committed,term_years,as_of,source\n");
  for (const cloud_offer& offer : offers) {
    fmt::print("{},{},{},{},{},{},{},{},{},{},{}\n", cell(offer.instance), cell(offer.region),
               cell(offer.zone), cell(offer.gpu), offer.gpus.base, hourly(offer.on_demand),
               offer.spot ? hourly(offer.spot->rate) : "",
               offer.committed ? hourly(offer.committed->rate) : "",
               offer.committed ? fmt::to_string(offer.committed->term / 1_year) : "",
               cell(offer.as_of), cell(offer.source));
  }
}

void read_prices(arguments words) {
  const price_list list = read_skypilot_catalog(words[0]);
  print_offers(list.offers);
  for (const row_note& note : list.report.notes) {
    fmt::print(stderr, "{} of {} rows, from line {}: {}\n", note.rows, list.report.rows_read,
               note.first_line, note.reason);
  }
}

const command read_entry{"prices", {"FILE"}, read_prices};
const command shipped_entry{
    "shipped-prices", {}, [](arguments) { print_offers(catalog::cloud_offers); }};

}  // namespace validation::prices_command

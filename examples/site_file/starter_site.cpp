#include "site_file/starter_site.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

namespace site_file {

std::string starter_site(const plenum::decision_record& record) {
  const auto assumed = [&record](std::string_view name, std::string_view otherwise) {
    const auto found = std::ranges::find(record.assumptions, name, &plenum::assumption::name);
    return plenum::detail::printable(found == record.assumptions.end() ? otherwise : found->value);
  };
  const auto mark = [&record](std::string_view name) {
    const auto found = std::ranges::find(record.assumptions, name, &plenum::assumption::name);
    return found != record.assumptions.end() && found->from == plenum::provenance::given ? ""
                                                                                         : "# ";
  };
  const plenum::record_capacity& capacity = record.capacity;
  const bool has_gpus = record.unit.ends_with("GPU");
  const std::string type =
      plenum::detail::printable(record.unit.substr(0, record.unit.rfind(' ') + 1));
  const std::string_view size_note = capacity.installed
                                         ? "Inferred from what the jobs held: confirm it."
                                         : "The log does not say.";
  return fmt::format(
      R"(# A site file to start from. A line that is commented out shows the figure that is assumed, or an
# example: correct it and take its "#" away. docs/site-file.md lists every key.

format = 1
# name = "Our cluster"
# times_from = 2027-01-04  # Times below count from this day, and may be dates. Else, from today.

unit = "{unit}"
{type}{size_mark}units = {units}  # {noun}s installed today. {size_note}

# The promise: this share of the jobs of each size start within this time.
{wait_mark}wait = "{wait}"
# wait_share = "{share}"

# A name from the catalogue, or a table. Without it there is no power and no cost.
# node = {node}

# What a job log cannot show.
[losses]
# maintenance = "3 %"
# reserved = "0 %"

# In any one currency.
[costs]
# node_price = "{price}"
# life = "5 years"
# electricity = "$0.12/kWh"
# rack_rent = "$1,500/month"
# pue = 1.58

# The room's totals. They give the date on which the building runs out.
# [hall]
# power = "600 kW"
# cooling = "650 kW"
# racks = 40

[decision]
# horizon = "3 years"
# lead_time = "4 months"    # From the order of a node to its delivery.
# support_ends = "2 years"  # For all that is installed.
# budget = "$3,000,000"
# rental_price = "$6.00/h"  # For one {noun} in a cloud.

# A project that may come, which no history shows. It needs the node.
# [[pipeline]]
# probability = "60 %"
# start = {{ likely = "6 months", latest = "12 months" }}
# work = {{ class = "batch", name = "new group", volume = "200 jobs/month", intensity = "40 {hour}" }}
)",
      fmt::arg("unit", has_gpus ? "GPUs" : "processors"),
      fmt::arg("type", type.empty() || type.find('\'') != std::string::npos
                           ? ""
                           : fmt::format("gpu_type = '{}'\n", type.substr(0, type.size() - 1))),
      fmt::arg("size_mark", capacity.installed && !capacity.installed_assumed ? "" : "# "),
      fmt::arg("units", std::llround(capacity.installed.value_or(capacity.needed.value_or(64)))),
      fmt::arg("noun", has_gpus ? "GPU" : "processor"),
      fmt::arg("size_note", capacity.installed && !capacity.installed_assumed ? "" : size_note),
      fmt::arg("wait", record.promise.within), fmt::arg("share", record.promise.share),
      fmt::arg("wait_mark", mark("wait target")),
      fmt::arg("node",
               has_gpus
                   ? fmt::format("\"{}\"", assumed("node", "DGX H100"))
                   : R"({ name = "CPU node", cores = 128, memory = "512 GiB", power = "900 W" })"),
      fmt::arg("price", assumed("node price", has_gpus ? "$250,000" : "$20,000")),
      fmt::arg("hour", has_gpus ? "GPU-h" : "core-h"));
}

}  // namespace site_file

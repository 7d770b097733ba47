// validate queueing FILE: one queueing value a row.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include <fmt/format.h>

#include "plenum/capacity/queueing.hpp"
#include "plenum/units/literals.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {
namespace {

plenum::queue_traffic queue_traffic_in(const csv_row& row) {
  using namespace plenum::literals;
  plenum::queue_traffic traffic{.arrivals = row.number("arrival_rate") / 1_s,
                                .service = 1_s / row.number("service_rate")};
  const std::string model = row.text("model");
  if (model == "erlang_b") {
    traffic.waiting_room = 0;
  } else if (model == "erlang_a") {
    traffic.patience = 1_s / row.number("abandon_rate");
  } else if (model == "mmck") {
    traffic.waiting_room = row.count("capacity") - row.count("servers");
  } else if (model != "erlang_c") {
    row.refuse("model must be erlang_a, erlang_b, erlang_c or mmck");
  }
  return traffic;
}

double queueing_value_for(const csv_row& row) {
  using namespace plenum::literals;
  const plenum::queue_traffic traffic = queue_traffic_in(row);
  const std::int64_t servers = row.count("servers");
  std::map<std::string, double> values;
  try {
    const plenum::queue_state state = queue_state_of(traffic, servers);
    values = {{"p_block", state.blocked},
              {"p_wait", state.delayed},
              {"p_abandon", state.abandoned},
              {"mean_wait", state.mean_wait / 1_s},
              {"mean_in_system", state.mean_in_system},
              {"wait_p95", wait_percentile_of(traffic, servers, 95_pct) / 1_s},
              {"wait_p99", wait_percentile_of(traffic, servers, 99_pct) / 1_s}};
  } catch (const plenum::input_error& error) {
    row.refuse(error.what());
  }
  const auto value = values.find(row.text("metric"));
  if (value == values.end()) {
    row.refuse(
        "metric must be p_block, p_wait, p_abandon, mean_wait, mean_in_system, wait_p95 or "
        "wait_p99");
  }
  return value->second;
}

}  // namespace

void queueing(arguments words) {
  int compared = 0;
  double worst = 0;
  fmt::print("model,servers,metric,value\n");
  for (const csv_row& row : read_csv(words[0])) {
    const double value = queueing_value_for(row);
    fmt::print("{},{},{},{}\n", row.text("model"), row.count("servers"), row.text("metric"), value);
    if (const auto exact = row.find_number("value")) {
      ++compared;
      if (value != *exact) worst = std::max(worst, std::abs(value / *exact - 1));
    }
  }
  if (compared > 0) {
    fmt::print(stderr, "{} values; the largest relative error is {:.2g}\n", compared, worst);
  }
}

const command queueing_entry{"queueing", {"FILE"}, queueing};

}  // namespace validation

#pragma once

// A synthetic study: 512 GPUs, demand that grows by a quarter a year, and a grid of 100 plans.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "plenum/planning/expansion_plan.hpp"
#include "plenum/planning/expansion_problem.hpp"

namespace mpi_study {

using namespace plenum;

inline expansion_problem problem() {
  sample_paths needed(1, 60, 1_month);
  sample_paths busy = needed;
  for (std::size_t month = 0; month < 60; ++month) {
    needed[0][month] = 450 * std::pow(1.25, static_cast<double>(month) / 12);
    busy[0][month] = 0.8 * needed[0][month];
  }
  return {.scenarios = {{.name = "growth", .needed = needed, .busy = busy}},
          .holdings = {{.name = "cluster", .units = 512, .running_cost = 96'000_usd / 1_month}},
          .increments = {{.name = "node",
                          .units = 8,
                          .price = 280'000_usd,
                          .running_cost = 1'500_usd / 1_month,
                          .lead_time = 4_month}},
          .rental = overflow_rental{.price = 3.5_usd / 1_h, .quota = 128},
          .shortfall_price = 6_usd / 1_h,
          .energy_cost = 0.12_usd / 1_h,
          .discount_rate = 8_pct,
          .uncertainty = {.demand_volatility = 20_pct,
                          .price_trend = -10_pct,
                          .price_spread = 8_pct,
                          .rental_trend = -15_pct,
                          .rental_spread = 10_pct,
                          .outage_chance = 2_pct,
                          .outage_share = 25_pct,
                          .delivery_slip = 1_month}};
}

/// So many nodes now, and so many more each quarter.
inline std::vector<expansion_plan> plans() {
  std::vector<expansion_plan> all;
  for (std::int64_t now = 2; now <= 20; now += 2) {
    for (std::int64_t each = 1; each <= 10; ++each) {
      expansion_plan plan{
          .name = std::to_string(now) + " now + " + std::to_string(each) + " a quarter",
          .orders = {{"node", now}},
          .rents = true};
      for (int quarter = 1; quarter < 18; ++quarter)
        plan.orders.push_back({"node", each, 1_quarter * quarter});
      all.push_back(plan);
    }
  }
  return all;
}

}  // namespace mpi_study

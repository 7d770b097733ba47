#pragma once

// A synthetic expansion problem of a realistic size: 512 GPUs, three scenarios, five years.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/expansion_problem.hpp"

namespace plenum::test {

inline sample_paths monthly(const std::vector<std::vector<double>>& rows) {
  sample_paths paths(std::ssize(rows), std::ssize(rows[0]), 1_month);
  std::int64_t path = 0;
  for (const std::vector<double>& row : rows) std::ranges::copy(row, paths[path++].begin());
  return paths;
}

inline expansion_scenario growing_need(const std::string& name, double weight, double yearly_growth,
                                       std::int64_t paths, std::int64_t months) {
  sample_paths needed(paths, months, 1_month);
  sample_paths busy = needed;
  for (std::int64_t path = 0; path < paths; ++path) {
    random_stream draws(7, static_cast<std::uint64_t>(path));
    double level = 500;
    for (std::size_t t = 0; t < needed[path].size(); ++t) {
      level *= std::pow(1 + yearly_growth, 1.0 / 12) * std::exp(0.03 * draws.normal());
      needed[path][t] = level * (1 + 0.04 * draws.normal());
      busy[path][t] = 0.8 * needed[path][t];
    }
  }
  return {name, weight, needed, busy};
}

inline expansion_problem sample_expansion(std::int64_t paths, std::int64_t months) {
  expansion_problem problem{
      .scenarios = {growing_need("slow", 1, 0.05, paths, months),
                    growing_need("expected", 2, 0.25, paths, months),
                    growing_need("fast", 1, 0.45, paths, months)},
      .holdings =
          {{.name = "old pool",
            .units = 128,
            .until = 20_month,
            .running_cost = 30'000_usd / 1_month,
            .retirable = true},
           {.name = "main pool", .units = 384, .running_cost = 60'000_usd / 1_month},
           {.name = "last order", .kind = holding_kind::on_order, .units = 32, .ready = 2_month}},
      .increments = {{.name = "node",
                      .units = 8,
                      .price = 280'000_usd,
                      .running_cost = 1'500_usd / 1_month,
                      .lead_time = 4_month,
                      .validation = 1_month},
                     {.name = "end idle sessions",
                      .kind = order_kind::reclaim,
                      .units = 20,
                      .price = 20'000_usd,
                      .lead_time = 1_month},
                     {.name = "repair faster",
                      .kind = order_kind::reclaim,
                      .units = 9,
                      .price = 50'000_usd,
                      .lead_time = 2_month},
                     {.name = "tighten limits",
                      .kind = order_kind::policy,
                      .units = 14,
                      .price = 5'000_usd,
                      .lead_time = 1_month}},
      .ceilings = {{"power", 640, ceiling_upgrade{"add a UPS", 256, 900'000_usd, 9_month}},
                   {"cooling", 768, ceiling_upgrade{"add a chiller", 512, 700'000_usd, 12_month}},
                   {"fabric", 1024,
                    ceiling_upgrade{.name = "add a core tier",
                                    .units = 7168,
                                    .price = 1'500'000_usd,
                                    .lead_time = 5_month,
                                    .most = 1}}},
      .rental = overflow_rental{3.5_usd / 1_h, 128},
      .shortfall_price = 6_usd / 1_h,
      .energy_cost = 0.12_usd / 1_h,
      .budget = 60'000'000_usd,
      .discount_rate = 8_pct};
  problem.scenarios[2].supply_delay = 3_month;
  return problem;
}

}  // namespace plenum::test

// Petabytes will pile up. How much flash do they call for?

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <plenum/capacity/assess.hpp>
#include <plenum/capacity/workload.hpp>
#include <plenum/hardware/storage.hpp>
#include <plenum/hardware/storage_demand.hpp>
#include <plenum/hardware/storage_tiers.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr data_lifecycle results{.ingest = 100_TB / 1_month,
                                 .yearly_growth = 30_pct,
                                 .hot_until = 1_month,
                                 .warm_until = 1_year,
                                 .retention = 4_year};
constexpr duration later = 5_year;
constexpr dataset_reads streaming{.data = {.size = 200_TB, .file_size = 1_GB}, .rate = 320_GB_s};

// One flash appliance, with made-up figures.
constexpr storage_system flash{.raw_capacity = 500_TB,
                               .protection = erasure_coding(8, 2),
                               .fill_limit = 85_pct,
                               .read = 50_GB_s,
                               .write = 25_GB_s,
                               .in_hall = false};

void print_row(const char* name, const storage_tier& tier, data_size all) {
  fmt::print("  {:<5} {:>8.2f} PB {:>7.2}\n", name, tier.stored / 1_PB,
             fraction{tier.stored / all});
}

}  // namespace

int main() {
  const storage_tiers tiers = storage_tiers_of(results, later);
  fmt::print("In {:.0f} years there will be {:.3} of results. How many flash appliances?\n\n",
             later / 1_year, tiers.stored());
  print_row("hot", tiers.hot, tiers.stored());
  print_row("warm", tiers.warm, tiers.stored());
  print_row("cold", tiers.cold, tiers.stored());

  // If one appliance carries a share of the need, it takes the inverse of that share.
  const auto on_one = assess(portfolio{tiers.hot, streaming}, flash);
  const std::int64_t for_bytes = ceil_count(1 / *on_one[kind::storage_capacity].binds_at);
  const std::int64_t for_reads = ceil_count(1 / *on_one[kind::storage_read].binds_at);
  const data_size each = *flash.usable_capacity();

  fmt::print("\nAn appliance holds {}, so all the data on flash would take {}.\n", each,
             ceil_count((tiers.stored() + streaming.data.size) / each));
  const std::int64_t needed = (std::max)(for_bytes, for_reads);
  fmt::print("The hot tier and the training set fit on {}. Reading {:.3} takes {}.\n", for_bytes,
             on_one[kind::storage_read].demand, for_reads);
  fmt::print("So buy {}, and expect them to stand {:.2} empty.\n", needed,
             fraction{1 - on_one[kind::storage_capacity].demand / (needed * each)});
}

#include "plenum/hardware/storage.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <numeric>
#include <random>
#include <vector>

#include <rapidcheck.h>

#include "plenum/catalog/systems.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/hardware/storage_cache.hpp"
#include "plenum/hardware/storage_demand.hpp"
#include "plenum/hardware/storage_stalls.hpp"
#include "plenum/hardware/storage_tiers.hpp"
#include "support/checks.hpp"

namespace storage_test {

using namespace plenum;
using test::near;

// Synthetic.
constexpr storage_system flash{.appliances = 4,
                               .raw_capacity = 500_TB,
                               .protection = erasure_coding(8, 2),
                               .fill_limit = 90_pct,
                               .read = 50_GB_s,
                               .write = 25_GB_s,
                               .iops = 1e6_iops,
                               .metadata_rate = 50'000_iops,
                               .power = 2_kW,
                               .weight = 40_kg,
                               .rack_units = 2_U};

static_assert(near(*flash.usable_capacity(), 1440_TB));
static_assert(near(raw_capacity_of(1440_TB, erasure_coding(8, 2), 90_pct), 2_PB));
static_assert(raw_capacity_of(1_PB, replication(3)) == 3_PB);

TEST_CASE("a storage system provides five limits, needs a rack, and sets a platform's speeds") {
  CHECK(flash.provides()[kind::storage_iops] == 4e6_iops);
  CHECK(flash.provides()[kind::metadata_rate] == 200'000_iops);
  CHECK(flash.needs()[kind::power] == 8_kW);
  CHECK(flash.needs()[kind::racks] == 1_rack);
  CHECK(!storage_system{.power = 2_kW, .in_hall = false}.needs().find(kind::power));

  platform one = pool{.node = catalog::dgx_h100, .nodes = 1}.platform();
  one.node.storage_bandwidth = 120_GB_s;
  flash.equip(one);
  CHECK(one.storage_read == 120_GB_s);
  CHECK(one.storage_write == 100_GB_s);
}

/// A real LRU cache under shuffled passes, after one pass to warm it.
double simulated_lru(std::size_t items, std::size_t room) {
  constexpr int passes = 10;
  std::mt19937 random(1);
  std::vector<std::size_t> order(items);
  std::iota(order.begin(), order.end(), 0);
  std::list<std::size_t> recent;
  std::vector<std::list<std::size_t>::iterator> where(items, recent.end());
  double hits = 0;
  for (int pass = 0; pass <= passes; ++pass) {
    std::shuffle(order.begin(), order.end(), random);
    for (const std::size_t item : order) {
      if (where[item] != recent.end()) {
        ++hits;
        recent.erase(where[item]);
      }
      where[item] = recent.insert(recent.end(), item);
      if (recent.size() <= room) continue;
      where[recent.front()] = recent.end();
      recent.pop_front();
    }
  }
  return hits / passes / static_cast<double>(items);
}

TEST_CASE("cache hit rates") {
  for (const std::size_t room : {500U, 1000U, 1800U, 2000U}) {
    const dataset_cache cache{.size = room * 1_GB, .eviction = eviction::least_recently_used};
    CHECK(std::abs(hit_rate_of(2000_GB, cache) - simulated_lru(2000, room)) < 0.01);
  }
  CHECK(near<double>(hit_rate_of(300_TB, {.size = 30_TB}), 0.1));
  CHECK(near<double>(hit_rate_of(300_TB, {.size = 30_TB, .shards = 32, .passes = 4}), 0.75));
  CHECK(hit_rate_of(1_TB, {.size = 30_TB, .passes = 1}) == 0);
}

constexpr file_set small_files{.size = 100_TB, .file_size = 100_kB};

TEST_CASE("small files stall on metadata, and large ones on throughput") {
  // 20 GB/s of misses are 200,000 files a second, and twice the metadata that there is.
  const read_stall small =
      stall_of({.data = small_files, .rate = 40_GB_s, .hit_rate = 50_pct}, flash);
  CHECK(near<double>(small.lost, 0.5));
  CHECK(small.limited_by.is(kind::metadata_rate));
  CHECK(small.complete);
  const dataset_reads shards{.data = {.size = 100_TB, .file_size = 1_GB}, .rate = 250_GB_s};
  CHECK(near<double>(stall_of(shards, flash).lost, 0.2));
  CHECK(stall_of(shards, flash).limited_by.is(kind::storage_read));
  CHECK(!stall_of(shards, {.read = 1_TB_s}).complete);
  CHECK(stall_of({.data = small_files, .rate = 1_TB_s, .hit_rate = 100_pct}, flash).lost == 0);
}

TEST_CASE("checkpoints") {
  checkpoint_bursts saves{.size = 6_TB, .interval = 9_min, .window = 30_s, .kept = 3};
  CHECK(near(assess(saves, flash)[kind::storage_write].demand, 200_GB_s));
  CHECK(near(assess(saves, flash)[kind::storage_capacity].demand, 24_TB));
  CHECK(near(stall_of(saves, flash).stall, 1_min));
  CHECK(near<double>(stall_of(saves, flash).lost, 0.1));
  saves.snapshot_time = 2_s;
  CHECK(near(stall_of(saves, flash).stall, 2_s));
  saves.interval = 45_s;
  CHECK(near(stall_of(saves, flash).stall, 17_s));
}

TEST_CASE("staging takes as long as its slowest bound") {
  const staging_time time = staging_time_of(small_files, flash);
  CHECK(near(time.throughput, 500_s));
  CHECK(near(*time.requests, 250_s));
  CHECK(near(time.total(), 10'000_s));
  CHECK(near(staging_time_of(small_files, flash, 10_Gbps).total(), 80'000_s));
}

TEST_CASE("steady ingest fills each tier for as long as data stays there") {
  constexpr data_lifecycle data{
      .ingest = 100_TB / 1_month, .hot_until = 1_month, .warm_until = 6_month, .retention = 2_year};
  constexpr storage_tiers later = storage_tiers_of(data, 3_year);
  CHECK(near(later.hot.stored, 100_TB));
  CHECK(near(later.warm.stored, 500_TB));
  CHECK(near(later.cold.stored, 1800_TB));
  CHECK(near(later.deleted, 1200_TB));
  CHECK(later.cold.outflow == bandwidth{});
  CHECK(storage_tiers_of(data, 3_month).cold.inflow == bandwidth{});
  CHECK(assess(later.cold, flash).bottleneck().is(kind::storage_capacity));
  CHECK(near(*fill_time_of(data, &storage_tiers::cold, 1_PB), 16_month, 1e-9));
  CHECK(!fill_time_of(data, &storage_tiers::hot, 101_TB));
}

TEST_CASE("tiers agree with a day-by-day ledger") {
  CHECK(rc::check([] {
    const int hot = *rc::gen::inRange(0, 90);
    const int warm = hot + *rc::gen::inRange(0, 300);
    const int kept = *rc::gen::inRange(1, 900);
    const int history = *rc::gen::inRange(0, 400);
    const int later = *rc::gen::inRange(1, 900);
    const double growth = *rc::gen::inRange(0, 200) / 100.0;
    const storage_tiers model = storage_tiers_of(
        {1_TB / 1_day, fraction{growth}, hot * 1_day, warm * 1_day, kept * 1_day, history * 1_day},
        later * 1_day);
    storage_tiers ledger;
    for (int age = 0; age < history + later; ++age) {
      data_size& cooler = age < warm ? ledger.warm.stored : ledger.cold.stored;
      data_size& held = age < hot ? ledger.hot.stored : cooler;
      (age < kept ? held : ledger.deleted) +=
          1_TB * std::pow(1 + growth, (later - age - 0.5) / 365);
    }
    RC_ASSERT(near(model.hot.stored, ledger.hot.stored, 1e-5));
    RC_ASSERT(near(model.warm.stored, ledger.warm.stored, 1e-5));
    RC_ASSERT(near(model.cold.stored, ledger.cold.stored, 1e-5));
    RC_ASSERT(near(model.deleted, ledger.deleted, 1e-5));
  }));
}

TEST_CASE("nonsense about storage is refused") {
  CHECK_REFUSED("storage_system.fill_limit is 130 %",
                storage_system{.fill_limit = 130_pct}.provides());
  CHECK_REFUSED("the number of copies is 0", replication(0));
  CHECK_REFUSED("dataset_reads.rate is missing", dataset_reads{.data = small_files}.needs());
  CHECK_REFUSED("storage_system.read is unknown", staging_time_of(small_files, {}));
  CHECK_REFUSED("storage_system.write is unknown", stall_of(checkpoint_bursts{1_TB, 1_h}, {}));
  CHECK_REFUSED(
      "warm_until",
      storage_tiers_of({.ingest = 1_GB_s, .hot_until = 2_day, .warm_until = 1_day}, 1_day));
}

}  // namespace storage_test

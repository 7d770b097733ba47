#include "plenum/hardware/estate.hpp"

#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "plenum/capacity/losses.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/workloads/batch.hpp"
#include "support/checks.hpp"

namespace estate_test {

using namespace plenum;
using test::near;

constexpr batch busy(double gpus, gpu_footprint each = {}) {
  return {.volume = gpus / 1_h, .intensity = 1_gpu_h, .footprint = each};
}

constexpr pool hopper{.node = catalog::dgx_h100, .nodes = 16, .nodes_per_rack = 4};  // 163.2 kW
constexpr pool ampere{.node = catalog::dgx_a100, .nodes = 20, .nodes_per_rack = 4};  // 130 kW
constexpr data_hall hall{.power = 250_kW};
constexpr storage_system files{.read = 200_GB_s, .in_hall = false};

constexpr assignment training{"hopper", busy(100, {.storage_read = 1_GB_s}), hopper};
constexpr assignment serving{"ampere", busy(80, {.storage_read = 0.5_GB_s}), ampere};

// Either pool fits the hall; both do not.
constexpr auto together = assess(estate{"campus", std::tuple{training, serving}, files, hall});
static_assert(together.outcome() == outcome::fails);
static_assert(together.bottleneck().place == "campus");
static_assert(together.bottleneck().limit.is(kind::power));
static_assert(near(together.bottleneck().limit.demand, 293'200));
static_assert(near(together.find(kind::storage_read)->limit.demand, 140e9));
static_assert(together.find(kind::gpus)->place == "hopper");

TEST_CASE("members known only at run time give the same limits") {
  const auto listed = assess(estate{"campus", std::vector{training, serving}, files, hall});
  REQUIRE(listed.limits.size() == together.limits.size());
  for (std::size_t i = 0; i < listed.limits.size(); ++i) {
    CHECK(listed.limits[i].place.view() == together.limits[i].place.view());
    CHECK(listed.limits[i].limit.binds_at() == together.limits[i].limit.binds_at());
  }
}

TEST_CASE("unlike pools do not add") {
  batch large = busy(64, {.gpu_memory = 70_GB});
  large.largest_job = 64;
  const pool few{.node = catalog::dgx_h100, .nodes = 2};
  const pool many{.node = {.gpu = catalog::l40s, .gpus = 8}, .nodes = 32};
  const auto on = [&](const pool& chosen, const pool& other) {
    return assess(estate{"all", std::vector{assignment{"chosen", large, chosen},
                                            assignment{"other", busy(0), other}}})
        .bottleneck();
  };
  CHECK(on(few, many).limit.is(kind::gang_size));
  CHECK(on(many, few).limit.is(kind::gpu_memory));
  CHECK(on(many, few).place == "chosen");
}

TEST_CASE("sites keep their halls, a provider needs none, and all share the storage") {
  const estate north{"north", training, hall};
  const estate south{"south", serving, hall};
  const assignment burst{"cloud", busy(100, {.storage_read = 1_GB_s}), hosted{hopper}};
  using member = std::variant<std::decay_t<decltype(north)>, std::decay_t<decltype(burst)>>;
  const estate company{"company", std::vector<member>{north, south, burst}, files};

  const estate_assessment result = assess(company);
  CHECK(result.bottleneck().place == "company");
  CHECK(near(result.bottleneck().limit.demand, 240e9));
  CHECK(result.find(kind::power)->place == "north");
  CHECK(near(result.find(kind::power)->limit.demand, 163'200));

  std::string places;
  assess_each(company, [&](const label& place, const auto& /*result*/) {
    places.append(place).append(" ");
  });
  CHECK(places == "hopper north ampere south cloud company ");
}

TEST_CASE("pools share a fabric's ports, and a need with no supply is unchecked") {
  const auto wired =
      assess(estate{"pod", std::vector{training, serving}, fabric_for(hopper, catalog::qm9700)});
  CHECK(wired.bottleneck().limit.is(kind::fabric_ports));
  CHECK(wired.bottleneck().limit.demand == 36 * 8);
  CHECK(wired.find(kind::storage_read)->limit.outcome() == outcome::unchecked);

  const assignment rented{"cloud", training.work, hosted{hopper | maintenance{10_pct}}};
  CHECK(assess(estate{"alone", rented}).outcome() == outcome::unchecked);
  CHECK(assess(estate{"alone", rented, files}).outcome() == outcome::fits);
}

}  // namespace estate_test

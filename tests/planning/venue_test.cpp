#include <array>
#include <utility>
#include <vector>

#include "plenum/planning/venue_plan.hpp"
#include "support/checks.hpp"

namespace venue_test {

using namespace plenum;
using test::near;
using orders = std::vector<work_order>;

constexpr price_per<gpu_time> dollar = 1_usd / 1_gpu_h;

std::vector<venue> two_venues() {
  return {
      {.source = {.name = "campus",
                  .kind = source_kind::owned,
                  .usage = dollar,
                  .provider = "us",
                  .region = "north",
                  .held = 16_gpu},
       .node = {.gpu = {.name = "old", .memory = 40_GB, .scale_up_bandwidth = 300_GB_s},
                .gpus = 8,
                .nics = 1,
                .nic_speed = 200_Gbps},
       .jurisdiction = "EU",
       .link = 1_TB / 1_h},
      {.source =
           {.name = "cloud", .usage = dollar * 3, .provider = "A", .region = "north", .speed = 2},
       .node = {.gpu = {.name = "new", .memory = 80_GB}, .gpus = 8},
       .jurisdiction = "US",
       .security = {"C5"},
       .software = {"CUDA"},
       .egress = data_tariff{.tiers = {{{0_B, 90_usd / 1_TB}}}}}};
}

work_order job() { return {.name = "job", .work = 1000_gpu_h, .deadline = 100_h}; }

TEST_CASE("work goes where it is cheapest to complete, and data pulls it home") {
  work_order order = job();
  CHECK(venue_plan_of(orders{order}, two_venues()).placed.at(0).venue == "campus");
  order.speeds = {{"new", 4}};
  const placed_work away = venue_plan_of(orders{order}, two_venues()).placed.at(0);
  CHECK(away.venue == "cloud");
  CHECK(near(away.cost_per_work(), dollar * 0.75));
  order.data = work_data{"campus", 10_TB, 3_TB};
  CHECK(venue_plan_of(orders{order}, two_venues()).placed.at(0).venue == "campus");
  const venue_quote quote = venue_quotes_of(order, two_venues())[1];
  CHECK(near(quote.cost(), 1020_usd));
  CHECK(near(quote.start, 10_h));
  CHECK(near(quote.end, 97_h));
}

TEST_CASE("a venue that cannot always be had offers that share of its time") {
  std::vector<venue> cloud{two_venues()[1]};
  cloud[0].source.quota = 8_gpu;
  cloud[0].source.availability = 50_pct;
  work_order order = job();
  order.divisible = true;
  // 8 GPUs of speed 2 for half of 100 hours.
  CHECK(near(venue_plan_of(orders{order}, cloud).placed.at(0).work, 800_gpu_h, 1e-6));
  order.most_gpus = 4_gpu;
  CHECK(near(venue_plan_of(orders{order}, cloud).placed.at(0).work, 400_gpu_h, 1e-6));
}

TEST_CASE("each need bars a venue by name") {
  using enum supply_constraint;
  const std::array<std::pair<supply_constraint, void (*)(work_order&)>, 8> cases{{
      {sovereignty, [](work_order& order) { order.jurisdictions = {"CH"}; }},
      {security, [](work_order& order) { order.security = {"C5"}; }},
      {software, [](work_order& order) { order.software = {"CUDA"}; }},
      {gpu_memory, [](work_order& order) { order.gpu_memory = 41_GB; }},
      {gang_size, [](work_order& order) { order.gang = 17_gpu; }},
      {interconnect, [](work_order& order) { order.gang = 9_gpu; }},
      {deadline, [](work_order& order) { order.most_gpus = 9_gpu; }},
      {transfer_time,
       [](work_order& order) {
         order.data = work_data{"cloud", 101_TB};
       }},
  }};
  std::vector<venue> venues = two_venues();
  venues[1].source.quota = 0_gpu;
  for (const auto& [need, change] : cases) {
    work_order order = job();
    order.interconnect = 100_GB_s;
    CHECK(!venue_quotes_of(order, venues)[0].barred);
    change(order);
    const venue_plan plan = venue_plan_of(orders{order}, venues);
    CHECK(plan.shortfall() == 1000_gpu_h);
    REQUIRE(plan.binding.size() == 1);
    CHECK(name_of(plan.binding[0].constraint) == name_of(need));
  }
}

TEST_CASE("a gang on spot loses work whenever any of its instances does") {
  std::vector<venue> venues = two_venues();
  venues[1].source.kind = source_kind::spot;
  venues[1].source.goodput = 95_pct;
  work_order order = job();
  order.gang = 32_gpu;
  CHECK(venue_quotes_of(order, venues)[1].barred == supply_constraint::interruption);
  order.interruptible = true;
  CHECK(near(venue_quotes_of(order, venues)[1].paid, 625_gpu_h));
}

TEST_CASE("a full venue binds, and an outage loses what cannot move") {
  orders work{job(), job()};
  work[1].name = "private";
  work[1].jurisdictions = {"EU"};
  const std::vector<outage_loss> losses = outage_losses_of(work, two_venues());
  REQUIRE(losses.size() == 3);
  CHECK((losses[0].name == "north" && near(losses[0].lost.base, 1.0)));
  CHECK((losses[1].name == "us" && near(losses[1].lost.base, 0.5)));
  CHECK((losses[2].name == "A" && near(losses[2].lost.base, 0.5)));
  work[0].data = work_data{"campus", 1_TB};
  CHECK(near(outage_losses_of(work, two_venues())[1].lost.base, 1.0));

  work[0].jurisdictions = {"EU"};
  work[0].divisible = true;
  const venue_plan plan = venue_plan_of(work, two_venues());
  CHECK(near(plan.shortfall(), 400_gpu_h, 1e-6));
  REQUIRE(plan.binding.size() == 1);
  CHECK(
      (plan.binding[0].constraint == supply_constraint::quota && plan.binding[0].name == "campus"));
  CHECK(plan.unplaced.at(0).quotes[1].barred == supply_constraint::sovereignty);
}

TEST_CASE("a search that is cut short says so, and still gives a plan within its gap") {
  orders work;
  for (const char* name : {"a", "b", "c", "d", "e"}) {
    work.push_back({name, 430_gpu_h + 37_gpu_h * work.size(), 100_h});
  }
  const venue_plan best = venue_plan_of(work, two_venues());
  const venue_plan quick = venue_plan_of(work, two_venues(), {.effort = 0});
  CHECK((best.optimal && !quick.optimal && quick.unplaced.empty()));
  CHECK(quick.cost() >= best.cost());
  CHECK(quick.cost() - quick.gap <= best.cost());
}

TEST_CASE("venues are totalled, and nonsense is refused") {
  const std::vector<venue_total> north = venue_totals_of(two_venues(), venue_grouping::region);
  CHECK((north.size() == 1 && north[0].gpus == 16_gpu && north[0].unlimited));
  CHECK(venue_totals_of(two_venues(), venue_grouping::generation).at(1).name == "new");
  CHECK(venue_plan_of({}, two_venues()).placed.empty());
  CHECK(venue_plan_of(orders{job()}, {}).binding.at(0).constraint == supply_constraint::no_supply);

  work_order order = job();
  order.data = work_data{"moon"};
  CHECK_REFUSED("\"moon\"; it must name a venue", venue_quotes_of(order, two_venues()));
  CHECK_REFUSED("order.deadline", venue_quotes_of({.work = 1_gpu_h}, two_venues()));
  CHECK_REFUSED("at most 500", venue_plan_of(orders(501), two_venues()));
}

}  // namespace venue_test

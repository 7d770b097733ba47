// The choice of venues against GLPK. Its program is written here from the instance's own figures,
// in hours, GPUs and dollars, and shares out each stretch of time rather than bounding windows.

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/venue_plan.hpp"
#include "support/checks.hpp"
#include "support/glpk_program.hpp"

namespace venue_optimum_test {

using namespace plenum;
using test::glpk_program;
using terms = glpk_program::terms;

struct instance {
  std::vector<work_order> orders{};
  std::vector<venue> venues{};
  venue_rules rules{};
};

venue random_venue(random_stream& draw, std::int64_t number) {
  venue place{.source = {.name = std::to_string(number),
                         .usage = 1_usd / 1_gpu_h * draw.uniform(1, 6),
                         .provider = "p" + std::to_string(draw.below(3)),
                         .region = "r" + std::to_string(number % 3),
                         .speed = draw.uniform(0.5, 2),
                         .goodput = fraction{draw.uniform(0.8, 1)}},
              .node = {.gpu = {.memory = draw.chance(75_pct) ? 80_GB : 40_GB}},
              .jurisdiction = draw.chance(60_pct) ? "EU" : "US",
              .ready_in = draw.chance(30_pct) ? 1_h * draw.below(30) : 0_h,
              .link = 1_TB / 1_h * draw.uniform(0.5, 4),
              .egress = data_tariff{.tiers = {{{0_B, 1_usd / 1_TB * draw.uniform(0, 90)}}}}};
  if (draw.chance(85_pct)) place.source.quota = 1_gpu * (8 + draw.below(40));
  return place;
}

work_order random_order(random_stream& draw, std::int64_t number, std::int64_t venues) {
  work_order order{.name = std::to_string(number),
                   .work = 1_gpu_h * draw.uniform(100, 1500),
                   .deadline = 24_h * (2 + draw.below(4)),
                   .divisible = draw.chance(40_pct),
                   .gang = 1_gpu * (1 + draw.below(12))};
  if (draw.chance(20_pct)) order.most_gpus = order.gang * 3;
  if (draw.chance(20_pct)) order.gpu_memory = 60_GB;
  if (draw.chance(20_pct)) order.jurisdictions = {"EU"};
  if (draw.chance(50_pct)) {
    order.data = work_data{std::to_string(draw.below(venues)), 1_TB * draw.uniform(0, 30),
                           1_TB * draw.uniform(0, 3)};
  }
  return order;
}

instance random_instance(std::uint64_t seed) {
  random_stream draw(seed, 1);
  instance made;
  const std::int64_t venues = 3 + draw.below(3);
  for (std::int64_t n = 0; n < venues; ++n) made.venues.push_back(random_venue(draw, n));
  for (std::int64_t n = 4 + draw.below(5); n > 0; --n) {
    made.orders.push_back(random_order(draw, n, venues));
  }
  if (draw.chance(35_pct)) made.rules.caps.provider = fraction{draw.uniform(0.45, 0.8)};
  if (draw.chance(35_pct)) made.rules.caps.region = fraction{draw.uniform(0.4, 0.8)};
  return made;
}

class textbook {
 public:
  explicit textbook(const instance& given) : given_(given) {
    for (const venue& place : given.venues) {
      std::vector<run> runs;
      for (const work_order& order : given.orders) offer(order, place, runs);
      if (place.source.quota) share_out(runs, place.source.quota->base);
    }
    double total = 0;
    terms unmet;
    for (const work_order& order : given.orders) {
      total += order.work / 1_gpu_h;
      unmet.emplace_back(program_.variable(), order.work / 1_gpu_h);
      shares_[&order].emplace_back(unmet.back().first, 1);
      program_.equal(shares_[&order], 1);
    }
    for (const auto& [group, work] : carried_) {
      const auto cap = group[0] == 'p' ? given.rules.caps.provider : given.rules.caps.region;
      if (cap) program_.at_most(work, *cap * total);
    }
    shortfall = program_.least(unmet);
    program_.at_most(unmet, shortfall + 1e-5);
    cost = program_.least(cost_);
  }

  double shortfall = 0;
  double cost = 0;

 private:
  struct run {
    int share;
    double hours;
    double from;
    double to;
  };

  void offer(const work_order& order, const venue& place, std::vector<run>& runs) {
    const capacity_source& source = place.source;
    if (order.gpu_memory && place.node.gpu.memory == 40_GB) return;
    if (!order.jurisdictions.empty() && place.jurisdiction == "US") return;
    if (source.quota && *source.quota < order.gang) return;
    run it{0, order.work / 1_gpu_h / source.speed / source.goodput, place.ready_in / 1_h,
           order.deadline / 1_h};
    double fixed = 0;
    double price = it.hours * (source.usage * 1_gpu_h).base;
    if (order.data) {
      const venue& home = given_.venues[std::stoul(std::string(order.data->home.view()))];
      if (home.source.provider != source.provider.view() ||
          home.source.region != source.region.view()) {
        const bandwidth link = std::min(*home.link, *place.link);
        it.from = std::max(it.from, order.data->input / link / 1_h);
        it.to -= order.data->results / link / 1_h;
        fixed = (home.egress->tiers[0].price * order.data->input).base;
        price += (place.egress->tiers[0].price * order.data->results).base;
      }
    }
    if (it.to <= it.from) return;
    it.share = program_.variable(1, !order.divisible);
    const int used = program_.variable(1, true);
    program_.at_most({{it.share, 1}, {used, -1}}, 0);
    if (order.most_gpus) {
      program_.at_most({{it.share, it.hours}}, order.most_gpus->base * (it.to - it.from));
    }
    cost_.insert(cost_.end(), {{it.share, price}, {used, fixed}});
    shares_[&order].emplace_back(it.share, 1);
    for (const label& group : {source.provider, source.region}) {
      carried_[std::string(group.view())].emplace_back(it.share, order.work / 1_gpu_h);
    }
    runs.push_back(it);
  }

  /// Each run gets its GPU-hours from the stretches of time that it spans.
  void share_out(const std::vector<run>& runs, double gpus) {
    std::set<double> moments;
    for (const run& each : runs) moments.insert({each.from, each.to});
    std::map<double, terms> from_moment;
    for (const run& each : runs) {
      terms got{{each.share, -each.hours}};
      for (auto at = moments.find(each.from); *at < each.to; ++at) {
        got.emplace_back(program_.variable(), 1);
        from_moment[*at].push_back(got.back());
      }
      program_.equal(got, 0);
    }
    for (const auto& [from, given] : from_moment) {
      program_.at_most(given, gpus * (*moments.upper_bound(from) - from));
    }
  }

  const instance& given_;
  glpk_program program_;
  terms cost_;
  std::map<const work_order*, terms> shares_;
  std::map<std::string, terms> carried_;
};

TEST_CASE("the venue plan is GLPK's optimum on 200 random instances") {
  int short_of_supply = 0;
  int dearer_for_caps = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const instance given = random_instance(seed);
    const venue_plan plan = venue_plan_of(given.orders, given.venues, given.rules);
    const textbook expected(given);
    CHECK(plan.optimal);
    CHECK(plan.cost().base == doctest::Approx(expected.cost).epsilon(1e-5));
    CHECK(plan.shortfall() / 1_gpu_h == doctest::Approx(expected.shortfall).epsilon(1e-5));
    CHECK(plan.binding.empty() == plan.unplaced.empty());
    CHECK(plan.providers.largest() <= given.rules.caps.provider.value_or(100_pct) + 1e-7);
    CHECK(plan.regions.largest() <= given.rules.caps.region.value_or(100_pct) + 1e-7);
    short_of_supply += plan.unplaced.empty() ? 0 : 1;
    if (given.rules.caps.provider || given.rules.caps.region) {
      dearer_for_caps +=
          plan.cost() > venue_plan_of(given.orders, given.venues).cost() * 1.001 ? 1 : 0;
    }
  }
  CHECK(dearer_for_caps > 20);
  CHECK(short_of_supply > 20);
  CHECK(short_of_supply < 100);
}

}  // namespace venue_optimum_test

// The sourcing mix against GLPK, which is given the textbook program: a dispatch for every level of
// demand, and another for every level in every outage.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/sourcing.hpp"
#include "support/checks.hpp"
#include "support/glpk_program.hpp"

namespace sourcing_optimum_test {

using namespace plenum;
using test::glpk_program;
using terms = glpk_program::terms;

constexpr price_per<gpu_time> dollar = 1_usd / 1_gpu_h;

struct instance {
  std::vector<double> demand{};
  std::vector<capacity_source> sources{};
  sourcing_rules rules{};
  double spot_availability = 1;
};

capacity_source random_source(random_stream& draw, std::int64_t number) {
  capacity_source source{.name = std::to_string(number),
                         .kind = static_cast<source_kind>(draw.below(4)),
                         .provider = "p" + std::to_string(draw.below(3)),
                         .region = "r" + std::to_string(draw.below(3)),
                         .speed = draw.uniform(0.5, 2),
                         .goodput = fraction{draw.uniform(0.7, 1)}};
  if (source.is_held()) {
    source.holding = dollar * draw.uniform(1, 3);
    if (draw.chance(50_pct)) source.usage = dollar * draw.uniform(0, 1);
    if (draw.chance(30_pct)) source.held = 1_gpu * draw.below(20);
    if (draw.chance(70_pct)) source.increment = 4_gpu * (1 + draw.below(4));
  } else {
    source.usage = dollar * draw.uniform(2, 4) * (source.kind == source_kind::spot ? 1 : 2);
  }
  if (draw.chance(60_pct)) source.quota = source.held + 1_gpu * draw.below(70);
  return source;
}

instance random_instance(std::uint64_t seed) {
  random_stream draw(seed);
  instance made;
  for (std::int64_t n = 4 + draw.below(9); n > 0; --n) {
    made.demand.push_back(draw.chance(10_pct) ? 0 : 20 + 40 * draw.exponential());
  }
  for (std::int64_t n = 3 + draw.below(5); n > 0; --n)
    made.sources.push_back(random_source(draw, n));
  made.rules.interruptible = fraction{std::clamp(draw.uniform(-0.2, 1.2), 0.0, 1.0)};
  if (draw.chance(40_pct)) made.rules.caps.provider = fraction{draw.uniform(0.35, 0.8)};
  if (draw.chance(40_pct)) made.rules.caps.region = fraction{draw.uniform(0.35, 0.8)};
  if (draw.chance(30_pct)) made.rules.outage_cap = fraction{draw.uniform(0, 0.3)};
  if (draw.chance(25_pct)) made.rules.shortfall_price = dollar * draw.uniform(4, 20);
  if (draw.chance(30_pct)) made.spot_availability = draw.uniform(0.5, 1);
  for (capacity_source& source : made.sources) {
    if (source.kind == source_kind::spot) source.availability = fraction{made.spot_availability};
  }
  return made;
}

/// In GPUs and dollars an hour.
class textbook {
 public:
  explicit textbook(const instance& given) : given_(given) {
    const double each = 1 / static_cast<double>(given.demand.size());
    const double there = given.spot_availability;
    for (const double level : given.demand) {
      mean_ += level * each;
      states_.push_back({level, level * given.rules.interruptible, each * there});
      if (there < 1) states_.push_back({level, 0, each * (1 - there)});
    }
    for (const capacity_source& source : given.sources) hold(source);
    const std::vector<terms> work = dispatch("");
    const int unmet = program_.variable();
    terms all{{unmet, 1}};
    for (std::size_t i = 0; i < work.size(); ++i) {
      const capacity_source& source = given.sources[i];
      for (const auto& [busy, served] : work[i]) {
        all.emplace_back(busy, served);
        cost_.emplace_back(busy,
                           served / (source.speed * source.goodput) * (source.usage / dollar));
      }
    }
    program_.equal(all, mean_);
    for (const char* group : {"p0", "p1", "p2", "r0", "r1", "r2"}) cap(group, work, unmet);

    if (given.rules.shortfall_price) {
      cost_.emplace_back(unmet, *given.rules.shortfall_price / dollar);
    } else {
      shortfall = program_.least({{unmet, 1}});
      program_.at_most({{unmet, 1}}, shortfall + 1e-8);
    }
    cost += program_.least(cost_);
  }

  double shortfall = 0;
  double cost = 0;

 private:
  void hold(const capacity_source& source) {
    const bool whole = source.increment > 0_gpu;
    const double block = whole ? source.increment.base : 1;
    const int blocks = program_.variable(glpk_program::no_limit, whole);
    program_.at_most({{blocks, block}}, (source.quota.value_or(2000_gpu) - source.held).base);
    added_.emplace_back(blocks, block);
    cost_.emplace_back(blocks, block * (source.holding / dollar));
    cost += source.held.base * (source.holding / dollar);
  }

  /// Each source's mean work, while a provider or region is out.
  std::vector<terms> dispatch(const char* out) {
    std::vector<terms> work(given_.sources.size());
    for (const auto& [level, most_spot, chance] : states_) {
      terms all;
      terms spot;
      for (std::size_t i = 0; i < work.size(); ++i) {
        const capacity_source& source = given_.sources[i];
        if (source.provider == out || source.region == out) continue;
        const int busy = program_.variable();
        program_.at_most({{busy, 1}, {added_[i].first, -added_[i].second}}, source.held.base);
        all.emplace_back(busy, source.speed * source.goodput);
        if (source.kind == source_kind::spot) spot.push_back(all.back());
        work[i].emplace_back(busy, all.back().second * chance);
      }
      program_.at_most(all, level);
      program_.at_most(spot, most_spot);
    }
    return work;
  }

  void cap(const char* group, const std::vector<terms>& work, int unmet) {
    terms carried;
    for (std::size_t i = 0; i < work.size(); ++i) {
      if (given_.sources[i].provider == group || given_.sources[i].region == group) {
        carried.insert(carried.end(), work[i].begin(), work[i].end());
      }
    }
    const auto most = group[0] == 'p' ? given_.rules.caps.provider : given_.rules.caps.region;
    if (most) program_.at_most(carried, *most * mean_);
    if (!given_.rules.outage_cap) return;
    terms lost{{unmet, -1}};
    for (const terms& each : dispatch(group)) {
      for (const auto& [busy, served] : each) lost.emplace_back(busy, -served);
    }
    program_.at_most(lost, (*given_.rules.outage_cap - 1) * mean_);
  }

  const instance& given_;
  std::vector<std::array<double, 3>> states_;  ///< Demand, what spot may take, and their chance.
  double mean_ = 0;
  glpk_program program_;
  terms added_;
  terms cost_;
};

TEST_CASE("the sourcing mix is GLPK's optimum on 200 random instances") {
  int short_of_supply = 0;
  int at_a_cap = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const instance given = random_instance(seed);
    const sourcing_rules& rules = given.rules;
    const sourcing_mix mix =
        sourcing_mix_of(demand_distribution(given.demand), given.sources, rules);
    const textbook expected(given);
    CHECK(mix.optimal);
    CHECK(mix.cost() / (dollar * 1_gpu) == doctest::Approx(expected.cost).epsilon(1e-5));
    if (!rules.shortfall_price) {
      CHECK(mix.shortfall.base == doctest::Approx(expected.shortfall).epsilon(1e-5));
      CHECK(mix.binding.empty() == (expected.shortfall < 1e-6));
    }
    const double room = std::min({rules.caps.provider.value_or(200_pct) - mix.providers.largest(),
                                  rules.caps.region.value_or(200_pct) - mix.regions.largest(),
                                  rules.outage_cap.value_or(200_pct) - mix.outages[0].lost});
    CHECK(room > -1e-7);
    at_a_cap += room < 1e-7 ? 1 : 0;
    short_of_supply += mix.binding.empty() ? 0 : 1;
  }
  CHECK(at_a_cap > 50);
  CHECK(short_of_supply > 20);
  CHECK(short_of_supply < 100);
}

}  // namespace sourcing_optimum_test

// The search against GLPK, on a mixed-integer program that is written from docs/expansion.md and
// shares no code with the library.

#include <glpk.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/expansion.hpp"
#include "plenum/planning/risk_study.hpp"
#include "support/checks.hpp"

namespace expansion_optimum_test {

using namespace plenum;

constexpr duration period = 1_quarter;
constexpr double open = 1e9;

money dollars(double amount) { return amount * 1_usd; }
int periods_in(duration time) { return static_cast<int>(std::lround(time / period)); }

expansion_scenario random_scenario(random_stream& draws, const std::string& name, int periods) {
  sample_paths needed(1 + draws.below(2), periods, period);
  sample_paths busy = needed;
  const double growth = draws.uniform(-0.05, 1.6) / periods;
  for (std::int64_t path = 0; path < needed.paths(); ++path) {
    double level = draws.uniform(90, 120);
    for (std::size_t t = 0; t < needed[path].size(); ++t) {
      level *= 1 + growth + 0.08 * draws.normal();
      needed[path][t] = level;
      busy[path][t] = level * draws.uniform(0.6, 1);
    }
  }
  const double weight = draws.uniform(1, 3);
  return {name, weight, needed, busy, period * (draws.chance(20_pct) ? 1 : 0)};
}

/// Nodes, and by chance: a cheaper rack, a remedy, old hardware, ceilings, rental and budgets.
expansion_problem random_problem(std::uint64_t seed, int periods) {
  random_stream draws(seed);
  const auto up_to = [&](int most) { return period * draws.below(most + 1); };
  const auto rate = [&](double low, double high) {
    return dollars(draws.uniform(low, high)) / period;
  };
  expansion_problem p{
      .scenarios = {random_scenario(draws, "a", periods), random_scenario(draws, "b", periods)},
      .holdings = {{.name = "main", .units = 70}},
      .increments = {{.name = "node",
                      .units = 8,
                      .price = dollars(draws.uniform(80, 160)),
                      .running_cost = rate(0, 3),
                      .lead_time = up_to(2)}},
      .shortfall_price = rate(3, 12),
      .energy_cost = rate(0, 0.2),
      .discount_rate = fraction{draws.uniform(0, 0.15)},
      .order_interval = period + up_to(1)};
  p.holdings.push_back({.name = "old",
                        .units = 30,
                        .until = 2 * period + up_to(periods),
                        .running_cost = rate(10, 70),
                        .retirable = draws.chance(50_pct)});
  if (draws.chance(60_pct)) {
    p.increments.push_back({.name = "rack",
                            .units = 36,
                            .price = dollars(draws.uniform(300, 600)),
                            .running_cost = rate(0, 10),
                            .lead_time = up_to(2),
                            .available_from = up_to(2),
                            .takes = {}});
  }
  if (draws.chance(60_pct)) {
    p.increments.push_back({.name = "remedy",
                            .kind = order_kind::reclaim,
                            .units = draws.uniform(3, 15),
                            .price = dollars(draws.uniform(5, 90)),
                            .lead_time = up_to(1)});
  }
  for (const char* name : {"power", "fabric"}) {
    if (draws.chance(30_pct)) continue;
    p.ceilings.push_back({name, draws.uniform(100, 190)});
    if (draws.chance(20_pct)) continue;
    p.ceilings.back().upgrade = {.name = "module",
                                 .units = draws.uniform(30, 90),
                                 .price = dollars(draws.uniform(50, 700)),
                                 .lead_time = up_to(3),
                                 .most = 1 + draws.below(3)};
  }
  if (draws.chance(60_pct)) p.rental = {rate(1.5, 3), draws.uniform(5, 60)};
  if (draws.chance(40_pct)) p.budget = dollars(draws.uniform(400, 2500));
  if (draws.chance(20_pct)) p.yearly_budget = dollars(draws.uniform(300, 1200));
  return p;
}

class program {
 public:
  explicit program(const expansion_problem& problem)
      : p_(problem), periods_(static_cast<int>(problem.scenarios[0].needed.steps())) {
    for (const expansion_scenario& view : p_.scenarios) total_weight_ += view.weight;
    for (const capacity_increment& step : p_.increments) add_orders(step);
    for (const capacity_holding& held : p_.holdings) add_holding(held);
    for (const capacity_ceiling& ceiling : p_.ceilings) add_upgrades(ceiling);
    for (int t = 0; t < periods_; ++t) {
      add_limits(t);
      for (const expansion_scenario& view : p_.scenarios) add_demand(view, t);
    }
  }

  double optimum() {
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.presolve = GLP_ON;
    settings.msg_lev = GLP_MSG_OFF;
    settings.br_tech = GLP_BR_PCH;
    REQUIRE(glp_intopt(lp_.get(), &settings) == 0);
    REQUIRE(glp_mip_status(lp_.get()) == GLP_OPT);
    return fixed_ + glp_mip_obj_val(lp_.get());
  }

 private:
  using terms = std::map<int, double>;

  /// One integer variable: how many of something are ordered on one date.
  struct order {
    int column = 0;
    int ready = 0;
    int end = 0;
    double units = 0;
    double price = 0;
    bool on_site = true;
    std::string lifts{};
    double lift = 0;
  };

  [[nodiscard]] double worth(int t) const { return std::pow(1 + p_.discount_rate, -t / 4.0); }

  [[nodiscard]] double running(spend_rate cost, int from, int end, bool delayed) const {
    double sum = 0;
    for (const expansion_scenario& view : p_.scenarios) {
      for (int t = from + (delayed ? periods_in(view.supply_delay) : 0); t < end; ++t) {
        sum += view.weight / total_weight_ * worth(t) * (cost * period).base;
      }
    }
    return sum;
  }

  [[nodiscard]] double net_price(money price, int ordered, int ready, duration life) const {
    return price.base *
           (worth(ordered) - worth(periods_) * (1 - (periods_ - ready) * period / life));
  }

  int column(double cost, double most, int kind) {
    const int index = glp_add_cols(lp_.get(), 1);
    glp_set_col_kind(lp_.get(), index, kind);
    glp_set_col_bnds(lp_.get(), index, most < open ? GLP_DB : GLP_LO, 0, most);
    glp_set_obj_coef(lp_.get(), index, cost);
    return index;
  }

  void row(const terms& sum, int kind, double bound) {
    std::vector<int> columns{0};
    std::vector<double> values{0};
    for (const auto& [index, value] : sum) {
      columns.push_back(index);
      values.push_back(value);
    }
    const int index = glp_add_rows(lp_.get(), 1);
    glp_set_row_bnds(lp_.get(), index, kind, bound, bound);
    glp_set_mat_row(lp_.get(), index, static_cast<int>(sum.size()), columns.data(), values.data());
  }

  template <class Cost>
  void add_dates(order each, int first, int lead, double most, Cost cost) {
    terms all;
    for (int t = 0; t + lead < each.end; t += periods_in(p_.order_interval)) {
      if (t < first) continue;
      each.column = column(cost(t, t + lead), most, GLP_IV);
      each.ready = t + lead;
      orders_.push_back(each);
      all[each.column] = 1;
    }
    if (most < open) row(all, GLP_UP, most);
  }

  void add_orders(const capacity_increment& step) {
    const bool bought = step.kind == order_kind::purchase;
    add_dates(
        {.end = periods_, .units = step.units, .price = step.price.base, .on_site = bought},
        periods_in(step.available_from), periods_in(step.lead_time), bought ? open : 1,
        [&](int t, int ready) {
          return running(step.running_cost, ready, periods_, bought) +
                 (bought ? net_price(step.price, t, ready, step.life) : step.price.base * worth(t));
        });
  }

  [[nodiscard]] int end_of(const capacity_holding& held) const {
    return std::min(periods_, periods_in(held.until.value_or(periods_ * period)));
  }

  void add_holding(const capacity_holding& held) {
    fixed_ += running(held.running_cost, 0, end_of(held), false);
    if (!held.retirable) return;
    add_dates({.end = end_of(held), .units = -held.units}, 0, 0, 1,
              [&](int t, int) { return -running(held.running_cost, t, end_of(held), true); });
  }

  void add_upgrades(const capacity_ceiling& ceiling) {
    if (!ceiling.upgrade) return;
    const ceiling_upgrade& module = *ceiling.upgrade;
    add_dates(
        {.end = periods_, .price = module.price.base, .lifts = ceiling.name, .lift = module.units},
        0, periods_in(module.lead_time), static_cast<double>(module.most.value_or(1)),
        [&](int t, int ready) { return net_price(module.price, t, ready, module.life); });
  }

  [[nodiscard]] double held_in(int t) const {
    double units = 0;
    for (const capacity_holding& held : p_.holdings) units += t < end_of(held) ? held.units : 0;
    return units;
  }

  void add_limits(int t) {
    terms spent;
    for (const order& each : orders_) spent[each.column] = each.ready <= t ? each.price : 0;
    const int years = t / 4 + 1;
    if (p_.budget) row(spent, GLP_UP, p_.budget->base);
    if (p_.yearly_budget) row(spent, GLP_UP, p_.yearly_budget->base * years);
    for (const capacity_ceiling& ceiling : p_.ceilings) {
      terms load;
      for (const order& each : orders_) {
        if (!each.on_site || t < each.ready || t >= each.end) continue;
        load[each.column] = each.lifts == ceiling.name ? -each.lift : each.units;
      }
      row(load, GLP_UP, ceiling.units - held_in(t));
    }
  }

  void add_demand(const expansion_scenario& view, int t) {
    const double weight =
        view.weight / total_weight_ / static_cast<double>(view.needed.paths()) * worth(t);
    for (std::int64_t path = 0; path < view.needed.paths(); ++path) {
      const double needed = view.needed[path][static_cast<std::size_t>(t)];
      const double busy = view.busy.value()[path][static_cast<std::size_t>(t)] / needed;
      const int served = column(weight * busy * (p_.energy_cost * period).base, open, GLP_CV);
      terms met{{served, 1},
                {column(weight * (p_.shortfall_price * period).base, open, GLP_CV), 1}};
      if (p_.rental) {
        met[column(weight * busy * (p_.rental->price * period).base,
                   p_.rental->quota.value_or(open), GLP_CV)] = 1;
      }
      row(met, GLP_FX, needed);
      terms capacity{{served, 1}};
      for (const order& each : orders_) {
        const int from = each.ready + (each.on_site ? periods_in(view.supply_delay) : 0);
        if (t >= from && t < each.end) capacity[each.column] = -each.units;
      }
      row(capacity, GLP_UP, held_in(t));
    }
  }

  const expansion_problem& p_;
  int periods_;
  double total_weight_ = 0;
  double fixed_ = 0;
  std::vector<order> orders_;
  std::unique_ptr<glp_prob, void (*)(glp_prob*)> lp_{glp_create_prob(), glp_delete_prob};
};

/// The same in a hall with eight more ceilings, all of which growth soon meets.
expansion_problem crowded_problem(std::uint64_t seed, int periods) {
  random_stream draws(seed, 2);
  expansion_problem p = random_problem(seed, periods);
  for (int c = 0; c < 8; ++c) {
    p.ceilings.push_back({"limit " + std::to_string(c), draws.uniform(100, 125),
                          ceiling_upgrade{.name = "module",
                                          .units = draws.uniform(30, 90),
                                          .price = dollars(draws.uniform(5, 120)),
                                          .lead_time = period * draws.below(2),
                                          .most = 2}});
  }
  return p;
}

void check_against_glpk(expansion_problem (*instance)(std::uint64_t, int), int periods,
                        std::uint64_t first_seed, std::uint64_t seeds = 200) {
  double worst = 0;
  int optimal = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const expansion_problem problem = instance(seed, periods);
    const plan_risk found = plan_risks_of(problem, {staged_plan_of(problem)})[0];
    const double gap = found.cost.mean.base / program(problem).optimum() - 1;
    CHECK_FALSE(found.breach);
    CHECK(gap > -1e-7);
    CHECK(gap < 0.01);
    worst = std::max(worst, gap);
    optimal += gap < 1e-7 ? 1 : 0;
  }
  MESSAGE(optimal, " of ", seeds, " are optimal; the widest gap is ", 100 * worst, " %");
}

TEST_CASE("expansion is within 1 % of GLPK's optimum") { check_against_glpk(random_problem, 6, 1); }

TEST_CASE("expansion is within 1 % of GLPK's optimum under ten ceilings") {
  check_against_glpk(crowded_problem, 3, 1, 20);
}

/// The instances above, with corners that the program does not model.
expansion_problem awkward_problem(std::uint64_t seed) {
  random_stream draws(seed, 1);
  expansion_problem p = random_problem(seed, 1 + static_cast<int>(draws.below(5)));
  const auto sometimes = [&draws] { return draws.chance(20_pct); };
  if (sometimes()) p.holdings.clear();
  if (sometimes()) p.increments[0].lead_time = 9_year;
  if (sometimes()) p.increments[0].validation = 1_month;
  if (sometimes()) p.increments[0].price = {};
  if (sometimes()) p.increments[0].units = 1e-3;
  if (sometimes()) p.increments[0].until = 2 * period;
  if (sometimes()) p.increments[0].life = 1_day;
  if (sometimes()) p.ceilings.push_back({"full", 50, ceiling_upgrade{"more", 40, 9_usd}});
  if (sometimes()) p.scenarios[0] = {"none", 1, {2, p.scenarios[1].needed.steps(), period}};
  if (sometimes()) p.shortfall_price = {};
  if (sometimes()) p.budget = money{};
  if (sometimes())
    p.uncertainty = {30_pct, -20_pct, 20_pct, 0_pct, 20_pct, 20_pct, 100_pct, period};
  return p;
}

void check_awkward(std::uint64_t seeds) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const expansion_decision decision = expansion_decision_of(
        awkward_problem(seed), {.criterion = static_cast<plan_criterion>(seed % 4),
                                .sensitivity_step = fraction{seed % 5 == 0 ? 0.2 : 0},
                                .search_width = 256,
                                .risk = {.futures = 4}});
    for (const expansion_option& option : decision.options) {
      CAPTURE(option.plan.name);
      CHECK_FALSE(option.risk.breach);
      CHECK(std::isfinite(option.risk.tail_cost.mean.base + option.risk.idle_spend.mean.base));
    }
    for (const dated_order& order : decision.orders) CHECK(std::isfinite(order.benefit.mean.base));
  }
}

TEST_CASE("awkward problems get plans that keep their limits") { check_awkward(20); }

// Slow. These seeds played no part in the design of the search.
TEST_CASE("expansion is within 1 % of GLPK's optimum over two years" * doctest::skip()) {
  check_against_glpk(random_problem, 8, 1001);
}

}  // namespace expansion_optimum_test

#include "plenum/planning/outlook.hpp"

#include <cmath>
#include <functional>
#include <string>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/planning/detail/site_times.hpp"
#include "plenum/report/detail/outlook_sections.hpp"
#include "plenum/report/detail/text_form.hpp"
#include "support/checks.hpp"

namespace outlook_test {

using namespace plenum;
using test::contains;
using test::near;

/// Keeps so many GPUs busy.
batch steady(const char* name, double gpus) {
  return {.name = name, .volume = 1 / 1_h, .intensity = gpus * 1_gpu_h};
}

site new_cluster(std::vector<pipeline_project> pipeline,
                 std::vector<scenario> futures = {scenarios::base()}) {
  return {.node = catalog::dgx_h100,
          .nodes = 8,
          .nodes_per_rack = 4,
          .pipeline = std::move(pipeline),
          .scenarios = std::move(futures)};
}

outlook ahead_of(const site& place, std::int64_t paths = 1, std::int64_t months = 36) {
  return outlook_of(site_assessment_of({}, place), {.paths = paths, .months = months});
}

template <class Entry, class Kind>
const Entry& entry_for(const std::vector<Entry>& entries, Kind /*kind*/) {
  const auto found = std::ranges::find(entries, &kind_info_of<Kind>, &Entry::kind);
  REQUIRE(found != entries.end());
  return *found;
}

/// The share of futures in which a month needs more than some units.
double share_above(const scenario_outlook& future, std::int64_t month, double units) {
  return peak_of(future.needed, {month * 1_month, (month + 1) * 1_month}).chance_above(units);
}

/// Each day has `jobs(day)` jobs of 8 GPUs and six hours, which arrive together and do not wait.
job_log log_of(int days, const std::function<int(int)>& jobs) {
  job_log log;
  for (int day = 0; day < days; ++day) {
    for (int job = jobs(day); job > 0; --job) {
      log.attempts.push_back({.submit = day * 1_day,
                              .start = day * 1_day,
                              .end = day * 1_day + 6_h,
                              .run_time = 6_h,
                              .cores = 8_core,
                              .gpus = 8_gpu,
                              .state = job_state::completed,
                              .started = true});
    }
  }
  return log;
}

TEST_CASE("a project ramps up, holds and ends") {
  site place = new_cluster(
      {{.work = steady("a", 60), .start = {6_month}, .ramp = 3_month, .lasts = 12_month}});
  place.planned = {steady("now", 12)};
  place.losses.maintenance = 20_pct;
  const outlook ahead = ahead_of(place);
  CHECK(near(ahead.needed_today, 15));
  CHECK(ahead.installed == 64);
  CHECK_FALSE(ahead.baseline);
  const scenario_outlook& base = ahead.scenarios.at(0);
  for (const auto& [month, highest, mean] : {std::tuple{5U, 0, 0},
                                             {6U, 20, 10},
                                             {7U, 40, 30},
                                             {8U, 60, 50},
                                             {17U, 60, 60},
                                             {18U, 0, 0}}) {
    CHECK(near(base.needed[0][month], (12 + highest) / 0.8));
    CHECK(near(base.busy[0][month], 12 + mean));
  }
  CHECK(entry_for(base.limits, kind::gpus).median == 7_month);
  CHECK(near(base.classes.at(1).horizons.at(1).expected, (20 + 40 + 10 * 60) / 0.8 / 12));
  CHECK(near(base.classes.at(1).horizons.at(1).peak, 75));
}

TEST_CASE("the date at which a limit is reached has the distribution of the project's start") {
  // Triangular on 0 to 20 months: P(start < t) = t^2 / 200 up to the middle.
  const outlook ahead = ahead_of(
      new_cluster(
          {{.work = steady("a", 100), .probability = 60_pct, .start = {10_month, 0_s, 20_month}}}),
      1500, 24);
  const limit_timing& timing = entry_for(ahead.limits, kind::gpus);
  CHECK(std::abs(timing.chance - 0.6) < 0.035);
  CHECK(std::abs(timing.reached_by[4] - 0.6 * 25 / 200) < 0.02);
  CHECK(std::abs(timing.reached_by[14] - 0.6 * (1 - 25.0 / 200)) < 0.035);
  CHECK(std::abs(*timing.early / 1_month - 5.77) < 1.01);
  CHECK(std::abs(*timing.median / 1_month - 14.2) < 1.3);
  CHECK_FALSE(timing.late);
  CHECK(timing.median == exhaustion_of(ahead.scenarios[0].needed, 64).quantile(50_pct));
}

TEST_CASE("projects go ahead together as their correlation says") {
  // Sheppard (1899): two normal scores with correlation r are both positive with a chance of
  // 1/4 + asin(r) / 2 pi.
  for (const auto& [first, second] : {std::pair{0.0, 0.0}, {0.9, 0.9}, {1.0, -1.0}}) {
    const outlook ahead = ahead_of(
        new_cluster({{.work = steady("a", 10), .probability = 50_pct, .correlation = first},
                     {.work = steady("b", 10), .probability = 50_pct, .correlation = second}}),
        1500, 3);
    const scenario_outlook& base = ahead.scenarios[0];
    const double both = 0.25 + std::asin(first * second) / (2 * std::numbers::pi);
    CHECK(std::abs(share_above(base, 1, 15) - both) < 0.035);
    CHECK(near(base.classes[0].horizons[0].peak + base.classes[1].horizons[0].peak, 20));
    CHECK(near(base.resources[0].horizons[0].peak, second < 0 ? 10 : 20));
  }
}

TEST_CASE("a size is within its error four times in five, and production follows its prototype") {
  const outlook ahead =
      ahead_of(new_cluster({{.work = steady("trial", 10), .probability = 50_pct, .lasts = 2_month},
                            {.work = steady("live", 100),
                             .probability = 50_pct,
                             .start = {1_month},
                             .follows = "trial"}}),
               1000, 4);
  const sample_paths& needed = ahead.scenarios[0].needed;
  CHECK(share_above(ahead.scenarios[0], 2, 0) == 0);
  CHECK(std::abs(share_above(ahead.scenarios[0], 3, 0) - 0.25) < 0.04);
  std::int64_t orphans = 0;
  for (std::int64_t path = 0; path < needed.paths(); ++path)
    orphans += needed[path][3] > 0 && needed[path][0] == 0 ? 1 : 0;
  CHECK(orphans == 0);

  const outlook sized =
      ahead_of(new_cluster({{.work = steady("a", 10), .size_error = 2}}), 1500, 3);
  CHECK(std::abs(share_above(sized.scenarios[0], 0, 20) - 0.1) < 0.025);
  CHECK(std::abs(share_above(sized.scenarios[0], 0, 5) - 0.9) < 0.025);
}

TEST_CASE("scenarios compose") {
  const scenario both = scenarios::strategic_growth(30_pct) | scenarios::conservative() |
                        scenarios::supply_delay(4_month) | scenarios::supply_delay(2_month);
  CHECK(both.name == "strategic growth + conservative + supply delay + supply delay");
  CHECK(near(both.drivers.users.base, 1.3 * 0.9 - 1));
  CHECK(near(both.project_odds, 1.5));
  CHECK(both.supply_delay == 6_month);
  CHECK(near(both.weight, 0.25 * 0.25 * 0.1 * 0.1));
  CHECK((scenarios::constrained_growth(5_pct) | scenarios::constrained_growth(9_pct)).growth_cap ==
        5_pct);
}

TEST_CASE("scenarios share their luck, and the whole is weighted") {
  const outlook ahead = ahead_of(new_cluster({{.work = steady("a", 70),
                                               .probability = 50_pct,
                                               .start = {3_month, 1_month, 9_month},
                                               .size_error = 1.5}},
                                             {}),
                                 150, 24);
  REQUIRE(ahead.scenarios.size() == 3);
  std::int64_t out_of_order = 0;
  double chance = 0;
  for (std::size_t s = 0; s < 3; ++s) {
    const scenario_outlook& future = ahead.scenarios[s];
    chance += future.scenario.weight * entry_for(future.limits, kind::gpus).chance;
    for (std::int64_t path = 0; s > 0 && path < 150; ++path) {
      const auto lower = ahead.scenarios[s - 1].needed[path];
      out_of_order += std::ranges::equal(lower, future.needed[path], std::less_equal{}) ? 0 : 1;
    }
  }
  CHECK(out_of_order == 0);
  CHECK(near(entry_for(ahead.limits, kind::gpus).chance.base, chance));
  CHECK(std::abs(share_above(ahead.scenarios[2], 23, 0) - 0.75) < 0.1);  // Odds of 3 to 1.
}

TEST_CASE("each limit is reached when compound growth says") {
  batch work = steady("a", 40);
  work.stored = 100_TB;
  work.footprint.gpu_memory = 50_GB;
  site place =
      new_cluster({{.work = work, .drivers = {.users = 100_pct, .data = 50_pct}}},
                  {scenarios::base(), scenarios::memory_growth(40_pct),
                   scenarios::constrained_growth(0_pct), scenarios::new_generation({0_s, 4, 2})});
  place.hall = data_hall{.power = 16 * 10.2_kW, .racks = 3};
  place.storage = storage_system{.raw_capacity = 800_TB, .in_hall = false};
  const outlook ahead = ahead_of(place);
  const auto month = [&](std::size_t future, auto of_kind) {
    return entry_for(ahead.scenarios[future].limits, of_kind).median.value_or(-1_month) / 1_month;
  };
  const auto after = [](double multiple, double yearly) {
    return std::floor(12 * std::log(multiple) / std::log(yearly)) + 1;
  };
  CHECK(month(0, kind::gpus) == after(64.0 / 40, 2));
  CHECK(month(0, kind::racks) == after(96.0 / 40, 2));
  CHECK(month(0, kind::power) == after(128.0 / 40, 2));
  CHECK(month(0, kind::storage_capacity) == 24);  // 100 TB x 4 x 1.5^2, as data steps each quarter
  CHECK(month(0, kind::gpu_memory) == -1);
  CHECK(month(1, kind::gpu_memory) ==
        3 * std::ceil(after(*place.node->gpu.memory / 50_GB, 1.4) / 3));
  CHECK(month(2, kind::gpus) == -1);
  CHECK(month(3, kind::power) == after((64 + 64 * 4 / 2.0) / 40, 2));
  CHECK(near(entry_for(ahead.scenarios[0].resources, kind::power).horizons[0].peak, 8 * 10'200));
}

TEST_CASE("a surge goes through the model of the service") {
  const std::array<load_point, 2> points{{{100_req_s, 20_ms}, {200_req_s, 80_ms}}};
  const service api{
      .name = "api", .volume = 1000_req_s, .latency = 80_ms, .load_test = load_curve{points}};
  site place = new_cluster({}, {scenarios::inference_surge(4, 2_month)});
  place.planned = {api, steady("other", 10)};
  const auto needed = ahead_of(place, 1, 3).scenarios[0].needed;
  const platform machine{.node = catalog::dgx_h100};
  CHECK(near(needed[0][1], 10 + api.needs(machine)[kind::gpus] / 1_gpu));
  CHECK(near(needed[0][2], 10 + api.scaled_by(4).needs(machine)[kind::gpus] / 1_gpu));

  place.planned = {steady("other", 10)};
  CHECK(contains(ahead_of(place, 1, 3).warnings.at(0), "changes nothing"));
  place.scenarios[0].jumps[0].classes = {"othr"};
  CHECK_REFUSED("no class of work; there are: other", ahead_of(place, 1, 3));
}

TEST_CASE("a grown model has the parameters asked for, and about the depth of a real one") {
  const auto size = [](const transformer& model) {
    return static_cast<double>(parameters_of(model).total());
  };
  for (const transformer& model : catalog::models) {
    for (const double factor : {0.5, 2.0, 30.0})
      CHECK_MESSAGE(near(size(detail::grown_model(model, factor)), factor * size(model), 0.03),
                    model.name.view());
  }
  const transformer grown = detail::grown_model(catalog::llama_3_1_8b, 405 / 8.03);
  CHECK(near(static_cast<double>(grown.layers), 126, 0.1));
  CHECK(near(static_cast<double>(grown.hidden), 16'384, 0.1));
}

TEST_CASE("a model that outgrows a node makes demand jump, and a narrower format undoes it") {
  const inference chat{.name = "chat",
                       .model = catalog::llama_3_1_70b,
                       .volume = 0.01_req_s,
                       .requests = {{500_tok}, {100_tok}},
                       .promise = {.first_token = 20_s, .per_token = 1_s}};
  const pool nodes{.node = catalog::dgx_h100, .nodes = 64};
  const auto replica = [&](const demand_drivers& drivers, duration after) {
    return needs_of(driven_work_of(chat, drivers, after), nodes)[kind::gang_size];
  };
  // 141 GB of weights double each year, and a node holds 687 GB.
  CHECK(replica({.model_size = 100_pct}, 2_year) == 8_gpu);
  CHECK(replica({.model_size = 100_pct}, 2.5_year) > 8_gpu);
  CHECK(replica({.model_size = 100_pct, .precision = precision_change{}}, 2.5_year) == 8_gpu);
  CHECK(near(
      driven_work_of(chat, {.users = 50_pct, .retraining = 900_pct, .efficiency = 25_pct}, 2_year)
          .factor,
      1.44));
}

TEST_CASE("training follows its own drivers") {
  const training run{.name = "run",
                     .job = {catalog::llama_3_1_8b, 4096, 256},
                     .tokens = 1e9_tok,
                     .volume = 1 / 1_month};
  const auto later = driven_work_of(
      run, {.users = 900_pct, .retraining = 100_pct, .context = 100_pct, .data = 50_pct}, 2_year);
  CHECK(near(later.factor, 4));
  CHECK(std::get<training>(later.work).job.sequence == 16'384);
  CHECK(near(std::get<training>(later.work).tokens, 2.25e9_tok));
}

TEST_CASE("the log's outlook starts at the review's size and follows its trend") {
  const site place{.units = 400, .wait = 1_h, .scenarios = {scenarios::base()}};
  const outlook_options options{.paths = 60, .months = 12};
  const job_log flat = log_of(140, [](int) { return 4; });
  const site_assessment today = site_assessment_of({flat}, place);
  const outlook level = outlook_of(today, options);
  REQUIRE(today.review.size->queue.units == 32);
  CHECK(level.needed_today == 32);
  CHECK(quantiles_of(level.scenarios[0].needed, 90_pct)[0] == 32);
  CHECK(near(quantiles_of(level.scenarios[0].needed, 50_pct)[6], 32, 0.08));
  CHECK(near(quantiles_of(level.scenarios[0].busy, 50_pct)[0], 8, 0.03));
  const demand_baseline& baseline = *level.baseline;
  CHECK(baseline.quantiles.times.front() == baseline.history.total.points.back().time + 1_week);
  CHECK(std::abs(baseline.growth.at(0).yearly.expected) < 0.15);

  // One job more every ten days, over a mean of about 11.
  const job_log rising = log_of(140, [](int day) { return 4 + day / 10; });
  const outlook up = outlook_of(site_assessment_of({rising}, place), options);
  CHECK(near(std::log1p(up.baseline->growth.at(0).yearly.expected.base), 36.5 / 10.8, 0.06));
  CHECK(quantiles_of(up.scenarios[0].needed, 50_pct)[6] > 1.1 * up.needed_today);
  CHECK(contains(up.warnings.at(0), "too short"));
}

TEST_CASE("without enough to go on there is no outlook, and bad plans are refused") {
  const job_log brief = log_of(5, [](int) { return 2; });
  const outlook none = outlook_of(site_assessment_of({brief}));
  CHECK(none.scenarios.empty());
  CHECK(contains(none.why_none, "the log covers 4.0 days"));
  CHECK(contains(ahead_of({}).why_none, "no planned work"));
  const batch work = steady("a", 1);
  CHECK_REFUSED("must name its node", ahead_of({.pipeline = {{work}}}));
  CHECK_REFUSED("project.probability", ahead_of(new_cluster({{work, 130_pct}})));
  CHECK_REFUSED("start.latest",
                ahead_of(new_cluster({{.work = work, .start = {2_month, {}, 1_month}}})));
  CHECK_REFUSED("one earlier project", ahead_of(new_cluster({{.work = work, .follows = "a"}})));
  CHECK_REFUSED("two scenarios",
                ahead_of(new_cluster({{work}}, {scenarios::base(), scenarios::base()})));
  CHECK_REFUSED("at most 50", ahead_of(new_cluster({{work}}, std::vector(51, scenarios::base()))));
  CHECK_REFUSED("outlook_options.months", ahead_of(new_cluster({{work}}), 1, 2));
}

TEST_CASE("a scenario's rows name their unit once") {
  const outlook ahead = ahead_of(new_cluster({{.work = steady("a", 100), .start = {14_month}}}), 2);
  CHECK(detail::envelope_row("power",
                             {&kind_info_of<kind::power_t>, {}, true, {{9.5e5, 1.2e6, 2e6}}},
                             ahead) == std::vector<std::string>{"power (MW)", "0.95 / 1.2 / 2"});
  const std::string text =
      detail::text_of({"", {detail::scenario_section(ahead, ahead.scenarios[0])}});
  CHECK(contains(text, "34 / 100 / 100"));
  CHECK(contains(text, "power (kW)"));
  CHECK(!contains(text, "airflow"));
}

TEST_CASE("a dated site's futures keep their dates as months pass") {
  site place = new_cluster(
      {{.work = steady("trial", 40), .start = {2_month}, .ramp = 4_month, .lasts = 6_month},
       {.work = steady("service", 100), .start = {1_month}, .follows = "trial"}},
      {{.name = "jump", .jumps = {{2, 3_month, 4_month, {"trial"}}}}});
  place.times_from = 0_s;
  const outlook before = ahead_of(place);
  for (const std::size_t months : {1U, 4U, 10U}) {
    site later = place;
    std::vector<assumption> notes;
    detail::count_from_today(later, months * 1_month, {notes});
    const outlook after = ahead_of(later);
    for (std::size_t m = 0; m < 12; ++m) {
      CHECK(after.scenarios[0].needed[0][m] ==
            doctest::Approx(before.scenarios[0].needed[0][m + months]));
    }
    CHECK(std::ranges::count(notes, "start of trial", &assumption::name) == (months > 2 ? 1 : 0));
  }
}

TEST_CASE("a dated site's holdings and offers come nearer, and lapse") {
  site place{.decision = {.support_ends = 2_year,
                          .holdings = {{.name = "lease", .units = 8, .until = 3_month},
                                       {"order", holding_kind::on_order, 8, 9_month},
                                       {.name = "old", .units = 8}},
                          .offers = {{.name = "next", .available_from = 1_year}}},
             .times_from = 0_s};
  site earlier = place;
  std::vector<assumption> notes;
  detail::count_from_today(place, 6_month, {notes});
  CHECK(place.decision.support_ends == 18_month);
  REQUIRE(place.decision.holdings.size() == 2);
  CHECK(place.decision.holdings[0].ready == 3_month);
  CHECK(place.decision.holdings[1].age == 6_month);
  CHECK(place.decision.offers.at(0).available_from == 6_month);
  CHECK(std::ranges::count(notes, "end of lease", &assumption::name) == 1);
  detail::count_from_today(earlier, 0_s - 1_month, {notes});
  CHECK(earlier.decision.holdings.at(1).ready == 10_month);
  CHECK(earlier.decision.holdings.at(2).ready == 0_s);
}

}  // namespace outlook_test

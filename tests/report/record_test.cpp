#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "plenum/report.hpp"
#include "plenum/report/json.hpp"
#include "support/checks.hpp"

namespace record_test {

using namespace plenum;
using namespace plenum::literals;
using plenum::test::contains;
using plenum::test::near;

/// One job of 8 GPUs every two hours, for two hours each: 8 GPUs busy, and no waits.
job_log steady_log(std::int64_t days) {
  job_log log{.sources = {"steady"}, .clock_start = 20'000_day};
  for (std::int64_t i = 0; i < 12 * days; ++i) {
    log.attempts.push_back({.submit = i * 2_h,
                            .start = i * 2_h,
                            .end = (i + 1) * 2_h,
                            .run_time = 2_h,
                            .gpus = 8_gpu,
                            .id = log.names.add(std::to_string(i)),
                            .state = job_state::completed,
                            .started = true,
                            .node_list = log.names.add(fmt::format("node{}", i % 4))});
  }
  return log;
}

const site roomy{.node = catalog::dgx_h100, .nodes = 4};

const decision_record& steady_record() {
  static const decision_record record = decision_record_of({steady_log(35)}, roomy);
  return record;
}

std::optional<bool> fired(const decision_record& record, trigger_kind kind) {
  return std::ranges::find(record.follow_up.triggers, kind, &record_trigger::kind)->fired;
}

/// The first and the last stage, without a plan.
decision_record unplanned(job_log log, const record_options& options = {}) {
  return decision_record_of({std::move(log)}, roomy, options,
                            {.design = [](const site_assessment&, const outlook&) {
                              return std::optional<site_design>{};
                            }});
}

TEST_CASE("a quarter-full cluster with no waits buys nothing") {
  const decision_record& record = steady_record();
  CHECK(record.decision.kind == decision_kind::buy_nothing);
  CHECK(record.decision.due_now->base == 0);
  CHECK(!record.any_trigger_fired());
  CHECK(record.as_of == 20'035_day);
  CHECK(record.capacity.needed == 8);
  CHECK(near(record.indicators.utilization->base, 0.25));
  CHECK(near(*record.indicators.unit_hour_cost * (8 * (1_year / 1_h)),
             *record.indicators.yearly_cost));
  REQUIRE(record.classes.size() == 1);
  CHECK(near(*record.classes[0].job_cost, *record.indicators.unit_hour_cost * 16));
  REQUIRE(record.wait_history.weeks.size() == 5);
  CHECK(record.wait_history.weeks.back().jobs == 84);
  CHECK(near(record.wait_history.weeks.back().submitted, 8.0));
}

TEST_CASE("nodes that leave support are replaced in time") {
  site ageing = roomy;
  ageing.decision = {.horizon = 2_year, .lead_time = 5_month, .support_ends = 6_month};
  const record_decision decision = decision_record_of({steady_log(35)}, ageing).decision;
  CHECK(decision.kind == decision_kind::buy);
  CHECK(decision.actions.at(0).units >= 8);
  CHECK(near(decision.actions.at(0).ready, 6_month));
}

TEST_CASE("a budget in another currency is named") {
  site place = roomy;
  place.decision.budget = 1000_eur;
  CHECK_REFUSED("decision.budget is in EUR", decision_record_of({steady_log(35)}, place));
}

TEST_CASE("a breach fires after three weeks, and names its tier") {
  for (const std::int64_t weeks : {2, 3}) {
    job_log log = steady_log(35);
    for (std::size_t i = log.attempts.size() - static_cast<std::size_t>(84 * weeks);
         i < log.attempts.size(); i += 2) {
      job_record& job = log.attempts[i];
      job.qos = log.names.add("low");
      job.start = *job.start + 6_h;
      job.end = *job.end + 6_h;
    }
    const decision_record record = unplanned(log);
    CHECK(fired(record, trigger_kind::sustained_breach) == (weeks == 3));
    // They waited while at least 16 of the 32 GPUs stood idle.
    CHECK(fired(record, trigger_kind::unplaceable_shape) == (weeks == 3));
    CHECK(record.wait_history.shapes.at(0).unplaced == 42 * weeks);
    CHECK(record.wait_history.breaches.at(0).tier == "low");
    CHECK(record.wait_history.breaches.at(0).wait == 6_h);
    CHECK(!fired(record, trigger_kind::order_date).has_value());
  }
}

TEST_CASE("the week's findings name the node that fails, and the job that sat idle") {
  job_log log = steady_log(35);
  for (std::size_t i = 1; i < 300; i += 4) log.attempts[i].state = job_state::failed;
  log.attempts[400].busy_gpus = 0.1_gpu;
  const weekly_findings week = site_assessment_of({log}, roomy).last_week;
  REQUIRE(week.nodes.size() == 1);
  CHECK(week.nodes[0].name == "node1");
  REQUIRE(week.jobs.size() == 1);
  CHECK(week.jobs[0].id == "400");
  CHECK(week.jobs[0].anomaly == job_anomaly::idle);
}

TEST_CASE("demand that triples is drift") {
  job_log log = steady_log(63);
  CHECK(fired(unplanned(log, {.previous = steady_record()}), trigger_kind::drift) == false);
  for (std::size_t i = std::size_t{12} * 35; i < log.attempts.size(); ++i)
    log.attempts[i].gpus = 24_gpu;
  const decision_record record = unplanned(log, {.previous = steady_record()});
  CHECK(fired(record, trigger_kind::drift) == true);
  CHECK(contains(record.follow_up.forecast_check, " % above"));
  CHECK(near(record.follow_up.forecast_bias.value().base, 2, 0.02));
}

TEST_CASE("the top class of sizes ends at the cluster's size, or at the largest job") {
  job_log log = steady_log(35);
  log.attempts.at(100).gpus = 16_gpu;
  const decision_record fits = unplanned(log);
  CHECK(fits.classes.at(1).name == "9 to 32 GPUs");
  CHECK((fits.classes.at(1).smallest == 9 && fits.classes.at(1).largest == 32));
  CHECK(fits.wait_history.shapes.at(1).largest == 32);
  // The appendices also name classes of work, as a site's scenarios do: those names never move.
  CHECK_FALSE(contains(to_markdown(fits, record_view::monthly), "9 to 64"));
  CHECK(contains(to_markdown(fits), "| 9 to 32 |"));

  log.attempts.at(100).gpus = 40_gpu;
  CHECK(unplanned(log).wait_history.shapes.at(1).largest == 40);
}

TEST_CASE("the stages are called in order") {
  std::string called;
  const auto note = [&called](std::string_view stage) { called.append(stage).append(" "); };
  static_cast<void>(decision_record_of({}, {}, {.on_stage = note}));
  CHECK(called == "assess model design iterate ");
}

TEST_CASE("a record reads back whole from its JSON") {
  const std::string json = to_json(steady_record());
  const decision_record read = parse_record(json);
  CHECK(to_json(read) == json);
  CHECK(to_html(read) == to_html(steady_record()));
  CHECK(read.outlook.forecast.values == steady_record().outlook.forecast.values);

  const auto changed = [&json](std::string_view from, std::string_view to) {
    return parse_record(std::string(json).replace(json.find(from), from.size(), to), "old.json");
  };
  CHECK_REFUSED("old.json: format 2 is newer", changed("\"format\": 1", "\"format\": 2"));
  CHECK_REFUSED("old.json: /decision/kind: one of", changed("buy_nothing", "panic"));
  CHECK_REFUSED("\"seed\" is missing", changed("\"seed\"", "\"sed\""));
  CHECK_REFUSED("unknown key", changed("\"seed\"", "\"more\": 0, \"seed\""));
  CHECK_REFUSED("line 1", parse_record("{\"format\": "));
  CHECK_REFUSED("/as_of_unix_s: a number of at most", changed("1731024000.0", "1e300"));
  std::string wide = "{";
  for (int key = 0; key < 100; ++key) wide += fmt::format("\"{}\":0,", key);
  CHECK_REFUSED("at most 64 keys", parse_record(wide));
  CHECK_REFUSED("nested at most", parse_record(std::string(100, '[')));
}

TEST_CASE("the manual's schema is the library's") {
  std::ifstream file(std::filesystem::path(__FILE__).parent_path() /
                     "../../docs/record.schema.json");
  CHECK(std::string(std::istreambuf_iterator<char>(file), {}) == record_schema());
}

}  // namespace record_test

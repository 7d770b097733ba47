#include "plenum/planning/review.hpp"

#include <array>
#include <sstream>
#include <string>

#include "plenum/catalog/models.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/report.hpp"
#include "plenum/telemetry/read_job_log.hpp"
#include "support/checks.hpp"

namespace review_test {

using namespace plenum;
using test::contains;
using test::near;

job_log log_of(const std::string& text) {
  std::istringstream stream(text);
  return read_job_log(stream, "log");
}

/// Each morning, three 8-GPU jobs of six hours arrive together, and the third fails. They were run
/// one after another.
job_log daily_jobs(int days, std::string_view gpu = "gres/gpu:h100=8") {
  std::string text = "JobID|State|Submit|Start|ElapsedRaw|AllocTRES\n";
  for (int job = 0; job < 3 * days; ++job) {
    const int submit = 1'700'000'000 + job / 3 * 86'400;
    text +=
        fmt::format("{}|{}|{}|{}|21600|cpu=16,{},node=1\n", job + 1,
                    job % 3 == 2 ? "FAILED" : "COMPLETED", submit, submit + job % 3 * 21'600, gpu);
  }
  return log_of(text);
}

const assumption& assumption_named(const review& result, std::string_view name) {
  const auto found = std::ranges::find(result.assumptions, name, &assumption::name);
  REQUIRE(found != result.assumptions.end());
  return *found;
}

TEST_CASE("the size follows the wait target") {
  const job_log log = daily_jobs(20);
  CHECK(review_of(log, {.wait = 12_h}).size->queue.units == 8);
  CHECK(review_of(log, {.wait = 6_h}).size->queue.units == 16);
  CHECK(review_of(log, {.wait = 5_h}).size->queue.units == 24);
  CHECK(review_of(log, {.wait = 5_h, .wait_share = 60_pct}).size->queue.units == 16);
}

TEST_CASE("the waterfall is measured, and what the log cannot show is unknown") {
  const review result = review_of(daily_jobs(20), {.units = 10});
  const supply_account supply = *result.recorded->supply;
  const double hours = 19 * 24 + 18;
  CHECK(near(supply.useful, 20 * 2 * 48 / hours));
  CHECK(near(*supply.failed_jobs, 20 * 48 / hours));
  CHECK(near(supply.fragmentation, 20 * 2 * 12 / hours));
  CHECK(near(supply.effective() + *supply.failed_jobs + supply.fragmentation, 10));
  CHECK((!supply.maintenance && !supply.reserved && !supply.data_staging));
  CHECK(result.recorded->mean_wait() == 6_h);
}

TEST_CASE("maintenance is installed on top of what the scheduler needs") {
  const review result =
      review_of(daily_jobs(20), {.losses = {.maintenance = 30_pct, .data_staging = 10_pct}});
  CHECK(result.size->search.units == 24);
  CHECK(result.size->queue.units == 40);  // 24 / 0.7, in nodes of 8
  const supply_account supply = *result.size->queue.supply;
  CHECK(near(*supply.maintenance, 12));
  CHECK(near(supply.useful, 9 * *supply.data_staging));
  CHECK(near(supply.effective() + 12 + *supply.failed_jobs + *supply.data_staging, 40));
}

TEST_CASE("a cluster that cannot run some job is said to fail") {
  const review result = review_of(daily_jobs(20), {.units = 4});
  CHECK((!result.replayed && !result.recorded->supply));
  CHECK(contains(to_text(result), "Today's 4 GPUs cannot run the largest job, which takes 8."));
}

TEST_CASE("a short log is neither sized nor annualised") {
  CHECK(review_of(daily_jobs(15)).size);
  const review result = review_of(daily_jobs(14));  // 13 days from the first arrival to the last
  CHECK((!result.size && result.totals.jobs == 42));
  CHECK_FALSE(contains(to_text(result), "$"));
  CHECK_FALSE(contains(to_markdown(result), "Why jobs wait"));

  const job_log one_long_job = log_of(
      "JobID|Submit|Start|ElapsedRaw|NCPUS\n1|1700000000|1700000000|2592000|1\n2|1702500000|"
      "1702500000|60|1\n");
  CHECK_FALSE(review_of(one_long_job).size);
}

/// Each morning, the same GPU jobs arrive together. Each is: nodes, GPUs on each, hours of wait and
/// of run.
job_log mornings(const std::vector<std::array<int, 4>>& jobs) {
  std::string text = "JobID|Submit|Start|ElapsedRaw|AllocTRES\n";
  for (int day = 0, id = 0; day < 16; ++day) {
    const int submit = 1'700'000'000 + day * 86'400;
    for (const auto [nodes, gpus, wait, hours] : jobs) {
      text += fmt::format("{}|{}|{}|{}|cpu=8,gres/gpu={},node={}\n", ++id, submit,
                          submit + wait * 3600, hours * 3600, nodes * gpus, nodes);
    }
  }
  return log_of(text);
}

TEST_CASE("the size follows the recorded waits, and is marked if there are none") {
  job_log log = mornings({{1, 8, 0, 1}, {1, 8, 3, 1}});  // a replay makes the second wait 1 h
  const review slow = review_of(log, {.wait = 2_h});
  CHECK(near(slow.waits.value().calibration.value().correction.stretch, 3));
  CHECK(near(slow.replayed->mean_wait(), 1.5_h));
  CHECK((slow.size->queue.units == 16 && slow.size->low == 8 && slow.size->high == 16));
  for (job_record& attempt : log.attempts) attempt.start = attempt.end = {};
  const review blind = review_of(log, {.wait = 2_h});
  CHECK((blind.size->queue.units == 8 && blind.size->high == 16));
  CHECK(contains(to_markdown(blind), "an uncalibrated replay"));
}

TEST_CASE("an outage is told from other unexplained waits, and what was not found is not listed") {
  job_log log = mornings({{1, 8, 0, 1}});
  CHECK_FALSE(contains(to_markdown(review_of(log, {.units = 16})), "starts suggest"));
  log.attempts[7].start = *log.attempts[7].start + 8_h;
  const review result = review_of(log, {.units = 16});
  CHECK(result.waits->outage_wait == 8_h / 16);
  CHECK(contains(to_markdown(result), "the backlog after, that makes 100 % of the wait."));
}

TEST_CASE("a series is shown, and said not to enter the plan") {
  evidence seen;
  seen.series = series_log{{{"load", {{0_h, 1}, {1_h, 8}, {1.5_h, {}}, {2_h, 3}}}}};
  const review result = review_of(seen);
  const series_summary& load = result.usage.series.at(0);
  CHECK((load.span == 2_h && load.least == 1 && load.mean == 4 && load.most == 8 &&
         load.latest == 3));
  CHECK(contains(to_markdown(result), "no size or plan rests on them"));
  CHECK(contains(to_markdown(result), "```sh\nTZ=UTC sacct"));
}

TEST_CASE("the review names the one cause that a log was built with") {
  const auto cause_of = [](const job_log& log, const site& place) {
    return review_of(log, place).waits->diagnosis.cause;
  };
  const job_log in_turn = mornings({{1, 8, 0, 2}, {1, 8, 0, 2}, {1, 8, 2, 2}});
  CHECK(cause_of(in_turn, {.units = 16}) == queue_cause::shortage);
  CHECK(cause_of(in_turn, {.units = 24}) == queue_cause::policy);  // two at a time
  CHECK(cause_of(mornings({{1, 8, 0, 2}, {1, 8, 1, 2}}), {.units = 24}) ==
        queue_cause::unexplained);
  CHECK(cause_of(in_turn, {.units = 16, .losses = {.data_staging = 60_pct}}) ==
        queue_cause::data_path);
  const job_log awkward = mornings({{1, 5, 0, 2}, {1, 5, 0, 2}, {1, 5, 2, 2}});
  CHECK(contains(
      to_markdown(review_of(awkward, {.units = 16})),
      "fragmentation: perfect placement would remove 100 % of the wait, which is worth 8 GPUs"));
}

TEST_CASE("the size, the verdict and each promise agree with the diagnosis") {
  const review awkward =
      review_of(mornings({{1, 5, 0, 2}, {1, 5, 0, 2}, {1, 5, 2, 2}, {1, 1, 0, 1}}),
                {.units = 16, .wait = 1_h});
  CHECK((awkward.size->queue.units == 24 && awkward.size->remedied->units == 16));
  CHECK(awkward.size->verdict == capacity_verdict::remedy);
  REQUIRE(awkward.promises.size() == 2);
  CHECK((awkward.promises[0].keeps_promise && !awkward.promises[0].cause));
  CHECK(
      (!awkward.promises[1].keeps_promise && awkward.promises[1].cause == queue_cause::placement));

  const job_log in_turn = mornings({{1, 8, 0, 2}, {1, 8, 0, 2}, {1, 8, 2, 2}});
  CHECK(review_of(in_turn, {.units = 16, .wait = 1_h}).size->verdict == capacity_verdict::buy);
  CHECK(review_of(in_turn, {.units = 16}).size->verdict == capacity_verdict::enough);
}

TEST_CASE("the curve has about eight sizes, also with no waits and no size") {
  job_log log = daily_jobs(20);
  const size_curve curve = review_of(log, {.units = 8}).wait_curve;
  REQUIRE((curve.calibrated && curve.points.size() == 8));
  CHECK((curve.points[0].mean.expected == 6_h && curve.points[1].tail.expected == 6_h));
  CHECK(near(curve.points[0].utilization, fraction{20 * 18.0 / (19 * 24 + 18)}));
  CHECK((!curve.points[1].keeps_promise && curve.points[2].units == 24 &&
         curve.points[2].keeps_promise));
  log.attempts.resize(9);
  for (job_record& attempt : log.attempts) attempt.start = attempt.end = {};
  const size_curve blind = review_of(log).wait_curve;
  CHECK((!blind.calibrated && blind.points.size() == 8));
}

TEST_CASE("the period and the unit bound the replay") {
  const duration first = 1'700'000'000 * 1_s;
  const review part =
      review_of(daily_jobs(20), {.measures = {.period = {first + 1_h, first + 2_day}}});
  CHECK((part.jobs_replayed == 5 && !part.size));
  CHECK(near(part.recorded->mean_wait(), 36_h / 5));
  CHECK(near(part.recorded->mean_wait(), part.totals.waits->mean));
  const review cores = review_of(daily_jobs(15), {.unit = scarce_unit::processors});
  CHECK((cores.unit == scarce_unit::processors && cores.size->queue.units == 48));
}

TEST_CASE("a request log gives the traffic, and with a planned service its replicas") {
  evidence seen{.requests = request_log{}};
  for (int i = 0; i <= 100; ++i) seen.requests->requests.push_back({i * 0.5_s, 1000_tok, 200_tok});
  const traffic_review alone = review_of(seen).traffic.at(0);
  CHECK((alone.traffic.busy_hour_rate == 2_req_s && !alone.sizing));
  inference chat{.name = "chat",
                 .model = catalog::llama_3_1_8b,
                 .volume = 5000_req_s,
                 .requests = {{1000_tok}, {200_tok}},
                 .promise = {.first_token = 1_s, .per_token = 0.05_s}};
  const review served = review_of(seen, {.node = catalog::dgx_h100, .planned = {chat}});
  CHECK(served.traffic.at(0).sizing->serving.fleet.expected.for_load == 1);
  CHECK(contains(to_text(served), "Requests served"));
}

TEST_CASE("only a named machine gets watts and dollars") {
  for (const char* gpu : {"gres/gpu=8", "gres/gpu:gh200=8", "gres/gpu:h100_pcie=8",
                          "gres/gpu:a100=4,gres/gpu:h100=4"}) {
    const review result = review_of(daily_jobs(20, gpu));
    CHECK_MESSAGE(!result.size->equipment, gpu);
    CHECK_FALSE((contains(to_text(result), "$") || contains(to_text(result), "kW")));
  }
  const review unpriced = review_of(daily_jobs(20, "gres/gpu:a100=8"));
  CHECK(unpriced.size->equipment->bill->nameplate == 3 * 6.5_kW);
  CHECK_FALSE(unpriced.size->equipment->bill->costs);
  const review named = review_of(daily_jobs(20, "gres/gpu:nvidia_h100_80gb_hbm3=8"));
  CHECK(assumption_named(named, "node").from == provenance::assumed);
  CHECK(assumption_named(named, "node price").value == "$250,142");
}

TEST_CASE("the yearly cost follows from the site's figures") {
  const site place{.node = node{.name = "ours", .gpus = 8, .power = 10_kW, .idle_power = 10_kW},
                   .nodes_per_rack = 2,
                   .costs = {.node_price = 200'000_eur,
                             .life = 4_year,
                             .yearly_support = 10_pct,
                             .pue = 1.2,
                             .electricity = 0.25_eur / 1_kWh,
                             .rack_rent = 1'000_eur / 1_month}};
  const review result = review_of(daily_jobs(20), place);
  const money expected = 150'000_eur + 60'000_eur + 30 * 1.2 * 8760 * 0.25_eur + 24'000_eur;
  CHECK(near(levelled_cost_of(*result.size->equipment->bill->costs) * 1_year, expected));
  CHECK(assumption_named(result, "PUE").from == provenance::given);
}

TEST_CASE("the library's dollar prices enter another currency only at a rate") {
  site place{.costs = {.node_price = 200'000_eur}};
  CHECK_REFUSED("give costs.dollar", review_of(daily_jobs(20), place));
  place.costs.dollar = 0.5_eur;
  CHECK(assumption_named(review_of(daily_jobs(20), place), "electricity price").value ==
        "€0.06/kWh");
}

TEST_CASE("the size is checked against fabric, storage and hall") {
  site place{.node = catalog::dgx_h100,
             .fabric = fabric{.switch_model = catalog::qm9700, .rails = 8},
             .storage = storage_system{.read = 30_GB_s, .power = 2_kW},
             .hall = data_hall{.power = 100_kW},
             .footprint = {.storage_read = 2_GB_s}};
  const auto limit_of_kind = [&](auto of_kind) {
    const std::vector<limit> limits = review_of(daily_jobs(20), place).size->equipment->limits;
    const auto found =
        std::ranges::find_if(limits, [&](const limit& each) { return each.is(of_kind); });
    REQUIRE(found != limits.end());
    return *found;
  };
  CHECK(near(*limit_of_kind(kind::storage_read).binds_at(), 30.0 / 48));
  CHECK(limit_of_kind(kind::east_west).outcome() == outcome::unchecked);
  CHECK(power{limit_of_kind(kind::power).demand} > 3 * 10.2_kW + 2_kW);  // and the switches
  CHECK(contains(to_markdown(review_of(daily_jobs(20), place)),
                 "falls short in storage read throughput."));
  place.hall->power = 30_kW;
  CHECK(review_of(daily_jobs(20), place).size->equipment->remedies[0].limit.is(kind::power));
}

TEST_CASE("a node that cannot hold the jobs fails, with no hall to check against") {
  const review result = review_of(daily_jobs(20), {.footprint = {.gpu_memory = 140_GB}});
  CHECK(result.size->equipment->limits.at(0).is(kind::gpu_memory));
  CHECK(assumption_named(result, "GPU memory for a GPU").from == provenance::given);
}

TEST_CASE("racks are filled only as far as the hall allows") {
  const review result = review_of(daily_jobs(20), {.hall = data_hall{.rack_power = 21_kW}});
  CHECK(result.size->equipment->pool.nodes_per_rack == 2);
  CHECK(result.size->equipment->remedies.empty());
}

TEST_CASE("a stray row neither lengthens a log nor dilutes it unsaid") {
  const auto with_stray_row = [](int days) {
    job_log log = daily_jobs(days);
    job_record& stray = log.attempts.front();
    stray.submit = stray.start = *stray.submit - 365_day;
    stray.end = std::nullopt;
    return review_of(log);
  };
  CHECK_FALSE(with_stray_row(2).size);
  CHECK(with_stray_row(20).coverage.gaps == 365_day);
  CHECK(contains(to_markdown(with_stray_row(20)), "For 1 yr of the log no job arrived."));
}

TEST_CASE("the cores that the log's jobs held are checked against the node's") {
  const review result = review_of(daily_jobs(20), {.node = node{.gpus = 8, .cores = 8}});
  CHECK(result.size->equipment->limits.at(0).is(kind::cores));
  CHECK(result.size->equipment->limits.at(0).binds_at() == 0.5);
}

TEST_CASE("the answer says what would make it wrong") {
  job_log log = daily_jobs(20);
  for (std::size_t i = 0; i < log.attempts.size(); i += 3) log.attempts[i].gpus = 0_gpu;
  const std::string text = to_markdown(review_of(log, {.units = 4, .power_cap = 3_kW}));
  CHECK(contains(text, "Jobs without GPUs took 33.3 % of the core time"));
  CHECK(contains(text, "jobs held 8 GPUs at once, well above today's 4"));
  CHECK(contains(text, "to 49 % of its speed"));  // the cube root of (3 - 2.04) / (10.2 - 2.04)
}

TEST_CASE("a size that missed the target on record is not recommended without a warning") {
  constexpr std::string_view warning = "missed the target on record. With";
  CHECK(contains(to_markdown(review_of(daily_jobs(20), {.units = 64})), warning));
  CHECK_FALSE(contains(to_markdown(review_of(daily_jobs(20), {.units = 8})), warning));
}

TEST_CASE("planned work adds whole nodes") {
  const site place{.planned = {batch{
                       .name = "new", .volume = 9 / 1_h, .intensity = 1_gpu_h, .ceiling = 50_pct}}};
  const equipment_review equipment = *review_of(daily_jobs(20), place).size->equipment;
  CHECK(equipment.pool.nodes == 6);  // 24 + 18 GPUs
  CHECK(near(equipment.planned.at(0).units.reserve, 9));
  CHECK(near(equipment.use.spare, 6));
}

TEST_CASE("text from the log stays text") {
  job_log log = daily_jobs(1, "gres/gpu:<b>*x*=8");
  log.sources = {"a|b\x1b[31m http://c"};
  const review result = review_of(log);
  CHECK(contains(to_text(result), "a|b?[31m"));
  CHECK(contains(to_markdown(result), R"(a\|b?\[31m http\://c)"));
  CHECK(contains(to_markdown(result), R"(on \<b\>\*x\*)"));
}

}  // namespace review_test

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <type_traits>
#include <vector>

#include "plenum/simulate/calibration.hpp"
#include "plenum/simulate/queue_diagnosis.hpp"
#include "plenum/simulate/rules_fit.hpp"
#include "plenum/simulate/shown_quotas.hpp"
#include "plenum/simulate/smallest_mix.hpp"
#include "plenum/simulate/speed_ratio.hpp"
#include "plenum/simulate/tier_sharing.hpp"
#include "plenum/simulate/wait_curve.hpp"
#include "support/checks.hpp"

namespace what_if_test {

using namespace plenum;
using test::near;
using job_list = std::vector<cluster_job>;

/// The same jobs each day.
job_list daily(const job_list& day, int days) {
  job_list jobs;
  for (int i = 0; i < days; ++i) {
    for (const cluster_job& job : day) jobs.emplace_back(job).submit += i * 24_h;
  }
  return jobs;
}

/// Jobs of `size` and about an hour from eight users, which keep `busy` units busy on average.
job_list random_work(std::uint64_t seed, int count, std::int64_t size, double busy) {
  random_stream random(seed);
  job_list jobs;
  duration now;
  for (int i = 0; i < count; ++i) {
    now += random.exponential() * 1_h * (static_cast<double>(size) / busy);
    const duration run = random.uniform(0.5, 1.5) * 1_h;
    jobs.push_back({.submit = now,
                    .size = size,
                    .run_time = run,
                    .time_limit = 1.5 * run,
                    .user = static_cast<std::int32_t>(random.below(8))});
  }
  return jobs;
}

scheduled_cluster nodes_of_eight(std::int64_t nodes) {
  return {.groups = {{.nodes = nodes, .units = 8}}};
}

std::vector<duration> starts_after(const job_list& jobs, duration wait) {
  std::vector<duration> starts;
  for (const cluster_job& job : jobs) starts.push_back(job.submit + wait);
  return starts;
}

TEST_CASE("outages, limits, holds and usable capacity are read from a schedule") {
  job_list jobs = daily(job_list(3, {.size = 1, .run_time = 1_h}), 5);
  scheduled_cluster cluster = flat_cluster(4);
  cluster.windows = {{.start = 48_h, .length = 5_h}};
  const site_effects limited = site_effects_of(
      jobs, starts_of(schedule_of(jobs, cluster, {.admission = quotas({{.jobs = 2}})})), 4);
  REQUIRE((limited.outages.size() == 1 && limited.quotas.size() == 1));
  CHECK((limited.outages[0].start == 48_h && limited.outages[0].length == 5_h));
  CHECK(limited.quotas[0].jobs == 2);
  const site_effects plain = site_effects_of(jobs, starts_after(jobs, 0_s), 4);
  CHECK((plain.outages.empty() && plain.quotas.empty() && plain.usable.empty()));

  jobs = {{.size = 1, .run_time = 1_h}, {.submit = 2_h, .size = 1, .run_time = 1_h}};
  const std::vector<duration> overtaken{3_h, 2_h};
  CHECK(site_effects_of(jobs, overtaken, 2).holds == std::vector{2_h, 0_h});
  const site_effects no_room = site_effects_of(jobs, overtaken, 1);
  CHECK(no_room.holds == std::vector{0_h, 0_h});
  CHECK(no_room.usable.at(0).units == 1);
}

/// Jobs of 1 to 8 units, half of them from one user.
job_list mixed_work(std::uint64_t seed, int count, double busy) {
  job_list jobs = random_work(seed, count, 3, busy);
  random_stream random(seed + 100);
  for (cluster_job& job : jobs) {
    job.size = std::array{1, 1, 1, 2, 2, 4, 5, 8}.at(static_cast<std::size_t>(random.below(8)));
    if (random.chance(50_pct)) job.user = 0;
  }
  return jobs;
}

std::vector<duration> starts_under(const job_list& jobs, const site_rules& rules) {
  const queue_model model = queue_model_of(rules, 32);
  return starts_of(schedule_of(jobs, model.cluster, model.policy));
}

TEST_CASE("a cap is found where there is one, and nowhere else") {
  using enum site_rules::backfilling;
  using enum site_rules::placing;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    CAPTURE(seed);
    const job_list busy = mixed_work(seed, 200, 28);
    for (const site_rules& rules :
         {site_rules{}, {.backfill = none}, {.backfill = greedy}, {spread, 8}})
      CHECK(shown_quotas_of(busy, starts_under(busy, rules), 32).empty());

    const job_list light = mixed_work(seed, 200, 16);
    for (const job_quota& cap : {job_quota{.only = 0, .units = 9}, {.only = 0, .jobs = 3}}) {
      const auto found = shown_quotas_of(light, starts_under(light, {.quotas = {cap}}), 32);
      REQUIRE(found.size() == 1);
      CHECK((found[0].only == 0 && found[0].units == cap.units && found[0].jobs == cap.jobs));
    }
  }
}

TEST_CASE("each kind of backfill lets through its own jobs") {
  using enum site_rules::backfilling;
  // The second job is blocked until 2 h, and then leaves 2 of the 32 units.
  const job_list jobs{{.size = 20, .run_time = 2_h},
                      {.size = 30, .run_time = 1_h},
                      {.size = 2, .run_time = 5_h},
                      {.size = 4, .run_time = 5_h},
                      {.size = 1, .run_time = 1_h}};
  CHECK(starts_under(jobs, {.backfill = none}) == std::vector{0_h, 2_h, 2_h, 3_h, 3_h});
  CHECK(starts_under(jobs, {.backfill = short_only}) == std::vector{0_h, 2_h, 2_h, 3_h, 0_h});
  CHECK(starts_under(jobs, {.backfill = easy}) == std::vector{0_h, 2_h, 0_h, 3_h, 0_h});
  CHECK(starts_under(jobs, {.backfill = greedy}) == std::vector{0_h, 5_h, 0_h, 0_h, 0_h});
}

TEST_CASE("the rules that made a schedule are recovered from its starts") {
  const job_list jobs = mixed_work(1, 80, 24);
  for (const site_rules& rules :
       {site_rules{},
        {site_rules::placing::spread, 8},
        {site_rules::placing::packed, 8, site_rules::backfilling::none}}) {
    const rules_fit fit = rules_fit_of(jobs, starts_under(jobs, rules), 32, {{8}});
    CHECK((fit.rules.placement == rules.placement && fit.rules.backfill == rules.backfill));
    CHECK(fit.mismatch < 1e-9);
    CHECK((fit.textbook_mismatch < 1e-9) == rules.is_textbook());
  }
  CHECK_REFUSED("order of submission",
                rules_fit_of(job_list{jobs[1], jobs[0]}, std::vector{9_h, 9_h}, 32));
}

TEST_CASE("outages are kept if they repeat the record, and their wait is measured") {
  const job_list jobs{{.submit = 0_h, .size = 8, .run_time = 1_h},
                      {.submit = 10_h, .size = 8, .run_time = 1_h}};
  const rules_search search{.outages = {{.start = 9_h, .length = 5_h}}};
  const rules_fit down = rules_fit_of(jobs, std::vector{0_h, 14_h}, 8, search);
  CHECK((down.mismatch < 1e-9 && down.outage_wait == 2_h));
  CHECK_FALSE(rules_fit_of(jobs, std::vector{0_h, 10_h}, 8, search).outage_wait);
}

TEST_CASE("what a simulation lacks is unexplained, unless the scheduler gave a reason") {
  const job_list jobs = daily({{.size = 1, .run_time = 1_h}, {.size = 4, .run_time = 1_h}}, 2);
  diagnosis_options options{.evidence = {{3_h}, {1_h}, {3_h}, {1_h}}};
  CHECK(queue_diagnosis_of(jobs, {flat_cluster(8)}, options).cause == queue_cause::unexplained);
  options.evidence[0].reason = options.evidence[2].reason = queue_cause::policy;
  const queue_diagnosis found = queue_diagnosis_of(jobs, {flat_cluster(8)}, options);
  CHECK((found.cause == queue_cause::policy && found.mean_wait.expected == 2_h));
  CHECK(near(found.remedy_for(queue_cause::policy)->removed, 75_pct));
  CHECK(near(found.remedy_for(queue_cause::unexplained)->removed, 25_pct));
  CHECK((found.classes.at(0).cause == queue_cause::policy &&
         found.classes.at(1).cause == queue_cause::unexplained));
  options.evidence.pop_back();
  CHECK_REFUSED("evidence", queue_diagnosis_of(jobs, {flat_cluster(8)}, options));
}

TEST_CASE("calibration recovers a stretch, a delay and a site that is as replayed") {
  const job_list pairs = daily(job_list(2, {.size = 4, .run_time = 10_min}), 10);
  std::vector<duration> starts = replay(pairs, 4);
  const wait_calibration exact = wait_calibration_of(pairs, starts, 4);
  CHECK((exact.correction.stretch == 1 && exact.recorded == 5_min));
  CHECK(near(exact.back_test->error(), 1));

  for (std::size_t i = 1; i < starts.size(); i += 2) starts[i] += 20_min;
  CHECK(near(wait_calibration_of(pairs, starts, 4).correction.stretch, 3));

  const wait_calibration idle = wait_calibration_of(pairs, starts_after(pairs, 2_min), 8);
  CHECK(idle.correction(0_s).expected == 2_min);
  CHECK(near(idle.back_test->predicted.mean.expected, 2_min, 0.25));
  CHECK_REFUSED("a job's wait", wait_calibration_of(pairs, starts_after(pairs, -1_s), 8));
}

TEST_CASE("a log's incomplete opening is left out, and a failed back-test widens the interval") {
  const job_list jobs = daily({{.size = 1, .run_time = 1_min}}, 21);
  std::vector<duration> starts = starts_after(jobs, 1_min);
  for (std::size_t i = 12; i < starts.size(); ++i) starts[i] += 18_min;
  for (std::size_t i = 0; i < 3; ++i) starts[i] = 80_h;
  const wait_calibration result = wait_calibration_of(jobs, starts, 4);
  CHECK(result.left_out == 3);
  CHECK(result.recorded == 10_min);
  CHECK(result.correction.error >= 10);
}

TEST_CASE("resampling keeps the time of week, and grows each class by its factor") {
  job_list jobs = random_work(1, 700, 1, 0.5);
  for (cluster_job& job : jobs) job.qos = job.user % 2;
  std::map<duration, duration> submit_by_run;
  for (const cluster_job& job : jobs) submit_by_run[job.run_time] = job.submit;
  const job_list grown = resampled(jobs, {.growth = {.named = {{1, 2.5}}}, .weeks = 20});
  const double per_class = 0.25 * 168 * 20;
  CHECK(near(static_cast<double>(std::ranges::count(grown, 0, &cluster_job::qos)), per_class, 0.1));
  CHECK(near(static_cast<double>(std::ranges::count(grown, 1, &cluster_job::qos)), 2.5 * per_class,
             0.1));
  CHECK(std::ranges::all_of(grown, [&](const cluster_job& job) {
    return std::abs(std::remainder((job.submit - submit_by_run.at(job.run_time)) / 168_h, 1)) <
           1e-9;
  }));
  const job_list same = resampled(jobs, {.weeks = 20});
  const auto key = [](const cluster_job& job) { return job.submit.base; };
  CHECK(std::ranges::includes(grown, same, {}, key, key));
  CHECK(resampled(jobs, {.growth = {.others = 0}}).empty());
  CHECK_REFUSED("a week or more", resampled(random_work(1, 10, 1, 1)));
  CHECK_REFUSED("at most 100,000,000", resampled(jobs, {.growth = {.others = 1e9}}));
}

TEST_CASE("projects are added, and classes run at their own speed") {
  const planned_project project{
      .job = {.submit = 24_h, .size = 8, .run_time = 4_h, .time_limit = 6_h, .qos = 1},
      .jobs = 5,
      .over = 10_h};
  const job_list jobs =
      at_speed(with_project({{.size = 1, .run_time = 1_h}}, project), {.named = {{1, 2}}});
  REQUIRE(jobs.size() == 6);
  CHECK((jobs[0].run_time == 1_h && jobs[5].run_time == 2_h && jobs[5].time_limit == 3_h));
  CHECK((jobs[1].submit > 24_h && jobs[1].submit < jobs[5].submit && jobs[5].submit < 34_h));

  const accelerator old{.memory_bandwidth = 1000_GB_s, .peak = {.bf16 = flop_rate{1e14}}};
  const accelerator next{.memory_bandwidth = 2000_GB_s, .peak = {.bf16 = flop_rate{4e14}}};
  CHECK(near(speed_ratio_of({40_pct, 40_pct}, old, next), 2));  // 0.1 + 0.2 + 0.2
  CHECK_REFUSED("accelerator.peak", speed_ratio_of({40_pct, 0_pct, precision::fp8}, old, next));
}

TEST_CASE("waits and slowdown by class and shape carry the correction's error") {
  const job_list jobs{{.size = 8, .run_time = 1_h},
                      {.size = 8, .run_time = 2_h},
                      {.size = 9, .run_time = 1_h, .qos = 1}};
  const auto shapes = waits_of(jobs, {flat_cluster(8), {}, {.stretch = 2, .error = 2}});
  REQUIRE(shapes.size() == 2);
  CHECK((shapes[0].mean == 1_h && shapes[0].error == 2 && shapes[0].smallest == 2));
  CHECK(shapes[0].slowdown == 1.5);
  CHECK((shapes[1].group == 1 && shapes[1].largest == 64 && shapes[1].stranded == 1));
}

TEST_CASE("each term of a promise is kept or broken") {
  queue_model model{nodes_of_eight(2)};
  model.cluster.staging.latency = 1_h;
  model.cluster.windows = {{.start = 2_h, .length = 3_h}};
  const job_list jobs{{.size = 8, .run_time = 1_h}, {.submit = 2_h, .size = 16, .run_time = 1_h}};
  const tier_promise loose{.share = 100_pct,
                           .start_within = 3_h,
                           .finish_within = 5_h,
                           .largest = 16,
                           .completion = 100_pct,
                           .staging_within = 1_h,
                           .maintenance_within = 3_h};
  const tier_promise tight{.share = 100_pct,
                           .start_within = 2_h,
                           .finish_within = 4_h,
                           .largest = 16,
                           .staging_within = 59_min,
                           .maintenance_within = 2_h};
  const service_outcome service = service_outcome_of(jobs, model, {loose, tight});
  CHECK((service.tiers[0].broken.empty() && !service.keeps_promise()));
  CHECK(service.tiers[1].broken == std::vector{promise_term::start, promise_term::finish,
                                               promise_term::largest, promise_term::staging,
                                               promise_term::maintenance});
  CHECK(service.tiers[1].largest == 8);
  const tier_service small =
      service_outcome_of(jobs, {nodes_of_eight(1)}, {{.completion = 60_pct}}).tiers[0];
  CHECK(small.broken == std::vector{promise_term::stranded, promise_term::completion});
}

TEST_CASE("a promise that covers no job is refused, but a resampled week may lack its tier") {
  const job_list jobs{{.size = 8, .run_time = 1_h, .qos = 1},
                      {.submit = 336_h, .size = 8, .run_time = 1_h, .user = 1, .precedence = 2}};
  const queue_model model{nodes_of_eight(2)};
  const mix_search search{{{.most = 4}}};
  const std::vector<tier_promise> nobody{{.qos = 2, .start_within = 1_s}};
  const char* const why = "tier_promise.qos is 2";
  CHECK_REFUSED(why, service_outcome_of(jobs, model, nobody));
  CHECK_REFUSED(why, smallest_mix_of(jobs, model, nobody, search));
  CHECK_REFUSED(why, mix_interval_of(jobs, model, nobody, search));
  CHECK_REFUSED(why, wait_curve_of(jobs, model, nobody));
  CHECK_REFUSED(why, tier_sharing_of(jobs, model, nobody, {{0, {0}}, {1, {0}}}));
  CHECK_REFUSED("the number of jobs is 0", service_outcome_of({}, model, {{.start_within = 1_s}}));

  const std::vector<tier_promise> rare{{.qos = 1, .start_within = 1_s}};
  const wait_curve curve =
      wait_curve_of(jobs, model, rare, {.growth = {0.01, 0.02, 0.03}, .workload = {.weeks = 1}});
  CHECK(curve.points[0].service.tiers[0].jobs == 0);
  CHECK(mix_interval_of(jobs, model, rare, search, {.workload = {.weeks = 1}}).high.has_value());
}

TEST_CASE("a wait's range runs from low through expected to high") {
  const job_list jobs(2, {.size = 8, .run_time = 1_h});
  const queue_model model{.cluster = nodes_of_eight(1), .correction = {.error = 2}};
  const tier_service tier = service_outcome_of(jobs, model, {{.share = 100_pct}}).tiers[0];
  const auto [low, expected, high] = tier.start;
  CHECK((low == 30_min && expected == 1_h && high == 2_h));
  CHECK((tier.finish.low == 90_min && tier.finish.expected == 2_h && tier.finish.high == 3_h));
}

TEST_CASE("nodes that hold nothing are refused, and stranding every job is an endless wait") {
  const job_list jobs{{.size = 8, .run_time = 1_h}};
  CHECK_REFUSED("node_group.units is 0", schedule_of(jobs, {.groups = {{.nodes = 16}}}));
  CHECK_REFUSED("node_group.units is 0",
                schedule_of(jobs, {.groups = {{.nodes = 16, .cores = 0_core}}}));
  CHECK(
      std::isinf(schedule_of(jobs, {.groups = {{.nodes = 16, .cores = 4_core}}}).mean_wait().base));
  CHECK(schedule_of({}, flat_cluster(8)).mean_wait() == 0_s);
}

static_assert(
    !std::is_constructible_v<scheduling_pass, detail::cluster_state&, detail::node_plan&>);

TEST_CASE("preemption protects production on shared nodes, and experiments pay for it") {
  const job_list jobs{{.size = 8, .run_time = 4_h},
                      {.size = 8, .run_time = 4_h},
                      {.submit = 1_h, .size = 8, .run_time = 1_h, .qos = 1, .precedence = 1}};
  const queue_model model{{.groups = {{.nodes = 1, .units = 8}, {.nodes = 1, .units = 8}}}};
  const tier_sharing ways =
      tier_sharing_of(jobs, model, {{.qos = 1, .start_within = 0_s}, {.qos = 0, .share = 100_pct}},
                      {{0, {0}}, {1, {1}}}, 2);
  CHECK((ways.partitioned.keeps_promise() && !ways.shared.keeps_promise() &&
         ways.preempting.keeps_promise()));
  CHECK(ways.partitioned.tiers[1].start.expected == 4_h);
  CHECK(ways.shared.tiers[0].start.expected == 3_h);
  CHECK(ways.preempting.tiers[1].recovery == 2_h);  // an hour lost, and an hour's wait
  CHECK_REFUSED("cluster_job.qos", tier_sharing_of(jobs, model, {}, {{0, {0}}}));
}

TEST_CASE("the curve of one server follows Pollaczek and Khinchine, and bounds the ceiling") {
  const job_list jobs = random_work(2, 1500, 1, 0.5);
  const wait_curve curve = wait_curve_of(jobs, {flat_cluster(1)}, {{.start_within = 4_h}},
                                         {.growth = {1.8, 0.5, 1}, .threads = 3});
  for (std::size_t i = 0; i < 2; ++i) {
    const double load = curve.points[i].service.use.utilization();
    CHECK(near(load, 0.5 * curve.points[i].growth, 0.15));
    CHECK(near(curve.points[i].service.mean_wait.expected, load / (1 - load) * (13.0 / 24) * 1_h,
               0.3));
  }
  CHECK(curve.ceiling == curve.points[1].service.use.utilization());
}

TEST_CASE("the smallest mix is that of trying every one, on any number of threads") {
  const std::vector<tier_promise> promises{{.start_within = 1_h}};
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    job_list jobs = random_work(seed, 25, 4, 12);
    for (std::size_t i = 0; i < jobs.size(); i += 5)
      jobs[i] = {.submit = jobs[i].submit, .size = 8, .run_time = 1_h, .nodes = 1};
    queue_model model{{.groups = {{.units = 8}, {.units = 4}}}};
    mix_search search{{{.group = 0, .most = 3, .weight = 3}, {.group = 1, .most = 5, .weight = 1}}};
    const node_mix found = smallest_mix_of(jobs, model, promises, search).value();
    search.threads = 3;
    CHECK(smallest_mix_of(jobs, model, promises, search)->nodes == found.nodes);
    std::int64_t cheapest = 100;
    for (std::int64_t i = 1; i < 24; ++i) {
      model.cluster.groups = {{.nodes = i / 6, .units = 8}, {.nodes = i % 6, .units = 4}};
      if (service_outcome_of(jobs, model, promises).keeps_promise())
        cheapest = std::min(cheapest, i / 6 * 3 + i % 6);
    }
    CHECK((found.weight == static_cast<double>(cheapest) && found.exhaustive));
  }
}

TEST_CASE("the interval of the size spans quiet and busy weeks") {
  job_list jobs;  // Four users each run one job at the same hour, in one week of two.
  for (std::int32_t user = 0; user < 4; ++user)
    jobs.push_back({.size = 8, .run_time = 1_h, .user = user});
  jobs.push_back({.submit = 336_h, .size = 8, .run_time = 1_h});
  const std::vector<tier_promise> at_once{{.share = 100_pct, .start_within = 0_s}};
  const mix_sampling sampling{.workload = {.weeks = 1}, .samples = 100};
  const mix_interval sizes = mix_interval_of(jobs, {nodes_of_eight(1)}, at_once,
                                             {.ranges = {{.most = 4}}, .threads = 2}, sampling);
  CHECK((sizes.low->units == 8 && sizes.expected->units == 16 &&
         sizes.high->units == 24));  // binomial
  CHECK_FALSE(mix_interval_of(jobs, {nodes_of_eight(1)}, at_once, {{{.most = 2}}}, sampling).high);
}

TEST_CASE("the diagnosis names the one cause that a workload was built with") {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    CAPTURE(seed);
    const auto cause_of = [](const job_list& jobs, const queue_model& model) {
      return queue_diagnosis_of(jobs, model).cause;
    };
    queue_model model{nodes_of_eight(8)};
    CHECK_FALSE(cause_of(random_work(seed, 60, 1, 8), model));
    CHECK(cause_of(random_work(seed, 120, 8, 80), model) == queue_cause::shortage);
    // Five GPUs on a node of eight leave three that nobody can use.
    CHECK(cause_of(random_work(seed, 120, 5, 46), model) == queue_cause::placement);

    const job_list light = random_work(seed, 120, 8, 40);
    model.policy.admission = quotas({{.per = &cluster_job::account, .units = 32}});
    CHECK(cause_of(light, model) == queue_cause::policy);
    model.policy = {};
    model.cluster.staging.latency = 45_min;
    CHECK(cause_of(light, model) == queue_cause::data_path);
    model.cluster.staging = {};
    model.cluster.failures = node_failures{.node_mtbf = 3_h, .repair = 2_h, .seed = seed};
    CHECK(cause_of(light, model) == queue_cause::failures);
  }
}

TEST_CASE("small jobs behind a blocked one point to the policy, or to their time limits") {
  job_list day{{.size = 8, .run_time = 4_h}, {.size = 16, .run_time = 1_h}};
  day.resize(10, {.submit = 1_min, .size = 1, .run_time = 1_h});
  CHECK(queue_diagnosis_of(daily(day, 2), {flat_cluster(16), {.backfill = no_backfill{}}}).cause ==
        queue_cause::policy);
  for (std::size_t i = 2; i < day.size(); ++i) day[i].time_limit = 24_h;
  CHECK(queue_diagnosis_of(daily(day, 2), {flat_cluster(16)}).cause == queue_cause::time_limits);
}

TEST_CASE("a remedy is worth the units that cut the wait as much, on any number of threads") {
  // Five nodes hold five of these jobs, and all eight if pooled: as eight nodes would.
  const job_list jobs = daily(job_list(8, {.size = 5, .run_time = 1_h}), 2);
  const queue_diagnosis one =
      queue_diagnosis_of(jobs, {nodes_of_eight(5)}, {.more_capacity = 60_pct});
  CHECK(one.mean_wait.expected == 3_h / 8);
  CHECK((one.remedies[1].cause == queue_cause::placement && one.remedies[1].removed == 1));
  CHECK(one.remedies[1].worth == 24);
  const queue_diagnosis many =
      queue_diagnosis_of(jobs, {nodes_of_eight(5)}, {.more_capacity = 60_pct, .threads = 5});
  CHECK(std::ranges::equal(one.remedies, many.remedies, [](const auto& a, const auto& b) {
    return a.cause == b.cause && a.mean_wait.expected == b.mean_wait.expected && a.worth == b.worth;
  }));
  CHECK_REFUSED("threads", queue_diagnosis_of(jobs, {nodes_of_eight(5)}, {.threads = 0}));
}

}  // namespace what_if_test

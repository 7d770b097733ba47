// The measures of a log, against sums done by hand.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "plenum/hardware/pool.hpp"
#include "plenum/math/random.hpp"
#include "telemetry/logs.hpp"

namespace measures_test {

using namespace plenum;
using test::log_from;
using test::near;

constexpr double epoch = 1'700'000'000;

/// Times are in hours from `epoch`; a negative one is unknown.
std::string row(std::string_view front, std::array<double, 3> submit_eligible_start, double run,
                std::string_view rest) {
  std::string text(front);
  for (const double hours : submit_eligible_start)
    text += hours < 0 ? "|Unknown" : fmt::format("|{:.0f}", epoch + 3600 * hours);
  return text + fmt::format("|{:.0f}|{}\n", 3600 * run, rest);
}

constexpr std::string_view header =
    "JobID|JobName|User|Account|State|Submit|Eligible|Start|ElapsedRaw|AllocTRES|ReqTRES|NodeList|"
    "Timelimit|TotalCPU|MaxRSS|Reason\n";

/// Ten hours. GPU-hours: 16 + 4 on H100s, and 24 on A100s.
job_log sample() {
  return log_from(
      std::string(header) +
      row("1|train|ann|vision|COMPLETED", {0, 0, 0}, 4,
          "cpu=8,gres/gpu:h100=4,mem=8G,node=1||g1|08:00:00|16:00:00|2G|None") +
      row("2|tune|bob|speech|FAILED", {0, 1, 2}, 2,
          "cpu=4,gres/gpu:h100=2,mem=8G,node=1||g1|02:00:00|08:00:00|8G|Dependency") +
      row("3|train|ann|vision|TIMEOUT", {2, 2, 4}, 6, "cpu=4,gres/gpu:a100=4,node=2||g[2-3]||||") +
      row("4_[1-2]|x|cy|bio|PENDING", {5, 5, -1}, 0,
          "|cpu=1,gres/gpu:h100=1|||||QOSMaxGRESPerUser") +
      row("5|held|cy|bio|PENDING", {0, -1, -1}, 0, "|cpu=1,gres/gpu:h100=8|||||JobHeldUser"));
}

measure_options halved() { return {.gpus = {"h100", {{"A100", 0.5}}}}; }

TEST_CASE("unlike GPUs are added only as hours of a named one") {
  const job_log log = sample();
  CHECK(usage_of(log, halved()).gpu_time == 32_gpu_h);
  CHECK(usage_of(log, halved()).reference_gpu == "h100");

  const gpu_scale listed = gpu_scale_of(log);  // NVIDIA's data sheets: 312 and 989 Tflop/s
  CHECK(listed.reference == "a100");
  CHECK(listed.types.at(1).from == weight_source::peak_rate);
  CHECK(near(usage_of(log).gpu_time.value_or(0_gpu_h), 24_gpu_h + 20_gpu_h * 989 / 312));

  const job_usage unknown = usage_of(log, {.gpus = {"ours", {{"h100", 2}}}});
  CHECK(unknown.gpu_time == 40_gpu_h);
  CHECK(unknown.unweighted_gpu_time == 24_gpu_h);
  for (const char* type : {"h100_nvl", "a100_1g.10gb", "a100+h100", "a10", ""})
    CHECK_MESSAGE(!detail::peak_rate_of(type), type);
  CHECK(detail::peak_rate_of("nvidia_h100_pcie") == 756_Tflop_s);
  CHECK_REFUSED("need a reference", gpu_scale_of(log, {.weights = {{"a100", 0.5}}}));
  CHECK_REFUSED("weight", gpu_scale_of(log, {"h100", {{"a100", -1}}}));
}

/// Rows of "cores|GPUs' TRES|hours", all of which start together.
job_log log_of_sizes(std::initializer_list<std::tuple<int, const char*, int>> jobs) {
  std::string text = "JobID|Submit|Start|ElapsedRaw|AllocTRES\n";
  int id = 0;
  for (const auto& [cores, gpus, hours] : jobs)
    text += fmt::format("{}|1700000000|1700000000|{}|cpu={}{}\n", ++id, 3600 * hours, cores, gpus);
  return log_from(text);
}

TEST_CASE("the scarce unit is what the jobs mostly hold, unless the caller chooses") {
  using enum scarce_unit;
  const char* const two = ",gres/gpu=2";
  const job_log mixed = log_of_sizes({{64, "", 1}, {64, "", 1}, {1, two, 7}});
  CHECK(scarce_unit_of(mixed) == processors);  // 2 x 8 x 7 core-hours against 128
  CHECK(scarce_unit_of(log_of_sizes({{64, "", 1}, {64, "", 1}, {1, two, 8}})) == gpus);
  CHECK(scarce_unit_of(log_of_sizes({{64, "", 1}, {64, "", 1}, {128, two, 1}})) == gpus);
  CHECK(scarce_unit_of(log_of_sizes({{64, "", 9}, {1, two, 1}})) == gpus);
  CHECK(scarce_unit_of(job_log{}) == processors);

  CHECK(logged_jobs_of(mixed).jobs.size() == 3);
  const logged_jobs chosen = logged_jobs_of(mixed, {.unit = gpus});
  CHECK((chosen.unit == gpus && chosen.jobs.size() == 1 && chosen.holding_nothing == 2));
  CHECK_REFUSED("unit is processors", logged_jobs_of(mixed, {processors, "h100"}));
  CHECK(load_profile_of(mixed).value_or(load_profile{}).peak == 129);
  CHECK(load_profile_of(mixed, {.unit = gpus}).value_or(load_profile{}).peak == 2);
  CHECK(usage_of(mixed).gpu_time == 14_gpu_h);
  CHECK(usage_of(sample(), {.gpus = halved().gpus, .unit = processors}).gpu_time == 32_gpu_h);
}

TEST_CASE("a history has the jobs whose start is known, in order of submission") {
  logged_jobs logged{.jobs = {{3_h, 1, 1_h}, {2_h, 2, 1_h}, {1_h, 4, 1_h}},
                     .starts = {5_h, std::nullopt, 7_h}};
  const job_history history = job_history_of(logged);
  REQUIRE(history.jobs.size() == 2);
  CHECK((history.jobs[0].size == 4 && history.jobs[1].size == 1));
  CHECK((history.starts == std::vector<duration>{7_h, 5_h}));
  logged.starts.pop_back();
  CHECK_REFUSED("the number of starts", job_history_of(logged));
}

TEST_CASE("the totals' waits leave out the jobs that still wait") {
  const auto waits = totals_of(sample()).waits.value_or(wait_distribution{});  // 0, 1 and 2 h
  CHECK((waits.started == 3 && waits.still_waiting == 0));
  CHECK((waits.median == 1_h && waits.longest == 2_h));
  CHECK((near(waits.p90, 1.8_h) && near(waits.p99, 1.98_h)));
}

TEST_CASE("untyped GPUs are of the log's one named type, and of no type among several") {
  const job_log one = log_of_sizes({{1, ",gres/gpu:h100=1", 1}, {1, ",gres/gpu=2", 1}});
  CHECK(gpu_scale_of(one).types.size() == 1);
  CHECK((usage_of(one).gpu_time == 3_gpu_h && usage_of(one).reference_gpu == "h100"));
  CHECK(totals_of(one).gpu_time_by_type.at(0).gpu_time == 3_gpu_h);
  CHECK(breakdown_of(one, log_grouping::gpu_type).groups.size() == 1);
  CHECK(logged_jobs_of(one, {.gpu_type = "H100"}).jobs.size() == 2);
  const job_log several =
      log_of_sizes({{1, ",gres/gpu:h100=4", 1}, {1, ",gres/gpu=2", 1}, {1, ",gres/gpu:a100=1", 1}});
  CHECK(usage_of(several).unweighted_gpu_time == 2_gpu_h);
  CHECK(totals_of(several).gpu_time_by_type.size() == 3);
  CHECK(logged_jobs_of(several, {.gpu_type = "h100"}).of_other_types == 2);
}

TEST_CASE("waits count from eligibility, with the jobs still waiting but not those held") {
  const auto waits = usage_of(sample()).waits.value_or(wait_distribution{});  // 0, 1, 2, 5, 5 h
  CHECK((waits.started == 3 && waits.still_waiting == 2));
  CHECK((waits.mean == 2.6_h && waits.median == 2_h && waits.longest == 5_h));
  const measure_options early{.period = {.to = duration{epoch} + 3_h}};  // 0, 1 and so far 1 h
  const auto then = usage_of(sample(), early).waits.value_or(wait_distribution{});
  CHECK((then.still_waiting == 1 && then.longest == 1_h));
  CHECK(detail::counted_percentile({{10, 3}, {20, 1}}, 4, 0.75) == 12.5_s);  // as NumPy
}

TEST_CASE("outcomes, and what was used of the request") {
  const job_usage all = usage_of(sample(), halved());
  const outcome_rates ended = all.outcomes.value_or(outcome_rates{});
  CHECK((ended.attempts == 3 && ended.failed == 1.0 / 3 && ended.timed_out == 1.0 / 3));
  CHECK(all.use.time.value_or(used_share{}).share == 20.0 / 36);
  CHECK(all.use.cores.value_or(used_share{}).share == 24.0 / 40);
  CHECK(all.use.memory.value_or(used_share{}).share == (2 * 4 + 8 * 2) / 48.0);
  CHECK_FALSE(all.use.gpus);
}

TEST_CASE("breakdowns") {
  const job_log log = sample();
  measure_options options = halved();
  const auto hours = [&](log_grouping by) {
    std::string text;
    for (const auto& [name, usage] : breakdown_of(log, by, options).groups)
      text += fmt::format("{}={};", name, usage.gpu_time.value_or(0_gpu_h) / 1_gpu_h);
    return text;
  };
  CHECK(hours(log_grouping::account) == "vision=28;speech=4;bio=0;");
  CHECK(hours(log_grouping::node) == "g1=20;g2=6;g3=6;");
  CHECK(hours(log_grouping::shape) == "2 to 8 GPUs=20;2 to 8 GPUs, several nodes=12;1 GPU=0;");
  options.programmes = {{"AI", {"vision", "speech"}}};
  CHECK(hours(log_grouping::programme) == "AI=32;=0;");
  CHECK(totals_of(part_of(log, log_grouping::node, "g3")).gpu_time == 24_gpu_h);

  const usage_breakdown top = breakdown_of(log, log_grouping::user, options, 1);
  CHECK((top.other_groups == 2 && top.others.value_or(job_usage{}).gpu_time == 4_gpu_h));
  options.programmes.push_back({"Voice", {"speech"}});
  CHECK_REFUSED("is in both", hours(log_grouping::programme));
}

TEST_CASE("the load over time, and its duration curve") {
  // Held: 4 for two hours, 6 for two, then 2 for six.
  const load_profile load = load_profile_of(sample(), halved(), 2).value_or(load_profile{});
  CHECK((load.peak == 6 && near(load.mean, 3.2)));
  CHECK((load.held_for(20_pct) == 6 && load.held_for(21_pct) == 4 && load.held_for(100_pct) == 2));
  CHECK(near(load.intervals.at(0).allocated, 22.0 / 5));
  CHECK(near(load.intervals.at(0).waiting, (2 * 1 + 2 * 2) / 5.0));
  CHECK(near(load.intervals.at(1).waiting, 2));
  CHECK_FALSE(load_profile_of(log_from("JobID|Elapsed|NCPUS\n1|01:00:00|2\n")));
}

TEST_CASE("wait reasons") {
  const auto logged = wait_reasons_of(sample());
  CHECK((logged.at(0).category == reason_category::quota && logged.at(0).share == 0.5));
  CHECK(logged.at(1).category == reason_category::held);
  const auto sampled = wait_reasons_of(queue_samples{
      {{.waiting = {{"1", "Priority", 3}, {"2", "ReqNodeNotAvail, UnavailableNodes:g1"}}}}});
  CHECK((sampled.at(0).category == reason_category::capacity && sampled.at(0).share == 0.75));
  CHECK(sampled.at(1).reason == "ReqNodeNotAvail");
  CHECK(sampled.at(1).category == reason_category::unavailable);
}

TEST_CASE("classes become workloads with an envelope") {
  // Four weeks of one 8-GPU job a day, and of 14 one-GPU jobs that all come in the last week.
  std::string text(header);
  for (int day = 0; day < 28; ++day) {
    const double at = 24.0 * day;
    text += row(fmt::format("{}|train|a|b|COMPLETED", day), {at, at, at}, 24,
                "cpu=32,gres/gpu=8||||||");
    for (int i = 0; day >= 21 && i < 2; ++i) {
      text += row(fmt::format("{}|nb-{}|a|b|COMPLETED", 100 + 2 * day + i, i), {at, at, at}, 2,
                  "cpu=1,gres/gpu=1||||||");
    }
  }
  const auto classes =
      job_classes_of(log_from(text), {.classes = {{.name = "notebooks", .name_parts = {"nb-"}}}});
  REQUIRE(classes.size() == 2);
  CHECK(classes[0].name == "2 to 8 GPUs, a day or more");
  const batch steady = batch_of(classes[0], 80_pct);
  CHECK(
      (near(steady.volume, 1 / 1_day) && steady.intensity == 192_gpu_h && steady.largest_job == 8));
  CHECK(near(steady.needs().find(kind::cores).value_or(0_core), 40_core));
  const auto bursty = envelope_of(classes[1]);
  CHECK(near(needs_of(bursty.stress, pool{.node = {.gpus = 8}, .nodes = 1})
                 .find(kind::gpus)
                 .value_or(0_gpu),
             28_gpu_h / 7_day));
  CHECK_REFUSED("surge", envelope_of(job_classes_of(sample()).at(0)));
}

TEST_CASE("a class of a log without GPUs is a batch of core-hours") {
  std::string text(header);
  for (int day = 0; day < 7; ++day) {
    const double at = 24.0 * day;
    text += row(fmt::format("{}|mesh|a|b|COMPLETED", day), {at, at, at}, 24, "cpu=32||||||");
  }
  const batch steady = batch_of(job_classes_of(log_from(text)).at(0), 80_pct);
  CHECK(steady.core_intensity == 768_core_h);
  const auto result = assess(steady, pool{.node = {.cores = 64}, .nodes = 1});
  CHECK(near(result[kind::cores].demand, 40_core));
  CHECK_FALSE(result.find(kind::gpus));
}

TEST_CASE("a missing export shows as a gap") {
  std::string text(header);
  for (double at = 0; at < 400; ++at) {
    if (at < 100 || at >= 200)
      text += row(fmt::format("{}|x|a|b|COMPLETED", at), {at, at, at}, 1, "cpu=1||||||");
  }
  const auto gaps = gaps_of(log_from(text));
  REQUIRE(gaps.size() == 1);
  CHECK((gaps[0].from == duration{epoch} + 100_h && gaps[0].to == duration{epoch} + 200_h));
  CHECK(gaps_of(sample()).empty());
}

metric_series hourly(metric what, const metric_labels& labels,
                     std::initializer_list<double> values) {
  metric_series series{what, labels};
  duration time{epoch};
  for (const double value : values)
    series.readings.push_back({std::exchange(time, time + 1_h), value});
  return series;
}

TEST_CASE("other exports complete a log") {
  job_log log = log_from(std::string(header) +
                         row("1|x|a|b|COMPLETED", {0, 0, 0}, 3, "cpu=1,gres/gpu=2||g1||||") +
                         row("2|x|a|b|COMPLETED", {0, 0, 0}, 3, "cpu=1,gres/gpu=2||g[1-2]||||") +
                         row("3|x|a|b|COMPLETED", {0, 0, 0}, 3, "cpu=1,gres/gpu=1||g1||||") +
                         row("4|x|a|b|COMPLETED", {0, 0, 0}, 9, "cpu=1,gres/gpu=2||g1||||"));
  add_gpu_types(
      log, {{{.name = "g1", .gpus = {{{"h100", 2}}}}, {.name = "g2", .gpus = {{{"a100", 2}}}}}});
  CHECK(log.names[log.attempts[0].gpu_type] == "h100");
  CHECK(log.attempts[1].gpu_type == name_id::none);

  constexpr metric busy = metric::gpu_utilization;
  add_gpu_use(log, {{hourly(busy, {.node = "g1.site:9400", .gpu = "0", .job = "2"}, {1, 1, 1, 0}),
                     hourly(busy, {.node = "g1.site:9400", .gpu = "1"}, {0.5, 0.5, 0.5, 0})}});
  CHECK(*log.attempts[0].busy_gpus == 1.5_gpu);
  CHECK(*log.attempts[1].busy_gpus == 2_gpu);
  CHECK_FALSE(log.attempts[2].busy_gpus);  // one of the node's two, and nothing says which
  CHECK_FALSE(log.attempts[3].busy_gpus);  // watched for a third of its run
}

TEST_CASE("pressure is a share of a known capacity") {
  const metric_labels card{.node = "g1", .gpu = "0"};
  const metric_labels link{.node = "g1", .device = "ib0"};
  const metric_pressure found = pressure_of(
      {{hourly(metric::gpu_memory_used, card, {76, 20}),
        hourly(metric::gpu_memory_free, card, {4, 60}),
        hourly(metric::network_sent, link, {90, 85, 10, 15}),
        hourly(metric::network_received, link, {1, 1}), hourly(metric::network_speed, link, {100}),
        hourly(metric::network_sent, {.device = "eth0"}, {7})}});
  const device_saturation memory = found.gpu_memory.value_or(device_saturation{});
  CHECK((near(memory.mean.base, 0.6) && memory.saturated == 0.5));
  const device_saturation network = found.network.value_or(device_saturation{});
  CHECK((network.readings == 4 && network.saturated == 0.5));
  CHECK((!found.storage && !found.gpu_utilization && !found.checkpoint_time));
}

job_log random_log(std::uint64_t seed) {
  random_stream random(seed);
  const auto hours = [&random] { return static_cast<double>(random.below(50)); };
  std::string text(header);
  for (int id = 1; id <= 60; ++id) {
    const double submit = hours();
    text += row(fmt::format("{}|x|u{}|a{}|COMPLETED", id, id % 7, id % 3),
                {submit, submit, submit + hours()}, 1 + hours(),
                fmt::format("cpu=2,gres/gpu:{}100={}||g[1-{}]||||", id % 4 == 0 ? 'a' : 'h',
                            1 + random.below(20), 1 + id % 5));
  }
  return log_from(text);
}

TEST_CASE("groups, periods, classes and the load add up to the total") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const job_log log = random_log(seed);
    const gpu_time total = usage_of(log, halved()).gpu_time.value_or(0_gpu_h);
    for (int by = 0; by <= static_cast<int>(log_grouping::job_class); ++by) {
      const usage_breakdown parts = breakdown_of(log, static_cast<log_grouping>(by), halved(), 2);
      gpu_time sum = parts.others.value_or(job_usage{}).gpu_time.value_or(0_gpu_h);
      for (const group_usage& each : parts.groups) sum += each.usage.gpu_time.value_or(0_gpu_h);
      CHECK(near(sum, total));
    }
    const duration edge = duration{epoch} + 60_h;
    CHECK(near(usage_of(log, {{.to = edge}, halved().gpus}).gpu_time.value_or(0_gpu_h) +
                   usage_of(log, {{.from = edge}, halved().gpus}).gpu_time.value_or(0_gpu_h),
               total));
    const load_profile load = load_profile_of(log, halved(), 7).value_or(load_profile{});
    const duration span = load.period.to - load.period.from;
    CHECK(near(load.mean * 1_gpu * span, total, 1e-9));
    gpu_time planned;
    for (const job_class& each : job_classes_of(log, halved()))
      planned += batch_of(each).intensity * (each.volume * span);
    CHECK(near(planned, total));
  }
}

}  // namespace measures_test

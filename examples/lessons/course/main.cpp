// Runs a lesson or the answer to its exercise, or draws the charts of docs/course/ from the
// lessons' own models. join.py puts each lesson in a namespace, in lessons.inc.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <plenum/report/svg.hpp>

#include "lessons.inc"

namespace lesson_4 {
waterfall_chart chart() {
  const auto falls = waterfall_of(kind::gpus, work, supply);
  waterfall_chart drawn{.title = "From installed GPUs to useful work",
                        .axis = "GPUs",
                        .bars = {{"installed", falls.nominal / 1_gpu, true}}};
  for (const auto& step : falls.steps) {
    drawn.bars.push_back({std::string(step.name.view()), step.lost / 1_gpu});
  }
  drawn.bars.push_back({"left for the work", falls.effective / 1_gpu, true});
  drawn.bars.push_back({"the work", useful_of(work)[kind::gpus] / 1_gpu, true});
  return drawn;
}
}  // namespace lesson_4

namespace lesson_5 {
wait_chart chart() {
  wait_chart drawn{.title = fmt::format("Waits at {} servers, for jobs of {}", servers, job_length),
                   .wait_axis = "wait (hours)",
                   .curves = {{.name = "mean"}, {.name = "95th percentile"}}};
  for (int percent = 40; percent <= 97; ++percent) {
    const fraction busy{percent * 1_pct};
    const queue_traffic jobs = traffic_at(busy);
    drawn.curves[0].points.push_back({busy / 1_pct, queue_state_of(jobs, servers).mean_wait / 1_h});
    drawn.curves[1].points.push_back(
        {busy / 1_pct, wait_percentile_of(jobs, servers, 95_pct) / 1_h});
  }
  return drawn;
}
}  // namespace lesson_5

namespace lesson_6 {
wait_chart::point point_at(const std::vector<cluster_job>& jobs, std::int64_t size) {
  const class_waits largest = waits_of(jobs, replay(jobs, size), prompt.share).back();
  return {busy / 1_pct * gpus / static_cast<double>(size), largest.tail / 1_h};
}

wait_chart chart() {
  const std::vector<cluster_job> even = jobs_over(7, 24_h);
  const std::vector<cluster_job> bunched = jobs_over(office_days, office_day);
  wait_chart drawn{.title = "The same jobs on larger and smaller clusters",
                   .wait_axis = "95th percentile wait of the largest jobs (hours)",
                   .curves = {{.name = "round the clock"}, {.name = "in office hours"}},
                   .promise = prompt.within / 1_h,
                   .today = point_at(bunched, gpus)};
  for (const std::int64_t size : {320, 352, 384, 448, 512, 640, 800, 1'024, 1'408}) {
    drawn.curves[0].points.push_back(point_at(even, size));
    drawn.curves[1].points.push_back(point_at(bunched, size));
  }
  return drawn;
}
}  // namespace lesson_6

namespace lesson_7 {
headroom_chart chart() {
  headroom_chart drawn{.title = "How full each resource is today"};
  for (const limit& each : assess_with(installed).ranked()) {
    drawn.bars.push_back({std::string(each.name()), each.demand, each.supply});
  }
  return drawn;
}
}  // namespace lesson_7

namespace lesson_8 {
cost_risk_chart chart() {
  const speedup_curve curve = speedup_fit_of(timings).curve;
  cost_risk_chart drawn{.title = "Past the bend, more nodes buy no time",
                        .cost_axis = "node-hours a run",
                        .risk_axis = "hours a run"};
  for (const std::int64_t nodes : {4, 8, 16, 32, 64, 256, 512}) {
    const double hours = run_time_of(curve, nodes) / 1_h;
    drawn.options.push_back(
        {fmt::format("{} nodes", nodes), static_cast<double>(nodes) * hours, hours});
  }
  return drawn;
}
}  // namespace lesson_8

namespace lesson_9 {
heat_map_chart chart() {
  const std::vector<duration> intervals{5_min, 15_min, 30_min, 1_h, 2_h, 4_h, 8_h};
  heat_map_chart drawn{.title = "What checkpoints and failures take",
                       .row_axis = "GPUs",
                       .column_axis = "work between checkpoints",
                       .value_axis = "time lost (%)"};
  for (const duration interval : intervals) drawn.columns.push_back(fmt::format("{}", interval));
  for (const std::int64_t gpus : job_sizes) {
    drawn.rows.push_back(fmt::format("{}", gpus));
    drawn.cells.emplace_back();
    for (const duration interval : intervals) {
      checkpointing saving = habit;
      saving.interval = interval;
      drawn.cells.back().emplace_back((1 - goodput_of(saving, job_mtbf_of(gpus)).useful) / 1_pct);
    }
  }
  return drawn;
}
}  // namespace lesson_9

namespace lesson_13 {
wait_chart chart() {
  wait_chart drawn{.title = "A larger pool keeps the same promise when fuller",
                   .wait_axis = "95th percentile wait (minutes)",
                   .promise = prompt.within / 1_min};
  for (const std::size_t teams : {1U, 4U, 16U, 64U}) {
    const std::int64_t gpus = gain_for(teams).pooled;
    drawn.curves.push_back({.name = fmt::format("{} GPUs", gpus)});
    for (int permille = 400; permille <= 960; permille += 4) {
      const queue_traffic jobs{.arrivals = permille / 1000.0 * (gpus / team.service),
                               .service = team.service};
      drawn.curves.back().points.push_back(
          {permille / 10.0, wait_percentile_of(jobs, gpus, prompt.share) / 1_min});
    }
  }
  return drawn;
}
}  // namespace lesson_13

namespace lesson_14 {
fan_chart chart() {
  const time_series past = past_year();
  const sample_paths futures = futures_of(past);
  fan_chart drawn{
      .title = "The top of each day's range is no ceiling",
      .axis = "GPUs asked for (synthetic)",
      .bands = {{"80 % interval", quantiles_of(futures, 10_pct), quantiles_of(futures, 90_pct)}},
      .today = past.points.back().time + 1_day,
      .dated = false};
  for (const series_point& day : past.points) drawn.history.push_back({day.time, *day.value});
  for (const double median : quantiles_of(futures, 50_pct)) {
    drawn.median.push_back({drawn.today + drawn.median.size() * 1_day, median});
  }
  drawn.capacity = {{0_day, std::ranges::max(quantiles_of(futures, safe))}};
  return drawn;
}
}  // namespace lesson_14

namespace lesson_16 {
cost_risk_chart chart() {
  const std::vector<plan_risk> plans = compare_plans();
  const money least = std::ranges::min(plans, {}, [](const plan_risk& plan) {
                        return millions(plan.worst_regret);
                      }).worst_regret;
  cost_risk_chart drawn{.title = "What each plan costs, and how wrong it can prove",
                        .cost_axis = "expected cost ($ million)",
                        .risk_axis = "worst regret ($ million)"};
  for (const plan_risk& plan : plans) {
    drawn.options.push_back({plan.plan, millions(plan.cost.mean), millions(plan.worst_regret),
                             plan.worst_regret == least});
  }
  return drawn;
}
}  // namespace lesson_16

namespace {

void draw_charts(const std::filesystem::path& folder) {
  const auto save = [&](const char* name, const auto& chart) {
    std::ofstream file(folder / name);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << plenum::to_svg(chart) << std::flush;
  };
  save("04_effective_supply.svg", lesson_4::chart());
  save("05_queues.svg", lesson_5::chart());
  save("06_busy_hours.svg", lesson_6::chart());
  save("07_bottleneck.svg", lesson_7::chart());
  save("08_scaling.svg", lesson_8::chart());
  save("09_checkpoints.svg", lesson_9::chart());
  save("13_pooling.svg", lesson_13::chart());
  save("14_peaks.svg", lesson_14::chart());
  save("16_regret.svg", lesson_16::chart());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3) {
    const auto program = course_programs.find(fmt::format("{} {}", argv[1], argv[2]));
    if (program != course_programs.end()) {
      program->second();
      return 0;
    }
    if (std::string(argv[1]) == "charts" && std::filesystem::is_directory(argv[2])) {
      draw_charts(argv[2]);
      return 0;
    }
  }
  fmt::print(stderr, "Usage: course lesson NAME | course answer NAME | course charts FOLDER\n");
  return 2;
}

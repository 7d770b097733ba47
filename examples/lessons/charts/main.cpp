// course_charts FOLDER: draws the charts of docs/course/ from the lessons' own models.

// Every header that a lesson below includes must come first, outside the lessons' namespaces.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/capacity/goodput.hpp>
#include <plenum/capacity/losses.hpp>
#include <plenum/capacity/queueing.hpp>
#include <plenum/capacity/staffing.hpp>
#include <plenum/capacity/waterfall.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/forecast/forecast_of.hpp>
#include <plenum/forecast/path_statistics.hpp>
#include <plenum/hardware/estate.hpp>
#include <plenum/hardware/pool.hpp>
#include <plenum/hardware/storage.hpp>
#include <plenum/math/random.hpp>
#include <plenum/planning/risk_study.hpp>
#include <plenum/report/svg.hpp>
#include <plenum/simulate/smallest_cluster.hpp>
#include <plenum/units/format.hpp>
#include <plenum/units/literals.hpp>
#include <plenum/workloads/batch.hpp>

// In a namespace, a lesson's main is an ordinary function that returns nothing. None is called.
#pragma GCC diagnostic ignored "-Wreturn-type"

namespace lesson_4 {
#include "../04_effective_supply.cpp"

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
#include "../05_queues.cpp"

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
#include "../06_busy_hours.cpp"

wait_chart::point point_at(const std::vector<cluster_job>& jobs, std::int64_t size) {
  const class_waits largest = waits_of(jobs, replay(jobs, size), prompt.share).back();
  return {busy / 1_pct * gpus / static_cast<double>(size), largest.tail / 1_h};
}

wait_chart chart() {
  const std::vector<cluster_job> even = jobs_over(7, 24_h);
  const std::vector<cluster_job> bunched = jobs_over(5, 8_h);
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
#include "../07_bottleneck.cpp"

headroom_chart chart() {
  headroom_chart drawn{.title = "How full each resource is today"};
  for (const limit& each : assess_with(installed).ranked()) {
    drawn.bars.push_back({std::string(each.name()), each.demand, each.supply});
  }
  return drawn;
}
}  // namespace lesson_7

namespace lesson_9 {
#include "../09_checkpoints.cpp"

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
#include "../13_pooling.cpp"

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
#include "../14_peaks.cpp"

fan_chart chart() {
  const time_series past = past_year();
  const sample_paths futures = futures_of(past);
  fan_chart drawn{
      .title = "The top of each day's range is no ceiling",
      .axis = "GPUs asked for",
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
#include "../16_regret.cpp"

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

int main(int argc, char** argv) {
  if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
    fmt::print(stderr, "Usage: course_charts FOLDER\n");
    return 2;
  }
  const auto save = [&](const char* name, const auto& chart) {
    std::ofstream file(std::filesystem::path(argv[1]) / name);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << plenum::to_svg(chart) << std::flush;
  };
  save("04_effective_supply.svg", lesson_4::chart());
  save("05_queues.svg", lesson_5::chart());
  save("06_busy_hours.svg", lesson_6::chart());
  save("07_bottleneck.svg", lesson_7::chart());
  save("09_checkpoints.svg", lesson_9::chart());
  save("13_pooling.svg", lesson_13::chart());
  save("14_peaks.svg", lesson_14::chart());
  save("16_regret.svg", lesson_16::chart());
}

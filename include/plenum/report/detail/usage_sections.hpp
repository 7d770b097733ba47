#pragma once

// The sections on who used the cluster, for what, and when.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

inline std::string percent(double share) { return fmt::format("{:.1f} %", 100 * share); }

/// "GPU", "processor", or the reference GPU where types are added.
inline std::string measure_noun(const review& result) {
  const gpu_scale& scale = result.usage.scale;
  const bool converts = scale.types.size() > 1 || (scale.types.size() == 1 &&
                                                   scale.types[0].from != weight_source::reference);
  if (!converts) return std::string(noun_of(result.unit));
  return scale.reference.empty() ? "untyped GPU" : scale.reference;
}

/// Whole hours once there are enough of them.
inline std::string hours_in(double unit_seconds) {
  return grouped(unit_seconds / 3600, unit_seconds < 100 * 3600 ? 2 : 0);
}

/// A date and time in UTC, or the time since the log's clock began.
inline std::string moment(duration time, const usage_review& usage) {
  if (!usage.clock_start) return fmt::format("day {:.2f}", time / 1_day);
  const std::chrono::sys_seconds at{
      std::chrono::seconds(floor_count((time + *usage.clock_start) / 1_s))};
  const auto day = std::chrono::floor<std::chrono::days>(at);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(at - day);
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count());
}

inline std::string_view noun_of(log_grouping by) {
  constexpr auto nouns = std::to_array<std::string_view>(
      {"partition", "node", "GPU type", "account", "programme", "user", "tier", "shape", "class"});
  return nouns.at(static_cast<std::size_t>(by));
}

/// A table of groups, with the columns that the log has evidence for.
class usage_table {
 public:
  usage_table(const review& result, bool with_waits)
      : all_(result.usage.all),
        gpus_(result.unit == scarce_unit::gpus),
        waits_(with_waits && all_.waits),
        unweighted_(all_.unweighted_gpu_time > 0_gpu_h) {
    grid.header = {"", "jobs", measure_noun(result) + "-hours", "share"};
    if (unweighted_) grid.header.emplace_back("other GPUs");
    if (waits_) grid.header.emplace_back("p95 wait");
    if (all_.outcomes) grid.header.insert(grid.header.end(), {"failed", "timed out"});
    if (use_of(all_)) grid.header.emplace_back("used");
    grid.alignment = '<' + std::string(grid.header.size() - 1, '>');
  }

  void add(const usage_breakdown& parts, const std::string& indent) {
    for (const auto& [name, usage] : parts.groups)
      add_row(indent + (name.empty() ? "(none)" : name), usage);
    if (parts.others) add_row(indent + counted(parts.other_groups, "other"), *parts.others);
  }

  table grid;

 private:
  [[nodiscard]] double held(const job_usage& usage) const {
    return gpus_ ? usage.gpu_time.value_or(0_gpu_h).base : usage.core_time.value_or(0_core_h).base;
  }
  [[nodiscard]] std::optional<used_share> use_of(const job_usage& usage) const {
    return gpus_ ? usage.use.gpus : usage.use.cores;
  }

  void add_row(const std::string& name, const job_usage& usage) {
    std::vector<std::string> row{name, whole(usage.jobs), hours_in(held(usage)),
                                 held(all_) > 0 ? percent(held(usage) / held(all_)) : "-"};
    if (unweighted_) row.push_back(hours_in(usage.unweighted_gpu_time.base));
    if (waits_) row.push_back(usage.waits ? fmt::format("{:.3}", usage.waits->p95) : "-");
    if (const auto& ended = usage.outcomes; all_.outcomes) {
      row.push_back(ended ? percent(ended->failed) : "-");
      row.push_back(ended ? percent(ended->timed_out) : "-");
    }
    if (const auto use = use_of(usage); use_of(all_))
      row.push_back(use ? percent(use->share) : "-");
    grid.rows.push_back(std::move(row));
  }

  const job_usage& all_;
  bool gpus_;
  bool waits_;
  bool unweighted_;
};

inline section leaders_section(const review& result) {
  section part{"Who used it"};
  usage_table rows(result, true);
  for (const usage_breakdown& parts : result.usage.leaders) {
    rows.grid.rows.emplace_back(rows.grid.header.size()).front() =
        fmt::format("by {}", noun_of(parts.by));
    rows.add(parts, "  ");
  }
  if (!rows.grid.rows.empty()) part.add(rows.grid);
  return part;
}

inline section breakdown_section(const review& result, const usage_breakdown& parts) {
  usage_table rows(result, parts.by != log_grouping::node);
  rows.grid.header.front() = noun_of(parts.by);
  rows.add(parts, "");
  return {fmt::format("By {}", noun_of(parts.by)), {rows.grid}};
}

inline std::vector<std::string> class_row(const job_class& each, const review& result) {
  const auto usual =
      (std::ranges::max)(each.sizes, {}, [](const size_share& s) { return s.time.base; });
  const double intensity = result.unit == scarce_unit::gpus
                               ? each.gpu_intensity.value_or(0_gpu_h).base
                               : each.core_intensity.value_or(0_core_h).base;
  std::vector<std::string> row{each.name, percent(each.share), hours_in(intensity),
                               whole(usual.size)};
  if (result.coverage.active >= shortest_sized_log) row.push_back(grouped(each.volume * 1_month));
  if (each.surge) row.push_back(fmt::format("x {:.2f}", each.surge->stress));
  return row;
}

inline section classes_section(const review& result) {
  constexpr std::size_t most = 5;
  section part{"Classes of work"};
  const std::vector<job_class>& classes = result.usage.classes;
  if (classes.size() < 2) return part;
  table grid{"", {"class", "of the work", measure_noun(result) + "-hours a job", "main size"}};
  if (result.coverage.active >= shortest_sized_log) grid.header.emplace_back("jobs a month");
  if (classes[0].surge) grid.header.emplace_back("top week");
  grid.alignment = '<' + std::string(grid.header.size() - 1, '>');
  double rest = 1;
  const std::size_t shown = classes.size() > most + 1 ? most : classes.size();
  for (const job_class& each : std::span(classes).first(shown)) {
    grid.rows.push_back(class_row(each, result));
    rest -= each.share;
  }
  if (shown < classes.size())
    grid.rows.push_back(
        {counted(std::ssize(classes) - static_cast<std::int64_t>(shown), "other"), percent(rest)});
  for (auto& row : grid.rows) row.resize(grid.header.size());
  part.add(grid);
  return part;
}

inline section load_section(const review& result) {
  section part{"Load"};
  if (!result.usage.load || result.usage.load->peak == 0) return part;
  const load_profile& load = *result.usage.load;
  const std::string noun = measure_noun(result);
  part.add(fmt::format(
      "Jobs held {} {}s on average and {} at the peak: at least {} for 10 % of the time, {} for "
      "half of it and {} for 90 %.",
      grouped(load.mean, 1), noun, grouped(load.peak), grouped(load.held_for(10_pct)),
      grouped(load.held_for(50_pct)), grouped(load.held_for(90_pct))));
  const bool measured = std::ranges::any_of(load.intervals, &load_interval::measured);
  table grid{measured ? "<>>>" : "<>>",
             {fmt::format("mean {}s from", noun), "allocated", "waited for"}};
  if (measured) grid.header.emplace_back("used, where measured");
  for (const load_interval& each : load.intervals) {
    auto& row = grid.rows.emplace_back();
    row = {moment(each.from, result.usage), grouped(each.allocated, 1), grouped(each.waiting, 1)};
    if (measured) row.push_back(grouped(each.used, 1) + " of " + grouped(each.measured, 1));
  }
  part.add(grid);
  return part;
}

inline section installed_section(const review& result) {
  section part{"Installed"};
  if (!result.usage.installed) return part;
  const inventory_totals& all = *result.usage.installed;
  table grid{"<>",
             {},
             {{"nodes", whole(all.nodes)}, {"  out of service", whole(all.nodes_out_of_service)}}};
  if (all.cores) grid.rows.push_back({"cores", whole(*all.cores)});
  for (const gpu_group& group : all.gpus.value_or(std::vector<gpu_group>{}))
    grid.rows.push_back({"GPUs of " + type_name(group.type), whole(group.count)});
  part.add(grid);
  return part;
}

}  // namespace plenum::detail

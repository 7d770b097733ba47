#pragma once

// The sections on what was wasted, why jobs waited, and what would release capacity.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "plenum/report/detail/usage_sections.hpp"

namespace plenum::detail {

struct waste_words {
  std::string_view cause;
  std::string_view remedy;
};

inline waste_words words_for(waste_cause cause) {
  switch (cause) {
    case waste_cause::failed_jobs: return {"failed jobs", "try jobs small first; checkpoint"};
    case waste_cause::out_of_memory: return {"jobs out of memory", "raise their memory requests"};
    case waste_cause::node_failures: return {"node failures", "check node health; checkpoint"};
    case waste_cause::abandoned: return {"abandoned allocations", "end idle jobs"};
    case waste_cause::timed_out:
      return {"time-outs, if nothing was saved", "checkpoint before the limit"};
    case waste_cause::low_occupancy: return {"low occupancy", "ask for less, or share devices"};
    case waste_cause::loader_stalls: return {"loader stalls", "cache or prefetch the input"};
    case waste_cause::checkpoints: return {"checkpoints", "write them in the background"};
    case waste_cause::suspended: return {"suspended jobs", "requeue them instead"};
    case waste_cause::downtime: return {"nodes out of service", "shorten drains and repairs"};
    case waste_cause::fragmentation: return {"fragmentation", "add small preemptible work"};
    case waste_cause::gang_waits:
      return {"gang-scheduling waits", "tighten time limits for backfill"};
    case waste_cause::unexplained_idle: break;
  }
  return {"outages, limits or placement", "review quotas and partitions"};
}

inline section savings_section(const review& result) {
  section part{"What would release capacity"};
  const std::vector<capacity_saving>& savings = result.usage.savings;
  if (savings.empty()) return part;
  const bool priced = savings[0].worth.has_value();
  table grid{priced ? "<<>>" : "<<>", {"lost to", "remedy", measure_noun(result) + "-hours"}};
  if (priced) grid.header.emplace_back("worth");
  for (const capacity_saving& each :
       std::span(savings).first(std::min<std::size_t>(5, savings.size()))) {
    const auto [cause, remedy] = words_for(each.cause);
    auto& row = grid.rows.emplace_back();
    row = {std::string(cause), std::string(remedy),
           hours_in(each.gpu_time ? each.gpu_time->base : each.core_time.value_or(0_core_h).base)};
    if (each.worth) row.push_back(fmt::format("{}", *each.worth));
  }
  part.add("The most that each remedy would have released in the log's period, largest first.");
  part.add(grid);
  return part;
}

inline void add_pressure(table& grid, const metric_pressure& pressure) {
  const auto add_mean = [&grid](std::string name, std::optional<fraction> share) {
    if (share) grid.rows.push_back({std::move(name), percent(*share), "mean of the readings"});
  };
  const auto add_full = [&grid](std::string name, const std::optional<device_saturation>& full,
                                fraction level) {
    if (!full) return;
    grid.rows.push_back({std::move(name), percent(full->mean),
                         fmt::format("at {} or more in {} of {}", level, percent(full->saturated),
                                     counted(full->readings, "reading"))});
  };
  const saturation_levels levels;
  add_mean("utilization of all GPUs", pressure.gpu_utilization);
  add_full("GPU memory", pressure.gpu_memory, levels.gpu_memory);
  add_full("network links", pressure.network, levels.network);
  add_full("storage activity", pressure.storage, levels.storage);
  add_mean("cache hits", pressure.cache_hits);
  add_mean("loader stalls", pressure.loader_stalls);
  if (pressure.checkpoint_time)
    grid.rows.push_back(
        {"a checkpoint", fmt::format("{:.3}", *pressure.checkpoint_time), "mean of the readings"});
}

inline section efficiency_section(const review& result) {
  section part{"Requested and used"};
  const job_usage& all = result.usage.all;
  table grid{"<><", {}};
  const auto add = [&grid](std::string name, const std::optional<used_share>& use) {
    if (use)
      grid.rows.push_back(
          {std::move(name), percent(use->share), "over " + counted(use->attempts, "attempt")});
  };
  add("run time, of the limit", all.use.time);
  add("core time, of that held", all.use.cores);
  add("peak memory, of that held", all.use.memory);
  add("GPU time, of that held", all.use.gpus);
  add_pressure(grid, result.usage.pressure);
  if (!grid.rows.empty()) part.add(grid);
  if (const auto& ended = all.outcomes) {
    part.add(fmt::format("Of {} that ended, {} failed, {} timed out and {} were cancelled.",
                         counted(ended->attempts, "attempt"), percent(ended->failed),
                         percent(ended->timed_out), percent(ended->cancelled)));
  }
  return part;
}

inline section reasons_section(const review& result) {
  constexpr auto kinds =
      std::to_array<std::string_view>({"too little capacity", "a limit or quota",
                                       "nodes out of service", "the job itself", "unknown"});
  section part{"The queue"};
  const usage_review& usage = result.usage;
  if (const auto& waits = usage.all.waits; waits && waits->still_waiting > 0) {
    part.add(fmt::format(
        "With the {} still waiting, the median wait is at least {:.3}, the p95 {:.3} and the "
        "longest {:.3}.",
        counted(waits->still_waiting, "eligible job"), waits->median, waits->p95, waits->longest));
  }
  if (usage.wait_reasons.empty()) return part;
  table grid{"<<>>", {"reason", "caused by", "jobs", "share"}};
  for (const wait_reason_count& each :
       std::span(usage.wait_reasons).first(std::min<std::size_t>(5, usage.wait_reasons.size()))) {
    grid.rows.push_back({each.reason,
                         std::string(kinds.at(static_cast<std::size_t>(each.category))),
                         whole(each.jobs), percent(each.share)});
  }
  part.add(usage.queue_samples > 0 ? fmt::format("The commonest reasons, in {} of the queue.",
                                                 counted(usage.queue_samples, "sample"))
                                   : "The commonest last reasons in the job log. sacct omits waits "
                                     "for capacity; squeue shows them.");
  part.add(grid);
  return part;
}

/// What the sums leave out, and where the log cannot be whole or right.
inline std::string doubts_of(const review& result) {
  const usage_review& usage = result.usage;
  const bool gpus = result.unit == scarce_unit::gpus;
  const std::int64_t unsummed =
      gpus ? result.totals.attempts_without_gpu_time : result.totals.attempts_without_core_time;
  std::string text;
  if (unsummed > 0)
    text += fmt::format(" The {} time leaves out {} with no size or run time.",
                        noun_of(result.unit), counted(unsummed, "attempt"));
  if (usage.all.unweighted_gpu_time > 0_gpu_h) {
    text += fmt::format(
        " Figures in {}-hours leave out {} GPU-hours on types of unknown worth; the site file can "
        "weigh them.",
        measure_noun(result), hours_in(usage.all.unweighted_gpu_time.base));
  }
  if (usage.supply && usage.supply->time_over_size > 0_s)
    text +=
        fmt::format(" Jobs held more than today's size for {:.3}.", usage.supply->time_over_size);
  if (usage.gaps.empty()) return text;
  const log_period longest = (std::ranges::max)(
      usage.gaps, {}, [](const log_period& gap) { return (gap.to - gap.from).base; });
  return text +
         fmt::format(
             " The log has {} in which no job started or ended; the longest lasts {:.3} from {}.",
             counted(std::ssize(usage.gaps), "gap"), longest.to - longest.from,
             moment(longest.from, usage));
}

/// What each type of GPU counts for in a total.
inline table gpu_types_table(const review& result) {
  constexpr auto sources = std::to_array<std::string_view>(
      {"unknown: left out", "the reference", "you", "the catalogue's peak 16-bit rates"});
  const usage_review& usage = result.usage;
  table grid{"<><", {"GPU type", fmt::format("worth in {}s", measure_noun(result)), "from"}};
  for (const scaled_gpu_type& each : usage.scale.types) {
    grid.rows.push_back({type_name(each.type), each.weight ? significant(*each.weight, 3) : "-",
                         std::string(sources.at(static_cast<std::size_t>(each.from)))});
  }
  return grid;
}

}  // namespace plenum::detail

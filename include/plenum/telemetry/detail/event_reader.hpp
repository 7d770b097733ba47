#pragma once

// The reader of `sacctmgr show event`.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/detail/slurm_table.hpp"
#include "plenum/telemetry/downtime_log.hpp"

namespace plenum::detail {

inline constexpr std::string_view sacctmgr_advice =
    "Run: TZ=UTC sacctmgr -P show event Start=now-90days "
    "format=NodeName,Start,End,State,Reason,TRES";

inline bool is_event_header(const slurm_table& table) {
  return table.has("nodename") && table.has("timeend end") &&
         (table.has("timestart") || (table.has("start") && table.has("reason"))) &&
         !table.has("jobid id job");
}

class event_reader : public report_writer<downtime_log> {
 public:
  /// Reads the events if the text has their header; else reads nothing and gives false.
  bool try_read(line_source& lines, const std::string& name, date_order dates) {
    if (!has_header(lines, is_event_header)) return false;
    begin(name);
    const time_cells time_of(lines, dates);
    const auto on_row = [&](const slurm_table& row) {
      count_row();
      if (row["nodename"].empty()) return skip("an event of the whole cluster", lines.line());
      add(event_of(row, lines, time_of), lines.line());
    };
    for_each_row(
        lines, is_event_header, on_row, [] {}, [](std::string_view) {});
    return true;
  }

 private:
  downtime_event event_of(const slurm_table& row, const line_source& lines,
                          const time_cells& time_of) {
    if (!std::ranges::all_of(row["nodename"], is_host_character)) {
      lines.fail_here(quote(row["nodename"]) + " is not a whole node name. " +
                      std::string(sacctmgr_advice));
    }
    const auto start = time_of(row["timestart start"]);
    if (!start) lines.fail_here("the event has no start");
    const auto condition = parse_node_condition(row["state"]);
    if (!condition) flag("the state is absent, or not one that we know", lines.line());
    downtime_event event{std::string(row["nodename"]), *start, time_of(row["timeend end"]),
                         condition.value_or(node_condition::unknown), std::string(row["reason"])};
    if (event.to && *event.to < event.from) {
      if ((event.from - *event.to).base > 3600) lines.fail_here("the event ends before it starts");
      note(row_action::repaired, "ends before it starts, as when clocks go back: given no length",
           lines.line());
      event.to = event.from;
    }
    if (const std::string_view tres = row["tres"]; !tres.empty()) {
      const auto list = parse_tres(tres);
      if (!list) lines.fail_here(quote(tres) + " is not a list of resources");
      if (list->cores) event.cores = static_cast<std::int64_t>((*list->cores).base);
      event.gpus = gpu_groups_of(tres, *list);
    }
    return event;
  }

  void add(downtime_event event, std::int64_t line) {
    const auto [place, added] =
        index_.try_emplace({event.node, event.from.base, event.condition}, result.events.size());
    if (added) return result.events.push_back(std::move(event));
    skip("an event that was listed before", line);
    downtime_event& known = result.events[place->second];
    // An event of no length may be followed in the same second by another of the same state.
    if (known.to == known.from || (event.to && (!known.to || *known.to < *event.to))) {
      known = std::move(event);
    }
  }

  std::map<std::tuple<std::string, double, node_condition>, std::size_t> index_;
};

}  // namespace plenum::detail

#pragma once

// Joining the requests, or the series, of files that may overlap.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/request_log.hpp"
#include "plenum/telemetry/series_log.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

[[noreturn]] inline void refuse_to_join(const std::string& source, const std::string& cause) {
  fail(printable(source) + ":1: " + cause);
}

/// Takes in the source and notes of one more file, and counts what earlier files had given.
template <class Log>
void join_reports(Log& all, const Log& more, row_action action, std::int64_t repeats) {
  all.sources.push_back(more.sources.front());
  all.report.rows_read += more.report.rows_read;
  for (const row_note& note : more.report.notes) {
    add_note(all.report, note.action, note.reason, note.source, note.first_line, note.rows);
  }
  if (repeats == 0) return;
  add_note(all.report, action, "repeats what another file holds", all.sources.back(), 1, repeats);
}

/// Like requests within a file are distinct, so each is kept as often as any one file has it.
inline void join(request_log& all, request_log more) {
  if (all.clock_start != more.clock_start) {
    refuse_to_join(more.sources.front(), "requests with dates and without cannot be read together");
  }
  for (request_record& each : more.requests) each.model = all.names.add(more.names[each.model]);
  const auto key = [](const request_record& each) {
    return std::tuple(each.arrival.base, each.prompt.base, each.output.base, each.model);
  };
  std::ranges::sort(all.requests, {}, key);
  std::ranges::sort(more.requests, {}, key);
  std::vector<request_record> both;
  std::ranges::set_union(all.requests, more.requests, std::back_inserter(both), {}, key, key);
  join_reports(all, more, row_action::skipped,
               std::ssize(all.requests) + std::ssize(more.requests) - std::ssize(both));
  all.requests = std::move(both);
}

/// Gives the number of points that both have.
inline std::int64_t join(time_series& known, const time_series& more, const std::string& source) {
  if (known.clock_start != more.clock_start) {
    refuse_to_join(source, quote(more.name) + " has dates in one file and none in another");
  }
  std::vector<series_point> both;
  const auto time = [](const series_point& point) { return point.time.base; };
  std::ranges::merge(known.points, more.points, std::back_inserter(both), {}, time, time);
  known.points.clear();
  for (const series_point& point : both) {
    if (known.points.empty() || known.points.back().time != point.time) {
      known.points.push_back(point);
    } else if (!known.points.back().value) {
      known.points.back() = point;
    } else if (point.value && point.value != known.points.back().value) {
      refuse_to_join(source, quote(more.name) +
                                 " has another value in an earlier file for the same time; if "
                                 "they are two series, give them different titles");
    }
  }
  return std::ssize(both) - std::ssize(known.points);
}

/// Series of one name are one series.
inline void join(series_log& all, series_log more) {
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < all.series.size(); ++i) places.emplace(all.series[i].name, i);
  std::int64_t repeats = 0;
  for (time_series& each : more.series) {
    if (const auto place = places.find(each.name); place != places.end()) {
      repeats += join(all.series[place->second], each, more.sources.front());
    } else {
      all.series.push_back(std::move(each));
    }
  }
  join_reports(all, more, row_action::repaired, repeats);
}

}  // namespace plenum::detail

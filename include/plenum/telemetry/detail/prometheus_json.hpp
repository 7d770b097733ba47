#pragma once

// The answers of Prometheus's HTTP API to `query_range` and `query`.

#include <string>

#include "plenum/telemetry/detail/json_items.hpp"
#include "plenum/telemetry/detail/node_cells.hpp"
#include "plenum/telemetry/detail/prometheus_reader.hpp"

namespace plenum::detail {

inline void add_result_series(const json_part& series, prometheus_reader& reader) {
  label_set labels;
  for (auto& label : series["metric"].texts()) labels.insert(std::move(label));
  const std::string name = label_in(labels, "__name__");
  if (name.empty()) {
    series.fail_here(
        "a series has no __name__, so what it measures is unknown. Query the metric itself, "
        "without rate() or sum()");
  }
  labels.erase("__name__");
  const sample_target target = reader.target_of(name, labels);
  auto points = series["values"].items();
  if (!series["value"].is_null()) points.push_back(series["value"]);
  if (points.empty()) reader.out.flag("a series has no values", series.line());
  for (const json_part& point : points) {
    const auto pair = point.items();
    const double time = pair.size() == 2 ? parse_float(pair[0].text()).value_or(-1) : -1;
    if (!(time >= 0 && time < latest_time_seconds)) {
      series.fail_here("a value of " + quote(name) + " is not [Unix seconds, \"number\"]");
    }
    reader.add(target, duration{time}, parse_float(pair[1].text()), series.line());
  }
}

inline void read_prometheus_json(line_source& lines, const std::string& name,
                                 prometheus_reader& reader) {
  reader.out.begin(name);
  bool empty = true;
  json_item_reader items(lines, name, "result", [&](const json_part& series, const json_part&) {
    empty = false;
    add_result_series(series, reader);
  });
  const json_part answer = items.read();
  if (answer["status"].text() == "error") {
    answer.fail_here("Prometheus refused the query: " + quote(answer["error"].text()));
  }
  if (!is_among(answer["data"]["resultType"].text(), "matrix vector")) {
    answer.fail_here("this is not Prometheus's answer to query_range");
  }
  if (empty) answer.fail_here("the query matched no series; check its names and its period");
  if (!answer["warnings"].items().empty()) {
    reader.out.flag("Prometheus gave warnings, so the answer may be partial", 1);
  }
}

}  // namespace plenum::detail

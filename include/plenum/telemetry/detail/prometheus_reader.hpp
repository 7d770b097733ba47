#pragma once

// Prometheus samples, from text or JSON, into metrics and served traffic.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/exporter_metrics.hpp"
#include "plenum/telemetry/detail/metric_builder.hpp"
#include "plenum/telemetry/detail/serving_counters.hpp"

namespace plenum::detail {

/// Where the values of one series go. Valid until the reader finishes.
struct sample_target {
  std::string_view skipped{};  ///< Why they go nowhere.
  const exported_metric* known = nullptr;
  std::size_t series = 0;
  std::vector<metric_reading>* counter = nullptr;
  bool repeats_card = false;  ///< Another MIG instance gave this figure of the whole card.
  bool unsupported = false;
};

class prometheus_reader {
 public:
  metric_builder out;

  void read_text(line_source& lines, const std::string& name) {
    out.begin(name);
    while (const auto line = lines.next()) {
      if (trim(*line).empty() || trim(*line).starts_with('#')) continue;
      const auto sample = parse_prometheus_line(*line);
      if (sample) {
        add(target_of(sample->name, sample->labels), sample->time, sample->value, lines.line());
      } else {
        add({.skipped = "not a sample: name{labels} value [time]"}, {}, 0, lines.line());
      }
    }
    if (lines.unterminated())
      out.flag("the file has no last line end; it may be cut", lines.line());
  }

  sample_target target_of(std::string_view name, const label_set& labels) {
    if (const auto counter = serving_counter_named(name)) {
      return {.counter = &models_[label_in(labels, "model_name")].series(*counter, labels)};
    }
    const exported_metric* known = exported_metric_named(name);
    if (known == nullptr) return {.skipped = "a metric that is not used"};
    metric_labels place = place_of(*known, labels);
    if (place.device == "lo") return {.skipped = "the loopback interface"};
    sample_target target{.known = known};
    if (!place.mig_instance.empty()) {
      target.unsupported =
          known->what == metric::gpu_utilization || known->what == metric::memory_activity;
      if (known->what == metric::gpu_power || is_temperature(known->what)) {
        const auto first =
            first_instances_.try_emplace({known->what, card_of(place)}, place.mig_instance);
        target.repeats_card = first.first->second != place.mig_instance;
        place.mig_instance = place.mig_profile = place.job = "";
      }
    }
    target.series = out.series(known->what, place);
    if (place.node.empty() && place.gpu_uuid.empty()) {
      const std::size_t file = out.result.sources.size();
      if (const std::size_t last = std::exchange(unplaced_files_[target.series], file);
          last != 0 && last != file) {
        out.flag("series of several files name no node, and are taken as one node's", 1);
      }
    }
    if (known->counter) target.counter = &counters_[{target.series, labels}];
    return target;
  }

  void add(const sample_target& to, recorded<duration> time, std::optional<double> value,
           std::int64_t line) {
    out.count_row();
    if (!value) {
      if (to.known != nullptr) out.add(to.series, time, std::nullopt);
      return out.skip("the value is absent or not a number", line);
    }
    if (!to.skipped.empty()) return out.skip(to.skipped, line);
    if (to.counter != nullptr) return add_count(to, {time, *value}, line);
    // With times, `finish` keeps one reading of the card for each.
    if (to.repeats_card && !time) return out.skip("a MIG instance repeats its card's figure", line);
    if (to.unsupported) {
      out.add(to.series, time, std::nullopt);
      return out.skip("utilization is not measured under MIG", line);
    }
    const double base = is_temperature(to.known->what) ? temperature::from_celsius(*value).base
                                                       : *value * to.known->scale;
    if (!out.add(to.series, time, base)) out.skip(impossible, line);
  }

  metric_log finish() {
    for (const auto& [model, counters] : models_) {
      auto traffic = counters.traffic(model);
      if (traffic) out.result.traffic.push_back(std::move(*traffic));
      if (!traffic) out.flag("a model's counters show no finished request with its tokens", 1);
    }
    for (const auto& [key, readings] : counters_) add_rates(key.first, readings);
    metric_log log = out.finish();
    add_memory_totals(log);
    *this = {};
    return log;
  }

 private:
  static constexpr std::string_view impossible = "a blank, an error code or an impossible value";

  void add_count(const sample_target& to, metric_reading reading, std::int64_t line) {
    if (!(reading.base >= 0 && reading.base < 0x1p63)) return out.skip(impossible, line);
    if (to.known != nullptr && !reading.time) {
      out.add(to.series, {}, std::nullopt);
      return out.skip("a counter without a time gives no rate", line);
    }
    if (reading.time && !to.counter->empty() && *to.counter->back().time < *reading.time &&
        reading.base < to.counter->back().base) {
      out.flag("a counter restarted, and what it gained just before is lost", line);
    }
    to.counter->push_back(reading);
  }

  /// A rate stands at the end of its interval. Across a restart it is unknown.
  void add_rates(std::size_t series, const std::vector<metric_reading>& readings) {
    const bool share = is_share(out.result.series[series].what);
    for (const counter_step& step : steps_of(readings)) {
      double rate = step.gain / (step.to - step.from);
      if (share && rate < 1.05) rate = (std::min)(rate, 1.0);  // The two clocks differ a little.
      out.add(series, duration{step.to}, step.reset ? std::nullopt : std::optional(rate));
    }
  }

  /// dcgm-exporter leaves the total out by default. Used plus free is what jobs can have.
  static void add_memory_totals(metric_log& log) {
    std::map<std::pair<metric, metric_labels>, const metric_series*> index;
    for (const metric_series& each : log.series) index[{each.what, each.labels}] = &each;
    std::vector<metric_series> totals;
    for (const metric_series& used : log.series) {
      const auto free = index.find({metric::gpu_memory_free, used.labels});
      if (used.what != metric::gpu_memory_used || free == index.end() ||
          index.contains({metric::gpu_memory_total, used.labels})) {
        continue;
      }
      const std::vector<metric_reading>& rest = free->second->readings;
      if (used.missing + free->second->missing > 0 && !rest.empty() && !rest[0].time) continue;
      metric_series& total =
          totals.emplace_back(metric_series{metric::gpu_memory_total, used.labels});
      auto other = rest.begin();
      for (const metric_reading& each : used.readings) {
        while (other != rest.end() && *other->time < *each.time) ++other;
        if (other == rest.end() || other->time != each.time) continue;
        total.readings.push_back({each.time, each.base + (other++)->base});
      }
    }
    log.series.insert(log.series.end(), totals.begin(), totals.end());
  }

  std::map<std::pair<std::size_t, label_set>, std::vector<metric_reading>> counters_;
  std::map<std::pair<metric, metric_labels>, std::string> first_instances_;
  std::map<std::string, model_counters> models_;
  std::map<std::size_t, std::size_t> unplaced_files_;  // By series, the last file that had it.
};

}  // namespace plenum::detail

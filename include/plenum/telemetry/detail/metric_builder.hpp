#pragma once

// Where the reader of any format of metrics puts its readings.

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/report_writer.hpp"
#include "plenum/telemetry/metrics.hpp"

namespace plenum::detail {

/// The bounds lie well beyond any hardware, and below DCGM's least blank, 0x7ffffff0 W or MiB.
constexpr bool is_possible(metric what, double base) {
  if (is_share(what)) return base >= 0 && base <= 1;
  // A sensor that is not fitted reads exactly 0 C.
  if (is_temperature(what)) return base > 273.15 && base < 473.15;
  if (what == metric::gpu_power) return base >= 0 && base <= 1e5;
  if (what == metric::checkpoint_time) return base >= 0 && base <= 1e7;
  return base >= 0 && base <= 1e15;
}

/// Call `begin` for each file and `count_row` for each row.
class metric_builder : public report_writer<metric_log> {
 public:
  /// The index of a series, which is added if it is new.
  std::size_t series(metric what, const metric_labels& labels) {
    const auto [place, added] = index_.try_emplace({what, labels}, result.series.size());
    if (added) result.series.push_back({what, labels});
    return place->second;
  }

  /// A value in base units. One that is absent or impossible is counted as missing: false.
  bool add(std::size_t index, recorded<duration> time, std::optional<double> base) {
    metric_series& to = result.series[index];
    if (!base || !is_possible(to.what, *base)) {
      ++to.missing;
      return false;
    }
    to.readings.push_back({time, *base});
    return true;
  }

  /// Sorts each series, and keeps one reading for each time, so that exports may overlap.
  metric_log finish() {
    const auto time_of = [](const metric_reading& r) { return r.time.value_or(duration{-1}).base; };
    const auto repeats = [](const auto& a, const auto& b) { return a.time && a.time == b.time; };
    for (metric_series& each : result.series) {
      std::vector<metric_reading>& all = each.readings;
      sort_by(all, time_of);
      const auto clash = [&](const auto& a, const auto& b) {
        return repeats(a, b) && a.base != b.base;
      };
      if (std::ranges::adjacent_find(all, clash) != all.end()) {
        flag("a series has two values for one time; the first is kept", 1);
      }
      all.erase(std::unique(all.begin(), all.end(), repeats), all.end());
    }
    index_.clear();
    return std::exchange(result, {});
  }

 private:
  std::map<std::pair<metric, metric_labels>, std::size_t> index_;
};

}  // namespace plenum::detail

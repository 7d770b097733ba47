// `validate forecast CASES`: the default forecast of each case from its training rows alone.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/forecast_of.hpp"
#include "plenum/forecast/recalibration.hpp"
#include "validation/commands.hpp"
#include "validation/forecast_cases.hpp"

namespace validation {
namespace forecast_detail {

using namespace plenum;

struct score_sums {
  double cases = 0;
  double mase = 0;
  double pinball = 0;
  double cover_80 = 0;
  double cover_95 = 0;

  void add(const forecast_score& score, double scale) {
    cases += 1;
    mase += score.mean_absolute_error / scale;
    pinball += score.pinball_loss / scale;
    cover_95 += score.coverage[0].held;
    cover_80 += score.coverage[1].held;
  }

  void print(const std::string& name) const {
    fmt::print(
        stderr, "{}: {} cases, MASE {:.3f}, scaled pinball {:.4f}, cover {:.1f} % and {:.1f} %\n",
        name, cases, mase / cases, pinball / cases, 100 * cover_80 / cases, 100 * cover_95 / cases);
  }
};

/// The mean absolute change over a season in the training rows.
double scale_of(const forecast_case& given) {
  const std::vector<series_point>& points = given.history.points;
  std::vector<double> changes;
  for (std::size_t i = given.season; i < points.size(); ++i)
    if (points[i].value && points[i - given.season].value)
      changes.push_back(std::abs(*points[i].value - *points[i - given.season].value));
  return changes.empty() ? 0 : mean(changes);
}

forecast forecast_for(const csv_row& row, const forecast_case& given) {
  try {
    return forecast_of(given.history, given.horizon, given.options);
  } catch (const input_error& error) {
    row.refuse(error.what());
  }
}

/// Prints the forecast, and adds its score to that of its file and to `all`.
void run_case(const csv_row& row, const forecast_case& given,
              std::map<std::string, score_sums>& by_file, score_sums& all) {
  const forecast outlook = forecast_for(row, given);
  const stored_forecast stored = stored_forecast_of(outlook);
  const std::string name = csv_cell(row.text("case"));
  time_series actual;
  for (std::size_t step = 0; step < stored.times.size(); ++step) {
    fmt::print("{},{},{:.8g},{:.8g}\n", name, step + 1,
               outlook.median(static_cast<std::int64_t>(step)),
               fmt::join(stored.values[step], ","));
    const double value = step < given.actual.size() ? given.actual[step].value_or(-1) : -1;
    if (value >= 0 && std::isfinite(value)) actual.points.push_back({stored.times[step], value});
  }
  for (const forecast_warning& warning : outlook.warnings()) {
    using enum forecast_warning::cause;
    if (warning.about == short_history || warning.about == capped || warning.about == gaps)
      fmt::print(stderr, "{}: {}\n", name, warning.message);
  }
  const double scale = scale_of(given);
  if (actual.points.empty() || scale == 0) return;
  const forecast_score score = score_of(stored, actual);
  by_file[row.text("file")].add(score, scale);
  all.add(score, scale);
}

}  // namespace forecast_detail

void forecast_cases(arguments words) {
  const auto rows = read_csv(words[0]);
  forecast_case_reader reader(words[0]);
  std::map<std::string, forecast_detail::score_sums> by_file;
  forecast_detail::score_sums all;
  int refused = 0;
  fmt::print("case,step,point,q0.025,q0.1,q0.5,q0.9,q0.975\n");
  for (const csv_row& row : rows) {
    try {
      run_case(row, reader.read(row), by_file, all);
    } catch (const plenum::input_error& error) {
      fmt::print(stderr, "validate: {}\n", error.what());
      ++refused;
    }
  }
  for (const auto& [file, sums] : by_file) sums.print(csv_cell(file));
  if (all.cases > 0) all.print("all");
  if (refused > 0)
    throw plenum::input_error(fmt::format("{} of {} cases refused", refused, rows.size()));
}

const command forecast_entry{"forecast", {"CASES"}, forecast_cases};

}  // namespace validation

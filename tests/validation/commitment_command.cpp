// `validate commitment FILE PREMIUM`: the cheapest level to commit to, and its cost summed over the
// series.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/planning/demand_distribution.hpp"
#include "plenum/telemetry/read_series.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {

void commitment(arguments words) {
  const double premium = csv_row("the command line", {{"PREMIUM", words[1]}}).number("PREMIUM");
  const plenum::series_log log = plenum::read_series(words[0]);
  if (log.series.size() != 1) {
    throw plenum::input_error(
        fmt::format("{}: holds {} series; it must hold one", words[0], log.series.size()));
  }
  std::vector<double> levels;
  for (const plenum::series_point& point : log.series[0].points) {
    if (!point.value) continue;
    if (*point.value < 0) {
      throw plenum::input_error(
          fmt::format("{}: a value is {}; demand must be zero or more", words[0], *point.value));
    }
    levels.push_back(*point.value);
  }
  if (const std::size_t blank = log.series[0].points.size() - levels.size(); blank > 0) {
    fmt::print(stderr, "{} blank values are left out\n", blank);
  }
  const auto best = plenum::best_commitment_of(plenum::demand_distribution(levels), premium);
  fmt::print("level,cost\n{},{:.14g}\n", best.level,
             best.cost * static_cast<double>(levels.size()));
}

const command commitment_entry{"commitment", {"FILE", "PREMIUM"}, commitment};

}  // namespace validation

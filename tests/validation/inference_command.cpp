// validate inference FILE

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "validation/commands.hpp"
#include "validation/inference_row.hpp"

namespace validation {
namespace serving {

inline plenum::serving_estimate estimate_for(const csv_row& row) {
  const run setup = run_of(row);
  try {
    return estimate_of(setup.server, setup.machine, setup.benchmark);
  } catch (const plenum::input_error& error) {
    row.refuse(error.what());
  }
}

inline std::optional<plenum::serving_estimate> estimate_or_complaint(const csv_row& row) {
  try {
    return estimate_for(row);
  } catch (const plenum::input_error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return std::nullopt;
  }
}

}  // namespace serving

/// A row that is refused gets blank cells and fails the command, but does not stop the others.
void inference(arguments words) {
  const std::vector<csv_row> rows = read_csv(words[0]);
  std::array<std::vector<double>, serving::figure_columns.size()> errors;
  int refused = 0;
  fmt::print("id,{}\n", fmt::join(serving::figure_columns, ","));
  for (const csv_row& row : rows) {
    const auto estimate = serving::estimate_or_complaint(row);
    const std::string id = csv_cell(row.text("id"));
    if (!estimate) {
      fmt::print("{},,,,\n", id);
      ++refused;
      continue;
    }
    if (estimate->memory.overflow == plenum::serving_memory_term::weights) {
      fmt::print("{},,,,\n", id);
      fmt::print(stderr, "{:?}: the weights do not fit, so there is no prediction\n", id);
      continue;
    }
    const auto figures = serving::figures_of(*estimate);
    fmt::print("{},{:.6g}\n", id, fmt::join(figures, ","));
    for (std::size_t i = 0; i < figures.size(); ++i) {
      const double measured = row.find_number(serving::figure_columns[i]).value_or(0);
      if (measured > 0) errors[i].push_back(std::log(figures[i] / measured));
    }
  }
  for (std::size_t i = 0; i < errors.size(); ++i) {
    if (errors[i].empty()) continue;
    fmt::print(stderr, "{}: median absolute error {:.1f} % over {} rows\n",
               serving::figure_columns[i], serving::median_error(errors[i]), errors[i].size());
  }
  if (refused > 0) throw plenum::input_error(fmt::format("{} of the rows were refused", refused));
}

const command inference_entry{"inference", {"FILE"}, inference};

}  // namespace validation

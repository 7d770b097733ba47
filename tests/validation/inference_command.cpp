// validate inference FILE

#include <array>
#include <cmath>
#include <cstddef>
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

}  // namespace serving

void inference(arguments words) {
  const std::vector<csv_row> rows = read_csv(words[0]);
  std::array<std::vector<double>, serving::figure_columns.size()> errors;
  fmt::print("id,{}\n", fmt::join(serving::figure_columns, ","));
  for (const csv_row& row : rows) {
    const plenum::serving_estimate estimate = serving::estimate_for(row);
    const std::string id = csv_cell(row.text("id"));
    if (estimate.memory.overflow == plenum::serving_memory_term::weights) {
      fmt::print("{},,,,\n", id);
      fmt::print(stderr, "{:?}: the weights do not fit, so there is no prediction\n", id);
      continue;
    }
    const auto figures = serving::figures_of(estimate);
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
}

}  // namespace validation

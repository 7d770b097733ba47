// `validate models FILE`: the parameters of each named model of the catalogue.

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "plenum/catalog/models.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {

void models(arguments words) {
  using plenum::transformer;
  fmt::print("model,matrix_parameters,parameters,active_parameters\n");
  for (const csv_row& row : read_csv(words[0])) {
    const std::string name = row.text("model");
    const auto* model = std::ranges::find_if(
        plenum::catalog::models, [&](const transformer& each) { return each.name == name; });
    if (model == plenum::catalog::models.end()) row.refuse("the model is not in the catalogue");
    const plenum::parameter_count count = parameters_of(*model);
    fmt::print("{},{},{},{}\n", name, count.matrices(), count.total(), count.active());
  }
}

const command models_entry{"models", {"FILE"}, models};

}  // namespace validation

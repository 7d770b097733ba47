// validate circuits FILE: what each rack circuit carries continuously.

#include <string>

#include <fmt/format.h>

#include "plenum/facility/circuit.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace validation {

void circuits(arguments words) {
  using namespace plenum;
  std::string table = "kw,kva\n";
  for (const csv_row& row : read_csv(words[0])) {
    const circuit line{.phases = row.count("phases"),
                       .volts = row.number("volts") * 1_V,
                       .breaker = row.number("breaker_amps") * 1_A,
                       .derating = fraction{row.number("derating")},
                       .power_factor = fraction{row.number("power_factor")}};
    try {
      table +=
          fmt::format("{:.3f},{:.3f}\n", capacity_of(line) / 1_kW, apparent_power_of(line) / 1_kVA);
    } catch (const input_error& error) {
      row.refuse(error.what());
    }
  }
  fmt::print("{}", table);
}

const command circuits_entry{"circuits", {"FILE"}, circuits};

}  // namespace validation

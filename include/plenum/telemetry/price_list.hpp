#pragma once

#include <vector>

#include "plenum/cost/cloud.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/telemetry/read_report.hpp"

namespace plenum {

/// What a price list does not say of itself.
struct price_list_options {
  label provider{};  ///< By default the name of the file's folder, as in "aws/vms.csv".
  label as_of{};     ///< The date on which it was fetched: "2026-07-30".
  plenum::currency currency{"USD"};
  csv_options csv{};
};

/// One provider's prices.
struct price_list {
  std::vector<cloud_offer> offers{};  ///< Whole instances, in file order.
  /// Accelerators that are priced apart and have no host of their own. A host's price comes on top.
  std::vector<cloud_offer> accelerators{};
  read_report report{};
};

}  // namespace plenum

#pragma once

// What the site's losses leave for the scheduler, and the account of a schedule on that.

#include <cstdint>
#include <optional>

#include "plenum/planning/site.hpp"
#include "plenum/planning/supply_account.hpp"
#include "plenum/simulate/occupancy.hpp"

namespace plenum::detail {

/// The share of what is installed that the scheduler can hand out.
constexpr double schedulable_share(const site_losses& losses) {
  const fraction down = losses.maintenance.value_or(0_pct);
  const fraction reserved = losses.reserved.value_or(0_pct);
  require(down >= 0 && down < 1, "losses.maintenance", down, "from 0 to under 100 %");
  require(reserved >= 0 && reserved < 1, "losses.reserved", reserved, "from 0 to under 100 %");
  require_share("losses.data_staging", losses.data_staging.value_or(0_pct));
  return (1 - down) * (1 - reserved);
}

constexpr std::int64_t schedulable_units(std::int64_t installed, const site_losses& losses) {
  return floor_count(static_cast<double>(installed) * schedulable_share(losses));
}

/// `use` is the occupancy of the schedulable units; `failed` is the share of allocations that
/// failed.
constexpr supply_account account_of(std::int64_t installed, const occupancy& use,
                                    std::optional<fraction> failed, const site_losses& losses) {
  const auto nominal = static_cast<double>(installed);
  supply_account account{.nominal = installed,
                         .fragmentation = use.fragmentation,
                         .gang_waits = use.held_back,
                         .unexplained = use.unexplained,
                         .useful = use.allocated};
  if (losses.maintenance) account.maintenance = nominal * *losses.maintenance;
  if (losses.reserved)
    account.reserved = (nominal - account.maintenance.value_or(0)) * *losses.reserved;
  if (failed) account.failed_jobs = use.allocated * *failed;
  account.useful -= account.failed_jobs.value_or(0);
  if (losses.data_staging) account.data_staging = account.useful * *losses.data_staging;
  account.useful -= account.data_staging.value_or(0);
  account.idle = nominal * schedulable_share(losses) - use.allocated - use.fragmentation -
                 use.held_back - use.unexplained;
  if (abs(account.idle) < 1e-9 * nominal) account.idle = 0;  // rounding in the sums
  return account;
}

}  // namespace plenum::detail

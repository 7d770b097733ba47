#pragma once

// What `chargeback_of` and `showback_of` take and give.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "plenum/telemetry/measure_options.hpp"
#include "plenum/telemetry/scarce_unit.hpp"

namespace plenum {

/// Who bears a cost that no job caused. Where a rule finds nobody, the centre does.
enum class cost_sharing : std::uint8_t {
  by_use,  ///< In proportion to the hours held, whatever their tier.
  evenly,  ///< Among the accounts that used anything or have a share.
  by_share,
  by_unused_share,  ///< In proportion to the part of its share that an account left unused.
  centrally,
};

/// A period's costs, and the rules for sharing them out.
struct chargeback_policy {
  money capacity_cost = detail::required<money>;  ///< Of the capacity, for the period.
  /// Installed, in the log's scarce unit: reference GPUs if its jobs hold GPUs, else processors.
  double units = detail::required<double>;
  money shared_cost{};  ///< Of what is not metered, such as staff and storage.
  cost_sharing idle = cost_sharing::by_use;
  cost_sharing shared = cost_sharing::by_use;
  /// What an hour in a tier weighs against one in a tier that is not listed: 2 for urgent work.
  std::map<std::string, double> tier_factors{};
  std::map<std::string, double> shares{};      ///< Each account's entitlement, on any scale.
  log_grouping payer = log_grouping::account;  ///< Or `programme`, `user`, and so on; not `node`.
  double core_worth = 0;  ///< In GPUs, to charge for cores too. Count them in `units` likewise.
  bool forgive_node_failures = false;  ///< Attempts that lost a node count as idle time.
  std::int64_t decimals = 2;           ///< Of the currency: 0 for yen.
};

/// Amounts are whole cents, or whatever the currency's smallest unit is, so that they add exactly.
struct charge_line {
  std::string account{};  ///< Empty for jobs that have none, and in a sum over accounts.
  std::string tier{};     ///< Likewise.
  duration held{};        ///< The time of one unit: 8 GPUs for 2 hours are 16 hours.
  std::int64_t use_cents = 0;
  std::int64_t idle_cents = 0;
  std::int64_t shared_cents = 0;

  /// What the line is charged: its use, and its part of the idle and shared costs.
  [[nodiscard]] constexpr std::int64_t total_cents() const {
    return use_cents + idle_cents + shared_cents;
  }
};

/// `central` and any one of the three lists add up to `total`, which is the policy's two costs.
struct charge_statement {
  log_period period{};
  scarce_unit unit = scarce_unit::gpus;
  fraction allocated{};              ///< Of the installed units' time.
  money cent{};                      ///< `cent * line.total_cents()` is an amount of money.
  std::vector<charge_line> lines{};  ///< For each account and tier, in the order of their names.
  std::vector<charge_line> by_account{};
  std::vector<charge_line> by_tier{};
  charge_line central{};  ///< What no account is charged.
  charge_line total{};
  /// Ran but are not charged: they have no run time, or none of the unit that is charged for.
  std::int64_t unmetered_attempts = 0;
};

}  // namespace plenum

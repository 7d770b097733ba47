#pragma once

// Who pays for a cluster: a period's cost shared among the accounts and tiers of its job log.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/charge_statement.hpp"
#include "plenum/planning/detail/whole_shares.hpp"
#include "plenum/telemetry/detail/attempt_groups.hpp"

namespace plenum {
namespace detail {

inline void check_chargeback(const chargeback_policy& policy) {
  require(policy.decimals >= 0 && policy.decimals <= 4, "chargeback_policy.decimals",
          policy.decimals, "from 0 to 4");
  const auto require_amount = [](const char* field, money amount) {
    require(amount.base >= 0 && amount.base <= 1e11, field, amount, "from 0 to 1e11");
  };
  require_amount("chargeback_policy.capacity_cost", policy.capacity_cost);
  require_amount("chargeback_policy.shared_cost", policy.shared_cost);
  require_positive("chargeback_policy.units", policy.units);
  require_non_negative("chargeback_policy.core_worth", policy.core_worth);
  for (const auto& each : policy.tier_factors) require_non_negative("a tier's factor", each.second);
  double shares = 0;
  for (const auto& each : policy.shares) {
    require_non_negative("an account's share", each.second);
    shares += each.second;
  }
  for (const cost_sharing rule : {policy.idle, policy.shared}) {
    if (rule != cost_sharing::by_share && rule != cost_sharing::by_unused_share) continue;
    require_positive("the sum of chargeback_policy.shares", shares);
  }
  if (policy.payer == log_grouping::node)
    fail("chargeback_policy.payer is node; a node cannot pay");
}

/// The period asked for; where that is open, as far as the log reaches.
inline log_period charged_period(const attempt_meter& meter, log_period asked) {
  if (asked.from.base > -infinity && asked.to.base < infinity) return asked;
  const std::optional<log_period> covered = meter.period();
  if (!covered)
    fail("no job with a known time ran in the period; give both ends of measure_options.period");
  return {asked.from.base > -infinity ? asked.from : covered->from,
          asked.to.base < infinity ? asked.to : covered->to};
}

/// The hours of each account and tier. An account that has a share has a line, even if it is idle.
inline charge_statement metered_statement(const job_log& log, const chargeback_policy& policy,
                                          const measure_options& options) {
  const attempt_meter meter(log, options);
  charge_statement statement{.period = charged_period(meter, options.period), .unit = meter.unit()};
  attempt_groups payers(log, meter, policy.payer, options);
  std::map<std::pair<std::size_t, name_id>, duration> held;
  for (const job_record& attempt : log.attempts) {
    const std::optional<double> share = meter.share(attempt);
    if (!share || (policy.forgive_node_failures && attempt.state == job_state::node_failed))
      continue;
    if (meter.counts_gpus() && meter.size(attempt) > 0 && !meter.gpu_weight(attempt)) {
      fail("the worth of GPU type " + quote(log.names[attempt.gpu_type]) +
           " is unknown; give it in measure_options.gpus");
    }
    const double cores = meter.counts_gpus() ? attempt.cores.value_or({}).base : 0;
    const double size = meter.weighted_size(attempt) + cores * policy.core_worth;
    if (attempt.run_time && size > 0) {
      held[{payers.of(attempt), attempt.qos}] += *attempt.run_time * *share * size;
    } else {
      ++statement.unmetered_attempts;
    }
  }
  std::map<std::string, std::map<std::string, duration>> by_name;
  for (const auto& [key, time] : held)
    by_name[payers.name(key.first)][std::string(log.names[key.second])] = time;
  for (const auto& each : policy.shares) {
    if (each.second > 0 && !by_name.contains(each.first)) by_name[each.first][""] = {};
  }
  for (const auto& [account, tiers] : by_name) {
    for (const auto& [tier, time] : tiers) statement.lines.push_back({account, tier, time});
  }
  return statement;
}

inline void add_charges(charge_line& sum, const charge_line& line) {
  sum.held += line.held;
  sum.use_cents += line.use_cents;
  sum.idle_cents += line.idle_cents;
  sum.shared_cents += line.shared_cents;
}

inline std::vector<charge_line> charges_by(const std::vector<charge_line>& lines,
                                           std::string charge_line::*name) {
  std::map<std::string, charge_line> sums;
  for (const charge_line& line : lines) add_charges(sums[line.*name], line);
  std::vector<charge_line> list;
  for (auto& [key, sum] : sums) {
    sum.*name = key;
    list.push_back(sum);
  }
  return list;
}

inline std::vector<double> sharing_weights(cost_sharing rule,
                                           const std::vector<charge_line>& accounts,
                                           const chargeback_policy& policy, duration capacity) {
  double shares = 0;
  for (const auto& each : policy.shares) shares += each.second;
  const auto weight = [&](const charge_line& line) {
    const auto listed = policy.shares.find(line.account);
    const double share = listed == policy.shares.end() ? 0 : listed->second;
    switch (rule) {
      case cost_sharing::by_use: return line.held.base;
      case cost_sharing::evenly: return line.held > 0_s || share > 0 ? 1.0 : 0.0;
      case cost_sharing::by_share: return share;
      case cost_sharing::by_unused_share:
        return (std::max)(share / shares - line.held / capacity, 0.0);
      case cost_sharing::centrally: break;
    }
    return 0.0;
  };
  std::vector<double> weights(accounts.size());
  std::ranges::transform(accounts, weights.begin(), weight);
  return weights;
}

/// Shares one column of the total among the accounts, and each account's part among its tiers by
/// `line_weights`. Rounding by account first keeps each invoice within a cent of exact.
inline void share_charges(charge_statement& statement, std::int64_t charge_line::*column,
                          std::span<const double> account_weights,
                          std::span<const double> line_weights) {
  const std::vector<std::int64_t> parts = whole_shares(statement.total.*column, account_weights);
  statement.central.*column = statement.total.*column;
  std::size_t line = 0;
  for (std::size_t account = 0; account < parts.size(); ++account) {
    std::vector<double> weights;
    for (std::size_t i = line; i < statement.lines.size() &&
                               statement.lines[i].account == statement.by_account[account].account;
         ++i) {
      weights.push_back(line_weights[i]);
    }
    if ((std::ranges::max)(weights) == 0) weights[0] = 1;
    for (const std::int64_t cents : whole_shares(parts[account], weights))
      statement.lines[line++].*column = cents;
    statement.central.*column -= parts[account];
  }
}

}  // namespace detail

/// The capacity's cost splits into use and idleness by the share of its time that jobs held. Use is
/// shared by hours x tier factor, so factors move cost between accounts and never change the total.
[[nodiscard]] inline charge_statement chargeback_of(const job_log& log,
                                                    const chargeback_policy& policy,
                                                    const measure_options& options = {}) {
  detail::check_chargeback(policy);
  charge_statement statement = detail::metered_statement(log, policy, options);
  const duration capacity = (statement.period.to - statement.period.from) * policy.units;
  std::vector<double> hours;
  std::vector<double> priced_hours;
  std::vector<double> priced_by_account;
  for (std::size_t i = 0; i < statement.lines.size(); ++i) {
    const charge_line& line = statement.lines[i];
    const auto factor = policy.tier_factors.find(line.tier);
    hours.push_back(line.held.base);
    priced_hours.push_back(line.held.base *
                           (factor == policy.tier_factors.end() ? 1 : factor->second));
    if (i == 0 || line.account != statement.lines[i - 1].account) priced_by_account.push_back(0);
    priced_by_account.back() += priced_hours.back();
    statement.total.held += line.held;
  }
  const double allocated = statement.total.held / capacity;
  if (allocated > 1 + 1e-9) {
    const std::string least =
        "at least the " + std::to_string(allocated * policy.units) + " that jobs held on average";
    detail::require(false, "chargeback_policy.units", policy.units, least.c_str());
  }
  statement.allocated = fraction{(std::min)(allocated, 1.0)};

  const double cents_in_one = std::pow(10.0, static_cast<double>(policy.decimals));
  const auto cents = [=](money amount) {
    return std::int64_t{std::llround(amount.base * cents_in_one)};
  };
  statement.cent = {1 / cents_in_one, (policy.capacity_cost + policy.shared_cost).currency};
  statement.total.use_cents = cents(policy.capacity_cost * statement.allocated);
  statement.total.idle_cents = cents(policy.capacity_cost) - statement.total.use_cents;
  statement.total.shared_cents = cents(policy.shared_cost);

  statement.by_account = detail::charges_by(statement.lines, &charge_line::account);
  const auto by = [&](cost_sharing rule) {
    return detail::sharing_weights(rule, statement.by_account, policy, capacity);
  };
  detail::share_charges(statement, &charge_line::use_cents, priced_by_account, priced_hours);
  detail::share_charges(statement, &charge_line::idle_cents, by(policy.idle), hours);
  detail::share_charges(statement, &charge_line::shared_cents, by(policy.shared), hours);
  statement.by_account = detail::charges_by(statement.lines, &charge_line::account);
  statement.by_tier = detail::charges_by(statement.lines, &charge_line::tier);
  return statement;
}

/// What each account's own use cost, with idle and shared cost shown apart, as `central`.
[[nodiscard]] inline charge_statement showback_of(const job_log& log, chargeback_policy policy,
                                                  const measure_options& options = {}) {
  policy.idle = policy.shared = cost_sharing::centrally;
  return chargeback_of(log, policy, options);
}

}  // namespace plenum

#pragma once

// The answer, then the options that it was chosen from.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "plenum/planning/renewal.hpp"
#include "plenum/units/format.hpp"
#include "renew_or_buy/calendar.hpp"

namespace renew_or_buy {

using namespace plenum;

inline const char* name_of(renewal_action action) {
  return std::array{"renew", "resize", "lapse", "buy"}.at(static_cast<std::size_t>(action));
}

inline std::string advice(const renewal_option& best) {
  switch (best.action) {
    case renewal_action::renew: return fmt::format("Renew all {}", best.gpus);
    case renewal_action::resize: return fmt::format("Resize the commitment to {}", best.gpus);
    case renewal_action::lapse: return "Let it lapse, and rent on demand";
    case renewal_action::buy: break;
  }
  return fmt::format("Let it lapse, and buy {} server{} ({})", best.units,
                     best.units == 1 ? "" : "s", best.gpus);
}

inline void print_dates(const renewal_comparison& result, const expiring_commitment& held,
                        const replacement_machines& machines, date today) {
  const duration notice = held.expires_in - held.notice;
  const duration order = held.expires_in - machines.lead_time;
  fmt::print("Decide by {}.\n", date_after(today, std::max(result.best.decide_within, 0_s)));
  fmt::print("  It expires on {}, and notice {} due by {}.\n", date_after(today, held.expires_in),
             notice < 0_s ? "was" : "is", date_after(today, notice));
  if (result.options.back().action != renewal_action::buy) return;
  if (order >= 0_s) {
    fmt::print("  Servers ordered by {} are running by then.\n", date_after(today, order));
  } else {
    fmt::print("  Servers ordered today run from {}; buying pays on-demand prices until then.\n",
               date_after(today, machines.lead_time));
  }
}

inline void print_options(const renewal_comparison& result, duration term, fraction rate) {
  fmt::print("\nExpected cost over {}, discounted at {} a year:\n", term, rate);
  const auto row = [](const auto&... cells) {
    fmt::print("  {:<7}{:>11}{:>9}{:>14}{:>14}{:>14}{:>16}\n", cells...);
  };
  row("", "held", "use", "holding", "on demand", "total", "unmet");
  for (const renewal_option& each : result.options) {
    row(name_of(each.action), each.gpus,
        each.utilization ? fmt::format("{:.3}", *each.utilization) : "-", each.holding,
        each.on_demand, each.cost(), each.shortfall);
  }
}

inline void print_quotes(const renewal_comparison& result, const cloud_offer& offer) {
  const auto per_gpu = [&](const std::optional<spend_rate>& quote) {
    return quote ? fmt::format("{}", *quote / offer.gpus) : "none; it loses at any price";
  };
  fmt::print("\nThe quote is {}. Against the better of lapsing and buying:\n",
             offer.committed->rate / offer.gpus);
  fmt::print("  break-even quote, at the present size  {}\n", per_gpu(result.break_even_quote));
  fmt::print("  walk-away quote, at any size           {}\n", per_gpu(result.walk_away_quote));
}

/// Whether all demand is met.
inline bool report(const renewal_comparison& result, const expiring_commitment& held,
                   const replacement_machines& machines, fraction rate, date today) {
  const renewal_option& best = result.best;
  const money saving = result.options.front().cost() - best.cost();
  fmt::print("{}.", advice(best));
  if (saving.base > 0) fmt::print(" That saves {} on renewing as it is.", saving);
  if (saving.base < 0) {
    fmt::print(" That costs {} more than renewing as it is, and meets {} more.", -saving,
               result.options.front().shortfall - best.shortfall);
  }
  fmt::print("\n");
  if (best.shortfall > 0_gpu_h) {
    const bool full = machines.most == (best.action == renewal_action::buy ? best.units : 0);
    const char* const room = machines.lead_time > held.expires_in
                                 ? "the room for servers, or their lead time"
                                 : "the room for servers";
    fmt::print("No option meets all demand: {} is short. The quota of {} binds, and so does {}.\n",
               best.shortfall, held.offer.gpus * held.offer.quota.value_or(0),
               full ? room : "the servers' lead time");
  }
  print_dates(result, held, machines, today);
  print_options(result, held.offer.committed->term, rate);
  print_quotes(result, held.offer);
  return best.shortfall == 0_gpu_h;
}

}  // namespace renew_or_buy

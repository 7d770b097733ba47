#pragma once

// How much rests on one provider or region, and the limits that keep demand from being met.

#include <optional>
#include <string_view>
#include <vector>

#include "plenum/capacity/label.hpp"
#include "plenum/units/fraction.hpp"

namespace plenum {

/// The part of the work that one provider or region carries.
struct work_share {
  label name{};
  fraction share{};  ///< Of all demand, met or not.
};

/// Work by provider or by region. What names none is left out, and counts as spread thinly.
struct supply_concentration {
  std::vector<work_share> shares{};  ///< Largest first.

  /// The share of the one that carries most; zero if none is named.
  [[nodiscard]] fraction largest() const { return shares.empty() ? fraction{} : shares[0].share; }

  /// The Herfindahl-Hirschman index: 1 if one carries everything, 1 / n if n share it evenly.
  [[nodiscard]] double index() const {
    double sum = 0;
    for (const work_share& each : shares) sum += each.share * each.share;
    return sum;
  }
};

/// The most of all demand that any one may carry.
struct concentration_caps {
  std::optional<fraction> provider{};
  std::optional<fraction> region{};
};

/// What fails together.
enum class outage_scope : unsigned char { provider, region };

/// The work that is lost while one provider or region is out, after the others take what they can.
struct outage_loss {
  outage_scope scope = outage_scope::provider;
  label name{};
  fraction lost{};  ///< Of all demand, on top of what was unmet before.
};

/// A reason that work cannot go somewhere. Venues are tested in this order.
enum class supply_constraint : unsigned char {
  no_supply,
  quota,
  provider_cap,
  region_cap,
  outage_cap,
  interruption,
  sovereignty,
  security,
  software,
  gpu_memory,
  gang_size,
  interconnect,
  deadline,
  transfer_time
};

/// In a few words, such as "provider cap".
[[nodiscard]] constexpr std::string_view name_of(supply_constraint constraint) {
  switch (constraint) {
    case supply_constraint::no_supply: return "no supply";
    case supply_constraint::quota: return "quota";
    case supply_constraint::provider_cap: return "provider cap";
    case supply_constraint::region_cap: return "region cap";
    case supply_constraint::outage_cap: return "outage cap";
    case supply_constraint::interruption: return "interruption";
    case supply_constraint::sovereignty: return "sovereignty";
    case supply_constraint::security: return "security";
    case supply_constraint::software: return "software";
    case supply_constraint::gpu_memory: return "GPU memory";
    case supply_constraint::gang_size: return "gang size";
    case supply_constraint::interconnect: return "interconnect";
    case supply_constraint::deadline: return "deadline";
    case supply_constraint::transfer_time: break;
  }
  return "transfer time";
}

/// A constraint that leaves demand unmet.
struct binding_constraint {
  supply_constraint constraint = supply_constraint::no_supply;
  label name{};  ///< Of the source, venue or order that it holds for. A cap has none.
  /// The share of all demand that lifting it alone would meet. Zero if others must go with it.
  fraction relief{};
};

}  // namespace plenum

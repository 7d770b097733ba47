#pragma once

// How much rests on one provider or region, and the limits that keep demand from being met.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/capacity/label.hpp"
#include "plenum/units/detail/check.hpp"

namespace plenum {

/// The part of the work that one provider or region carries.
struct work_share {
  label name{};
  fraction share{};  ///< Of all demand, met or not.
};

/// Work by provider or by region. What names none is left out, and counts as spread thinly.
struct supply_concentration {
  std::vector<work_share> shares{};  ///< Largest first.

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

namespace detail {

/// A share of demand below this is rounding, not a shortfall.
inline constexpr double least_shortfall = 1e-7;

inline void check(const concentration_caps& caps) {
  if (caps.provider) require_share("caps.provider", *caps.provider);
  if (caps.region) require_share("caps.region", *caps.region);
}

/// The sources or venues of one provider or region.
struct outage_group {
  outage_scope scope;
  label name;
  std::vector<bool> holds;  ///< For each source or venue.

  [[nodiscard]] std::optional<fraction> cap_in(const concentration_caps& caps) const {
    return scope == outage_scope::provider ? caps.provider : caps.region;
  }

  [[nodiscard]] outage_loss losing(double share) const {
    return {scope, name, fraction{share > least_shortfall ? share : 0}};
  }
};

inline void sort_worst_first(std::vector<outage_loss>& losses) {
  std::ranges::stable_sort(losses, {}, [](const outage_loss& each) { return -each.lost.base; });
}

template <class Supplies>
std::vector<outage_group> outage_groups_of(const Supplies& supplies) {
  std::vector<outage_group> groups;
  for (const outage_scope scope : {outage_scope::provider, outage_scope::region}) {
    for (std::size_t i = 0; i < supplies.size(); ++i) {
      const label& name =
          scope == outage_scope::provider ? supplies[i].provider : supplies[i].region;
      if (name.view().empty()) continue;
      auto group = std::ranges::find_if(groups, [&](const outage_group& each) {
        return each.scope == scope && each.name.view() == name.view();
      });
      if (group == groups.end()) {
        group = groups.insert(group, {scope, name, std::vector<bool>(supplies.size())});
      }
      group->holds[i] = true;
    }
  }
  return groups;
}

/// `carried` is each source's or venue's share of all demand.
inline supply_concentration concentration_of(const std::vector<outage_group>& groups,
                                             outage_scope scope,
                                             const std::vector<double>& carried) {
  supply_concentration result;
  for (const outage_group& group : groups) {
    double sum = 0;
    for (std::size_t i = 0; i < carried.size(); ++i) sum += group.holds[i] ? carried[i] : 0;
    if (group.scope == scope && sum > 0) result.shares.push_back({group.name, fraction{sum}});
  }
  std::ranges::stable_sort(result.shares, {},
                           [](const work_share& each) { return -each.share.base; });
  return result;
}

/// The suspects that each cut the shortfall when lifted, most relief first. If none does, a set
/// that does so together, with none to spare. `unmet` takes the constraints to lift.
template <class Unmet>
std::vector<binding_constraint> binding_among(std::vector<binding_constraint> suspects,
                                              double shortfall, Unmet unmet) {
  std::vector<binding_constraint> binding;
  for (binding_constraint each : suspects) {
    each.relief = fraction{shortfall - unmet(std::vector{each})};
    if (each.relief > least_shortfall) binding.push_back(each);
  }
  std::ranges::stable_sort(binding, {},
                           [](const binding_constraint& each) { return -each.relief.base; });
  if (!binding.empty()) return binding;
  for (std::size_t i = suspects.size(); i-- > 0;) {
    std::vector<binding_constraint> fewer = suspects;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (shortfall - unmet(fewer) > least_shortfall) suspects = fewer;
  }
  return suspects;
}

/// Results name things, so names must tell them apart.
template <class Named>
void require_distinct_names(const char* what, const Named& all) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const auto& each : all) names.push_back(each.name.view());
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    fail(std::string("two ") + what + " are named \"" + std::string(*twice) +
         "\"; each needs a name of its own");
  }
}

}  // namespace detail
}  // namespace plenum

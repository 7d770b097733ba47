#pragma once

// What the mix and the placement share: outage groups, and the search for what binds.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/planning/concentration.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/units/detail/check.hpp"

namespace plenum::detail {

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
  sort_by(losses, [](const outage_loss& each) { return -each.lost.base; });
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
        groups.push_back({scope, name, std::vector<bool>(supplies.size())});
        group = groups.end() - 1;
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
  sort_by(result.shares, [](const work_share& each) { return -each.share.base; });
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
  sort_by(binding, [](const binding_constraint& each) { return -each.relief.base; });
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

}  // namespace plenum::detail

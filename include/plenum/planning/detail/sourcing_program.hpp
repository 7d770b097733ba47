#pragma once

// Sourcing as a program whose size does not grow with the number of demand levels. Each source has
// a capacity and a mean work, both in units of mean demand. Some dispatch achieves those means
// exactly if no set of sources does more than its capacity could serve alone: the region is a
// polymatroid. That bound is concave in capacity, so it enters as tangents when it is broken.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/capacity_source.hpp"
#include "plenum/planning/demand_distribution.hpp"
#include "plenum/planning/detail/branch_and_cut.hpp"
#include "plenum/planning/detail/supply_groups.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

/// A plane that touches the mean work that some capacity can serve, and lies nowhere below it.
struct served_tangent {
  double constant = 0;
  double per_firm = 0;
  double per_spot = 0;
};

/// Variable i is the capacity of source i, and variable n + i its mean work.
struct sourcing_program {
  const demand_distribution* demand;
  std::vector<capacity_source> sources;
  concentration_caps caps;
  std::optional<fraction> outage_cap;
  double interruptible;
  double spot_availability;
  std::vector<outage_group> groups = outage_groups_of(sources);

  [[nodiscard]] std::size_t size() const { return sources.size(); }
  [[nodiscard]] double unit() const { return demand->mean() > 0 ? demand->mean() : 1; }
  [[nodiscard]] bool is_spot(std::size_t i) const { return sources[i].kind == source_kind::spot; }

  /// No source needs more capacity than the peak.
  [[nodiscard]] lp_variable capacity_of(const capacity_source& source) const {
    if (source.yield() == 0) return {.high = 0};
    const double each = source.yield() / unit();
    const double enough = demand->peak() / source.yield();
    const double quota = source.quota ? source.quota->base : infinity;
    if (!source.is_held())
      return {0, (std::min)(enough, quota) * each, (std::min)(enough, quota) * each};
    const double step = source.increment.base;
    const double wanted = (std::max)(0.0, enough - source.held.base);
    const double room = quota - source.held.base;
    double more = (std::min)(wanted, room);
    if (step > 0) {
      more = step * static_cast<double>(ceil_count(wanted / step));
      if (more > room) more = step * static_cast<double>(floor_count(room / step));
    }
    return {0, source.held.base * each, (source.held.base + more) * each, step * each};
  }

  /// Of E[min(D, firm + spot, firm + interruptible D)]. The first term is the least up to one level
  /// of demand, the second from another on, and the third between them.
  [[nodiscard]] served_tangent tangent_at(double firm, double spot) const {
    const double all = (firm + spot) * unit();
    const bool all_usable = spot <= interruptible * (firm + spot);
    const double first = all_usable ? all : firm * unit() / (1 - interruptible);
    double second = all;
    if (!all_usable) second = interruptible > 0 ? spot * unit() / interruptible : infinity;
    const auto up_to = [this](double level) {
      if (level >= demand->peak()) return demand->mean();
      return demand->mean_served(level) - level * demand->share_above(level);
    };
    return {(up_to(first) + interruptible * (up_to(second) - up_to(first))) / unit(),
            demand->share_above(first), demand->share_above(second)};
  }

  /// The work of the `working` sources is at most what the `serving` ones can serve, plus `slack`.
  [[nodiscard]] lp_row cut_at(std::span<const double> at, std::span<const std::size_t> working,
                              std::span<const std::size_t> serving, double slack) const {
    double firm = 0;
    double spot = 0;
    for (const std::size_t i : serving) (is_spot(i) ? spot : firm) += (std::max)(0.0, at[i]);
    const served_tangent with = tangent_at(firm, spot);
    const served_tangent dry = tangent_at(firm, 0);
    const served_tangent plane{std::lerp(dry.constant, with.constant, spot_availability),
                               std::lerp(dry.per_firm, with.per_firm, spot_availability),
                               with.per_spot * spot_availability};
    lp_row row{.most = plane.constant + slack};
    for (const std::size_t i : working) row.terms.push_back({size() + i, 1});
    for (const std::size_t i : serving) {
      row.terms.push_back({i, is_spot(i) ? -plane.per_spot : -plane.per_firm});
    }
    return row;
  }

  /// Its excess over `slack` is the work lost while a group is out.
  [[nodiscard]] lp_row outage_cut(std::span<const double> at, const outage_group& group,
                                  double slack) const {
    std::vector<std::size_t> all;
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < size(); ++i) {
      all.push_back(i);
      if (!group.holds[i]) others.push_back(i);
    }
    return cut_at(at, all, others, slack);
  }

  /// The set that is most overworked is the busiest few firm sources with the busiest few spot.
  [[nodiscard]] std::vector<lp_row> cuts_at(std::span<const double> at) const {
    std::vector<std::size_t> firm;
    std::vector<std::size_t> spot;
    std::vector<double> idleness;
    for (std::size_t i = 0; i < size(); ++i) {
      (is_spot(i) ? spot : firm).push_back(i);
      idleness.push_back(-at[size() + i] / (std::max)(at[i], 1e-300));
    }
    const auto idleness_of = [&](std::size_t i) { return idleness[i]; };
    sort_by(firm, idleness_of);
    sort_by(spot, idleness_of);
    std::vector<lp_row> cuts;
    for (std::size_t count = 0; count <= firm.size(); ++count) {
      std::vector<std::size_t> set(firm.begin(), firm.begin() + static_cast<std::ptrdiff_t>(count));
      lp_row worst = cut_at(at, set, set, 0);
      for (const std::size_t i : spot) {
        set.push_back(i);
        const lp_row next = cut_at(at, set, set, 0);
        if (next.sum_at(at) - next.most > worst.sum_at(at) - worst.most) worst = next;
      }
      cuts.push_back(worst);
    }
    if (outage_cap) {
      for (const outage_group& group : groups) cuts.push_back(outage_cut(at, group, *outage_cap));
    }
    return cuts;
  }

  /// Without costs. It points to this object.
  [[nodiscard]] mixed_program constraints() const {
    mixed_program program{.cuts = [this](std::span<const double> at) { return cuts_at(at); }};
    for (const capacity_source& source : sources) program.add(capacity_of(source));
    for (std::size_t i = 0; i < size(); ++i) {
      program.add({.high = (std::min)(1.0, program.variables[i].high)});
    }
    for (const outage_group& group : groups) {
      const std::optional<fraction> cap = group.cap_in(caps);
      if (!cap) continue;
      lp_row row{.most = *cap};
      for (std::size_t i = 0; i < size(); ++i) {
        if (group.holds[i]) row.terms.push_back({size() + i, 1});
      }
      program.rows.push_back(row);
    }
    return program;
  }

  /// More capacity never serves less, so this holds all that it may. Its cost is minus the work.
  [[nodiscard]] mixed_solution most_served() const {
    mixed_program program = constraints();
    std::vector<double> start(2 * size());
    for (std::size_t i = 0; i < size(); ++i) {
      start[i] = program.variables[i].low = program.variables[i].high;
      program.variables[size() + i].cost = -1;
    }
    return branch_and_cut(program, start).solve(0);
  }

  [[nodiscard]] double least_unmet() const {
    return demand->mean() > 0 ? 1 + most_served().cost : 0;
  }

  /// Rows that keep the work at what `most` serves. If that is everything, they also cover the
  /// peak, which may be too rare to show in a mean.
  void keep_serving(mixed_program& program, const mixed_solution& most) const {
    const bool everything = 1 + most.cost < lp_tolerance;
    lp_row work{.most = most.cost + (everything ? 0 : 20 * lp_tolerance)};
    lp_row all{.most = -demand->peak() / unit()};
    lp_row firm{.most = all.most * (spot_availability < 1 ? 1 : 1 - interruptible)};
    for (std::size_t i = 0; i < size(); ++i) {
      work.terms.push_back({size() + i, -1});
      all.terms.push_back({i, -1});
      if (!is_spot(i)) firm.terms.push_back({i, -1});
    }
    work.most = (std::max)(work.most, -1.0);
    program.rows.push_back(work);
    for (lp_row& row : std::vector{all, firm}) {
      row.most = (std::max)(row.most, row.sum_at(most.values));
      if (everything) program.rows.push_back(row);
    }
  }

  [[nodiscard]] std::vector<binding_constraint> suspects() const {
    std::vector<binding_constraint> all;
    for (const capacity_source& source : sources) {
      if (source.quota) all.push_back({supply_constraint::quota, source.name});
    }
    if (caps.provider) all.push_back({supply_constraint::provider_cap});
    if (caps.region) all.push_back({supply_constraint::region_cap});
    if (outage_cap) all.push_back({supply_constraint::outage_cap});
    if (interruptible * spot_availability < 1) all.push_back({supply_constraint::interruption});
    return all;
  }

  [[nodiscard]] sourcing_program without(const std::vector<binding_constraint>& lifted) const {
    sourcing_program looser = *this;
    for (const auto& [constraint, name, relief] : lifted) {
      if (constraint == supply_constraint::provider_cap) looser.caps.provider.reset();
      if (constraint == supply_constraint::region_cap) looser.caps.region.reset();
      if (constraint == supply_constraint::outage_cap) looser.outage_cap.reset();
      if (constraint == supply_constraint::interruption) {
        looser.interruptible = looser.spot_availability = 1;
      }
      for (capacity_source& source : looser.sources) {
        if (constraint == supply_constraint::quota && source.name == name.view())
          source.quota.reset();
      }
    }
    return looser;
  }

  [[nodiscard]] std::vector<binding_constraint> binding() const {
    if (without(suspects()).least_unmet() > least_shortfall) return {binding_constraint{}};
    return binding_among(suspects(), least_unmet(),
                         [this](const auto& lifted) { return without(lifted).least_unmet(); });
  }
};

}  // namespace plenum::detail

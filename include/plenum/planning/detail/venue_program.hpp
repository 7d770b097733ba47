#pragma once

// The choice of venues as a generalised assignment problem, with time windows and fixed charges.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/branch_and_cut.hpp"
#include "plenum/planning/detail/supply_groups.hpp"
#include "plenum/planning/work_order.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

/// Variable i is the share of an order that runs by route i.
struct venue_program {
  /// An order at a venue that admits it.
  struct route {
    std::size_t order;
    std::size_t place;
    venue_quote quote;
  };

  std::span<const work_order> orders;
  concentration_caps caps;
  std::vector<std::optional<gpu_count>> room{};  ///< Of each venue.
  std::vector<outage_group> groups{};
  std::vector<route> routes{};
  gpu_time total{};

  [[nodiscard]] double weight_of(const route& way) const { return orders[way.order].work / total; }

  /// The work that must both start and end within a window fits the GPU time that the window
  /// holds. Gives the window that is most overfull, if any is.
  [[nodiscard]] std::optional<lp_row> window_cut(std::span<const double> at,
                                                 std::size_t place) const {
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < routes.size(); ++i) {
      if (routes[i].place == place && at[i] > 0) used.push_back(i);
    }
    sort_by(used, [this](std::size_t i) { return routes[i].quote.end.base; });
    double fullest = 1;
    duration from;
    duration to;
    for (const std::size_t first : used) {
      const duration opens = routes[first].quote.start;
      gpu_time load;
      for (const std::size_t i : used) {
        const venue_quote& quote = routes[i].quote;
        if (quote.start < opens) continue;
        load += quote.paid * at[i];
        if (const double full = load / (*room[place] * (quote.end - opens)); full > fullest) {
          fullest = full;
          from = opens;
          to = quote.end;
        }
      }
    }
    if (fullest == 1) return std::nullopt;
    lp_row row{.most = 1};
    for (std::size_t i = 0; i < routes.size(); ++i) {
      const venue_quote& quote = routes[i].quote;
      if (routes[i].place != place || quote.start < from || quote.end > to) continue;
      row.terms.push_back({i, quote.paid / (*room[place] * (to - from))});
    }
    return row;
  }

  [[nodiscard]] std::vector<lp_row> window_cuts(std::span<const double> at) const {
    std::vector<lp_row> cuts;
    for (std::size_t place = 0; place < room.size(); ++place) {
      if (!room[place]) continue;
      if (const auto cut = window_cut(at, place)) cuts.push_back(*cut);
    }
    return cuts;
  }

  /// Without costs, and with a row for each order first. It points to this object.
  [[nodiscard]] mixed_program constraints() const {
    mixed_program program{.rows = std::vector<lp_row>(orders.size(), {.most = 1}),
                          .cuts = [this](std::span<const double> at) { return window_cuts(at); }};
    for (const route& way : routes) {
      const double step = orders[way.order].divisible ? 0 : 1;
      program.rows[way.order].terms.push_back(
          {program.add({.high = way.quote.most_done, .step = step}), 1});
    }
    for (const outage_group& group : groups) {
      const std::optional<fraction> cap = group.cap_in(caps);
      if (!cap) continue;
      lp_row row{.most = *cap};
      for (std::size_t i = 0; i < routes.size(); ++i) {
        if (group.holds[routes[i].place]) row.terms.push_back({i, weight_of(routes[i])});
      }
      program.rows.push_back(row);
    }
    return program;
  }

  /// Its cost is minus the share of all work that it places.
  [[nodiscard]] mixed_solution most_placed(std::int64_t effort,
                                           std::vector<double> start = {}) const {
    mixed_program program = constraints();
    for (std::size_t i = 0; i < routes.size(); ++i) {
      program.variables[i].cost = -weight_of(routes[i]);
    }
    start.resize(routes.size());
    return branch_and_cut(program, start).solve(effort);
  }

  /// Rows that place as much as `most` does. If that is all that has a route, each order has one.
  void keep_placing(mixed_program& program, const mixed_solution& most) const {
    std::vector<lp_row> each;
    for (std::size_t order = 0; order < orders.size(); ++order) {
      lp_row row{program.rows[order].terms, -1};
      for (lp_term& term : row.terms) term.weight = -1;
      if (!row.terms.empty()) each.push_back(row);
    }
    if (std::ranges::any_of(each, [&](const lp_row& row) {
          return row.sum_at(most.values) > row.most + 10 * lp_tolerance;
        })) {
      each = {{.most = most.cost + 10 * lp_tolerance}};
      for (std::size_t i = 0; i < routes.size(); ++i) {
        each[0].terms.push_back({i, -weight_of(routes[i])});
      }
    }
    append_all(program.rows, each);
  }

  /// The cheapest way to place as much as `most` does. Its cost and bound are in currency units.
  [[nodiscard]] mixed_solution cheapest(const mixed_solution& most, std::int64_t effort) const {
    mixed_program program = constraints();
    keep_placing(program, most);
    std::vector<double> start = most.values;
    std::vector<lp_row> openings;  // any share of a divisible order pays for all of its data
    for (std::size_t i = 0; i < routes.size(); ++i) {
      const venue_quote& quote = routes[i].quote;
      program.variables[i].cost = quote.cost().base;
      if (!orders[routes[i].order].divisible || quote.data_in.base == 0) continue;
      program.variables[i].cost = (quote.compute + quote.results_out).base;
      const std::size_t opened = program.add({.cost = quote.data_in.base, .step = 1});
      openings.push_back({{{i, 1}, {opened, -quote.most_done.base}}, 0});
      start.push_back(start[i] > 0 ? 1 : 0);
    }
    program.cuts = [&](std::span<const double> at) {
      std::vector<lp_row> cuts = window_cuts(at);
      for (const lp_row& row : openings) {
        if (row.sum_at(at) > 0) cuts.push_back(row);
      }
      return cuts;
    };
    const double scale = program.cost_at(start) > 0 ? program.cost_at(start) : 1;
    for (lp_variable& each : program.variables) each.cost /= scale;
    mixed_solution best = branch_and_cut(program, start).solve(effort);
    best.cost *= scale;
    best.bound *= scale;
    return best;
  }
};

}  // namespace plenum::detail

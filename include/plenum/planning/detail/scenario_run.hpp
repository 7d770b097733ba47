#pragma once

// One scenario, month by month through each future.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/outlook_model.hpp"
#include "plenum/planning/detail/outlook_tallies.hpp"
#include "plenum/planning/detail/project_draws.hpp"

namespace plenum::detail {

class scenario_run {
 public:
  scenario_run(outlook_model& model, const scenario& future)
      : model_(model),
        future_(future),
        drivers_(model.place.drivers | future.drivers),
        names_(model.class_names()),
        by_class_(names_.size(), std::vector<double>(model.months)),
        by_kind_(growing_kinds::size, std::vector<double>(model.months)) {
    for (std::size_t i = 0; i < model.work.size(); ++i)
      shapes_.push_back(model.curves[i].months(drivers_ | model.work[i].drivers, model.months));
    for (std::size_t m = 0; m < model.months; ++m) months_.push_back(factors_in(m));
  }

  scenario_outlook result(std::span<const planning_horizon> horizons) {
    const auto steps = static_cast<std::int64_t>(model_.months);
    scenario_outlook made{future_, {model_.paths, steps, 1_month}, {model_.paths, steps, 1_month}};
    std::vector<envelope_tally> classes(names_.size(), envelope_tally(horizons));
    std::vector<envelope_tally> kinds(growing_kinds::size, envelope_tally(horizons));
    std::vector first_over(growing_kinds::size, std::vector<double>(model_.months + 1));
    kind_amounts highest{};
    for (std::int64_t path = 0; path < model_.paths; ++path) {
      follow(path, made.busy[path]);
      std::ranges::copy(by_kind_[model_.scarce], made.needed[path].begin());
      for (std::size_t c = 0; c < classes.size(); ++c) classes[c].add(by_class_[c]);
      for (std::size_t k = 0; k < kinds.size(); ++k) {
        kinds[k].add(by_kind_[k]);
        highest[k] = (std::max)(highest[k], (std::ranges::max)(by_kind_[k]));
        ++first_over[k][first_month_over(k)];
      }
    }
    for (std::size_t c = 0; c < classes.size(); ++c)
      made.classes.push_back({names_[c], classes[c].result()});
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      if (highest[k] == 0 && k != model_.scarce) continue;
      made.resources.insert(
          k == model_.scarce ? made.resources.begin() : made.resources.end(),
          {growing_kinds::infos[k], model_.supply[k], !model_.partial[k], kinds[k].result()});
      if (model_.supply[k]) made.limits.push_back(timing(k, first_over[k]));
    }
    settle_timings(made.limits);
    return made;
  }

 private:
  /// What is the same in every future.
  struct month_factors {
    double volume = 1;
    double data = 1;
    double memory = 1;
    double most_units = infinity;
    std::vector<double> jumps{};  ///< For each class.
  };

  struct month_needs {
    kind_amounts amounts{};
    double units = 0;
    double busy = 0;
  };

  [[nodiscard]] month_factors factors_in(std::size_t month) const {
    const duration now = static_cast<double>(month) * 1_month;
    month_factors factors{volume_after(drivers_, now), compounded(drivers_.data, now),
                          compounded(drivers_.memory, now)};
    const double today = (std::max)(model_.needed_today, model_.installed);
    if (future_.growth_cap && today > 0)
      factors.most_units = today * compounded(*future_.growth_cap, now);
    factors.jumps.assign(names_.size(), 1);
    for (const demand_jump& jump : future_.jumps) {
      if (now + 1_month <= jump.after) continue;
      if (jump.lasts && now >= jump.after + *jump.lasts) continue;
      for (const std::size_t c : model_.classes_hit_by(jump)) factors.jumps[c] *= jump.factor;
    }
    return factors;
  }

  void follow(std::int64_t path, std::span<double> busy) {
    const std::span<const pipeline_project> pipeline = model_.place.pipeline;
    std::vector<project_draw> draws(model_.work.size() - pipeline.size(), {.goes_ahead = true});
    const std::vector<project_draw> drawn =
        draw_projects(pipeline, future_, model_.logged.climate[static_cast<std::size_t>(path)],
                      model_.luck(path, luck_of::projects));
    append_all(draws, drawn);
    random_stream mixes = model_.luck(path, luck_of::class_mix);
    most_logged_ = 1;
    old_units_ = owned_ = model_.installed;
    for (std::size_t m = 0; m < model_.months; ++m) {
      month_needs sum;
      if (model_.logged_units > 0) add_logged(sum, path, m, mixes);
      for (std::size_t i = 0; i < draws.size(); ++i) add_project(sum, i, draws[i], m);
      turn_away_excess(sum, m);
      const double gang = sum.amounts[growing_kinds::at<kind::gang_size_t>];
      sum.units = (std::max)(
          {sum.units, model_.least_units, model_.counts_gpus() ? gang / model_.share : 0});
      add_equipment(sum, m);
      sum.amounts[model_.scarce] = sum.units;
      for (std::size_t k = 0; k < growing_kinds::size; ++k) by_kind_[k][m] = sum.amounts[k];
      busy[m] = (std::min)(sum.busy, sum.units * model_.share);
    }
  }

  /// Each month divides the log's work among its classes as some recent month did.
  void add_logged(month_needs& sum, std::int64_t path, std::size_t m, random_stream& mixes) {
    const logged_futures& logged = model_.logged;
    const month_factors& factors = months_[m];
    const std::vector<double>& mix =
        logged.mixes[static_cast<std::size_t>(mixes.below(std::ssize(logged.mixes)))];
    const double size = logged.size[path][m] * factors.volume;
    double jumped = 0;
    for (std::size_t c = 0; c < mix.size(); ++c) {
      by_class_[c][m] = model_.logged_units * size * mix[c] * factors.jumps[c];
      jumped += mix[c] * factors.jumps[c];
    }
    sum.units = model_.logged_units * size * jumped;
    sum.busy = logged.level[path][m] * factors.volume * jumped;
    add_scaled(sum.amounts, model_.logged_needs, size * jumped);
    sum.amounts[growing_kinds::at<kind::host_memory_t>] *= factors.memory;
    sum.amounts[growing_kinds::at<kind::gpu_memory_t>] *= factors.memory;
    // Data is kept when work falls off.
    constexpr std::size_t stored = growing_kinds::at<kind::storage_capacity_t>;
    most_logged_ = (std::max)(most_logged_, size * jumped);
    sum.amounts[stored] = model_.logged_needs[stored] * most_logged_ * factors.data;
  }

  void add_project(month_needs& sum, std::size_t i, const project_draw& draw, std::size_t m) {
    const std::size_t c = model_.logged.names.size() + i;
    const month_volume volume = volume_in(model_.work[i], draw, m);
    by_class_[c][m] = 0;
    if (volume.highest == 0) return;
    const work_needs needs =
        model_.curves[i].at(shapes_[i][m], volume.highest * months_[m].jumps[c]);
    add_scaled(sum.amounts, needs.needed, 1);
    by_class_[c][m] = needs.needed[model_.scarce] / model_.share;
    sum.units += by_class_[c][m];
    sum.busy += needs.useful[model_.scarce] * volume.mean / volume.highest;
  }

  void turn_away_excess(month_needs& sum, std::size_t m) {
    if (sum.units <= months_[m].most_units) return;
    const double kept = months_[m].most_units / sum.units;
    month_needs less{{}, months_[m].most_units, sum.busy * kept};
    add_scaled(less.amounts, sum.amounts, kept);
    // Turning work away frees none of the data that is already there.
    constexpr std::size_t stored = growing_kinds::at<kind::storage_capacity_t>;
    less.amounts[stored] = (std::max)(less.amounts[stored], model_.logged_needs[stored]);
    sum = less;
    for (std::vector<double>& each : by_class_) each[m] *= kept;
  }

  /// Nothing is retired. Racks of a new generation are filled to the same power.
  void add_equipment(month_needs& sum, std::size_t m) {
    owned_ = (std::max)(owned_, sum.units);
    const hardware_generation next = future_.generation.value_or(hardware_generation{});
    if (static_cast<double>(m) * 1_month < next.after) old_units_ = owned_;
    const double new_units = (owned_ - old_units_) / next.speed_up;
    const auto needs_of_units = [this](double units) -> const kind_amounts& {
      return model_.equipment.equipment_amounts(units / model_.units_per_node);
    };
    add_scaled(sum.amounts, needs_of_units(old_units_ + new_units * next.power), 1);
    constexpr std::size_t ports = growing_kinds::at<kind::fabric_ports_t>;
    if (next.power != 1) sum.amounts[ports] = needs_of_units(old_units_ + new_units)[ports];
  }

  [[nodiscard]] std::size_t first_month_over(std::size_t k) const {
    const double most = model_.supply[k].value_or(infinity) * (1 + 1e-9);
    const auto over = std::ranges::find_if(by_kind_[k], [most](double x) { return x > most; });
    return static_cast<std::size_t>(over - by_kind_[k].begin());
  }

  [[nodiscard]] limit_timing timing(std::size_t k, const std::vector<double>& first_over) const {
    limit_timing made{growing_kinds::infos[k], model_.supply[k].value_or(0), !model_.partial[k]};
    double so_far = 0;
    for (std::size_t m = 0; m < model_.months; ++m) {
      so_far += first_over[m];
      made.reached_by.emplace_back(so_far / static_cast<double>(model_.paths));
    }
    return made;
  }

  outlook_model& model_;
  const scenario& future_;
  demand_drivers drivers_;
  std::vector<std::string> names_;
  std::vector<std::vector<work_curves::month>> shapes_;
  std::vector<month_factors> months_;

  // Of the future at hand.
  std::vector<std::vector<double>> by_class_;
  std::vector<std::vector<double>> by_kind_;
  double most_logged_ = 1;
  double owned_ = 0;
  double old_units_ = 0;
};

}  // namespace plenum::detail

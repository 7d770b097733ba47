#pragma once

// What a unit of work costs: a productive GPU-hour, a token, a training run, a simulation case.

#include "plenum/cost/efficiency.hpp"
#include "plenum/workloads/simulation_case.hpp"
#include "plenum/workloads/training_run.hpp"

namespace plenum {

/// The cost of a unit of `Work`, and each item's part in it.
template <class Work>
struct unit_cost_breakdown {
  /// What one `cash_flow` adds to the cost of a unit.
  struct part {
    label name{};
    price_per<Work> cost{};
  };

  bounded_list<part, cost_breakdown::max_items> items{};

  /// Of all items.
  [[nodiscard]] constexpr price_per<Work> total() const {
    price_per<Work> sum;
    for (const part& item : items) sum += item.cost;
    return sum;
  }
};

/// Levelled cost over `output`, the mean rate of useful work: busy GPUs, tokens a second or jobs a
/// month. A million tokens cost `unit_cost_of(rate, model).total() * 1e6_tok`.
template <class D, cost_model C>
[[nodiscard]] constexpr auto unit_cost_of(quantity<D> output, const C& model) {
  detail::require_positive("output", output);
  unit_cost_breakdown<decltype(output * duration{})> result;
  for (const cash_flow& item : model.cash_flows()) {
    result.items.push_back({item.name, item.levelled() / output});
  }
  return result;
}

/// Why a productive GPU-hour costs more than an installed one. The four terms add up to it.
struct gpu_hour_cost {
  price_per<gpu_time> installed{};
  price_per<gpu_time> lost{};
  price_per<gpu_time> reserve{};
  price_per<gpu_time> spare{};

  /// The whole cost, over the GPU-hours of useful work.
  [[nodiscard]] constexpr price_per<gpu_time> productive() const {
    return installed + lost + reserve + spare;
  }
};

/// Shares a levelled cost out over the useful GPUs of `use`.
template <cost_model C>
[[nodiscard]] constexpr gpu_hour_cost gpu_hour_cost_of(const utilization<gpu_count>& use,
                                                       const C& model) {
  const idle_cost idle = idle_cost_of(use, model);
  detail::require_positive("utilization.useful", use.useful);
  return {levelled_cost_of(model) / use.nominal, idle.lost / use.useful, idle.reserve / use.useful,
          idle.spare / use.useful};
}

/// The expected cost of one training run.
struct training_cost {
  money steps{};  ///< The work that is kept.
  money checkpoints{};
  money rework{};
  money restarts{};
  money spares{};

  /// Of the whole run.
  [[nodiscard]] constexpr money total() const {
    return steps + checkpoints + rework + restarts + spares;
  }
};

/// `price` is of a GPU that is held. `spares` stand by for the whole run, at the same price.
[[nodiscard]] constexpr training_cost training_cost_of(const training_run& run,
                                                       price_per<gpu_time> price,
                                                       gpu_count spares = {}) {
  detail::require_positive_share("the run's goodput", run.goodput.useful);
  detail::require_non_negative("price", price);
  detail::require_non_negative("spares", spares);
  const money held = price * run.used();
  return {held * run.goodput.useful, held * run.goodput.checkpoints, held * run.goodput.rework,
          held * run.goodput.restarts, price * (spares * run.expected())};
}

/// The cost of one simulation case.
struct case_cost {
  money compute{};
  money communication{};
  money output{};
  money licence{};

  /// Of the nodes and the licence.
  [[nodiscard]] constexpr money total() const { return compute + communication + output + licence; }
};

/// `licence` is what the solver costs while the case runs, on all its nodes.
[[nodiscard]] constexpr case_cost case_cost_of(const case_run& run, price_per<node_time> price,
                                               spend_rate licence = {}) {
  detail::require_positive("case_run.nodes", run.nodes);
  detail::require_non_negative("price", price);
  detail::require_non_negative("licence", licence);
  const spend_rate held = price * (run.nodes * 1_node);
  return {held * run.compute, held * run.communication, held * run.output, licence * run.time()};
}

}  // namespace plenum

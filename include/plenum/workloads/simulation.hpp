#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/staffing.hpp"
#include "plenum/workloads/broken_promises.hpp"
#include "plenum/workloads/detail/whole_nodes.hpp"
#include "plenum/workloads/simulation_case.hpp"

namespace plenum {

/// A parallel solver, in cases a quarter, on nodes with or without GPUs.
struct simulation {
  label name{};
  frequency volume = detail::required<frequency>;  ///< Cases: `300 / 1_quarter`.
  simulation_case each{};
  fraction ceiling = 100_pct;        ///< The highest utilization at which its waits are acceptable.
  fraction bursts_in_time = 99_pct;  ///< Output bursts that get their full speed; an assumption.
  std::optional<data_size> stored{};  ///< Data that it keeps, beside its output.

 private:
  [[nodiscard]] constexpr frequency bursts() const { return volume * each.output.count; }

  [[nodiscard]] constexpr case_run checked_run(const platform& machine) const {
    detail::require_non_negative("simulation.volume", volume);
    detail::require_positive_share("simulation.ceiling", ceiling);
    detail::require(bursts_in_time > 0 && bursts_in_time < 1, "simulation.bursts_in_time",
                    bursts_in_time, "above 0 and below 100 %");
    return case_run_of(each, machine);
  }

  /// The needs of so many cases running at once, and of their output.
  [[nodiscard]] constexpr auto needs_at(double cases, bandwidth writes, const case_run& run,
                                        const node& machine) const {
    const auto one =
        detail::whole_nodes(machine, static_cast<double>(run.nodes)) +
        kind::gang_size(machine.gpus > 0 ? std::optional{run.nodes * machine.gpus * 1_gpu}
                                         : std::nullopt) +
        kind::east_west(run.traffic / run.time());
    return one * cases + kind::storage_write(writes) + kind::storage_capacity(stored) +
           kind::storage_capacity(bursts() * each.output.size * each.output.kept);
  }

 public:
  /// The means over time.
  [[nodiscard]] constexpr auto useful(const platform& machine) const {
    const case_run run = checked_run(machine);
    return needs_at(volume * run.time(), bursts() * each.output.size, run, machine.node);
  }

  /// Storage must take the bursts that coincide, which Erlang B counts.
  [[nodiscard]] constexpr auto needs(const platform& machine) const {
    const case_run run = checked_run(machine);
    const bool runs = volume > frequency{};
    const double cases = (std::max)(volume * run.time() / ceiling,
                                    runs && detail::exceeds(run.nodes, machine) ? 1.0 : 0.0);
    const std::int64_t at_once =
        servers_for({.arrivals = bursts(), .service = each.output.within, .waiting_room = 0},
                    {.within = 0_s, .share = bursts_in_time});
    const bandwidth writes =
        (std::max)(at_once * each.output.size / each.output.within, bursts() * each.output.size);
    return needs_at(cases, writes, run, machine.node) +
           kind::broken_promises(runs && !(run.fits_memory && run.in_time) ? 1.0 : 0.0);
  }

  /// The same cases, at a multiple of the volume.
  [[nodiscard]] constexpr simulation scaled_by(double factor) const {
    simulation more = *this;
    more.volume *= factor;
    more.stored = detail::times_known(factor, stored);
    return more;
  }
};

}  // namespace plenum

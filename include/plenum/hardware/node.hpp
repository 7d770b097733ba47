#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/hardware/accelerator.hpp"

namespace plenum {

/// The unit that is bought and racked: a server, or a whole rack-scale system.
struct node {
  label name{};
  accelerator gpu{};
  std::int64_t gpus = 0;
  std::optional<std::int64_t> cores{};
  std::optional<data_size> memory{};            ///< Of the hosts.
  std::optional<plenum::power> power{};         ///< The most that it draws for long.
  std::optional<std::int64_t> scale_up_gpus{};  ///< GPUs on one scale-up link; by default, all.
  std::int64_t nics = 0;                        ///< On the compute fabric.
  std::optional<bandwidth> nic_speed{};         ///< Of each, in one direction.

  [[nodiscard]] constexpr std::int64_t scale_up_size() const {
    return scale_up_gpus.value_or(gpus);
  }
};

namespace detail {

/// `count` of a unit, if the count is known.
template <class Q>
constexpr std::optional<Q> times_unit(const std::optional<std::int64_t>& count, Q unit) {
  return count ? std::optional{*count * unit} : std::nullopt;
}

/// A multiple of a figure, if the figure is known.
template <class Q, scalar S>
constexpr std::optional<Q> times_known(S factor, const std::optional<Q>& figure) {
  return figure ? std::optional{*figure * factor} : std::nullopt;
}

constexpr void check(const node& machine) {
  require_non_negative("node.gpus", machine.gpus);
  require_positive("node.cores", machine.cores);
  require_positive("node.memory", machine.memory);
  require_positive("node.power", machine.power);
  require_positive("node.scale_up_gpus", machine.scale_up_gpus);
  require_non_negative("node.nics", machine.nics);
  require_positive("node.nic_speed", machine.nic_speed);
  require_positive("node.gpu.memory", machine.gpu.memory);
}

}  // namespace detail
}  // namespace plenum

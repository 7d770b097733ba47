#pragma once

// The size that keeps a wait target, and whether it must be bought.

#include <cstdint>
#include <optional>

#include "plenum/planning/equipment_review.hpp"
#include "plenum/planning/wait_review.hpp"

namespace plenum {

/// What today's size, the size found and the diagnosis come to, for the log's own work.
enum class capacity_verdict : std::uint8_t {
  enough,          ///< Today's size keeps the target: on record, or with none, in the replay.
  remedy,          ///< It would, with `size_review::remedied`. Nothing need be bought.
  remedy_and_buy,  ///< That remedy comes first, and does not do alone.
  buy              ///< The cause is a shortage.
};

/// The installed size that keeps the target once a cause of waiting is put right.
struct remedied_size {
  queue_cause cause = queue_cause::unexplained;
  std::int64_t units = 0;
};

/// The smallest cluster that keeps the target, run as it is today.
struct size_review {
  cluster_size search{};  ///< In the units that the scheduler must have.
  queue_review queue{};   ///< On those, with the site's maintenance and reserve installed on top.
  std::optional<equipment_review> equipment{};  ///< Absent if nobody named the machine.
  /// The installed sizes at the two ends of the correction's error. With no calibration, the high
  /// one is for waits five times the replay's, about the worst that real sites show.
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::optional<remedied_size> remedied{};  ///< If the diagnosis names something but a shortage.
  /// Run as today, no size keeps the target. All the above is then for the cluster with the remedy.
  bool presumes_remedy = false;
  std::optional<capacity_verdict> verdict{};  ///< Absent if today's size is unknown.
};

/// One size class's promise at today's size.
struct class_promise {
  class_waits waits{};  ///< As recorded if the review is calibrated; else as replayed.
  bool keeps_promise = false;
  std::optional<queue_cause> cause{};  ///< As in `class_diagnosis`.
  fraction removed{};                  ///< Of its mean wait, by that cause's remedy.
};

}  // namespace plenum
